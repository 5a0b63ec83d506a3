"""Makes the sentence bands and the score's reasons agree with the findings and notes beside them.

The scorers cannot see the other services' answers, so this is done where the parts meet.
"""

from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import TypeVar

from draftmark_contract.api import (
    Feedback,
    FeedbackRequest,
    Finding,
    Note,
    Reason,
    SentenceScore,
    Span,
)
from draftmark_contract.categories import CATEGORIES
from draftmark_contract.levels import BANDS, HIGHEST_UNPRAISED, band_of
from draftmark_contract.messages import say

S = TypeVar("S", bound=Span)

# What is left of a sentence's highest score for each unit of its findings' weights. One slip of
# punctuation is `acceptable`, one wrong verb is `weak`, and three are `poor`.
_LEFT_PER_WEIGHT = 0.9
_USUAL_WEIGHT = 3
_HIGHEST_WITH_A_NOTE = BANDS["excellent"] - 0.01
_MOST_WORK_ON, _MOST_CATEGORIES = 3, 2
_FEW_FINDINGS_A_WORD = 0.01
# The scorer's guesses at errors, which the findings replace.
_ABOUT_ERRORS = {f"work_on.{name}" for name in ("accuracy", *CATEGORIES) if name != "variety"}
# The categories of finding, and the kinds of note, that deny each strength wherever they stand.
_DENIED_BY = {
    "strength.spelling": {"spelling", "confused_words", "inflection"},
    "strength.punctuation": {
        "punctuation", "capitalisation", "apostrophe", "spacing", "sentence_boundary",
        "long_sentence",
    },
    "strength.vocabulary": {"word_choice", "collocation", "repetition", "false_friend"},
    "strength.syntax": {"linking_word", "sentence_boundary", "linker", "long_sentence"},
}  # fmt: skip


def reconcile(feedback: Feedback, request: FeedbackRequest) -> None:
    all_marked = feedback.errors is not None and not request.skip_categories
    _limit_bands(feedback.sentences or [], feedback, all_marked)
    if score := feedback.score:
        strengths = [reason for reason in score.reasons if reason.kind == "strength"]
        advice = [reason for reason in score.reasons if reason.kind != "strength"]
        if feedback.errors is not None:
            advice = _commonest_errors(feedback.errors) + [
                reason for reason in advice if reason.message_id not in _ABOUT_ERRORS
            ]
        advice = _write_more(feedback, request) + advice
        score.reasons = _upheld(strengths, feedback) + advice[:_MOST_WORK_ON]


def _limit_bands(sentences: Sequence[SentenceScore], feedback: Feedback, all_marked: bool) -> None:
    findings = _by_sentence(sentences, feedback.errors or [])
    suspects = _by_sentence(sentences, feedback.suspects or [])
    notes = _by_sentence(sentences, _notes_on_words(feedback))
    for place, sentence in enumerate(sentences):
        lowest, highest = 0.0, _HIGHEST_WITH_A_NOTE if notes[place] else 1.0
        if findings[place] or suspects[place]:
            weight = sum(_weight(finding.category) for finding in findings[place])
            highest = round(HIGHEST_UNPRAISED * _LEFT_PER_WEIGHT**weight, 4)
        elif all_marked:
            # A learner can do nothing about a low band with nothing marked in it.
            lowest = BANDS["acceptable"]
        if not lowest <= sentence.score <= highest:
            sentence.score = min(max(sentence.score, lowest), highest)
            sentence.band = band_of(sentence.score)


def _notes_on_words(feedback: Feedback) -> list[Note]:
    return [note for note in feedback.notes or [] if note.kind != "paragraphing"]


def _by_sentence(sentences: Sequence[SentenceScore], spans: Iterable[S]) -> dict[int, list[S]]:
    starts, ends = [one.start for one in sentences], [one.end for one in sentences]
    inside = defaultdict(list)
    for span in spans:
        for place in range(bisect_right(ends, span.start), bisect_left(starts, span.end)):
            inside[place].append(span)
    return inside


def _weight(category: str) -> int:
    """A newer error detector may send a category that this release lacks."""
    return CATEGORIES[category].weight if category in CATEGORIES else _USUAL_WEIGHT


def _commonest_errors(findings: Sequence[Finding]) -> list[Reason]:
    """One finding is no habit, and the other variety's spelling is no mistake."""
    mistakes = sorted((f for f in findings if f.category != "variety"), key=lambda f: f.priority)
    by_category = defaultdict(list)
    for finding in mistakes:
        by_category[finding.category].append(finding)
    habits = [name for name in CATEGORIES if len(by_category[name]) > 1]
    habits.sort(key=lambda name: (-len(by_category[name]), -_weight(name)))
    if not habits and len(mistakes) > 1:
        return [_work_on("accuracy", mistakes)]
    return [_work_on(name, by_category[name]) for name in habits[:_MOST_CATEGORIES]]


def _work_on(name: str, findings: Sequence[Finding]) -> Reason:
    worded = next((f for f in findings if any(map(str.isalpha, f.text))), findings[0])
    args = {"words": " ".join(worded.text.split())} if name in ("accuracy", "spelling") else {}
    evidence = [Span(start=f.start, end=f.end) for f in sorted(findings, key=lambda f: f.start)]
    return Reason(kind="work_on", evidence=evidence, **say(f"work_on.{name}", **args))


def _write_more(feedback: Feedback, request: FeedbackRequest) -> list[Reason]:
    """Only the task can say that an answer is too short."""
    found = feedback.task and feedback.task.word_range
    fewest = found.fewest if found else request.word_range and request.word_range[0]
    if not fewest or feedback.word_count >= fewest or (found and found.met):
        return []
    return [Reason(kind="work_on", **say("work_on.development", fewest=str(fewest)))]


def _upheld(strengths: Sequence[Reason], feedback: Feedback) -> list[Reason]:
    findings = feedback.errors or []
    notes = _notes_on_words(feedback)
    faults = {finding.category for finding in findings} | {note.kind for note in notes}
    marked = [*findings, *(feedback.suspects or []), *notes]
    many = len(findings) > min(_FEW_FINDINGS_A_WORD * feedback.word_count, 1)
    return [
        reason
        for reason in strengths
        if faults.isdisjoint(_DENIED_BY.get(reason.message_id, ()))
        and not (many and reason.message_id == "strength.accuracy")
        and not any(a.start < b.end and b.start < a.end for a in reason.evidence for b in marked)
    ]
