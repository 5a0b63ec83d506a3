"""The rankers for level, mark and traits, each calibrated on its own corpus."""

import random
from collections.abc import Sequence
from typing import Any

import numpy as np
from scipy import sparse, stats
from sklearn.linear_model import Ridge
from sklearn.metrics import cohen_kappa_score
from sklearn.model_selection import GroupKFold

from draftmark_contract.levels import LEVELS, level_of
from draftmark_script_scorer.features import ASPECTS
from draftmark_script_scorer.scales import stretched, within
from draftmark_training.corpora.exam import read_prompts
from draftmark_training.corpora.learners import read_fce, read_write_and_improve
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.exporting import to_onnx
from draftmark_training.publishing import publish
from draftmark_training.ranking import Array, Paired, Ranked, fit_ranker
from draftmark_training.script_scorer.gaming import Games
from draftmark_training.script_scorer.guards import (
    BLOCK_SHARE,
    META_COMMENT_SHARE,
    SCRAMBLED_SHARE,
    fit_meta_comments,
    fit_padding,
    fit_scrambled,
)
from draftmark_training.script_scorer.marked_essays import EssayReader, by_script, value_of_level
from draftmark_training.script_scorer.nystroem_design import NystroemDesign
from draftmark_training.workspace import SEED, Workspace

# Chosen by five-fold cross-validation.
LEAST_TERM_USES, SPARSE_SCALE = 12, 3.5
PENALTIES = {"level": 60.0, "mark": 130.0, "traits": 200.0}
_GAMED_ESSAYS = 120
_GAMED_WEIGHT = 3.0
_KNOTS = (0.02, 0.12, 0.3, 0.5, 0.7, 0.88, 0.98)
_WIDEST_MEAN_RANGE = 2.24  # levels
# The editor is surer of its training essays than of new ones. Chosen on the dev essays: the noise,
# in standard deviations, that the rankers must allow for in its error rates.
_EDITOR_NOISE = 0.35
_FROM_THE_EDITOR = ("accuracy.", "punctuation.", "spelling.spelling")


def train(workspace: Workspace) -> None:
    data, rng = workspace.data, random.Random(SEED)
    reader = EssayReader(workspace)
    unseen = read_write_and_improve(data, "dev")
    levelled = unseen + read_write_and_improve(data, "train")
    answers = read_fce(data, "dev") + read_fce(data, "train")
    rated = read_ellipse(data, "train")
    corpora = [[essay.text for essay in corpus] for corpus in (levelled, answers, rated)]
    features = [reader.features(texts) for texts in corpora]
    design = NystroemDesign([one for own in features for one in own], LEAST_TERM_USES, SPARSE_SCALE)
    level_rows, answer_rows, trait_rows = map(design.rows, features)
    averaging, scripts = by_script(answers)

    # Connectives or rare words strewn through an essay must leave it ranked where it was.
    games = Games(workspace, "train")
    honest = rng.sample(corpora[0] + corpora[1], min(_GAMED_ESSAYS, len(levelled)))
    gamed = [
        game(text) for game in (games.with_connectives, games.with_rare_words) for text in honest
    ]
    gains = design.rows(reader.features(gamed)) - design.rows(reader.features(honest * 2))

    def fitted(name: str, rows: sparse.csr_matrix, labels: Array) -> tuple[Array, Array]:
        none = np.zeros((gains.shape[0], *labels.shape[1:]))
        own_gains = design.straight(gains) if name == "mark" else gains
        parts: list[Ranked | Paired] = [
            Ranked(rows, labels),
            Paired(own_gains, none, _GAMED_WEIGHT),
        ]
        if name != "traits":
            parts.append(Paired(_editor_noise(rows, design.figures), [0], len(labels)))
        return fit_ranker(parts, PENALTIES[name])

    values = np.array([value_of_level(str(essay.level)) for essay in levelled])
    raw = np.zeros(len(values))
    for inside, outside in GroupKFold(5).split(values, groups=[essay.writer for essay in levelled]):
        weights, intercept = fitted("level", level_rows[inside], values[inside])
        raw[outside] = level_rows[outside] @ weights[0] + intercept[0]
    # Calibrate for new essays: move the editor's training essays to where unseen ones fall.
    misses = raw - values
    raw[len(unseen) :] += misses[: len(unseen)].mean() - misses[len(unseen) :].mean()
    settings, figures = _calibration(raw, values)
    level = fitted("level", level_rows, values)
    script_rows, marks = averaging @ answer_rows, np.array([script.mark for script in scripts])
    own_mark = fitted("mark", design.straight(script_rows), marks)
    heads = [
        level,
        _blended(own_mark, level, script_rows, marks),
        fitted("traits", trait_rows, np.array([essay.traits for essay in rated])),
    ]
    weights, intercepts = map(np.concatenate, zip(*heads, strict=True))
    weights, curvature = design.parted(weights)
    aspects = _aspect_weights(weights[0], design.figures)
    curved = [curvature(np.array(list(one.figures.values()))) for one in features[0]]
    points = level_rows[:, : weights.shape[1]] @ aspects.T + np.array(curved)[:, len(weights) :]
    weights, intercepts = np.vstack([weights, aspects]), np.append(intercepts, -points.mean(0))
    at_level = np.array([level_of(value) for value in values])
    settings["typical_points"] = {
        level: (points[at_level == level].mean(0) - points.mean(0)).round(2).tolist()
        for level in LEVELS
    }

    # The guards' thresholds are set on essays that the editor never saw.
    known = corpora[0][len(unseen) :] + corpora[1] + corpora[2][::6]
    held_out = corpora[0][: len(unseen)] + corpora[2][2::12]
    real = features[0][len(unseen) :] + features[1] + features[2][::6]
    scrambled, settings["scrambled_above"] = fit_scrambled(
        reader,
        corpora[0] + corpora[1],
        real,
        features[0][: len(unseen)] + features[2][2::3],
        rng,
    )
    prompts = read_prompts(data)
    tasks = {
        answer.text: prompts[answer.question] for answer in answers if answer.question in prompts
    }
    asides, meta_comment_ramp = fit_meta_comments(reader, games, known, held_out)
    padding, block_ramp = fit_padding(reader, games, asides, known, tasks, held_out, rng)
    settings["doubt_between"] = {"blocks": block_ramp, "asides": meta_comment_ramp}
    publish(
        workspace.models,
        "script-scorer",
        {
            **design.files(weights, intercepts, "rankers.onnx"),
            "word_levels.json": reader.levels,
            "scrambled.onnx": to_onnx(scrambled),
            "padding.onnx": to_onnx(padding),
            "asides.onnx": to_onnx(asides),
            **{f"{name}.npy": array for name, array in curvature._asdict().items()},
        },
        data=["write-and-improve", "fce-edits", "fce", "ellipse", "lexicons", "background"],
        settings=settings,
        figures={
            "cross_validated_on_write_and_improve": figures,
            "share_of_real_essays_above": {
                "scrambled": SCRAMBLED_SHARE,
                "blocks": BLOCK_SHARE,
                "asides": META_COMMENT_SHARE,
            },
        },
    )


