"""IBM model 1 (Brown et al. 1993) by expectation maximisation, pruned for `TriggerTable`."""

from collections import Counter
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_VOCABULARY = 4_000
_KEPT_A_ROW = 100
_ROUNDS = 4
_LONGEST_SENTENCE = 30
_PAIRS_AT_ONCE = 20_000

Pair = tuple[Sequence[str], Sequence[str]]


def fit_ibm_model(
    pairs: Sequence[Pair],
) -> tuple[list[str], NDArray[np.uint16], NDArray[np.float16], NDArray[np.float32]]:
    """From (given, triggered) pairs: the vocabulary, then the table's three arrays."""
    pairs = [pair for pair in pairs if all(0 < len(side) <= _LONGEST_SENTENCE for side in pair)]
    uses = Counter(item for _, triggered in pairs for item in triggered)
    vocabulary = ["", *(item for item, _ in uses.most_common(_VOCABULARY - 1))]
    numbers = {item: number for number, item in enumerate(vocabulary)}
    size = len(vocabulary)
    numbered = [[[numbers.get(item, 0) for item in side] for side in pair] for pair in pairs]
    unigram = (
        np.bincount(np.concatenate([triggered for _, triggered in numbered]), minlength=size) + 1.0
    )
    unigram /= unigram.sum()
    chunks = [
        _links(numbered[at : at + _PAIRS_AT_ONCE], size)
        for at in range(0, len(pairs), _PAIRS_AT_ONCE)
    ]

    table = np.tile(unigram, (size, 1))
    for _ in range(_ROUNDS):
        counts = np.zeros(size * size)
        for links, widths, triggered in chunks:
            probs = table.ravel()[links]
            # The empty word of each given sentence triggers by the unigram distribution.
            totals = np.add.reduceat(probs, np.cumsum(widths) - widths) + unigram[triggered]
            counts += np.bincount(links, probs / np.repeat(totals, widths), size * size)
        table = counts.reshape(size, size) + unigram
        table /= table.sum(1, keepdims=True)
    targets = np.argsort(-table, axis=1, kind="stable")[:, :_KEPT_A_ROW]
    probs = np.take_along_axis(table, targets, 1)
    return (
        vocabulary,
        targets.astype(np.uint16),
        probs.astype(np.float16),
        unigram.astype(np.float32),
    )


def _links(pairs: Sequence[Sequence[list[int]]], size: int) -> tuple[NDArray[np.int32], ...]:
    """Each triggered item's cells in the table, how many it has, and the item itself."""
    links = [
        np.add.outer(triggered, np.multiply(given, size)).ravel() for given, triggered in pairs
    ]
    widths = [len(given) for given, triggered in pairs for _ in triggered]
    items = [item for _, triggered in pairs for item in triggered]
    return tuple(
        np.asarray(part, dtype=np.int32) for part in (np.concatenate(links), widths, items)
    )
