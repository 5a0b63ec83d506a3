"""Reads the rules and their word classes from the files beside this one."""

import tomllib
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

from draftmark_error_detector.explaining import word_lists
from draftmark_error_detector.grammar.patterns import Pattern

# How likely the editor must find an error at a rule's words, by the rule's mark. A pattern cannot
# list every correct sentence that looks like it, but the editor knows most of them.
_LEAST_DOUBT = {"sure": 0.0, "": 0.12, "doubt": 0.5}


class Topic(NamedTuple):
    """Rules that share a reason. The message's id is "grammar." and the name."""

    name: str
    category: str
    lesson: str | None
    example: str
    is_certain: bool  # the grammar forces its fix, even where a teacher would reword more


class Rule(NamedTuple):
    topic: Topic
    source: str
    pattern: Pattern
    templates: list[str]
    required: list[Pattern]
    excluded: list[Pattern]
    least_doubt: float


def read_classes() -> dict[str, list[str]]:
    shared = {
        "uncountable": word_lists.UNCOUNTABLE,
        "mass": word_lists.MASS_NOUNS,
        "day": word_lists.DAYS,
        "month": word_lists.MONTHS,
        "season": word_lists.SEASONS,
        "several": word_lists.MORE_THAN_ONE,
    }
    written = {name: text.split() for name, text in _read("classes.toml").items()}
    return written | {name: list(words) for name, words in shared.items()}


def read_rules() -> list[Rule]:
    """In order of precedence."""
    return [_rule(topic, line) for topic, lines in _tables() for line in lines]


@cache
def topics() -> dict[str, Topic]:
    return {topic.name: topic for topic, _ in _tables()}


def _tables() -> Iterator[tuple[Topic, list[str]]]:
    for name in sorted(file.name for file in files(__package__).joinpath("rules").iterdir()):
        for key, table in _read(f"rules/{name}").items():
            is_certain = table.get("certain", False)
            topic = Topic(key, table["category"], table.get("lesson"), table["example"], is_certain)
            yield topic, table["rules"].strip().splitlines()


def _read(name: str) -> dict[str, Any]:
    return tomllib.loads(files(__package__).joinpath(name).read_text("utf-8"))


def _rule(topic: Topic, line: str) -> Rule:
    rewrite, *conditions = line.split(" ;; ")
    pattern, templates = rewrite.split(" ->")
    parts = [condition.partition(" ") for condition in conditions]
    return Rule(
        topic,
        line,
        Pattern(pattern),
        templates.split("|"),
        [Pattern(source) for kind, _, source in parts if kind == "if"],
        [Pattern(source) for kind, _, source in parts if kind == "unless"],
        _LEAST_DOUBT[next((kind for kind, _, source in parts if not source), "")],
    )
