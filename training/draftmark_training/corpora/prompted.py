"""Texts with the task or the title that they answer."""

import re
from collections import Counter
from functools import cache
from pathlib import Path
from typing import NamedTuple

from draftmark_analysis.text.segmentation import is_greeting_or_sign_off, segment
from draftmark_training.corpora.background import read_background
from draftmark_training.corpora.exam import read_prompts
from draftmark_training.corpora.learners import Split, read_fce, read_write_and_improve
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.workspace import Workspace

_ARTICLES = {"train": slice(0, 500), "dev": slice(500, 700), "test": slice(700, 900)}
_ELLIPSE = {"train": slice(0, None, 4), "dev": slice(1, None, 4), "test": slice(None)}
_ARTICLE_SENTENCES = 10
_LONGEST_TITLE = 5
_TITLES = Path(__file__).parents[1] / "written" / "essay_titles.txt"
_FEWEST_MENTIONS = 2


class Prompted(NamedTuple):
    text: str
    prompt: str


def read_prompted(workspace: Workspace, split: Split) -> dict[str, list[Prompted]]:
    prompts = read_prompts(workspace.data)
    return {
        "FCE instructions": [
            Prompted(essay.text, prompts[essay.question])
            for essay in read_fce(workspace.data, split)
            if essay.question in prompts
        ],
        "Learners' own titles": [
            titled
            for essay in read_write_and_improve(workspace.data, split)
            if (titled := _under_title(essay.text))
        ],
        "ELLIPSE, model-written titles": read_titled_ellipse(workspace, split),
        "Article titles of one or two words": _articles(workspace)[_ARTICLES[split]],
    }


def read_titled_ellipse(workspace: Workspace, split: Split) -> list[Prompted]:
    """The essays that clearly have one subject. They take its two titles in turn."""
    subjects = _subjects()
    signs = re.compile("|".join(rf"\b(?P<s{n}>{sign})\b" for n, (*_, sign) in enumerate(subjects)))
    essays = read_ellipse(workspace.data, "test" if split == "test" else "train")
    titled = []
    for number, essay in enumerate(essays[_ELLIPSE[split]]):
        found = Counter(match.lastgroup for match in signs.finditer(essay.text.lower()))
        (subject, most), (_, second) = [*found.most_common(2), (None, 0), (None, 0)][:2]
        if subject and most >= max(_FEWEST_MENTIONS, 2 * second):
            titled.append(Prompted(essay.text, subjects[int(subject[1:])][number % 2]))
    return titled


def same_subject(first: str, second: str) -> bool:
    return first == second or any({first, second} == set(row[:2]) for row in _subjects())


@cache
def _subjects() -> list[list[str]]:
    return [line.split(" | ") for line in _TITLES.read_text("utf-8").splitlines()[2:]]


def _under_title(text: str) -> Prompted | None:
    title, _, body = text.strip().partition("\n")
    words = title.split()
    is_title = 0 < len(words) <= _LONGEST_TITLE and title.strip()[-1].isalpha()
    formal = {"introduction", "report", "essay", "review", "to:", "subject:"} & set(
        title.lower().split()
    )
    if (
        is_title
        and not formal
        and not is_greeting_or_sign_off(words)
        and len(segment(body).sentences) > 3
    ):
        return Prompted(body, title)
    return None


def _articles(workspace: Workspace) -> list[Prompted]:
    # An article's first sentence repeats its title, which would make the match too easy.
    return [
        Prompted(
            "\n\n".join(map(" ".join, document[2 : 2 + _ARTICLE_SENTENCES])), " ".join(document[0])
        )
        for document in read_background(workspace, "wikipedia")
        if len(document[0]) <= 2 and len(document) > _ARTICLE_SENTENCES and document[0][0].isalpha()
    ]
