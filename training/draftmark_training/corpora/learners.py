"""Learner essays with their corrections: FCE and Write & Improve."""

import json
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, NamedTuple

Split = Literal["train", "dev", "test"]

# Write & Improve comes unsplit. Per cent of its writers that are held out:
_DEV_SHARE, _TEST_SHARE = 8, 6
_MONTH_OF_SITTING = {"01": 6, "02": 12}


class GoldEdit(NamedTuple):
    start: int
    end: int
    replacement: str | None  # None: wrong, but no correction was given


@dataclass(frozen=True)
class LearnerEssay:
    text: str
    edits: tuple[GoldEdit, ...]
    writer: str  # for FCE, the script: two answers that share one mark
    mark: float | None = None
    level: str | None = None
    question: tuple[str, str] | None = None  # FCE's paper, such as "0100_2000_6", and its number
    first_language: str | None = None


def read_fce(data: Path, split: Split) -> list[LearnerEssay]:
    return [
        LearnerEssay(
            row["text"],
            _edits(row),
            row["id"],
            mark=float(row["script-s"]),
            question=(_paper_of(row["id"]), row["q"][:1]),
            first_language=row["l1"],
        )
        for row in _rows(data / "fce-edits" / "json" / f"fce.{split}.json")
    ]


def read_write_and_improve(data: Path, split: Split) -> list[LearnerEssay]:
    essays = [
        LearnerEssay(row["text"], _edits(row), row.get("userid", row["id"]), level=row["cefr"])
        for path in sorted((data / "write-and-improve" / "json").glob("*.json"))
        for row in _rows(path)
    ]
    return [essay for essay in essays if _split_of(essay.writer) == split]


def read_learners(data: Path, split: Split) -> list[LearnerEssay]:
    return read_fce(data, split) + read_write_and_improve(data, split)


def _paper_of(script: str) -> str:
    _, paper, year, sitting = script.split("*")
    return f"{paper}_{year}_{_MONTH_OF_SITTING[sitting]}"


def _split_of(writer: str) -> Split:
    bucket = zlib.crc32(writer.encode()) % 100
    return (
        "dev" if bucket < _DEV_SHARE else "test" if bucket < _DEV_SHARE + _TEST_SHARE else "train"
    )


def _rows(path: Path) -> Iterator[dict[str, Any]]:
    with path.open(encoding="utf-8") as lines:
        yield from map(json.loads, lines)


def _edits(row: dict[str, Any]) -> tuple[GoldEdit, ...]:
    return tuple(GoldEdit(*edit[:3]) for _, edits in row["edits"][:1] for edit in edits)
