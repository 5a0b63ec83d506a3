"""How well an essay answers its prompt: it is on the topic, and it does what is asked.

Each has a model, because a near miss shares more words with the prompt than a real answer does.
"""

import math
from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from draftmark_coherence.profiles import Profile
from draftmark_coherence.task.matcher import Matches

_SIMILARITIES = (
    "gist",
    "best_sentences",
    "best_sentences_beside_others",
    "like_nearest_essays",
    "like_nearest_essays_by_nearness",
    "best_prompt_sentence",
    "each_sentence",
    "each_prompt_sentence",
    "share_of_words_used",
    "words_used",
    "share_of_words_dwelt_on",
)
TOPIC_FEATURES = (
    *_SIMILARITIES,
    "nearest_essays",
    "prompt_size",
    *(f"{name}_by_prompt_size" for name in _SIMILARITIES),
    "sentences",
)
ANSWER_FEATURES = (
    "mean_match",
    "best_match",
    "mean_contested",
    "share_of_points_made",
    "has_points",
    "sentences",
)
_BEST_SENTENCES, _NEAREST_ESSAYS = 3, 8
REFERENCE_SENTENCES = 8

Vector = NDArray[np.float32]


def _gist(text: Sequence[Profile], vectors: Vector) -> Vector:
    # A long sentence says more about the subject than a greeting does.
    return _unit(np.exp([one.log_length / 2 for one in text], dtype=np.float32) @ vectors)


class ReferenceEssays:
    """Sentence vectors of learners' essays on many subjects.

    Some titles are near to every essay, so a match is measured against theirs. And the essays
    nearest to a title say more about its subject than its two words do (pseudo-relevance feedback).
    """

    def __init__(self, stored: NDArray[np.int8]) -> None:
        self._vectors = _unit(stored.astype(np.float32))
        gists = _unit(self._vectors.sum(1))
        self._usual = gists.mean(0)
        self._gists = _unit(gists - self._usual)

    @staticmethod
    def stored(essays: Sequence[Sequence[Profile]]) -> NDArray[np.int8]:
        """The longest sentences of each essay, which must have enough."""
        longest = (sorted(essay, key=lambda one: -one.log_length) for essay in essays)
        vectors = np.array(
            [[one.vector for one in essay[:REFERENCE_SENTENCES]] for essay in longest]
        )
        return np.asarray(np.rint(127 * vectors / np.abs(vectors).max()), dtype=np.int8)

    def compare(self, best: float, gist: Vector, task: Vector) -> tuple[float, float, float]:
        """Two z-scores of an essay, and how near the nearest essays come to the task."""
        bests = _best(self._vectors @ task)
        nearest = np.argsort(bests)[-_NEAREST_ESSAYS:]
        subject = self._gists[nearest].mean(0)
        likeness = _z_score(_unit(gist - self._usual) @ subject, self._gists @ subject)
        return _z_score(best, bests), likeness, float(bests[nearest].mean())


def topic_features(
    essay: Sequence[Profile], prompt: Sequence[Profile], references: ReferenceEssays
) -> list[float]:
    written, asked = (np.stack([profile.vector for profile in side]) for side in (essay, prompt))
    gist, task = _gist(essay, written), _gist(prompt, asked)
    best = float(_best(written @ task))
    beside_others, likeness, nearness = references.compare(best, gist, task)
    pairs = written @ asked.T
    uses = Counter(stem for profile in essay for stem in profile.stems)
    named = {stem: weight for profile in prompt for stem, weight in profile.stems.items()}
    shared = sum(weight for stem, weight in named.items() if stem in uses)
    dwelt_on = sum(weight * math.log1p(uses[stem]) for stem, weight in named.items())
    similarities = [
        float(gist @ task),
        best,
        beside_others,
        likeness,
        likeness * nearness,
        float((asked @ gist).max()),
        float(pairs.max(1).mean()),
        float(pairs.max(0).mean()),
        shared / (sum(named.values()) + 1),
        math.log1p(shared),
        dwelt_on / (sum(named.values()) + 1),
    ]
    # A title and a page of instructions give cosines of different sizes.
    size = math.log1p(min(len(named), 60))
    by_size = (size * one for one in similarities)
    return [*similarities, nearness, size, *by_size, _length(len(essay))]


def answer_features(matches: Matches, made: NDArray[np.float64], has_points: bool) -> list[float]:
    """`made` is each point's probability. With no points, the one row is the whole prompt's."""
    best, contested = (scores.max(1) for scores in matches)
    sentences = matches.log_odds.shape[1]
    share = float(made.mean()) * has_points
    return [best.mean(), best.max(), contested.mean(), share, has_points, _length(sentences)]


def _length(sentences: int) -> float:
    return math.log(min(sentences, 30))


def _best(cosines: Vector) -> Vector:
    return np.asarray(np.sort(cosines)[..., -_BEST_SENTENCES:].mean(-1))


def _z_score(value: float, others: Vector) -> float:
    return float((value - others.mean()) / (others.std() + 1e-6))


def _unit(vectors: Vector) -> Vector:
    return np.asarray(vectors / (np.linalg.norm(vectors, axis=-1, keepdims=True) + 1e-9))
