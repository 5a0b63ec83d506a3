"""Strengths and things to work on, from what each aspect added to this essay's level."""

from collections.abc import Mapping, Sequence

from draftmark_contract.api import Reason
from draftmark_contract.levels import LEVEL_WIDTH, level_of
from draftmark_contract.messages import say
from draftmark_script_scorer.features import ASPECTS

_MOST = 3
_LEAST_POINTS = 0.7
# Praise for being barely above average would not be believed.
_LEAST_STRENGTH = 2.0


def reasons_for(
    value: float, points: Sequence[float], typical: Mapping[str, Sequence[float]]
) -> list[Reason]:
    """`points` are the aspects' contributions, which are 0 for an average learner, and `typical`
    gives them for each level. A strength beats the average learner and the writer's own level; a
    thing to work on falls short of the next level up."""
    own, following = typical[level_of(value)], typical[level_of(value + LEVEL_WIDTH)]
    ahead = {
        a: p
        for a, p, usual in zip(ASPECTS, points, own, strict=True)
        if p >= max(_LEAST_STRENGTH, usual / 2)
    }
    behind = {
        a: aim - p for a, p, aim in zip(ASPECTS, points, following, strict=True) if a not in ahead
    }
    return [
        Reason(kind=kind, **say(f"{kind}.{aspect}"))
        for kind, gaps in (("strength", ahead), ("work_on", behind))
        for aspect in sorted(gaps, key=lambda aspect: -gaps[aspect])[:_MOST]
        if gaps[aspect] >= _LEAST_POINTS
    ]
