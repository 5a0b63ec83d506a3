"""Textbook errors by kind: how many are corrected, and whether their look-alikes are spared."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from draftmark_contract.api import AssessRequest, Finding
from draftmark_error_detector.assessor import ErrorDetector
from draftmark_evaluation.report import print_table
from draftmark_training.corpora.textbook import (
    TextbookSentence,
    read_textbook,
    read_textbook_cases,
)
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.workspace import Workspace


class Outcome(NamedTuple):
    sentence: TextbookSentence
    findings: list[Finding]

    @property
    def mended(self) -> str:
        """The text with every first suggestion taken."""
        text = self.sentence.text
        for finding in reversed(self.findings):
            text = text[: finding.start] + finding.suggestions[0] + text[finding.end :]
        return text

    @property
    def is_right(self) -> bool:
        return self.mended in self.sentence.fixed


def evaluate(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    cases = workspace.cases
    sentences = read_textbook_cases(cases) if cases else read_textbook(workspace.split)
    print_outcomes(cases.name if cases else workspace.split, outcomes_of(sentences, registry))


def outcomes_of(
    sentences: Sequence[TextbookSentence], registry: DiskCachedRegistry
) -> list[Outcome]:
    registry.prefetch(sentence.text for sentence in sentences)
    detector = ErrorDetector(registry)
    return [Outcome(one, detector(AssessRequest(text=one.text)).errors or []) for one in sentences]


def print_outcomes(name: str, outcomes: Sequence[Outcome]) -> None:
    by_kind = defaultdict(list)
    for outcome in outcomes:
        by_kind[outcome.sentence.kind].append(outcome)
    print_table(
        f"Textbook errors ({name})",
        ["Kind", "Errors", "Corrected", "Wrongly", "With a lesson", "Look-alikes", "Changed"],
        [(kind, *_figures(some)) for kind, some in [*sorted(by_kind.items()), ("All", outcomes)]],
    )


def _figures(outcomes: Sequence[Outcome]) -> tuple[object, ...]:
    errors = [one for one in outcomes if not one.sentence.is_correct]
    look_alikes = [one for one in outcomes if one.sentence.is_correct]
    return (
        len(errors),
        _share([one.is_right for one in errors]),
        _share([bool(one.findings) and not one.is_right for one in errors]),
        _share([finding.lesson is not None for one in errors for finding in one.findings]),
        len(look_alikes),
        _share([bool(one.findings) for one in look_alikes]),
    )


def _share(answers: Sequence[bool]) -> float | str:
    return sum(answers) / len(answers) if answers else "none"
