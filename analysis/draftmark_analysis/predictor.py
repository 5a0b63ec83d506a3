"""A small scikit-learn model, served by onnxruntime."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from draftmark_analysis.model_folder import ModelFolder

# onnxruntime keeps for good the memory of its largest run.
_ROWS_A_RUN = 2_000


class Predictor:
    def __init__(self, folder: ModelFolder, file: str, features: Sequence[str] = ()) -> None:
        """`features` names the columns that will be given, in order."""
        folder.check_features(file, features)
        self._session = folder.session(file)

    def __call__(self, rows: ArrayLike) -> NDArray[np.float64]:
        """A row of outputs for each row of features. A classifier gives its probabilities."""
        features = np.asarray(rows, dtype=np.float32)
        blocks = (features[at : at + _ROWS_A_RUN] for at in range(0, len(features), _ROWS_A_RUN))
        outputs = [self._session.run(None, {"features": block})[-1] for block in blocks]
        return np.concatenate(outputs, dtype=np.float64).reshape(len(features), -1)

    def probabilities(self, rows: ArrayLike) -> NDArray[np.float64]:
        """A classifier's probability of yes, for each row."""
        features = np.asarray(rows, dtype=np.float32)
        return self(features)[:, 1] if len(features) else np.zeros(0)
