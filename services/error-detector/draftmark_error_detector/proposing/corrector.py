"""A sentence's candidate corrections, with what the selector needs to judge each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import Words
from draftmark_error_detector.explaining.explain import explain
from draftmark_error_detector.proposing.candidates import Passes, run_passes
from draftmark_error_detector.proposing.dictionary_check import checked
from draftmark_error_detector.proposing.proposals import Proposer
from draftmark_error_detector.proposing.speller import Speller, SpellingEvidence
from draftmark_error_detector.proposing.spelling_candidates import SpellingCandidates
from draftmark_error_detector.selecting.selection import candidate_features, in_context


@dataclass(frozen=True)
class Corrections:
    passes: Passes
    parse: Parse
    features: list[list[float]]  # a row for each of the passes' candidates


class Corrector:
    def __init__(self, registry: ModelRegistry) -> None:
        lexicon, folder = registry.lexicon, registry.folder("speller")
        candidates = SpellingCandidates(folder.json("tables.json"), lexicon)
        evidence = SpellingEvidence(candidates, lexicon, registry.ngrams)
        speller = Speller(evidence, Predictor(folder, "ranker.onnx"), lexicon)
        self.proposer = Proposer(lexicon, registry.rules, speller)
        self._registry = registry

    def __call__(
        self, sentences: Sequence[Words], known: Sequence[frozenset[str]]
    ) -> list[Corrections]:
        """`known` has, for each sentence, the words that are never misspelt."""
        reviews, parses = (
            self._registry.editor.review(sentences),
            self._registry.reader.parse(sentences),
        )
        firsts = [
            checked(*pair, self._registry.lexicon) for pair in zip(reviews, parses, strict=True)
        ]
        passes = run_passes(firsts, parses, self._registry.editor, self.proposer, known)
        lexicon = self._registry.lexicon
        stretches = [
            stretch
            for one in passes
            for candidate in one.candidates
            for stretch in in_context(one.first.words, candidate.edit, lexicon)
        ]
        familiar = iter(self._registry.ngrams.familiarity(stretches))
        found = []
        for one, parse in zip(passes, parses, strict=True):
            features = [
                candidate_features(
                    candidate,
                    explain(candidate, one.first.words, (), parse, lexicon).category,
                    one,
                    lexicon,
                    islice(familiar, 2),
                )
                for candidate in one.candidates
            ]
            found.append(Corrections(one, parse, features))
        return found
