"""The models of level, mark and traits, each fitted on its corpus, and the guards."""

import random

import numpy as np
from scipy import sparse

from draftmark_script_scorer.language_features import FIGURES
from draftmark_script_scorer.padding import BLOCK_FEATURES, META_COMMENT_FEATURES
from draftmark_script_scorer.rankers import FEATURES, LEVEL_FIGURES
from draftmark_training.corpora.learners import read_fce, read_learners
from draftmark_training.corpora.prose import read_ellipse
from draftmark_training.exporting import to_onnx
from draftmark_training.publishing import publish
from draftmark_training.ranking import Ranked
from draftmark_training.script_scorer import exam, guards, levels
from draftmark_training.script_scorer.gaming import Games
from draftmark_training.script_scorer.levelled_texts import levelled_texts
from draftmark_training.script_scorer.marked_essays import (
    EssayReader,
    by_script,
)
from draftmark_training.script_scorer.nystroem_design import (
    KERNELS,
    NystroemDesign,
    adding_nothing,
    fit_columns,
)
from draftmark_training.script_scorer.trait_anchors import trait_anchors
from draftmark_training.workspace import SEED, Workspace

# Chosen by cross-validation.
LEAST_TERM_USES, SPARSE_SCALE = 12, 3.5
_GAMED_ESSAYS = 120
_TRAITS_PENALTY, _ANCHOR_WEIGHT = 400.0, 0.35


def train(workspace: Workspace) -> None:
    data, reader = workspace.data, EssayReader(workspace)
    answers = read_fce(data, "dev") + read_fce(data, "train")
    rated = read_ellipse(data, "train")
    levelled = levelled_texts(workspace, reader)
    essays = [one for one in levelled if one.kind == "essay"]
    marked, with_traits = (reader.examples([e.text for e in corpus]) for corpus in (answers, rated))
    anchors = [one for one in levelled if one.kind in ("answer", "accurate")]
    anchors += [one for one in levelled if one.kind == "opening"][::3]
    design = NystroemDesign(
        [*(one.example for one in essays), *marked, *with_traits],
        [one.example for one in anchors],
        LEAST_TERM_USES,
        SPARSE_SCALE,
    )

    # Connectives or rare words strewn through an essay must leave it ranked where it was.
    games = Games(workspace, "train")
    learners = [essay.text for essay in read_learners(data, "dev") + read_learners(data, "train")]
    honest = random.Random(SEED).sample(learners, min(_GAMED_ESSAYS, len(learners)))
    gamed = [
        game(one) for game in (games.with_connectives, games.with_rare_words) for one in honest
    ]
    before, after = reader.examples(honest) * 2, reader.examples(gamed)
    gains = design.full_rows(after) - design.full_rows(before)

    level = levels.fit_levels(levelled, design, levels.Gamed(before, after, gains))
    averaging, scripts = by_script(answers)
    marks = Ranked(averaging @ design.full_rows(marked), np.array([one.mark for one in scripts]))
    ratings = Ranked(design.full_rows(with_traits), np.array([essay.traits for essay in rated]))
    as_exam, level.settings["level_knots"]["exam"] = exam.fit_exam(
        design, gains, essays, marks, ratings
    )
    # One ranked part, because the anchors are on ELLIPSE's scale.
    anchored = Ranked(
        sparse.vstack([ratings.rows, design.full_rows([one.example for one in anchors])], "csr"),
        np.vstack([ratings.labels, trait_anchors(anchors)]),
        np.repeat([1, _ANCHOR_WEIGHT], [len(rated), len(anchors)]),
    )
    columns = design.columns([*FIGURES, "terms", "vector", *KERNELS])
    traits = fit_columns([anchored, adding_nothing(gains, anchored)], columns, _TRAITS_PENALTY)
    heads = [*level.linear, traits, *as_exam]
    weights, intercepts = map(np.concatenate, zip(*heads, strict=True))

    guard_files, guard_settings = guards.fit_guards(workspace, reader, games)
    publish(
        workspace.models,
        "script-scorer",
        {
            **design.model_files(weights, intercepts),
            **{f"{name}_level_trees.onnx": to_onnx(trees) for name, trees in level.trees.items()},
            **guard_files,
            "word_levels.json": reader.levels,
        },
        data=[
            *("write-and-improve", "fce-edits", "fce", "ellipse", "lexicons", "background"),
            "model-written short answers",
        ],
        features={
            "rankers.onnx": FEATURES,
            **{f"{name}_level_trees.onnx": names for name, names in LEVEL_FIGURES.items()},
            "scrambled.onnx": FIGURES,
            "padding.onnx": BLOCK_FEATURES,
            "meta_comments.onnx": META_COMMENT_FEATURES,
        },
        settings=level.settings | guard_settings,
        figures={"cross_validated": level.figures},
        hyperparameters={
            "least_term_uses": LEAST_TERM_USES,
            "sparse_scale": SPARSE_SCALE,
            "level": {"weights": levels.WEIGHTS, "penalties": levels.PENALTIES},
            "traits": {"penalty": _TRAITS_PENALTY, "anchor_weight": _ANCHOR_WEIGHT},
            "exam_penalties": exam.PENALTIES,
            "share_of_real_texts_doubted": guards.SHARES,
        },
    )
