"""A design whose rows end in kernel features, so that a linear fit also gives the curvature."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from draftmark_analysis.feature_vector import Features
from draftmark_script_scorer.features import ASPECTS
from draftmark_script_scorer.nystroem import NystroemFeatures, likeness
from draftmark_training.ranking import Array, Design
from draftmark_training.workspace import SEED

# Chosen by five-fold cross-validation.
_LANDMARKS, _KERNEL_SCALE = 500, 14.0


class NystroemDesign(Design):
    def __init__(self, features: Sequence[Features], least_uses: int, sparse_scale: float) -> None:
        super().__init__(features, least_uses, sparse_scale)
        chosen = np.random.default_rng(SEED).permutation(len(features))[:_LANDMARKS]
        self._landmarks = self._standardised(super().rows([features[index] for index in chosen]))
        sizes, axes = np.linalg.eigh(likeness(self._landmarks, self._landmarks))
        self._whitening = _KERNEL_SCALE * axes / np.sqrt(np.maximum(sizes, 1e-3))

    def rows(self, features: Sequence[Features]) -> sparse.csr_matrix:
        linear = super().rows(features)
        curved = likeness(self._standardised(linear), self._landmarks) @ self._whitening
        return sparse.hstack([linear, curved], format="csr")

    def straight(self, rows: sparse.csr_matrix) -> sparse.csr_matrix:
        """With the kernel's columns at zero, for a ranker with too few essays to use them."""
        return sparse.csr_matrix(rows.multiply(np.arange(rows.shape[1]) < len(self._scale)))

    def parted(self, weights: Array) -> tuple[Array, NystroemFeatures]:
        """The linear weights, and the rest."""
        count, linear = len(self.figures), len(self._scale)
        owners = np.array([name.partition(".")[0] for name in self.figures])
        return weights[:, :linear], NystroemFeatures(
            self._centre[:count],
            self._scale[:count],
            self._landmarks,
            self._whitening @ weights[:, linear:].T,
            np.array([owners == aspect for aspect in ASPECTS]),
        )

    def _standardised(self, rows: sparse.csr_matrix) -> Array:
        return np.asarray(rows[:, : len(self.figures)].toarray())
