"""A score and a colour band for each sentence."""

from collections.abc import Sequence

import numpy as np

from draftmark_analysis.feature_vector import Vectoriser
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import SentenceCache, Words
from draftmark_analysis.sentence_facts import SentenceFacts
from draftmark_analysis.text.essay import Sentence
from draftmark_analysis.text.language import why_unreadable
from draftmark_analysis.text.segmentation import is_greeting_or_sign_off, segment
from draftmark_contract.api import AssessRequest, SentenceAssessment, SentenceScore
from draftmark_contract.levels import BANDS, HIGHEST_UNPRAISED, band_of
from draftmark_sentence_scorer.features import FEATURES, sentence_features

# A shorter sentence earns only part of what lies above `good`, so five words are never `excellent`.
_WORDS_FOR_FULL_PRAISE = 11
# Past this, a greeting has a sentence joined to it: "Hello, my name is Ana."
_LONGEST_FORMULA = 4


class SentenceScorer:
    def __init__(self, registry: ModelRegistry) -> None:
        folder = registry.folder("sentence-scorer")
        self._registry = registry
        self._vectoriser = Vectoriser(**folder.json("features.json"))
        self._ranker = Predictor(folder, "ranker.onnx", FEATURES)
        self._outputs, self._band_starts = folder.settings["knots"]
        self._scores = SentenceCache("sentence scores", self._score_run)
        self._model = folder.short_checksum

    def __call__(self, request: AssessRequest) -> SentenceAssessment:
        essay = segment(request.text)
        scores = None
        if not why_unreadable(essay, self._registry.lexicon):
            scores = [
                SentenceScore(
                    start=sentence.start, end=sentence.end, score=score, band=band_of(score)
                )
                for sentence, score in zip(
                    essay.sentences, self.scores(essay.sentences), strict=True
                )
            ]
        return SentenceAssessment(model=self._model, word_count=essay.word_count, sentences=scores)

    def scores(self, sentences: Sequence[Sentence]) -> list[float]:
        scores = self._scores([sentence.words for sentence in sentences])
        for place, sentence in enumerate(sentences):
            if not sentence.is_body:
                # A heading or a greeting is no sentence, so it is neither praised nor blamed.
                scores[place] = min(max(scores[place], BANDS["acceptable"]), HIGHEST_UNPRAISED)
            elif sentence.block != "prose":
                scores[place] = self._score(self._registry.facts([sentence])[0].as_line())
            elif _is_formula(sentence):
                scores[place] = min(scores[place], HIGHEST_UNPRAISED)
        return scores

    def _score_run(self, run: Sequence[Words]) -> list[float]:
        # One at a time, so that the sums are the same whatever else is in the run.
        return list(map(self._score, self._registry.facts_of_words(run)))

    def _score(self, facts: SentenceFacts) -> float:
        figures, terms = sentence_features(facts, self._registry.rules)
        row = self._vectoriser.row(figures, self._vectoriser.columns(terms))[None]
        score = float(np.interp(self._ranker(row).item(), self._outputs, self._band_starts))
        unearned = max(0, 1 - facts.word_count / _WORDS_FOR_FULL_PRAISE)
        return round(score - unearned * max(0, score - BANDS["good"]), 4)


def _is_formula(sentence: Sentence) -> bool:
    """A message typed on one line has its greeting and its sign-off inside the paragraph."""
    return sentence.word_count <= _LONGEST_FORMULA and is_greeting_or_sign_off(sentence.words)
