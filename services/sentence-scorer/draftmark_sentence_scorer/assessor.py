"""A score and a colour band for each sentence."""

import math

from draftmark_analysis.essay import Sentence
from draftmark_analysis.feature_vector import Vectoriser
from draftmark_analysis.language import why_unreadable
from draftmark_analysis.predictor import Predictor
from draftmark_analysis.segmentation import segment
from draftmark_analysis.sentence_facts import facts_of
from draftmark_analysis.toolkit import Toolkit
from draftmark_core.contract import AssessRequest, SentenceAssessment, SentenceScore
from draftmark_core.levels import band_of
from draftmark_sentence_scorer.features import sentence_features


class SentenceScorer:
    def __init__(self, toolkit: Toolkit) -> None:
        folder = toolkit.folder("sentence-scorer")
        self._toolkit = toolkit
        self._vectoriser = Vectoriser(**folder.json("features.json"))
        self._ranker = Predictor(folder, "ranker.onnx")
        self._model = folder.short_checksum

    def __call__(self, request: AssessRequest) -> SentenceAssessment:
        essay = segment(request.text)
        scores = None
        if not why_unreadable(essay, self._toolkit.lexicon):
            scores = [
                SentenceScore(
                    start=sentence.start, end=sentence.end, score=score, band=band_of(score)
                )
                for sentence, score in zip(
                    essay.sentences, map(self.score, essay.sentences), strict=True
                )
            ]
        return SentenceAssessment(model=self._model, word_count=essay.word_count, sentences=scores)

    def score(self, sentence: Sentence) -> float:
        features = sentence_features(facts_of(sentence, self._toolkit), self._toolkit.rules)
        log_odds = self._ranker(self._vectoriser.rows([features])).item()
        return round(1 / (1 + math.exp(-log_odds)), 4)
