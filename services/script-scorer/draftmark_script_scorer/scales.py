"""The rankers' outputs on the published scales, telling one story."""

from collections.abc import Sequence

import numpy as np

from draftmark_contract.api import Score, Target
from draftmark_contract.levels import CUT_POINTS, TRAITS, Level, level_of, target_fraction

# For each value: the lowest and highest mark, and mean trait, that can go with it. C1 passes the
# exam (24 of 40), and A1 cannot.
_VALUES = (0, 20, 35, 50, 65, 80, 100)
_MARKS = ((1, 1, 4, 14, 24, 28, 34), (14, 21, 29, 36, 40, 40, 40))
_MEAN_TRAITS = ((1, 1, 1.3, 2.2, 3, 3.5, 4.2), (2.4, 3.1, 3.7, 4.4, 5, 5, 5))


def within(value: float, low: float, high: float) -> float:
    """Bent into a range near its ends, never cut off, so that a small improvement still shows."""
    margin = (high - low) / 12
    if value < low + margin:
        return low + margin**2 / (low + 2 * margin - value)
    if value > high - margin:
        return high - margin**2 / (value - high + 2 * margin)
    return value


def stretched(raw: float, knots: Sequence[Sequence[float]]) -> float:
    """Linear between the knots, and with a slope of one beyond them."""
    raws, values = knots
    return float(np.interp(raw, raws, values) + raw - np.clip(raw, raws[0], raws[-1]))


def score_of(level: float, mark: float, traits: Sequence[float], margin: float) -> Score:
    """`cefr_range` reaches `margin` points either side of the value."""
    value = round(within(level, 0, 100), 4)

    def agreeing(figure: float, limits: Sequence[Sequence[float]]) -> float:
        low, high = (np.interp(value, _VALUES, limit) for limit in limits)
        return float(np.clip(figure, low, high))

    mean = sum(traits) / len(traits)
    shift = agreeing(mean, _MEAN_TRAITS) - mean
    return Score(
        value=value,
        cefr=level_of(value),
        cefr_range=(level_of(value - margin), level_of(value + margin)),
        fce_mark=agreeing(within(mark, 1, 40), _MARKS),
        traits={
            name: within(trait + shift, 1, 5) for name, trait in zip(TRAITS, traits, strict=True)
        },
    )


def target_of(value: float, level: Level) -> Target:
    return Target(
        level=level, met=value >= CUT_POINTS[level], fraction=target_fraction(value, level)
    )
