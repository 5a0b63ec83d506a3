"""A bi-encoder that scores how well each sentence of an answer makes each point of a task.

Points and sentences are read apart, so an answer is read once however many points there are.
"""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.encoders.pieces import WINDOW, Pieces
from draftmark_analysis.model_folder import ModelFolder
from draftmark_analysis.resources.lexicon import Lexicon
from draftmark_analysis.sentence_cache import CacheFactory, SentenceCache, Words

INPUTS = ("ids", "positions", "lengths", "role_ids")
POINT, ANSWER = range(2)
# A match is a log odds: the cosine, stretched, plus a bias for each side.
SCALE, CENTRE = 14.0, 0.3
_CLAUSE_OPENERS = frozenset({",", ";", ":", ".", "and", "but", "so", "because"})
_FEWEST_WORDS_IN_A_CLAUSE = 4
_CACHED_CHARACTERS = 200_000

Array = NDArray[np.float32]


class Encoded(NamedTuple):
    ids: list[int]
    spans: list[tuple[int, int]]  # of pieces: the whole, then each clause of an answer's sentence


def encoded(words: Sequence[str], role: int, pieces: Pieces) -> Encoded:
    """A learner's run-on sentence may make several points, so each clause has a vector too."""
    ids, firsts = pieces.encode(words)
    cuts = [0]
    for place, word in enumerate(words if role == ANSWER else ()):
        room = min(place - cuts[-1], len(words) - place)
        if word.lower() in _CLAUSE_OPENERS and room >= _FEWEST_WORDS_IN_A_CLAUSE:
            cuts.append(place)
    clauses = pairwise(firsts[cut + 1] for cut in (*cuts, len(words)))
    return Encoded(ids, [(0, len(ids)), *(clauses if len(cuts) > 1 else ())])


class Matches(NamedTuple):
    """A row for each point and a column for each sentence."""

    log_odds: Array
    # Lower where another point explains the same clause better.
    contested: Array


class Matcher:
    def __init__(
        self, folder: ModelFolder, lexicon: Lexicon, cache: CacheFactory | None = None
    ) -> None:
        self._session = folder.session("points.onnx")
        self._pieces = Pieces(folder.path / "tokenizer.json")
        self._biases = folder.array("biases.npy")
        self._lexicon = lexicon
        cache = cache or partial(SentenceCache, characters=_CACHED_CHARACTERS)
        self._points = cache("points", partial(self._vectors, role=POINT))
        self._answers = cache("answers", partial(self._vectors, role=ANSWER))

    def __call__(self, points: Sequence[Words], sentences: Sequence[Words]) -> Matches:
        asked = np.vstack(self._points([words[:WINDOW] for words in points]))
        each = self._answers(sentences)
        said = np.vstack(each)
        cosines = asked[:, :-1] @ said[:, :-1].T
        log_odds = SCALE * (cosines - CENTRE) + asked[:, -1:] + said[:, -1]
        shares = log_odds - np.logaddexp(0, np.logaddexp.reduce(log_odds, axis=0))
        starts = np.cumsum([0, *map(len, each[:-1])])
        return Matches(
            *(np.maximum.reduceat(one, starts, axis=1) for one in (log_odds, log_odds + shares))
        )

    def _vectors(self, sentences: Sequence[Words], role: int) -> list[Array]:
        """For each span of each sentence, a unit vector and then its bias."""
        windows = [
            (number, encoded(self._plain(words[start : start + WINDOW]), role, self._pieces))
            for number, words in enumerate(sentences)
            for start in range(0, len(words), WINDOW)
        ]
        lengths = [len(window.ids) for _, window in windows]
        feed = (
            np.concatenate([window.ids for _, window in windows]),
            np.concatenate([np.arange(length) for length in lengths]),
            np.array(lengths),
            np.full(sum(lengths), role),
        )
        [states] = self._session.run(None, dict(zip(INPUTS, feed, strict=True)))
        rows: list[list[Array]] = [[] for _ in sentences]
        parts = np.split(states[0], np.cumsum(lengths[:-1], dtype=int))
        for (number, window), part in zip(windows, parts, strict=True):
            for start, end in window.spans:
                mean = part[start:end].mean(0)
                bias = mean @ self._biases[role, :-1] + self._biases[role, -1]
                rows[number].append(np.append(mean / np.linalg.norm(mean), bias))
        return [np.array(one, dtype=np.float32) for one in rows]

    def _plain(self, words: Words) -> list[str]:
        return list(map(self._lexicon.in_one_variety, words))
