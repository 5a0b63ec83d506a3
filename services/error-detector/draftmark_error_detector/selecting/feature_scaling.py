"""Features as the selector and the model for suspects take them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray


def scaled_names(names: Sequence[str]) -> list[str]:
    return [f"{scale} {name}" for scale in ("log", "logit") for name in names]


def log_scaled(rows: ArrayLike) -> NDArray[np.float32]:
    """Each as a logarithm, which suits a count, and as log odds, which suit a probability."""
    values = np.asarray(rows, dtype=np.float32)
    shares = values.clip(0, 1)
    logs = np.copysign(np.log1p(np.abs(values)), values)
    return np.hstack([logs, np.log((shares + 0.01) / (1.01 - shares))])
