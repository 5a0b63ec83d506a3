"""Coherence from Incremental Semantic Analysis (Yannakoudakis & Briscoe 2012, section 4.2)."""

from collections.abc import Iterable, Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.encoders.reader import Parse
from draftmark_analysis.resources.lexicon import Lexicon

# The paper leaves out articles, conjunctions, prepositions and auxiliary verbs.
_LEFT_OUT = frozenset({"DET", "CCONJ", "SCONJ", "ADP", "PART", "AUX", "PUNCT"})
# Comparing every word with every other is quadratic, so an endless sentence lends only its ends.
_MOST_WORDS = 150

Vectors = NDArray[np.float32]


class SemanticSpace:
    def __init__(self, words: Sequence[str], vectors: NDArray[np.int8], lexicon: Lexicon) -> None:
        self._rows = {word: row for row, word in enumerate(words)}
        self._vectors, self._lexicon = vectors, lexicon

    def of_sentence(self, parse: Parse) -> Vectors:
        """The unit history vector of each word that counts."""
        words = (
            self._lexicon.neutral(n.word) for n in parse.nodes if n.word_class not in _LEFT_OUT
        )
        rows = [self._rows[word] for word in words if word in self._rows]
        vectors = self._vectors[rows].astype(np.float32)
        return np.asarray(vectors / np.linalg.norm(vectors, axis=1, keepdims=True))

    def coherence(self, parses: Sequence[Parse]) -> dict[str, float | None]:
        return coherence(map(self.of_sentence, parses))


def coherence(sentences: Iterable[Vectors]) -> dict[str, float | None]:
    """Equation 1, and the highest similarity in the text."""
    found = [value for pair in pairwise(sentences) if (value := similarity(*pair)) is not None]
    return {
        "isa_mean": sum(found) / len(found) if found else None,
        "isa_max": max(found, default=None),
    }


def similarity(first: Vectors, second: Vectors) -> float | None:
    """The highest cosine between a word of one sentence and a word of the next."""
    if not len(first) or not len(second):
        return None
    return float((first[-_MOST_WORDS:] @ second[:_MOST_WORDS].T).max())
