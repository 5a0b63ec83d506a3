"""Texts written for these tests."""

import csv
from pathlib import Path

HERE = Path(__file__).parent


def essay(name):
    return (HERE / "essays" / f"{name}.txt").read_text("utf-8").strip()


LETTER = (HERE.parent / "docs" / "examples" / "essay.txt").read_text("utf-8")
BEGINNER, INTERMEDIATE, ADVANCED = map(essay, ("beginner", "intermediate", "advanced"))
CLEAN_PROSE, SPANISH = essay("clean_prose"), essay("spanish")
STORY = essay("story").splitlines()


def mended(text, errors):
    """The text with each error's first suggestion in its place."""
    for error in reversed(errors):
        text = text[: error["start"]] + error["suggestions"][0] + text[error["end"] :]
    return text


def marks_sheet(path):
    marks = ((BEGINNER, 4), (INTERMEDIATE, 11), (ADVANCED, 19))
    rows = [(f"{text} {more}", mark) for text, mark in marks for more in STORY]
    with path.open("w", newline="", encoding="utf-8-sig") as file:
        csv.writer(file, delimiter=";").writerows([("Essay", "Mark"), *rows, ("Too short.", 1)])
