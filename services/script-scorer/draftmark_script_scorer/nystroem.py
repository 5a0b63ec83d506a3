"""What a linear ranker cannot say, such as that length counts for less in a text full of errors.

It is a Gaussian kernel over the essay's figures, at a few hundred landmarks (Nyström's method).
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]


def gaussian_kernel(rows: Array, landmarks: Array) -> Array:
    """Between each row of standardised figures and each landmark."""
    squares = (rows**2).sum(1)[:, None] - 2 * rows @ landmarks.T + (landmarks**2).sum(1)
    return np.asarray(np.exp(-squares / (2 * rows.shape[1])))


class NystroemFeatures(NamedTuple):
    centre: Array
    scale: Array
    landmarks: Array
    weights: Array  # a row for each landmark, and a column for each ranker

    def __call__(self, figures: Array) -> Array:
        """What the kernel adds to each ranker."""
        standardised = (figures[None] - self.centre) * self.scale
        return np.asarray(gaussian_kernel(standardised, self.landmarks)[0] @ self.weights)
