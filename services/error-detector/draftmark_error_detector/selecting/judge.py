"""What to show for a sentence, wherever it stands, so that a revision pays only for changes."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from draftmark_analysis.encoders.edit_tags import is_all_capitals
from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import SentenceCache, Words
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explaining.case import Explanation
from draftmark_error_detector.explaining.explain import explain
from draftmark_error_detector.proposing.candidates import Candidate
from draftmark_error_detector.proposing.corrector import Corrections, Corrector
from draftmark_error_detector.selecting.feature_scaling import log_scaled
from draftmark_error_detector.selecting.selection import SELECTOR_FEATURES, select
from draftmark_error_detector.selecting.suspicion import SUSPICION_FEATURES, suspicion_features
from draftmark_server.deadline import check_deadline


class Shown(NamedTuple):
    candidate: Candidate
    others: list[Edit]
    why: Explanation
    confidence: float


class Verdict(NamedTuple):
    words: Words  # as the edits know them
    shown: list[Shown]
    suspects: list[tuple[int, float]]


def _probabilities(model: Predictor, rows: list[list[float]]) -> list[float]:
    """A sentence at a time, so that the sums are the same whatever else is in the run."""
    return list(model.probabilities(log_scaled(rows)).tolist()) if rows else []


class Judge:
    def __init__(self, registry: ModelRegistry, folder: ModelFolder) -> None:
        self._lexicon = registry.lexicon
        self._corrector = Corrector(registry)
        self._selector = Predictor(folder, "selector.onnx", SELECTOR_FEATURES)
        self._suspicion = Predictor(folder, "suspicion.onnx", SUSPICION_FEATURES)
        self._least_confidence: float = folder.settings["least_confidence"]
        self._least_suspicion: float = folder.settings["least_suspicion"]
        self._cached = SentenceCache(
            "corrections", lambda run: self._judge(run, [frozenset()] * len(run))
        )

    def __call__(self, sentences: Sequence[Words], known: frozenset[str]) -> list[Verdict]:
        """The few sentences that hold one of the caller's `known` words are judged afresh."""
        shared = [words for words in sentences if known.isdisjoint(map(str.lower, words))]
        verdicts = dict(zip(shared, self._cached(shared), strict=True))
        for words in sentences:
            if words not in verdicts:
                check_deadline()
                (verdicts[words],) = self._judge([words], [known])
        return [verdicts[words] for words in sentences]

    def _judge(self, sentences: Sequence[Words], known: Sequence[frozenset[str]]) -> list[Verdict]:
        return list(map(self._verdict, self._corrector(sentences, known), sentences, known))

    def _verdict(self, corrections: Corrections, written: Words, known: frozenset[str]) -> Verdict:
        words = corrections.passes.first.words
        confidences = _probabilities(self._selector, corrections.features)
        chosen = select(corrections.passes.candidates, confidences, self._least_confidence)
        shown = [
            one
            for one in self._explained(chosen, corrections)
            if not (one.why.category == "capitalisation" and is_all_capitals(written))
        ]
        rows = suspicion_features(corrections, confidences, [one.edit for one, _ in chosen])
        probs = _probabilities(self._suspicion, list(rows.values()))
        suspects = [
            (place, confidence)
            for place, confidence in zip(rows, probs, strict=True)
            if confidence >= self._least_suspicion
            and not self._corrector.proposer.is_protected(words, place, known)
        ]
        return Verdict(words, shown, suspects)

    def _explained(
        self, chosen: Sequence[tuple[Candidate, float]], corrections: Corrections
    ) -> Iterator[Shown]:
        words = corrections.passes.first.words
        for candidate, confidence in chosen:
            others = [other.edit for other, _ in chosen if other is not candidate]
            why = explain(candidate, words, others, corrections.parse, self._lexicon)
            yield Shown(candidate, others, why, confidence)
