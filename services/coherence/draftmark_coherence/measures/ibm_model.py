"""IBM model 1 between adjacent sentences (Yannakoudakis & Briscoe 2012, section 4.6).

After Soricut & Marcu 2006: the words, or the tags, of one sentence trigger those of its neighbour.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray


class TriggerTable:
    def __init__(
        self,
        vocabulary: Sequence[str],
        targets: NDArray[np.uint16],
        probs: NDArray[np.float16],
        unigram: NDArray[np.float32],
    ) -> None:
        """Row `i` of `targets` and `probs` holds what item `i` most often triggers. Item 0 stands
        for everything unlisted. The mass pruned from a row is shared out by `unigram`, as are
        those of the empty word that every sentence has."""
        self._numbers = {item: number for number, item in enumerate(vocabulary)}
        self._targets, self._probabilities, self._unigram = targets, probs, unigram

    def log_likelihood(self, sentences: Sequence[Sequence[str]]) -> float | None:
        """Of each sentence given the one before it in the list, as a mean over items."""
        numbered = [[self._numbers.get(item, 0) for item in sentence] for sentence in sentences]
        logs = []
        for given, triggered in pairwise(numbered):
            probs = self._probabilities[given].astype(np.float64).ravel()
            kept = np.bincount(self._targets[given].ravel(), probs, len(self._unigram))
            spread = max(0.0, len(given) - probs.sum()) + 1
            total = kept[triggered] + spread * self._unigram[triggered]
            logs.append(np.log(total / (len(given) + 1)))
        return float(np.concatenate(logs).mean()) if logs else None
