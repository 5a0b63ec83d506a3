"""The level's models, and the calibration that spreads their outputs over the scale."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numpy as np
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingRegressor
from sklearn.metrics import cohen_kappa_score
from sklearn.model_selection import GroupKFold

from draftmark_contract.levels import CUT_POINTS
from draftmark_script_scorer.rankers import LEVEL_FIGURES, blended_level
from draftmark_script_scorer.scales import stretched
from draftmark_training.ranking import Array, Paired, Ranked
from draftmark_training.script_scorer.levelled_texts import Levelled
from draftmark_training.script_scorer.marked_essays import Example
from draftmark_training.script_scorer.nystroem_design import Linear, NystroemDesign, fit_columns
from draftmark_training.workspace import SEED

# How much each kind of text weighs in each model. Excerpts carry their essay's level, so that
# shortness says nothing. Chosen by cross-validation, as are the penalties.
WEIGHTS = {
    "short": {
        "essay": 0.3, "brief essay": 1.5, "opening": 0.5, "excerpt": 0.25,
        "answer": 1.3, "message": 0.6, "accurate": 4.0,
    },
    "long": {"essay": 1.0, "brief essay": 1.0},
}  # fmt: skip
PENALTIES = {"short": 130.0, "long": 100.0}
FOLDS = 3
_BRIEF_WORDS = 130
_QUANTILES = (0.02, 0.12, 0.3, 0.5, 0.7, 0.88, 0.98)
_COVERAGE = 0.86
# A few sentences are thin evidence for a very low level, so the short model is spread less than
# equating would spread it. That would call a quarter of A2 openings A1.
_SHORT_KNOTS = [
    [15.0, 25.0, 35.0, 45.0, 55.0, 65.0, 80.0],
    [13.0, 24.5, 34.0, 47.0, 61.0, 73.0, 87.0],
]
_GAMED_WEIGHT = 5.0


class Gamed(NamedTuple):
    """Essays before and after an attempt at gaming, which must leave the level where it was."""

    before: Sequence[Example]
    after: Sequence[Example]
    gains: sparse.csr_matrix  # the differences of their rows


class LevelModels(NamedTuple):
    linear: list[Linear]  # the short model's, then the long one's
    trees: dict[str, Any]
    settings: dict[str, Any]
    figures: dict[str, Any]


def fit_levels(texts: Sequence[Levelled], design: NystroemDesign, gamed: Gamed) -> LevelModels:
    rows = design.full_rows([one.example for one in texts])
    values, kinds = np.array([one.value for one in texts]), np.array([one.kind for one in texts])
    new = np.array([one.is_new_to_editor for one in texts])
    folds = list(GroupKFold(FOLDS).split(values, groups=[one.writer for one in texts]))
    linear, trees, knots, predicted = [], {}, {}, {}
    for name in LEVEL_FIGURES:
        model = _LevelModel(name, design, rows, gamed, texts)
        raw = np.zeros(len(texts))
        for inside, outside in folds:
            raw[outside] = model.fit(inside, values).predict(outside)
        like = kinds == ("essay" if name == "long" else "cut")
        raw = as_if_new(raw, values, new, like)
        knots[name] = (
            equipercentile_knots(raw[like], values[like]) if name == "long" else _SHORT_KNOTS
        )
        predicted[name] = np.array([stretched(one, knots[name]) for one in raw])
        model.fit(np.arange(len(texts)), values)
        linear.append(model.linear)
        trees[name] = model.trees

    words = [one.example.words for one in texts]
    found = np.array(list(map(blended_level, predicted["short"], predicted["long"], words)))
    margins = [_margin(found[kinds == kind], values[kinds == kind]) for kind in ("cut", "essay")]
    return LevelModels(
        linear,
        trees,
        {
            "level_knots": knots,
            "margin_by_words": [[50, 150], margins],
        },
        {
            kind: _agreement(found[kinds == kind], values[kinds == kind])
            for kind in dict.fromkeys(kinds.tolist())
        },
    )


class _LevelModel:
    def __init__(
        self,
        name: str,
        design: NystroemDesign,
        rows: sparse.csr_matrix,
        gamed: Gamed,
        texts: Sequence[Levelled],
    ) -> None:
        self._name, figures = name, LEVEL_FIGURES[name]
        self._columns = design.columns([*figures, "terms", "vector"])
        self._rows, self._gains = rows, gamed.gains
        self._figures, self._before, self._after = (
            np.array([[one.features.figures[f] for f in figures] for one in some], np.float32)
            for some in ([text.example for text in texts], gamed.before, gamed.after)
        )
        self._weights = np.array([WEIGHTS[name].get(_weighed_as(one), 0) for one in texts])

    def fit(self, places: Any, values: Array) -> "_LevelModel":
        used = places[self._weights[places] > 0]
        weights = self._weights[used]
        self.trees = HistGradientBoostingRegressor(
            max_iter=200,
            learning_rate=0.05,
            max_depth=4,
            max_features=0.25,
            max_bins=63,
            early_stopping=False,
            random_state=SEED,
        ).fit(self._figures[used], values[used], weights)
        # Trees cannot learn from pairs, so the ranker takes back what they give to gaming.
        given = (self.trees.predict(self._after) - self.trees.predict(self._before)).clip(0)
        self.linear = fit_columns(
            [
                Ranked(self._rows[used], values[used], weights),
                Paired(self._gains, -given, _GAMED_WEIGHT),
            ],
            self._columns,
            PENALTIES[self._name],
        )
        return self

    def predict(self, places: Any) -> Array:
        linear = self._rows[places] @ self.linear.weights[0] + self.linear.intercepts[0]
        return np.asarray((linear + self.trees.predict(self._figures[places])) / 2)


def _weighed_as(text: Levelled) -> str:
    """Brief essays are few, and the most like what the short model will be sent."""
    is_brief = text.kind == "essay" and text.example.words < _BRIEF_WORDS
    return "brief essay" if is_brief else text.kind


def as_if_new(raw: Array, values: Array, new: Any, among: Any = True) -> Array:
    """Moves the editor's training essays to where essays that it has not seen fall."""
    misses = raw - values
    return np.asarray(raw + ~new * (misses[new & among].mean() - misses[~new & among].mean()))


def equipercentile_knots(raw: Array, values: Array) -> list[list[float]]:
    """Regression draws texts to the middle, and this spreads them out again."""
    evened = values + np.random.default_rng(SEED).uniform(-3.75, 3.75, len(values))
    return [np.quantile(side, _QUANTILES).round(3).tolist() for side in (raw, evened)]


def _places(values: Array) -> Array:
    return np.asarray(np.digitize(values, list(CUT_POINTS.values())[1:]), dtype=np.float64)


def _margin(found: Array, values: Array) -> float:
    """The least distance either side of a value that takes in the given level often enough."""
    given = _places(values)
    for margin in np.arange(1, 30, 0.25).tolist():
        if (
            np.mean((_places(found - margin) <= given) & (given <= _places(found + margin)))
            >= _COVERAGE
        ):
            break
    return float(margin)


def _agreement(found: Array, values: Array) -> Mapping[str, float]:
    given, predicted = _places(values), _places(found)
    kappa = cohen_kappa_score(given, predicted, weights="quadratic", labels=range(len(CUT_POINTS)))
    return {
        "quadratic_kappa": round(float(kappa), 3),
        "levels_too_low": round(float(np.mean(given - predicted)), 2),
    }