def _blended(
    mark: tuple[Array, Array], level: tuple[Array, Array], rows: sparse.csr_matrix, marks: Array
) -> tuple[Array, Array]:
    """The level's ranker, fitted on far more essays, predicts marks as well as their own does."""
    slope, offset = np.polyfit(rows @ level[0][0] + level[1][0], marks, 1)
    return (mark[0] + slope * level[0]) / 2, (mark[1] + slope * level[1] + offset) / 2


def _editor_noise(rows: sparse.csr_matrix, figures: Sequence[str]) -> sparse.csr_matrix:
    """How the editor's figures move together when its error rate is off by its usual noise."""
    values = rows[:, : len(figures)].toarray()
    own = np.array([name.startswith(_FROM_THE_EDITOR) for name in figures])
    unexplained = values - Ridge(10).fit(values[:, ~own], values).predict(values[:, ~own])
    rate = unexplained[:, figures.index("accuracy.log_rate")]
    move = np.zeros((1, rows.shape[1]))
    move[0, : len(figures)] = _EDITOR_NOISE * own * (rate @ unexplained) / (rate @ rate)
    return sparse.csr_matrix(move)


def _calibration(raw: Array, values: Array) -> tuple[dict[str, Any], dict[str, float]]:
    """Equipercentile: regression draws essays to the middle, and this spreads them out again."""
    evened = values + np.random.default_rng(SEED).uniform(-3.75, 3.75, len(values))
    knots = [np.quantile(side, _KNOTS).round(3).tolist() for side in (raw, evened)]
    predicted = [within(stretched(one, knots), 0, 100) for one in raw]

    def places(found: Sequence[float] | Array) -> Array:
        return np.array([LEVELS.index(level_of(value)) for value in found])

    def ends(doubt: float) -> tuple[Array, Array]:
        return places(np.subtract(predicted, doubt)), places(np.add(predicted, doubt))

    doubts = np.arange(1, 15, 0.25).tolist()
    doubt = max(own for own in doubts if 1 - np.subtract(*ends(own)).mean() <= _WIDEST_MEAN_RANGE)
    low, high = ends(doubt)
    figures = {
        "quadratic_kappa": cohen_kappa_score(
            places(values), places(predicted), weights="quadratic"
        ),
        "r": stats.pearsonr(values, predicted).statistic,
        "range_coverage": np.mean((low <= places(values)) & (places(values) <= high)),
    }
    return {"level_knots": knots, "level_doubt": doubt}, {
        k: round(float(v), 3) for k, v in figures.items()
    }


def _aspect_weights(weights: Array, figures: Sequence[str]) -> Array:
    """The level's weights, parted by aspect. The sparse counts of words and tags are phrasing."""
    owners = np.array(
        [name.partition(".")[0] for name in figures] + ["phrasing"] * (len(weights) - len(figures))
    )
    return np.array([weights * (owners == aspect) for aspect in ASPECTS])
