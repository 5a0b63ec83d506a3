"""The rankers that see a text as an exam's whole answer. They give the mark, and marking scales
read them, so their recipe must stay as it is for a saved scale to keep its marks."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse
from sklearn.linear_model import Ridge
from sklearn.model_selection import GroupKFold

from draftmark_script_scorer.features import ESSAY_FIGURES
from draftmark_training.ranking import Paired, Ranked
from draftmark_training.script_scorer.levelled_texts import Levelled
from draftmark_training.script_scorer.levels import (
    FOLDS,
    as_if_new,
    equipercentile_knots,
)
from draftmark_training.script_scorer.nystroem_design import (
    Linear,
    NystroemDesign,
    adding_nothing,
    fit_columns,
)

# Chosen by five-fold cross-validation.
PENALTIES = {"level": 60.0, "mark": 130.0, "traits": 200.0}
# The editor is surer of its training essays than of new ones. Chosen on the dev essays: the noise,
# in standard deviations, that the rankers must allow for in its error rates.
_EDITOR_NOISE = 0.35
_FROM_THE_EDITOR = ("accuracy.", "punctuation.", "spelling.spelling")


def fit_exam(
    design: NystroemDesign,
    gains: sparse.csr_matrix,
    essays: Sequence[Levelled],
    scripts: Ranked,
    rated: Ranked,
) -> tuple[list[Linear], list[list[float]]]:
    """The rankers for level, mark and traits, and the level's knots."""

    def fitted(name: str, part: Ranked) -> Linear:
        # There are too few scripts to use the kernel.
        columns = design.columns([*ESSAY_FIGURES, "terms", *["kernel"] * (name != "mark")])
        noise = Paired(_editor_noise(part.rows), [0], part.rows.shape[0])
        parts: list[Ranked | Paired] = [
            part,
            adding_nothing(gains, part),
            *[noise] * (name != "traits"),
        ]
        return fit_columns(parts, columns, PENALTIES[name])

    rows = design.full_rows([one.example for one in essays])
    values, raw = np.array([one.value for one in essays]), np.zeros(len(essays))
    for inside, outside in GroupKFold(FOLDS).split(values, groups=[one.writer for one in essays]):
        weights, intercepts = fitted("level", Ranked(rows[inside], values[inside]))
        raw[outside] = rows[outside] @ weights[0] + intercepts[0]
    raw = as_if_new(raw, values, np.array([one.is_new_to_editor for one in essays]))
    level, traits = fitted("level", Ranked(rows, values)), fitted("traits", rated)
    # The other rankers, fitted on far more essays, predict as well as the one fitted on marks.
    parts = [fitted("mark", scripts), _as_marks(level, scripts), _as_marks(traits, scripts)]
    mark = Linear(*(np.average(side, 0, (2, 1, 1)) for side in zip(*parts, strict=True)))
    return [level, mark, traits], equipercentile_knots(raw, values)


def _as_marks(ranker: Linear, scripts: Ranked) -> Linear:
    weights, intercept = ranker.weights.mean(0), ranker.intercepts.mean()
    slope, offset = np.polyfit(scripts.rows @ weights + intercept, np.asarray(scripts.labels), 1)
    return Linear(slope * weights[None], np.array([slope * intercept + offset]))


def _editor_noise(rows: sparse.csr_matrix) -> sparse.csr_matrix:
    """How the editor's figures move together when its error rate is off by its usual noise."""
    values = rows[:, : len(ESSAY_FIGURES)].toarray()
    noisy = np.array([name.startswith(_FROM_THE_EDITOR) for name in ESSAY_FIGURES])
    unexplained = values - Ridge(10).fit(values[:, ~noisy], values).predict(values[:, ~noisy])
    rate = unexplained[:, ESSAY_FIGURES.index("accuracy.log_rate")]
    move = np.zeros((1, rows.shape[1]))
    move[0, : len(noisy)] = _EDITOR_NOISE * noisy * (rate @ unexplained) / (rate @ rate)
    return sparse.csr_matrix(move)
