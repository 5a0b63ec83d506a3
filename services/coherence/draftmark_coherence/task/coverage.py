"""Whether each point of a task was made, and where."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.sentence_cache import Words
from draftmark_analysis.text.essay import Sentence
from draftmark_analysis.text.tokens import tokenise
from draftmark_coherence.task.matcher import Matches
from draftmark_contract.api import Point, PointStatus, Span

COVERAGE_FEATURES = (
    "best",
    "best_contested",
    "best_above_median",
    "lead_over_rival",
    "lead_with_a_weak_match",
    "rival_needs_the_sentence",
    "other_points_best",
    "only_point",
    "sentences",
    "gain_in_order",
    "best_sentence_length",
)
_MOST_EVIDENCE = 3
# A sentence is evidence too if its log odds are this near the best one's.
_EVIDENCE_MARGIN = 2.0
# Beyond these, more of the same says nothing more.
_NO_MATCH, _WIDEST_LEAD, _GREATEST_NEED, _MOST_SENTENCES = -3.0, 4.0, 6.0, 12
_UNRELATED, _GREATEST_GAIN, _MOST_TOKENS = -8.0, 6.0, 10


def words_of(point: str) -> Words:
    return tuple(token.text for token in tokenise(point)) or (".",)


def coverage_features(matches: Matches, sentences: Sequence[Words]) -> list[list[float]]:
    """A row for each point. Its rival is the other point that best explains its best sentence."""
    rows, gains = [], gains_in_order(matches.log_odds - _UNRELATED)
    for place, (scores, contested) in enumerate(zip(*matches, strict=True)):
        others, sentence = np.delete(matches.log_odds, place, axis=0), contested.argmax()
        best, claim, need = scores.max(), others[:, sentence].max(initial=_NO_MATCH), 0.0
        if len(others):
            elsewhere = np.delete(others[others[:, sentence].argmax()], sentence)
            need = claim - elsewhere.max(initial=_NO_MATCH) if claim > _NO_MATCH else _NO_MATCH
        lead = np.clip(scores[sentence] - claim, -_WIDEST_LEAD, _WIDEST_LEAD)
        rows.append(
            [
                best,
                contested.max(),
                best - np.median(scores),
                lead,
                max(lead, 0) * min(best, 0),
                np.clip(need, _NO_MATCH, _GREATEST_NEED),
                others.max(1).mean() if len(others) else 0,
                not len(others),
                np.log(min(len(scores), _MOST_SENTENCES)),
                min(gains[place], _GREATEST_GAIN),
                np.log(min(len(sentences[sentence]), _MOST_TOKENS)),
            ]
        )
    return rows


def gains_in_order(scores: NDArray[np.float32]) -> NDArray[np.float64]:
    """What each point adds to the best alignment of points with sentences, both kept in order.

    Most writers follow the task's order, so a weak match in the right place is likely to be real.
    """

    def totals(rows: NDArray[np.float32]) -> NDArray[np.float64]:
        best = np.zeros((rows.shape[0] + 1, rows.shape[1] + 1))
        for n, row in enumerate(rows):
            best[n + 1, 1:] = np.maximum.accumulate(np.maximum(best[n, 1:], best[n, :-1] + row))
        return best

    forward, backward = totals(scores), totals(scores[::-1, ::-1])[::-1, ::-1]
    return np.asarray(forward[-1, -1] - (forward[:-1] + backward[1:]).max(1))


def judged(
    text: str,
    probability: float,
    scores: NDArray[np.float32],
    sentences: Sequence[Sentence],
    limits: Mapping[str, float],
) -> Point:
    """`scores` is the point's match with each sentence."""
    if probability < limits["missing_below"]:
        return Point(text=text, status="missing")
    status: PointStatus = "covered" if probability > limits["covered_above"] else "unsure"
    best = np.argsort(-scores)[:_MOST_EVIDENCE]
    near = [n for n in best[1:] if scores[n] > max(0, scores[best[0]] - _EVIDENCE_MARGIN)]
    spans = [Span(start=sentences[n].start, end=sentences[n].end) for n in sorted([best[0], *near])]
    return Point(text=text, status=status, evidence=spans)
