"""LOWBOW with the diffusion kernel (Yannakoudakis & Briscoe 2012, section 4.8).

The kernel compares two texts, so this serves the evaluation alone.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy import sparse

HISTOGRAMS, SIGMA = 9, 0.02


def local_histograms(
    texts: Sequence[Sequence[str]], count: int = HISTOGRAMS, sigma: float = SIGMA
) -> list[sparse.csr_matrix]:
    """For each of `count` places from start to end, a row for each text, which sums to 1."""
    columns: dict[str, int] = {}
    items = [columns.setdefault(item, len(columns)) for text in texts for item in text]
    rows = np.repeat(np.arange(len(texts)), list(map(len, texts)))
    places = np.concatenate([(np.arange(len(text)) + 0.5) / len(text) for text in texts])
    histograms = []
    for centre in np.linspace(0, 1, count):
        weights = np.exp(-0.5 * ((places - centre) / sigma) ** 2)
        weights /= np.bincount(rows, weights)[rows]
        kept = weights > 1e-9
        entries = weights[kept], (rows[kept], np.array(items)[kept])
        histograms.append(sparse.csr_matrix(entries, shape=(len(texts), len(columns))))
    return histograms


def diffusion_kernel(
    histograms: Sequence[sparse.csr_matrix], time: float = 1.0
) -> NDArray[np.float64]:
    """Lafferty & Lebanon 2005: heat flow on the simplex, as a mean over like places."""
    overlaps = (
        (histogram.sqrt() @ histogram.sqrt().T).toarray().clip(0, 1) for histogram in histograms
    )
    total = sum(np.exp(-(np.arccos(overlap) ** 2) / time) for overlap in overlaps)
    return np.asarray(total / len(histograms))
