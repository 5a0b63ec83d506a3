"""Marked essays as the script scorer sees them."""

import sys
from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy import sparse

from draftmark_analysis.feature_vector import Features, Terms
from draftmark_analysis.text.segmentation import segment
from draftmark_contract.levels import CUT_POINTS, LEVEL_WIDTH
from draftmark_script_scorer.assessor import FEWEST_WORDS
from draftmark_script_scorer.language_features import all_figures, mean_vector
from draftmark_script_scorer.sentence_statistics import SentenceStatistics, statistics_of, terms_of
from draftmark_script_scorer.spacing import with_spacing
from draftmark_training.corpora.learners import LearnerEssay
from draftmark_training.corpora.vocabulary_levels import read_vocabulary_levels
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.ranking import Array
from draftmark_training.workspace import Workspace

# Write & Improve splits each level in two, and has a few essays beyond C2.
_PLACE_IN_LEVEL = {"": 0.5, ".i": 0.25, ".ii": 0.75, "+": 1.0}

ReadSentence = tuple[SentenceStatistics, Terms]


class Example(NamedTuple):
    features: Features
    vector: Array
    words: int


class EssayReader:
    def __init__(self, workspace: Workspace) -> None:
        self.registry = DiskCachedRegistry(workspace, "reader", "editor")
        listed = sorted(read_vocabulary_levels(workspace.data).items(), key=lambda item: -item[1])
        self.levels = {
            self.registry.lexicon.neutral(word): level for word, level in listed if word.isalpha()
        }

    def statistics(self, text: str) -> list[SentenceStatistics]:
        sentences = segment(text).sentences
        counted = (
            statistics_of(f, self.registry, self.levels) for f in self.registry.facts(sentences)
        )
        return with_spacing(counted, sentences, text)

    def read(self, text: str) -> list[ReadSentence]:
        terms = map(terms_of, self.registry.facts(segment(text).sentences))
        return list(zip(self.statistics(text), terms, strict=True))

    def examples(self, texts: Sequence[str]) -> list[Example]:
        self.registry.prefetch(texts)
        return [example_of(self.read(text)) for text in texts]

    def features(self, texts: Sequence[str]) -> list[Features]:
        return [example.features for example in self.examples(texts)]


def example_of(sentences: Sequence[ReadSentence]) -> Example:
    statistics = [counted for counted, _ in sentences]
    terms: dict[str, list[str]] = defaultdict(list)
    for _, families in sentences:
        for family, found in families.items():
            terms[family] += map(sys.intern, found)
    words = sum(len(one.words) for one in statistics)
    return Example(Features(all_figures(statistics), terms), mean_vector(statistics), words)


def excerpt(sentences: Sequence[ReadSentence], start: int, words: int) -> list[ReadSentence]:
    """Whole sentences from `start`, of about that many words; none if they are too few to score."""
    taken, count = [], 0
    for sentence in sentences[start:]:
        if count + len(sentence[0].words) / 2 >= words:
            break
        taken.append(sentence)
        count += len(sentence[0].words)
    return taken if count >= FEWEST_WORDS else []


def value_of_level(level: str) -> float:
    """Where a level such as "B1" or "B1.ii" lies on the 0-100 scale."""
    start = max(dict[str, float](CUT_POINTS.items())[level[:2]], CUT_POINTS["A2"] - LEVEL_WIDTH)
    return start + LEVEL_WIDTH * _PLACE_IN_LEVEL[level[2:]]


def by_script(answers: Sequence[LearnerEssay]) -> tuple[sparse.csr_matrix, list[LearnerEssay]]:
    """The matrix that averages each FCE script's answers, and one answer to stand for each."""
    places = defaultdict(list)
    for place, answer in enumerate(answers):
        places[answer.writer].append(place)
    averaging = np.zeros((len(places), len(answers)))
    for row, of_script in enumerate(places.values()):
        averaging[row, of_script] = 1 / len(of_script)
    return sparse.csr_matrix(averaging), [answers[first] for first, *_ in places.values()]
