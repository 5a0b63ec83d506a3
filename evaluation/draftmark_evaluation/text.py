"""The splitter against the treebanks' sentences, and how far a text's layout moves its score."""

import random
import re
import textwrap
from collections.abc import Callable, Sequence
from functools import partial
from itertools import accumulate
from pathlib import Path

import numpy as np

from draftmark_analysis.text.segmentation import segment
from draftmark_contract.api import AssessRequest
from draftmark_evaluation.report import print_table
from draftmark_script_scorer.assessor import ScriptScorer
from draftmark_training.corpora.learners import read_learners
from draftmark_training.corpora.treebanks import treebank_files
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.workspace import SEED, Workspace

_ESSAYS = 150
_REFERENCES = (
    "References\n\nOkoro, T. (2019). Work and study. Leeds: Hill Press.\n"
    "Lind, A., & Sato, K. (2021). Why we read. Journal of Schooling, 12(3), 45-67.\n"
    "City Council. (n.d.). Our parks. https://example.org/parks"
)


def evaluate(workspace: Workspace) -> None:
    print_splitter(workspace)
    _print_layouts(workspace)


def print_splitter(workspace: Workspace) -> None:
    rows = []
    for name in ("ewt", "gum"):
        right = found = wanted = 0
        for path in treebank_files(workspace.data, name, workspace.split):
            for sentences in _paragraphs(path):
                text = " ".join(sentences)
                starts = accumulate(len(sentence) + 1 for sentence in sentences[:-1])
                gold = {_first_letter(text, start) for start in starts}
                ours = {_first_letter(text, one.start) for one in segment(text).sentences[1:]}
                right += len(gold & ours)
                found += len(ours)
                wanted += len(gold)
        precision, recall = right / max(found, 1), right / max(wanted, 1)
        rows.append((name.upper(), wanted, precision, recall, 2 * right / max(found + wanted, 1)))
    columns = ["Treebank", "Boundaries", "Precision", "Recall", "F1"]
    print_table("Sentence boundaries inside paragraphs", columns, rows)


def _paragraphs(path: Path) -> list[list[str]]:
    parts = re.split(r"(?m)^# new(?:par|doc)\b", path.read_text("utf-8"))
    return [found for part in parts if (found := re.findall(r"(?m)^# text = (.+)$", part))]


def _first_letter(text: str, start: int) -> int:
    """A boundary is the same whichever side of it a bullet or a quotation mark falls."""
    return next((at for at in range(start, len(text)) if text[at].isalnum()), len(text))


def _wrapped(width: int, line_end: str, paragraph_end: str, text: str) -> str:
    lines = (textwrap.wrap(line, width, break_long_words=False) for line in text.splitlines())
    return paragraph_end.join(line_end.join(paragraph) for paragraph in lines if paragraph)


_LAYOUTS: dict[str, Callable[[str], str]] = {
    "Wrapped at 70": partial(_wrapped, 70, "\n", "\n\n"),
    "Wrapped at 70, double-spaced": partial(_wrapped, 70, "\n\n", "\n\n\n\n"),
    "The same, with paragraphs unmarked": partial(_wrapped, 70, "\n\n", "\n\n"),
    "Name and class on top": "Name: Ana Silva\nClass: 9B\n\n{}".format,
    "The same, with no labels": "Ana Silva\nEnglish 101\n4 May 2026\n\n{}".format,
    "A word count": "{}\n\n(180 words)".format,
    "A reference list": lambda text: f"{text}\n\n{_REFERENCES}",
}


def _print_layouts(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    scorer = ScriptScorer(registry)
    essays = read_learners(workspace.data, workspace.split)
    texts = [one.text for one in random.Random(SEED).sample(essays, min(_ESSAYS, len(essays)))]

    def assessed(texts: Sequence[str]) -> list[tuple[float | None, set[str]]]:
        registry.prefetch(texts)
        replies = (scorer(AssessRequest(text=text)) for text in texts)
        return [
            (reply.score.value if reply.score else None, {flag.code for flag in reply.flags})
            for reply in replies
        ]

    plain, rows = assessed(texts), []
    for name, lay_out in _LAYOUTS.items():
        pairs = list(zip(plain, assessed([lay_out(text) for text in texts]), strict=True))
        moves = [abs(a - b) for (a, _), (b, _) in pairs if a is not None and b is not None] or [0.0]
        flagged = np.mean([bool(after - before) for (_, before), (_, after) in pairs])
        rows.append((name, float(np.mean(moves)), float(max(moves)), f"{flagged:.1%}"))
    columns = ["Layout", "Mean move, points", "Largest", "Newly flagged"]
    print_table(f"The score of {len(texts)} essays, laid out otherwise", columns, rows)
