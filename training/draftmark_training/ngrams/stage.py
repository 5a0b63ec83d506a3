"""The background's word pairs, with counts, and its triples, in a Bloom filter."""

from functools import cache

import numpy as np

from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.resources.ngram_counts import (
    COUNT_BITS,
    EDGE,
    filter_bits,
    ngram_hashes,
    pair_keys,
    plain_word,
    word_hashes,
)
from draftmark_training.corpora.background import read_background
from draftmark_training.publishing import publish
from draftmark_training.workspace import Workspace

_BITS_A_TRIPLE = 6


def train(workspace: Workspace) -> None:
    lexicon = ModelRegistry(workspace.models).lexicon

    @cache
    def hashed(word: str) -> int:
        return int(word_hashes([plain_word(word, lexicon)])[0])

    text = np.fromiter(
        (
            hashed(word)
            for document in read_background(workspace)
            for words in document
            for word in (EDGE, *words)
        ),
        dtype=np.uint64,
    )
    pairs, counts = np.unique(ngram_hashes(text, 2), return_counts=True)
    strengths = np.minimum(np.log2(counts), 2**COUNT_BITS - 1).astype(np.uint32)
    stored = np.sort((pair_keys(pairs) | strengths)[strengths > 0])

    triples = np.sort(ngram_hashes(text, 3))
    triples = triples[np.append(True, triples[1:] != triples[:-1])]
    bits = np.zeros(8 * (len(triples) * _BITS_A_TRIPLE // 8 + 1), dtype=bool)
    bits[filter_bits(triples, len(bits))] = True
    publish(
        workspace.models,
        "ngrams",
        {"pairs.npy": stored, "triples.npy": np.packbits(bits, bitorder="little")},
        data=["background"],
        figures={"triples": len(triples), "false_positive_rate": round(bits.mean() ** 4, 3)},
    )
