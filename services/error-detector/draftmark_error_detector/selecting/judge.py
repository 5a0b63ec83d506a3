"""What to show for a sentence, wherever it stands, so that a revision pays only for changes."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import NamedTuple

from draftmark_analysis.encoders.edit_tags import is_all_capitals
from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import SentenceCache, Words
from draftmark_analysis.text.essay import Sentence
from draftmark_contract.api import Variety
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explaining.case import Explanation
from draftmark_error_detector.explaining.explain import explain
from draftmark_error_detector.proposing.candidates import Candidate
from draftmark_error_detector.proposing.corrector import Corrections, Corrector
from draftmark_error_detector.selecting.feature_scaling import log_scaled
from draftmark_error_detector.selecting.selection import select
from draftmark_error_detector.selecting.suspicion import suspicion_features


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
        self._selector = Predictor(folder, "selector.onnx")
        self._suspicion = Predictor(folder, "suspicion.onnx")
        self._least_confidence: float = folder.settings["least_confidence"]
        self._least_suspicion: float = folder.settings["least_suspicion"]
        self._verdicts = SentenceCache("corrections", self._judge)

    def __call__(
        self, sentences: Sequence[Sentence], known: frozenset[str], variety: Variety
    ) -> list[Verdict]:
        # A key is all that a verdict depends on: the variety, the sentence's own known words, "",
        # which no token is, and its words.
        return self._verdicts(
            [
                (variety, *sorted(known.intersection(map(str.lower, one.words))), "", *one.words)
                for one in sentences
            ]
        )

    def _judge(self, keys: Sequence[Words]) -> list[Verdict]:
        sentences = [key[key.index("") + 1 :] for key in keys]
        known = [frozenset(key[1 : key.index("")]) for key in keys]
        found = zip(self._corrector(sentences, known), sentences, known, keys, strict=True)
        return [self._verdict(one, words, own, key[0]) for one, words, own, key in found]

    def _verdict(
        self, corrections: Corrections, written: Words, known: frozenset[str], variety: str
    ) -> Verdict:
        words = corrections.passes.first.words
        confidences = _probabilities(self._selector, corrections.features)
        chosen = select(corrections.passes.candidates, confidences, self._least_confidence)
        shown = [
            one
            for one in self._explained(chosen, corrections, variety)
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
        self, chosen: Sequence[tuple[Candidate, float]], corrections: Corrections, variety: str
    ) -> Iterator[Shown]:
        words = corrections.passes.first.words
        for candidate, confidence in chosen:
            others = [other.edit for other, _ in chosen if other is not candidate]
            respelt = candidate.respelt(partial(self._respelt, words, variety))
            why = explain(respelt, words, others, corrections.parse, self._lexicon)
            yield Shown(respelt, others, why, confidence)

    def _respelt(self, written: Sequence[str], variety: str, word: str) -> str:
        return word if word in written else self._lexicon.spelt_in(variety, word)
