"""Trait labels for short texts. ELLIPSE has none, and would give them all the same middling marks.

The labels follow its rubric, in which 5 is "few or no errors". Grammar and conventions are set by
the rate of their errors. The rest are set by the level, and tilted by one figure each.
"""

from collections.abc import Sequence

import numpy as np

from draftmark_contract.levels import CUT_POINTS, TRAITS
from draftmark_script_scorer.features import RATE_FLOOR
from draftmark_training.ranking import Array
from draftmark_training.script_scorer.levelled_texts import Levelled

_BY_VALUE = ((12.5, 27.5, 42.5, 57.5, 72.5, 87.5), (1.8, 2.4, 3.1, 3.8, 4.4, 4.8))
# By the errors a word that the editor expects.
_GRAMMAR = ((0.015, 0.04, 0.08, 0.15, 0.3), (4.9, 4.0, 3.1, 2.4, 1.5))
_CONVENTIONS = ((0.015, 0.04, 0.08, 0.15, 0.3), (4.9, 4.0, 3.2, 2.4, 1.5))
_FLAWLESS = 4.9
_SURFACE = ("spelling.spelling", "punctuation.capital", "punctuation.mark", "punctuation.spacing")
_TILTS = {
    "cohesion": ("syntax.mark", 0.2),
    "syntax": ("syntax.depth", 0.25),
    "vocabulary": ("vocabulary.rarity", 0.25),
    "phraseology": ("phrasing.pair_strength", 0.15),
}


def trait_anchors(texts: Sequence[Levelled]) -> Array:
    def figure(name: str) -> Array:
        return np.array([one.example.features.figures[name] for one in texts])

    def rate(name: str) -> Array:
        return figure(name) ** 2 - RATE_FLOOR

    values = np.array([one.value for one in texts])
    labels = {
        "grammar": np.interp(rate("accuracy.grammar"), *_GRAMMAR),
        "conventions": np.interp(np.sum(list(map(rate, _SURFACE)), axis=0), *_CONVENTIONS),
    }
    # These are known to have no error, whatever the editor makes of their rarer phrases.
    flawless = [
        one.kind == "accurate" or (one.kind == "answer" and one.value >= CUT_POINTS["C1"])
        for one in texts
    ]
    labels = {trait: np.where(flawless, _FLAWLESS, label) for trait, label in labels.items()}
    for trait, (name, tilt) in _TILTS.items():
        unusual = figure(name) - np.polyval(np.polyfit(values, figure(name), 1), values)
        labels[trait] = np.interp(values, *_BY_VALUE) + tilt * unusual / (unusual.std() + 1e-9)
    return np.column_stack([labels[trait] for trait in TRAITS]).clip(1, 5)
