"""What to show for a sentence, wherever it stands, so that a revision pays only for changes."""

from collections.abc import Iterable, Sequence
from functools import partial
from typing import NamedTuple

from draftmark_analysis.edit_tags import is_all_capitals
from draftmark_analysis.essay import Sentence
from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.sentence_cache import SentenceCache, Words
from draftmark_analysis.toolkit import Toolkit
from draftmark_core.contract import Variety
from draftmark_error_detector.candidates import Candidate
from draftmark_error_detector.corrector import Corrections, Corrector
from draftmark_error_detector.edits import Edit
from draftmark_error_detector.explanations.case import Explanation
from draftmark_error_detector.explanations.explain import explain
from draftmark_error_detector.selection import select
from draftmark_error_detector.suspicion import suspicion_features


class Shown(NamedTuple):
    candidate: Candidate
    others: list[Edit]
    why: Explanation
    confidence: float


class Verdict(NamedTuple):
    words: Words  # as the edits know them
    shown: list[Shown]
    suspects: list[tuple[int, float]]


class Judge:
    def __init__(self, toolkit: Toolkit, folder: ModelFolder) -> None:
        self._lexicon = toolkit.lexicon
        self._corrector = Corrector(toolkit)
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
        found = self._corrector(sentences, known)
        confidences = self._selector.odds_by_group([one.features for one in found])
        chosen = [
            select(one.passes.candidates, own, self._least_confidence)
            for one, own in zip(found, confidences, strict=True)
        ]
        edits = ([candidate.edit for candidate, _ in own] for own in chosen)
        doubted = list(map(suspicion_features, found, confidences, edits))
        suspicions = self._suspicion.odds_by_group([rows.values() for rows in doubted])
        return [
            Verdict(
                one.passes.first.words,
                self._shown(chosen[at], one, sentences[at], variety=keys[at][0]),
                self._suspects(zip(doubted[at], suspicions[at], strict=True), one, known[at]),
            )
            for at, one in enumerate(found)
        ]

    def _suspects(
        self, doubted: Iterable[tuple[int, float]], corrections: Corrections, known: frozenset[str]
    ) -> list[tuple[int, float]]:
        words = corrections.passes.first.words
        return [
            (place, confidence)
            for place, confidence in doubted
            if confidence >= self._least_suspicion
            and not self._corrector.proposer.is_protected(words, place, known)
        ]

    def _shown(
        self,
        chosen: Sequence[tuple[Candidate, float]],
        corrections: Corrections,
        written: Words,
        variety: str,
    ) -> list[Shown]:
        words = corrections.passes.first.words
        shown = []
        for candidate, confidence in chosen:
            others = [other.edit for other, _ in chosen if other is not candidate]
            respelt = candidate.respelt(partial(self._respelt, words, variety))
            why = explain(respelt, words, others, corrections.parse, self._lexicon)
            if not (why.category == "capitalisation" and is_all_capitals(written)):
                shown.append(Shown(respelt, others, why, confidence))
        return shown

    def _respelt(self, written: Sequence[str], variety: str, word: str) -> str:
        return word if word in written else self._lexicon.spelt_in(variety, word)
