"""The published scales and their cut points. They are part of the API: retraining keeps them."""

from bisect import bisect_right
from typing import Literal, get_args

Level = Literal["A1", "A2", "B1", "B2", "C1", "C2"]

LEVELS: tuple[Level, ...] = get_args(Level)
# The lowest value of each level.
CUT_POINTS: dict[Level, float] = {"A1": 0, "A2": 20, "B1": 35, "B2": 50, "C1": 65, "C2": 80}
LEVEL_WIDTH = 15
_PASS_FRACTION = 0.6

TRAITS = ("cohesion", "syntax", "vocabulary", "phraseology", "grammar", "conventions")
# The lowest sentence score of each band: red, dark orange, orange, yellow and green.
BANDS = {"poor": 0.0, "weak": 0.2, "acceptable": 0.4, "good": 0.6, "excellent": 0.8}
# The most that a heading, a greeting or a sentence with an error in it can score.
HIGHEST_UNPRAISED = 0.59


def band_of(score: float) -> str:
    return list(BANDS)[bisect_right(list(BANDS.values())[1:], score)]


def level_of(value: float) -> Level:
    return LEVELS[bisect_right(list(CUT_POINTS.values())[1:], value)]


def target_fraction(value: float, level: Level) -> float:
    """A pass at the level's cut point, full marks a level higher, and none three lower."""
    cut = CUT_POINTS[level]
    if value < cut:
        return max(0.0, _PASS_FRACTION * (1 - (cut - value) / (3 * LEVEL_WIDTH)))
    full = min((point for point in CUT_POINTS.values() if point > cut), default=cut + LEVEL_WIDTH)
    return min(1.0, _PASS_FRACTION + (1 - _PASS_FRACTION) * (value - cut) / (full - cut))
