"""Model-written tasks, each with its points, an answer in pieces and a near miss."""

import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from draftmark_training.corpora.learners import Split

FOLDER = Path(__file__).parents[1] / "written" / "tasks"
NO_POINT = "-"
# Per cent of the tasks that are held out.
_DEV_SHARE, _TEST_SHARE = 20, 10


@dataclass(frozen=True)
class WrittenTask:
    genre: str
    register: str
    level: str  # of the answer
    prompt: str
    points: Sequence[str]
    opening: str
    parts: Sequence[str]  # each covers the point in the same place, and no other
    closing: str
    near_miss: str  # it shares words with the task, and does not answer it
    decoys: Sequence[str] = ()  # each echoes the point in the same place, and does not cover it
    plain_parts: Sequence[str] = ()  # like `parts`, but in the point's own words

    def plainly(self) -> "WrittenTask":
        return replace(self, parts=self.plain_parts or self.parts)

    def answer(self, without: int | None = None) -> str:
        """The whole answer, or one that leaves a point out."""
        body = " ".join(part for place, part in enumerate(self.parts) if place != without)
        return "\n\n".join(filter(None, (self.opening, body, self.closing)))


def read_tasks(split: Split | None = None, folder: Path = FOLDER) -> list[WrittenTask]:
    """One split, or every task."""
    tasks = [
        WrittenTask(**json.loads(line))
        for path in sorted(folder.glob("*.jsonl"))
        for line in path.read_text("utf-8").splitlines()
    ]
    return [task for task in tasks if split in (None, _split_of(task))]


def read_point_tasks(split: Split | None = None) -> list[WrittenTask]:
    """Those, and many more that teach only the points and not the level."""
    return read_tasks(split) + read_tasks(split, FOLDER.parent / "point_tasks")


def _split_of(task: WrittenTask) -> Split:
    bucket = zlib.crc32(task.prompt.encode()) % 100
    return (
        "dev" if bucket < _DEV_SHARE else "test" if bucket < _DEV_SHARE + _TEST_SHARE else "train"
    )


def read_calibration_tasks() -> list[WrittenTask]:
    """More answers that the encoder of points never sees. They have no prompt or near miss."""
    tasks = []
    for line in (FOLDER.parent / "calibration_tasks.txt").read_text("utf-8").splitlines()[1:]:
        opening, *pairs, closing = (one.strip() for one in line.replace("¶", "\n\n").split("|"))
        points, parts = zip(*(pair.split(" > ") for pair in pairs), strict=True)
        tasks.append(WrittenTask("", "", "", "", points, opening, parts, closing, ""))
    return tasks


def read_point_groups() -> list[dict[str, list[str]]]:
    """For each task, sentences that cover each point. Those under `NO_POINT` cover none."""
    blocks = (FOLDER.parent / "points.txt").read_text("utf-8").split("\n\n")[1:]
    rows = ([line.split(" | ") for line in block.splitlines()] for block in blocks)
    return [{point: sentences for point, *sentences in block} for block in rows]
