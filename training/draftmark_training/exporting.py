"""A fitted scikit-learn model as ONNX, for `draftmark_analysis.predictor.Predictor`."""

from typing import Any

from skl2onnx import convert_sklearn
from skl2onnx.common.data_types import FloatTensorType
from sklearn.base import is_classifier
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from draftmark_training.workspace import SEED


def to_onnx(model: Any, outputs: int = 1) -> bytes:
    classifies = is_classifier(model)
    converted = convert_sklearn(
        model,
        "model",
        [("features", FloatTensorType([None, model.n_features_in_]))],
        options={"zipmap": False} if classifies else None,
        final_types=None if classifies else [("scores", FloatTensorType([None, outputs]))],
        target_opset={"": 17, "ai.onnx.ml": 3},
    )
    return bytes(converted.SerializeToString())


def small_network(width: int, passes: int, penalty: float = 1e-3) -> Pipeline:
    """A classifier with one hidden layer. It stops after `passes`, converged or not, by design."""
    network = MLPClassifier((width,), alpha=penalty, max_iter=passes, random_state=SEED)
    return make_pipeline(StandardScaler(), network)
