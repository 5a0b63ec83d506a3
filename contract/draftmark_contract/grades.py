"""The grade for a gradebook, which the scorer gives and a teacher's level may replace."""

from draftmark_contract.levels import CUT_POINTS, LEVEL_WIDTH, Level

_PASS_FRACTION = 0.6


def target_fraction(value: float, level: Level) -> float:
    """A pass at the level's cut point, full marks a level higher, and none three lower."""
    cut = CUT_POINTS[level]
    if value < cut:
        return max(0.0, _PASS_FRACTION * (1 - (cut - value) / (3 * LEVEL_WIDTH)))
    full = min((point for point in CUT_POINTS.values() if point > cut), default=cut + LEVEL_WIDTH)
    return min(1.0, _PASS_FRACTION + (1 - _PASS_FRACTION) * (value - cut) / (full - cut))
