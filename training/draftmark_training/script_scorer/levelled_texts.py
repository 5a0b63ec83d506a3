"""Texts of every length whose CEFR level is known."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from draftmark_training.corpora.drills import read_drills
from draftmark_training.corpora.learners import LearnerEssay, read_write_and_improve
from draftmark_training.corpora.short_answers import (
    ShortAnswer,
    read_accurate_answers,
    read_short_answers,
)
from draftmark_training.script_scorer.gaming import first_words
from draftmark_training.script_scorer.marked_essays import (
    EssayReader,
    Example,
    example_of,
    excerpt,
    value_of_level,
)
from draftmark_training.workspace import SEED, Workspace


class Levelled(NamedTuple):
    example: Example
    value: float
    kind: str
    writer: str
    is_new_to_editor: bool


def levelled_texts(workspace: Workspace, reader: EssayReader) -> list[Levelled]:
    unseen, seen = (read_write_and_improve(workspace.data, split) for split in ("dev", "train"))
    messages = [ShortAnswer(one.text, one.level, one.writer) for one in read_drills() if one.level]
    return [
        *_with_excerpts(reader, unseen, is_new_to_editor=True),
        *_with_excerpts(reader, seen, is_new_to_editor=False),
        *_short_answers(reader, read_short_answers("dev") + read_short_answers("train"), "answer"),
        *_short_answers(reader, read_accurate_answers(), "accurate"),
        *_short_answers(reader, messages, "message"),
    ]


def _with_excerpts(
    reader: EssayReader, essays: Sequence[LearnerEssay], is_new_to_editor: bool
) -> Iterator[Levelled]:
    """Each essay, its first 50 words or so, and 30 to 110 words from anywhere in it.

    A cut ends in mid-sentence, as a draft may. It is only calibrated on, lest the models learn
    that an unfinished sentence is a good sign.
    """
    rng = random.Random(SEED)
    cuts = [first_words(essay.text, 50) for essay in essays]
    reader.registry.prefetch([*(essay.text for essay in essays), *cuts])
    for essay, cut in zip(essays, cuts, strict=True):
        read = reader.read(essay.text)
        start = rng.randrange(max(1, len(read) - 2))
        for kind, part in (
            ("essay", read),
            ("opening", excerpt(read, 0, 50)),
            ("cut", excerpt(reader.read(cut), 0, 200)),
            ("excerpt", excerpt(read, start, rng.randint(30, 110))),
        ):
            if part:
                value = value_of_level(str(essay.level))
                yield Levelled(example_of(part), value, kind, essay.writer, is_new_to_editor)


def _short_answers(
    reader: EssayReader, answers: Sequence[ShortAnswer], kind: str
) -> list[Levelled]:
    examples = reader.examples([answer.text for answer in answers])
    return [
        Levelled(example, value_of_level(answer.level), kind, answer.group, True)
        for answer, example in zip(answers, examples, strict=True)
    ]
