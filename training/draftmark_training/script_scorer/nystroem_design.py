"""A design whose rows end in Nyström features and the mean sentence vector, for one linear fit."""

from collections.abc import Collection, Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import linalg, sparse

from draftmark_script_scorer.features import ESSAY_FIGURES
from draftmark_script_scorer.nystroem import NystroemFeatures, gaussian_kernel
from draftmark_training.ranking import Array, Design, Paired, Ranked, fit_ranker
from draftmark_training.script_scorer.marked_essays import Example
from draftmark_training.workspace import SEED

# Chosen by cross-validation.
_LANDMARKS, _SHORT_LANDMARKS, _KERNEL_SCALE, _VECTOR_SPREAD = 500, 120, 14.0, 0.1
_GAMED_WEIGHT = 3.0
KERNELS = ("kernel", "short_kernel")


class NystroemDesign(Design):
    def __init__(
        self,
        essays: Sequence[Example],
        short_texts: Sequence[Example],
        least_uses: int,
        sparse_scale: float,
    ) -> None:
        """Short texts only add landmarks, in columns apart, so they change no other ranker."""
        super().__init__([one.features for one in essays], least_uses, sparse_scale)
        groups = [self._sampled(essays, _LANDMARKS), self._sampled(short_texts, _SHORT_LANDMARKS)]
        self._landmarks = np.vstack(groups)
        self._whitening = linalg.block_diag(*map(_whitening, groups))
        vectors = np.array([one.vector for one in essays])
        self._vector_centre = vectors.mean(0)
        self._vector_scale = _VECTOR_SPREAD / (vectors.std(0) + 1e-6)
        sizes = [len(self._scale) - len(self.figures), *map(len, groups), len(essays[0].vector)]
        self._names = np.append(self.figures, np.repeat(["terms", *KERNELS, "vector"], sizes))

    def full_rows(self, examples: Sequence[Example]) -> sparse.csr_matrix:
        linear = self.rows([one.features for one in examples])
        kernel = gaussian_kernel(self._standardised(linear), self._landmarks) @ self._whitening
        vectors = np.array([one.vector for one in examples]) - self._vector_centre
        return sparse.hstack([linear, kernel, vectors * self._vector_scale], format="csr")

    def columns(self, names: Collection[str]) -> NDArray[np.bool_]:
        """Of the figures with these names, and of the groups "terms", "vector" and KERNELS."""
        return np.isin(self._names, list(names))

    def model_files(self, weights: Array, intercepts: Array) -> Mapping[str, Any]:
        count = len(ESSAY_FIGURES)
        nystroem = NystroemFeatures(
            self._centre[:count],
            self._scale[:count],
            self._landmarks,
            self._whitening @ weights[:, self.columns(KERNELS)].T,
        )
        of_vector = weights[:, self.columns(["vector"])] * self._vector_scale
        intercepts = intercepts - of_vector @ self._vector_centre
        return {
            **self.files(weights[:, : len(self._scale)], intercepts, "rankers.onnx"),
            **{f"nystroem_{name}.npy": array for name, array in nystroem._asdict().items()},
            "vector_weights.npy": of_vector.T,
        }

    def _sampled(self, examples: Sequence[Example], count: int) -> Array:
        chosen = np.random.default_rng(SEED).permutation(len(examples))[:count]
        return self._standardised(self.rows([examples[at].features for at in chosen]))

    def _standardised(self, rows: sparse.csr_matrix) -> Array:
        return np.asarray(rows[:, : len(ESSAY_FIGURES)].toarray())


def _whitening(landmarks: Array) -> Array:
    sizes, axes = np.linalg.eigh(gaussian_kernel(landmarks, landmarks))
    return np.asarray(_KERNEL_SCALE * axes / np.sqrt(np.maximum(sizes, 1e-3)))


class Linear(NamedTuple):
    weights: Array  # a row for each output
    intercepts: Array


def adding_nothing(gains: sparse.csr_matrix, like: Ranked) -> Paired:
    """`gains` are what attempts at gaming add to a row."""
    return Paired(gains, np.zeros((gains.shape[0], *np.shape(like.labels)[1:])), _GAMED_WEIGHT)


def fit_columns(
    parts: Sequence[Ranked | Paired], columns: NDArray[np.bool_], penalty: float
) -> Linear:
    """A ranker over some of the design's columns."""
    fitted, intercepts = fit_ranker([p._replace(rows=p.rows[:, columns]) for p in parts], penalty)
    weights = np.zeros((len(fitted), len(columns)))
    weights[:, columns] = fitted
    return Linear(weights, intercepts)
