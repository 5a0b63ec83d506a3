"""What to show for a sentence, wherever it stands, so that a revision pays only for changes."""

from collections.abc import Sequence
from typing import NamedTuple

from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import SentenceCache, Words
from draftmark_error_detector.edits import Edit, applied
from draftmark_error_detector.proposing.corrector import Corrections, Corrector
from draftmark_error_detector.proposing.recent_words import RECENT_WORDS
from draftmark_error_detector.proposing.short_forms import missing_apostrophes
from draftmark_error_detector.selecting.choice import Choice, Confidences, choose, with_apostrophes
from draftmark_error_detector.selecting.dropped_subjects import drops_its_subject
from draftmark_error_detector.selecting.feature_scaling import log_scaled
from draftmark_error_detector.selecting.rule_features import (
    MATCH_FEATURES,
    match_features,
    precision_of,
)
from draftmark_error_detector.selecting.selection import SELECTOR_FEATURES
from draftmark_error_detector.selecting.suspicion import SUSPICION_FEATURES, suspicion_features
from draftmark_error_detector.selecting.tense_in_context import Setting, Tenses, tenses_of
from draftmark_server.deadline import check_deadline


class Verdict(NamedTuple):
    words: Words  # as the edits know them
    chosen: list[Choice]
    tenses: Tenses
    suspects: list[tuple[int, float]]

    def chosen_amid(self, time: Setting) -> list[Choice]:
        if time == "unmarked":
            return self.chosen
        if time == "no past":
            return self.tenses.with_no_past
        return self.tenses.in_the_past if time == "past" else self.tenses.outside_the_past


def _probabilities(model: Predictor, rows: Sequence[Sequence[float]]) -> list[float]:
    """A sentence at a time, so that the sums are the same whatever else is in the run."""
    return list(model.probabilities(log_scaled(rows)).tolist()) if rows else []


class Judge:
    def __init__(self, registry: ModelRegistry, folder: ModelFolder) -> None:
        self._lexicon = registry.lexicon
        self._corrector = Corrector(registry)
        self._selector = Predictor(folder, "selector.onnx", SELECTOR_FEATURES)
        self._rule_selector = Predictor(folder, "rule_selector.onnx", MATCH_FEATURES)
        self._suspicion = Predictor(folder, "suspicion.onnx", SUSPICION_FEATURES)
        self._least_confidence: float = folder.settings["least_confidence"]
        self._least_suspicion: float = folder.settings["least_suspicion"]
        self._rule_precision: dict[str, float] = folder.settings["rule_precision"]
        self._cached = SentenceCache(
            "corrections", lambda run: self._judge(run, [RECENT_WORDS] * len(run))
        )

    def __call__(self, sentences: Sequence[Words], known: frozenset[str]) -> list[Verdict]:
        """The few sentences that hold one of the caller's `known` words are judged afresh."""
        shared = [words for words in sentences if known.isdisjoint(map(str.lower, words))]
        verdicts = dict(zip(shared, self._cached(shared), strict=True))
        for words in sentences:
            if words not in verdicts:
                check_deadline()
                (verdicts[words],) = self._judge([words], [known | RECENT_WORDS])
        return [verdicts[words] for words in sentences]

    def _judge(self, sentences: Sequence[Words], known: Sequence[frozenset[str]]) -> list[Verdict]:
        apostrophes = list(map(missing_apostrophes, sentences, known))
        corrections = self._corrector(list(map(applied, sentences, apostrophes)), known)
        return list(map(self._verdict, sentences, apostrophes, corrections, known))

    def _verdict(
        self,
        typed: Words,
        apostrophes: Sequence[Edit],
        corrections: Corrections,
        known: frozenset[str],
    ) -> Verdict:
        words = corrections.passes.first.words
        confidences = Confidences(
            _probabilities(self._selector, corrections.features),
            _probabilities(self._rule_selector, match_features(corrections, self._rule_precision)),
        )
        chosen = choose(
            corrections, confidences, self._least_confidence, self._rule_precision, self._lexicon
        )
        chosen = with_apostrophes(
            chosen, apostrophes, precision_of("contraction", self._rule_precision)
        )
        rows = suspicion_features(
            corrections, confidences.candidates, [choice.edit for choice in chosen]
        )
        probabilities = _probabilities(self._suspicion, list(rows.values()))
        suspects = [
            (place, confidence)
            for place, confidence in zip(rows, probabilities, strict=True)
            if confidence >= self._least_suspicion
            and not self._corrector.proposer.is_protected(words, place, known)
            and not drops_its_subject(words, place, corrections.parse)
        ]
        tenses = tenses_of(words, corrections.parse, chosen, self._lexicon)
        as_typed = (edit._replace(words=typed[edit.start : edit.end]) for edit in apostrophes)
        return Verdict(applied(words, as_typed), chosen, tenses, suspects)
