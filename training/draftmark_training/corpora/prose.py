"""The smaller corpora: CWEB, GUG, TOEFL-Spell and ELLIPSE."""

import csv
from pathlib import Path
from typing import Literal, NamedTuple

from draftmark_contract.levels import TRAITS


class MarkedEssay(NamedTuple):
    text: str
    traits: tuple[float, ...]


def read_clean_web_prose(data: Path, split: Literal["dev", "test"]) -> list[str]:
    """CWEB sentences that both annotators left unchanged; half to tune on, half to report."""
    clean = []
    for part in "GS":
        files = (data / "cweb" / f"CWEB-{part}.dev.{name}" for name in ("source", "ann1", "ann2"))
        versions = zip(*(file.read_text("utf-8").split("\n") for file in files), strict=False)
        clean += [
            source for source, *marked in versions if source.strip() and {source} == set(marked)
        ]
    return clean[split == "test" :: 2]


def read_grammaticality(data: Path, split: Literal["train", "dev"]) -> list[tuple[str, float]]:
    """GUG sentences with their mean ratings. An expert's 0 marks a fragment, which has none."""
    return [
        (row["Sentence"], float(row["Average"]))
        for row in _table(data / "gug" / "gug_annotations.tsv", tabs=True)
        if row["Dataset"] == split and row["Expert Judgement"] != "0"
    ]


def read_misspellings(data: Path) -> list[tuple[str, str]]:
    rows = _table(data / "spelling" / "Annotations.tsv", tabs=True)
    return [(row["Misspelling"].lower(), row["Correction"].lower()) for row in rows]


def read_ellipse(data: Path, split: Literal["train", "test"]) -> list[MarkedEssay]:
    """Every sixth essay is held out."""
    return [
        MarkedEssay(row["full_text"], tuple(float(row[trait]) for trait in TRAITS))
        for index, row in enumerate(_table(data / "ellipse" / "train.csv", tabs=False))
        if (index % 6 == 0) == (split == "test")
    ]


def _table(path: Path, *, tabs: bool) -> list[dict[str, str]]:
    with path.open(encoding="utf-8", newline="") as file:
        if tabs:
            return list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
        return list(csv.DictReader(file))
