"""Textbook errors, a sentence each, beside correct sentences that look like them."""

import json
import re
import zlib
from importlib.resources import files
from pathlib import Path
from typing import NamedTuple

from draftmark_training.corpora.learners import GoldEdit, Split

# [wrong|right|another right]
_MARKUP = re.compile(r"\[([^][]*)\]")
_SPLITS: tuple[Split, ...] = ("train", "train", "train", "dev", "test")


class TextbookSentence(NamedTuple):
    kind: str
    text: str
    fixed: tuple[str, ...]  # each right version; the text itself if it has no error
    edits: tuple[GoldEdit, ...] = ()  # the edit that makes each, where that is known

    @property
    def is_correct(self) -> bool:
        return self.text in self.fixed


def read_textbook(split: Split) -> list[TextbookSentence]:
    """The project's model-written set. A line's hash decides its split."""
    folder = files("draftmark_training") / "written" / "textbook"
    return [
        parse_line(file.name.removesuffix(".txt"), line)
        for file in sorted(folder.iterdir(), key=str)
        for line in file.read_text("utf-8").splitlines()
        if line and _SPLITS[zlib.crc32(line.encode()) % len(_SPLITS)] == split
    ]


def parse_line(kind: str, line: str) -> TextbookSentence:
    if "[" not in line:
        return TextbookSentence(kind, line, (line,))
    before, options, after = _MARKUP.split(line)
    wrong, *rights = options.split("|")
    return TextbookSentence(
        kind,
        before + wrong + after,
        tuple(before + right + after for right in rights),
        tuple(GoldEdit(len(before), len(before + wrong), right) for right in rights),
    )


def read_textbook_cases(path: Path) -> list[TextbookSentence]:
    """JSON lines, each with `kind`, `text` and the list `fixed`."""
    rows = map(json.loads, path.read_text("utf-8").splitlines())
    return [TextbookSentence(row["kind"], row["text"], tuple(row["fixed"])) for row in rows]
