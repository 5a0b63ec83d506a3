"""What a linear ranker cannot say, such as that length counts for less in a text full of errors.

It is a Gaussian kernel over the essay's figures, at a few hundred landmarks (Nyström's method).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def likeness(rows: Array, landmarks: Array) -> Array:
    """Of each row of standardised figures to each landmark."""
    squares = (rows**2).sum(1)[:, None] - 2 * rows @ landmarks.T + (landmarks**2).sum(1)
    return np.asarray(np.exp(-squares / (2 * rows.shape[1])))


class NystroemFeatures(NamedTuple):
    centre: Array
    scale: Array
    landmarks: Array
    weights: Array  # a row for each landmark, and a column for each ranker, the level's first
    aspects: NDArray[np.bool_]  # which figures belong to each aspect

    def __call__(self, figures: Array) -> Array:
        """What it adds to each ranker, and then to each aspect's points.

        An aspect adds what the level would lose if that aspect's figures were the average ones.
        """
        own = (figures - self.centre) * self.scale
        added = likeness(np.vstack([own, own * ~self.aspects]), self.landmarks) @ self.weights
        return np.concatenate([added[0], added[0, 0] - added[1:, 0]])
