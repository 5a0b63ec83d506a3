"""Marked essays as the script scorer sees them."""

import sys
from collections import defaultdict
from collections.abc import Sequence

import numpy as np
from scipy import sparse

from draftmark_analysis.feature_vector import Features, Terms
from draftmark_analysis.sentence_facts import SentenceFacts
from draftmark_analysis.text.segmentation import segment
from draftmark_contract.levels import CUT_POINTS, LEVEL_WIDTH
from draftmark_script_scorer.features import essay_figures
from draftmark_script_scorer.sentence_statistics import SentenceStatistics, statistics_of, terms_of
from draftmark_training.corpora.learners import LearnerEssay
from draftmark_training.corpora.vocabulary_levels import read_vocabulary_levels
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.workspace import Workspace

# Write & Improve splits each level in two, and has a few essays beyond C2.
_PLACE_IN_LEVEL = {".i": 0.25, ".ii": 0.75, "+": 1.0}


class EssayReader:
    def __init__(self, workspace: Workspace) -> None:
        self.registry = DiskCachedRegistry(workspace, "reader", "editor")
        listed = sorted(read_vocabulary_levels(workspace.data).items(), key=lambda item: -item[1])
        self.levels = {
            self.registry.lexicon.neutral(word): level for word, level in listed if word.isalpha()
        }

    def sentence_stats(self, text: str) -> list[SentenceStatistics]:
        return [statistics_of(one, self.registry, self.levels) for one in self._facts(text)]

    def features(self, texts: Sequence[str]) -> list[Features]:
        self.registry.prefetch(texts)
        return [
            Features(essay_figures(self.sentence_stats(text)), self._terms(text)) for text in texts
        ]

    def _terms(self, text: str) -> Terms:
        terms: dict[str, list[str]] = defaultdict(list)
        for facts in self._facts(text):
            for family, own in terms_of(facts).items():
                terms[family] += map(sys.intern, own)
        return terms

    def _facts(self, text: str) -> list[SentenceFacts]:
        return self.registry.facts(segment(text).sentences)


def value_of_level(level: str) -> float:
    """Where a level such as "B1.ii" lies on the 0-100 scale."""
    start = max(dict[str, float](CUT_POINTS.items())[level[:2]], CUT_POINTS["A2"] - LEVEL_WIDTH)
    return start + LEVEL_WIDTH * _PLACE_IN_LEVEL[level[2:]]


def by_script(answers: Sequence[LearnerEssay]) -> tuple[sparse.csr_matrix, list[LearnerEssay]]:
    """The matrix that averages each FCE script's answers, and one answer to stand for each."""
    places = defaultdict(list)
    for place, answer in enumerate(answers):
        places[answer.writer].append(place)
    averaging = np.zeros((len(places), len(answers)))
    for row, own in enumerate(places.values()):
        averaging[row, own] = 1 / len(own)
    return sparse.csr_matrix(averaging), [answers[own[0]] for own in places.values()]
