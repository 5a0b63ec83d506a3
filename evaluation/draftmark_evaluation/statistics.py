"""Agreement between marks, with bootstrap intervals."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy import stats
from sklearn.metrics import cohen_kappa_score

from draftmark_training.workspace import SEED

_RESAMPLES = 500

Array = NDArray[np.float64]


def pearson(first: ArrayLike, second: ArrayLike) -> float:
    return float(np.corrcoef(np.asarray(first, float), np.asarray(second, float))[0, 1])


def spearman(first: ArrayLike, second: ArrayLike) -> float:
    return pearson(stats.rankdata(first), stats.rankdata(second))


def quadratic_kappa(first: ArrayLike, second: ArrayLike) -> float:
    return float(cohen_kappa_score(first, second, weights="quadratic", labels=range(6)))


def mean(values: ArrayLike) -> float:
    return float(np.mean(np.asarray(values, float)))


def share(answers: Sequence[bool]) -> float | str:
    return mean(answers) if answers else "no data"


def with_interval(statistic: Callable[..., float], *columns: ArrayLike, digits: int = 3) -> str:
    """The statistic and its 95% interval, from resampling the rows of the columns together."""
    arrays = [np.asarray(column) for column in columns]
    if not len(arrays[0]):
        return "no data"
    draws = np.random.default_rng(SEED).integers(len(arrays[0]), size=(_RESAMPLES, len(arrays[0])))
    low, high = np.nanpercentile(
        [statistic(*(a[draw] for a in arrays)) for draw in draws], (2.5, 97.5)
    )
    return f"{statistic(*arrays):.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"
