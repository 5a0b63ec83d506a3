"""Model-written training text with its errors marked: sentences by kind, and short whole texts."""

import re
from importlib.resources import files

from draftmark_training.corpora.learners import GoldEdit, LearnerEssay

# [wrong|right]
_MARKUP = re.compile(r"\[([^][|]*)\|([^][|]*)\]")


def read_drills() -> list[LearnerEssay]:
    """The sentences have no level. A line of a .tsv file is a level, a tab and a text."""
    folder = files("draftmark_training") / "written" / "drills"
    return [
        parse_drill(line)
        for file in sorted(folder.iterdir(), key=str)
        for line in file.read_text("utf-8").splitlines()
    ]


def parse_drill(line: str) -> LearnerEssay:
    level, _, marked = line.rpartition("\t")
    text, *parts = _MARKUP.split(marked)
    edits = []
    for wrong, right, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        edits.append(GoldEdit(len(text), len(text + wrong), right))
        text += wrong + after
    return LearnerEssay(text, tuple(edits), text, level=level or None)
