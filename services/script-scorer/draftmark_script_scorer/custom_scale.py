"""An operator's marking scale: a line through the scorer's stable, named outputs."""

import math
from collections.abc import Sequence
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray
from pydantic import BaseModel, FiniteFloat, ValidationError

from draftmark_analysis.model_folder import ModelError
from draftmark_contract.api import CustomMark, Score

FEWEST_ESSAYS = 20
_PENALTIES = (0.3, 1, 3, 10, 30, 100, 300)
_FOLDS = 10

# Saved scales name these, so each keeps its meaning in every release.
Output = Literal[
    "value", "fce_mark", "cohesion", "syntax", "vocabulary", "phraseology", "grammar",
    "conventions", "error_rate", "log_words",
]  # fmt: skip
Outputs = dict[str, float]


def named_outputs(score: Score, error_rate: float, words: int) -> Outputs:
    """`score` is the text's as an exam's whole answer, in which length counts, as it does in a
    teacher's mark. `error_rate` is the expected number of errors for each word."""
    scores = {"value": score.value, "fce_mark": score.fce_mark, **score.traits}
    return scores | {"error_rate": error_rate, "log_words": math.log(words)}


class CustomScale(BaseModel):
    format: Literal[1] = 1
    name: str
    min: FiniteFloat
    max: FiniteFloat
    intercept: FiniteFloat
    weights: dict[Output, FiniteFloat]

    @classmethod
    def load(cls, path: Path) -> "CustomScale":
        try:
            return cls.model_validate_json(path.read_bytes())
        except ValidationError as error:
            raise ModelError(f"{path} is not a scale written by `draftmark calibrate`.") from error

    def mark(self, outputs: Outputs) -> CustomMark:
        value = self.intercept + sum(
            weight * outputs[name] for name, weight in self.weights.items()
        )
        return CustomMark(
            name=self.name, value=min(max(value, self.min), self.max), min=self.min, max=self.max
        )


def fit_scale(
    name: str, outputs: Sequence[Outputs], marks: Sequence[float], limits: tuple[float, float]
) -> tuple[CustomScale, NDArray[np.float64]]:
    """The scale, and each essay's mark from a scale that was fitted without it."""
    rows, given = np.array([list(one.values()) for one in outputs]), np.array(marks, dtype=float)
    predicted = np.zeros(len(given))
    for fold in range(_FOLDS):
        held = np.arange(len(given)) % _FOLDS == fold
        weights, intercept = _ridge(rows[~held], given[~held])
        predicted[held] = rows[held] @ weights + intercept
    weights, intercept = _ridge(rows, given)
    named = dict(zip(outputs[0], weights.tolist(), strict=True))
    fields = {
        "name": name,
        "min": limits[0],
        "max": limits[1],
        "intercept": intercept,
        "weights": named,
    }
    return CustomScale.model_validate(fields), predicted.clip(*limits)


def _ridge(
    rows: NDArray[np.float64], marks: NDArray[np.float64]
) -> tuple[NDArray[np.float64], float]:
    """With the penalty that leave-one-out prefers. In NumPy, so that a plain install can run it."""
    spread = rows.std(0) + 1e-9
    scaled, centred = (rows - rows.mean(0)) / spread, marks - marks.mean()
    fits = []
    for penalty in _PENALTIES:
        solver = np.linalg.solve(scaled.T @ scaled + penalty * np.eye(rows.shape[1]), scaled.T)
        leverage = (scaled * solver.T).sum(1) + 1 / len(marks)
        misses = (centred - scaled @ solver @ centred) / (1 - leverage)
        fits.append((float(misses @ misses), solver @ centred / spread))
    weights = min(fits, key=lambda fit: fit[0])[1]
    return weights, float(marks.mean() - rows.mean(0) @ weights)
