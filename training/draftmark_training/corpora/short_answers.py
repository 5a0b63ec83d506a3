"""Short model-written answers at known levels."""

from pathlib import Path
from typing import NamedTuple

from draftmark_training.corpora.learners import Split
from draftmark_training.corpora.tasks import read_tasks

_ACCURATE = Path(__file__).parents[1] / "written" / "accurate_answers.tsv"


class ShortAnswer(NamedTuple):
    text: str
    level: str
    group: str  # answers that share sentences have the same one


def read_short_answers(split: Split) -> list[ShortAnswer]:
    """Each task's answer and near miss, of about 45 words, and the two together."""
    return [
        ShortAnswer(text, task.level, task.prompt)
        for task in read_tasks(split)
        for text in (task.answer(), task.near_miss, f"{task.answer()}\n\n{task.near_miss}")
    ]


def read_accurate_answers() -> list[ShortAnswer]:
    """Simple language with no error in it, which the corpora hardly have. ¶ ends a paragraph."""
    rows = (line.split("\t") for line in _ACCURATE.read_text("utf-8").splitlines())
    return [ShortAnswer(text.replace("¶", "\n\n"), level, text) for level, text in rows]
