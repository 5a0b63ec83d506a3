"""A sentence's candidate corrections, with what the selector needs to judge each."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice

from draftmark_analysis.predictor import Predictor
from draftmark_analysis.reader import Parse
from draftmark_analysis.sentence_cache import Words
from draftmark_analysis.toolkit import Toolkit
from draftmark_error_detector.candidates import Passes, run_passes
from draftmark_error_detector.dictionary_check import checked
from draftmark_error_detector.explanations.explain import explain
from draftmark_error_detector.proposals import Proposer
from draftmark_error_detector.selection import candidate_features, in_context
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
        lexicon = self._toolkit.lexicon
        stretches = [
            stretch
            for own in passes
            for candidate in own.candidates
            for stretch in in_context(own.first.words, candidate.edit, lexicon)
        ]
        familiar = iter(self._toolkit.ngrams.familiarity(stretches))
        found = []
        for own, parse in zip(passes, parses, strict=True):
            features = [
                candidate_features(
                    candidate,
                    explain(candidate, own.first.words, (), parse, lexicon).category,
                    own,
                    lexicon,
                    islice(familiar, 2),
                )
                for candidate in own.candidates
            ]
            found.append(Corrections(own, parse, features))
        return found
