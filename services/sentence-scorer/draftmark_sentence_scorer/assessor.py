"""A score and a colour band for each sentence."""

import math
from collections.abc import Sequence

from draftmark_analysis.feature_vector import Vectoriser
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.sentence_cache import SentenceCache, Words
from draftmark_analysis.text.essay import Sentence
from draftmark_analysis.text.language import why_unreadable
from draftmark_analysis.text.segmentation import segment
from draftmark_contract.api import AssessRequest, SentenceAssessment, SentenceScore
from draftmark_contract.levels import band_of
from draftmark_sentence_scorer.features import sentence_features


class SentenceScorer:
    def __init__(self, registry: ModelRegistry) -> None:
        folder = registry.folder("sentence-scorer")
        self._registry = registry
        self._vectoriser = Vectoriser(**folder.json("features.json"))
        self._ranker = Predictor(folder, "ranker.onnx")
        self._scores = SentenceCache("sentence scores", self._score)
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
        return self._scores([sentence.words for sentence in sentences])

    def _score(self, run: Sequence[Words]) -> list[float]:
        scores = []
        for facts in self._registry.facts_of_words(run):
            # One at a time, so that the sums are the same whatever else is in the run.
            figures, terms = sentence_features(facts, self._registry.rules)
            row = self._vectoriser.row(figures, self._vectoriser.columns(terms))[None]
            scores.append(round(1 / (1 + math.exp(-self._ranker(row).item())), 4))
        return scores
