"""A sentence's candidate corrections, with what the selector needs to judge each."""

from collections.abc import Sequence
from dataclasses import dataclass

from draftmark_analysis.predictor import Predictor
from draftmark_analysis.reader import Parse
from draftmark_analysis.sentence_cache import Words
from draftmark_analysis.toolkit import Toolkit
from draftmark_core.categories import CATEGORIES
from draftmark_error_detector.candidates import Passes, run_passes
from draftmark_error_detector.dictionary_check import checked
from draftmark_error_detector.explanations.explain import explain
from draftmark_error_detector.proposals import Proposer
from draftmark_error_detector.selection import candidate_features
from draftmark_error_detector.speller import Speller, SpellingEvidence
from draftmark_error_detector.spelling_candidates import SpellingCandidates


@dataclass(frozen=True)
class Corrections:
    passes: Passes
    parse: Parse
    features: list[list[float]]  # a row for each of the passes' candidates


class Corrector:
    def __init__(self, toolkit: Toolkit) -> None:
        lexicon, folder = toolkit.lexicon, toolkit.folder("speller")
        candidates = SpellingCandidates(folder.json("tables.json"), lexicon)
        evidence = SpellingEvidence(candidates, lexicon, toolkit.ngrams)
        speller = Speller(evidence, Predictor(folder, "ranker.onnx"), lexicon)
        self.proposer = Proposer(lexicon, toolkit.rules, speller)
        self._toolkit = toolkit

    def __call__(
        self, sentences: Sequence[Words], known: Sequence[frozenset[str]]
    ) -> list[Corrections]:
        """`known` has, for each sentence, the words that are never misspelt."""
        reviews, parses = (
            self._toolkit.editor.review(sentences),
            self._toolkit.reader.parse(sentences),
        )
        firsts = [
            checked(*pair, self._toolkit.lexicon) for pair in zip(reviews, parses, strict=True)
        ]
        passes = run_passes(firsts, parses, self._toolkit.editor, self.proposer, known)
        return list(map(self._with_features, passes, parses))

    def _with_features(self, passes: Passes, parse: Parse) -> Corrections:
        toolkit, lexicon, first = self._toolkit, self._toolkit.lexicon, passes.first
        features = [
            candidate_features(
                candidate,
                explain(candidate, first.words, (), parse, lexicon).category,
                passes,
                list(CATEGORIES),
                lexicon,
                toolkit.ngrams,
            )
            for candidate in passes.candidates
        ]
        return Corrections(passes, parse, features)
