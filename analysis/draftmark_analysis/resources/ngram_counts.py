"""Which word pairs and triples the background has, stored as hashes."""

import zlib
from collections.abc import Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from draftmark_analysis.resources.lexicon import Lexicon

Hashes = NDArray[np.uint64]

EDGE = "<s>"
# A pair is stored in 32 bits: its hash, then the logarithm of its count.
COUNT_BITS = 4
_MIXER = np.uint64(0x9E3779B97F4A7C15)
_PROBES = np.arange(1, 5, dtype=np.uint64)[:, None]


def plain_word(word: str, lexicon: Lexicon) -> str:
    """A word with its case, its variety and its digits taken out."""
    return "0" if word[0].isdigit() else lexicon.neutral(word)


def word_hashes(words: Sequence[str]) -> Hashes:
    return np.array([zlib.crc32(word.encode()) for word in words], dtype=np.uint64)


def ngram_hashes(words: Hashes, length: int) -> Hashes:
    count = max(0, len(words) - length + 1)
    hashes = np.full(count, length, dtype=np.uint64)
    for offset in range(length):
        hashes = (hashes + words[offset : offset + count]) * _MIXER
        hashes ^= hashes >> np.uint64(29)
    return hashes


def pair_keys(hashes: Hashes) -> NDArray[np.uint32]:
    return (hashes >> np.uint64(32 + COUNT_BITS) << np.uint64(COUNT_BITS)).astype(np.uint32)


def filter_bits(hashes: Hashes, size: int) -> Hashes:
    """Each hash's positions in a Bloom filter of `size` bits."""
    return (hashes + _PROBES * (hashes >> np.uint64(32))) % np.uint64(size)


class Familiarity(NamedTuple):
    pair_strengths: NDArray[np.uint32]
    triples_seen: NDArray[np.bool_]


class NgramCounts:
    def __init__(self, pairs: NDArray[np.uint32], triples: NDArray[np.uint8]) -> None:
        self._pairs, self._triples = pairs, triples

    def familiarity(self, stretches: Sequence[Sequence[str]]) -> list[Familiarity]:
        """Of each stretch of two plain words or more. Many cost little more than one does."""
        if not stretches:
            return []
        hashes = word_hashes([word for stretch in stretches for word in stretch])
        pairs, triples = self.pair_strengths(hashes), self.triples_seen(hashes)
        return [
            Familiarity(pairs[start : end - 1], triples[start : end - 2])
            for start, end in pairwise(accumulate(map(len, stretches), initial=0))
        ]

    def pair_strengths(self, words: Hashes) -> NDArray[np.uint32]:
        """For each pair in turn, log2 of its count; 0 if it was seen less than twice."""
        keys = pair_keys(ngram_hashes(words, 2))
        found = self._pairs[np.minimum(np.searchsorted(self._pairs, keys), len(self._pairs) - 1)]
        strengths: NDArray[np.uint32] = found ^ keys
        strengths[strengths >= 2**COUNT_BITS] = 0
        return strengths

    def triples_seen(self, words: Hashes) -> NDArray[np.bool_]:
        bits = filter_bits(ngram_hashes(words, 3), 8 * len(self._triples))
        found = self._triples[bits >> np.uint64(3)] >> (bits & np.uint64(7)) & np.uint64(1)
        return np.asarray(found.all(0))
