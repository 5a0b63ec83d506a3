"""A small scikit-learn model, served by onnxruntime."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from draftmark_analysis.model_folder import ModelFolder


class Predictor:
    def __init__(self, folder: ModelFolder, file: str, features: Sequence[str] = ()) -> None:
        """`features` names the columns that will be given, in order."""
        folder.check_features(file, features)
        self._session = folder.session(file)

    def __call__(self, rows: ArrayLike) -> NDArray[np.float64]:
        """A row of outputs for each row of features. A classifier gives its probabilities."""
        features = np.asarray(rows, dtype=np.float32)
        outputs = self._session.run(None, {"features": features})[-1]
        return np.asarray(outputs, dtype=np.float64).reshape(len(features), -1)

    def probabilities(self, rows: ArrayLike) -> NDArray[np.float64]:
        """A classifier's probability of yes, for each row."""
        features = np.asarray(rows, dtype=np.float32)
        return self(features)[:, 1] if len(features) else np.zeros(0)
