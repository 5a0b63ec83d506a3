"""A linear pairwise ranker with squared loss (RankRLS, Pahikkala et al. 2007).

Summed over every pair in a corpus, the squared error of the difference between two scores equals
the squared error of the scores about a free intercept. So all pairs are fitted, yet none is built.
"""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import sparse
from sklearn.linear_model import Ridge

from draftmark_analysis.feature_vector import Features, Vectoriser
from draftmark_training.exporting import to_onnx

# An intercept's column holds this, so that the penalty on its weight is next to nothing.
_FREE = 30.0

Array = NDArray[np.float64]


class Ranked(NamedTuple):
    """Rows whose labels may be compared with each other."""

    rows: sparse.csr_matrix
    labels: ArrayLike
    weight: float | Array = 1.0  # of every row, or of each


class Paired(NamedTuple):
    """The differences within given pairs, and what the difference in score should be."""

    rows: sparse.csr_matrix
    labels: ArrayLike
    weight: float = 1.0


class Design:
    """Features as rows: figures standardised, and sparse counts scaled down beside them."""

    def __init__(self, features: Sequence[Features], least_uses: int, sparse_scale: float) -> None:
        self.terms: dict[str, dict[str, float]] = {}
        for family in features[0].terms:
            uses = Counter(term for one in features for term in set(one.terms[family]))
            self.terms[family] = {
                term: round(math.log(len(features) / count) + 1, 2)
                for term, count in sorted(uses.items())
                if count >= least_uses
            }
        self.figures = list(features[0].figures)
        self._vectoriser = Vectoriser(self.figures, self.terms)
        values = np.array([[one.figures[name] for name in self.figures] for one in features])
        self._centre = np.zeros(self._vectoriser.width)
        self._scale = np.full(self._vectoriser.width, sparse_scale)
        self._centre[: len(self.figures)] = values.mean(0)
        self._scale[: len(self.figures)] = 1 / np.where(values.std(0) > 1e-6, values.std(0), np.inf)

    def rows(self, features: Sequence[Features]) -> sparse.csr_matrix:
        vectoriser = self._vectoriser
        entries = [
            vectoriser.entries(one.figures, vectoriser.columns(one.terms)) for one in features
        ]
        columns, values = (np.concatenate(side) for side in zip(*entries, strict=True))
        starts = np.cumsum([0, *(len(places) for places, _ in entries)])
        scaled = (values - self._centre[columns]) * self._scale[columns]
        return sparse.csr_matrix((scaled, columns, starts), (len(features), len(self._scale)))

    def files(self, weights: Array, intercepts: Array, name: str) -> Mapping[str, Any]:
        """The model's files. It has an output for each row of `weights`, and takes raw features."""
        model = Ridge()
        model.coef_ = (weights * self._scale).astype(np.float32)
        model.intercept_ = (intercepts - model.coef_ @ self._centre).astype(np.float32)
        model.n_features_in_ = len(self._scale)
        return {
            name: to_onnx(model, len(weights)),
            "features.json": {"figures": self.figures, "terms": self.terms},
        }


def fit_ranker(parts: Sequence[Ranked | Paired], penalty: float) -> tuple[Array, Array]:
    """A row of weights for each column of labels, and the intercepts that suit the first part."""
    sizes = [part.rows.shape[0] for part in parts]
    free = np.repeat(np.diag([_FREE * isinstance(part, Ranked) for part in parts]), sizes, axis=0)
    rows = sparse.hstack([sparse.vstack([part.rows for part in parts]), free], format="csr")
    labels = np.vstack(
        [np.reshape(part.labels, (size, -1)) for part, size in zip(parts, sizes, strict=True)]
    )
    model = Ridge(penalty, fit_intercept=False, solver="sparse_cg", tol=1e-6)
    importance = [np.broadcast_to(part.weight, part.rows.shape[0]) for part in parts]
    model.fit(rows, labels, sample_weight=np.concatenate(importance))
    weights = np.atleast_2d(model.coef_)
    return weights[:, : -len(parts)], weights[:, -len(parts)] * _FREE
