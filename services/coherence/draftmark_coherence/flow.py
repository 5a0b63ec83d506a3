"""An essay's coherence score, its weak transitions, and whether it is incoherent as a whole."""

from collections.abc import Callable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.sentence_cache import Words
from draftmark_analysis.text.essay import Essay, Sentence
from draftmark_analysis.text.segmentation import is_greeting_or_sign_off
from draftmark_coherence.incoherence import (
    incoherence_feature_names,
    incoherence_features,
    summary_of,
)
from draftmark_coherence.order import (
    Order,
    OrderMaps,
    transition_feature_names,
    transition_features,
)
from draftmark_coherence.profiles import Profile
from draftmark_contract.api import Coherence, Transition
from draftmark_contract.messages import say

# Chosen on the dev essays.
_CLASSIFIER_WEIGHT, _RANKER_WEIGHT = 0.3, 1.5
_ENOUGH_TRANSITIONS = 10
_MOST_MESSAGES = 3
# onnxruntime keeps the memory of its largest run.
_ROWS_AT_ONCE = 1_000
_FEWEST_WORDS_IN_A_LINK = 4
# Less text than this is too little to send to a teacher.
FEWEST_SENTENCES_TO_FLAG = 5
# A shorter text moves to a new point with almost every sentence, much as a shuffled one does. It
# is never flagged, and is held to the standard of other short texts.
_SHORT_TEXT_WORDS = 100
# Between these lengths the score's midpoint moves from that of short texts to that of essays.
_MIDPOINT_WORDS = (60, 140)


def order_evidence(order: Order, ranks: NDArray[np.float64]) -> float:
    """The ranker is the better judge of order, and the classifier of a stray sentence."""
    return _CLASSIFIER_WEIGHT * order.log_odds + _RANKER_WEIGHT * float(ranks.mean())


def can_be_faulted(before: Sentence, sentence: Sentence) -> bool:
    """A title, a list item or a signature is no link in the argument."""
    return before.paragraph == sentence.paragraph and all(
        one.block == "prose"
        and one.word_count >= _FEWEST_WORDS_IN_A_LINK
        and not is_greeting_or_sign_off(one.words)
        for one in (before, sentence)
    )


class FlowJudge:
    def __init__(
        self, folder: ModelFolder, profiles: Callable[[Sequence[Words]], list[Profile]]
    ) -> None:
        self._profiles = profiles
        self._maps = OrderMaps(*(folder.array(f"{name}.npy") for name in OrderMaps._fields))
        names = transition_feature_names(profiles([("Yes",)])[0], self._maps)
        self._order = Predictor(folder, "order.onnx", names)
        self._ranker = Predictor(folder, "ranker.onnx", names)
        self._incoherence = Predictor(folder, "incoherence.onnx", incoherence_feature_names(names))
        self._usual = folder.array("usual.npy")
        self._limits: dict[str, float] = folder.settings

    def __call__(self, essay: Essay) -> tuple[Coherence, bool]:
        """The second value says whether the text is incoherent."""
        if len(essay.sentences) < 2:
            return Coherence(score=None, transitions=[]), False
        is_short = essay.word_count < _SHORT_TEXT_WORDS
        rows = transition_features(self._profiles(essay.words), self._maps)
        blocks = np.split(rows, range(_ROWS_AT_ONCE, len(rows), _ROWS_AT_ONCE))
        probabilities = np.vstack([self._order(block) for block in blocks])
        order, incoherent = Order.of(probabilities), False
        if len(essay.sentences) >= FEWEST_SENTENCES_TO_FLAG and not is_short:
            features = incoherence_features(summary_of(rows, probabilities), self._usual, len(rows))
            incoherent = (
                self._incoherence.probabilities([features])[0] > self._limits["incoherent_above"]
            )
        # Where all is weak, no transition stands out, yet the worst need telling.
        weak_below = (
            1 if incoherent else self._limits["short_weak_below" if is_short else "weak_below"]
        )
        ranks = np.vstack([self._ranker(block) for block in blocks])
        midpoints = self._limits["short_even_evidence"], self._limits["even_evidence"]
        midpoint = np.interp(essay.word_count, _MIDPOINT_WORDS, midpoints)
        # A few transitions say little either way.
        weight = min(1, len(rows) / _ENOUGH_TRANSITIONS)
        log_odds = weight * (order_evidence(order, ranks) - midpoint)
        return Coherence(
            score=float(1 / (1 + np.exp(-log_odds))),
            transitions=_transitions(essay, order.transitions.tolist(), weak_below),
        ), incoherent


def _transitions(essay: Essay, scores: Sequence[float], weak_below: float) -> list[Transition]:
    pairs = list(pairwise(essay.sentences))
    weak = [n for n, pair in enumerate(pairs) if scores[n] < weak_below and can_be_faulted(*pair)]
    transitions = [
        Transition(start=sentence.start, end=sentence.end, score=score)
        for (_, sentence), score in zip(pairs, scores, strict=True)
    ]
    for index in sorted(weak, key=scores.__getitem__)[:_MOST_MESSAGES]:
        transitions[index] = transitions[index].model_copy(update=say("transition.weak"))
    return transitions
