"""The features from which a small model decides that a whole text is out of order.

Weak writing has weak transitions too, so their probabilities alone would accuse it.
"""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from draftmark_coherence.order import STRUCTURAL_COLUMNS, Rows

Array = NDArray[np.float64]

# The corpora have too few longer essays to say how much more their evidence is worth.
_MOST_TRANSITIONS = 40


def summary_of(rows: Rows, probs: Array) -> Array:
    """From the transitions' features and the order model's probabilities."""
    logs, structural = np.log(np.clip(probs, 1e-4, 1)), rows[:, :STRUCTURAL_COLUMNS]
    return np.concatenate([structural.mean(0), logs.mean(0), probs.mean(0), logs[0], logs[-1]])


def incoherence_features(summary: Array, usual: Array, transitions: int) -> Array:
    """The more text there is, the more an unusual summary means."""
    weight = np.sqrt(min(transitions, _MOST_TRANSITIONS))
    return np.concatenate([summary, (summary - usual) * weight, [weight]])


def incoherence_feature_names(transition_names: Sequence[str]) -> list[str]:
    summary = [f"mean_{name}" for name in transition_names[:STRUCTURAL_COLUMNS]]
    summary += (
        f"{statistic}_{kind}"
        for statistic in ("mean_log", "mean", "first_log", "last_log")
        for kind in ("written", "shuffled", "spliced")
    )
    return [*summary, *(f"weighted_{name}" for name in summary), "weight"]
