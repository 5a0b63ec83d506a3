"""Level, mark and traits on unseen essays, with fairness by first language and by length."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from draftmark_analysis.text.segmentation import segment
from draftmark_contract.api import AssessRequest, Score
from draftmark_contract.levels import LEVELS
from draftmark_evaluation import feedback, gaming, sentences, short_texts, traits
from draftmark_evaluation.report import print_table
from draftmark_evaluation.statistics import (
    Array,
    mean,
    pearson,
    quadratic_kappa,
    spearman,
    with_interval,
)
from draftmark_script_scorer.assessor import ScriptScorer
from draftmark_script_scorer.custom_scale import fit_scale
from draftmark_training.corpora.learners import LearnerEssay, read_fce, read_write_and_improve
from draftmark_training.corpora.prose import MarkedEssay, read_ellipse
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.script_scorer.marked_essays import by_script, value_of_level
from draftmark_training.workspace import Workspace

_LENGTHS = (25, 75, 150, 250, 400)
_FEWEST_SCRIPTS_IN_A_GROUP = 5
_CUSTOM_ESSAYS = 100


def evaluate(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    scorer = ScriptScorer(registry)
    # The rankers are fitted on the dev essays too, so only the test essays are unseen.
    answers, levelled = (
        read_fce(workspace.data, "test"),
        read_write_and_improve(workspace.data, "test"),
    )
    rated = read_ellipse(workspace.data, "test")
    texts = [essay.text for corpus in (answers, levelled, rated) for essay in corpus]
    registry.prefetch(texts)
    scores = {text: score for text in texts if (score := scorer(AssessRequest(text=text)).score)}
    answers, levelled = ([e for e in corpus if e.text in scores] for corpus in (answers, levelled))
    rated = [essay for essay in rated if essay.text in scores]

    averaging, scripts = by_script(answers)
    marks = (
        np.array([script.mark for script in scripts]),
        averaging @ [scores[a.text].fce_mark for a in answers],
    )
    names = list(map(str, LEVELS))
    given = np.array([names.index(str(essay.level)[:2]) for essay in levelled])
    found = np.array(
        [
            [names.index(x) for x in (scores[e.text].cefr, *scores[e.text].cefr_range)]
            for e in levelled
        ]
    )
    ratings = (
        np.array([essay.traits for essay in rated]),
        np.array([list(scores[e.text].traits.values()) for e in rated]),
    )
    rows = [
        ("FCE mark, r", len(scripts), with_interval(pearson, *marks)),
        ("FCE mark, ρ", len(scripts), with_interval(spearman, *marks)),
        (
            "CEFR on Write & Improve, quadratic κ",
            len(given),
            with_interval(quadratic_kappa, given, found[:, 0]),
        ),
        (
            "`cefr_range` covers the examiner's level",
            len(given),
            with_interval(mean, (found[:, 1] <= given) & (given <= found[:, 2])),
        ),
        (
            "Levels in `cefr_range`",
            len(given),
            with_interval(mean, found[:, 2] - found[:, 1] + 1, digits=2),
        ),
        (
            "Six traits on ELLIPSE, mean column RMSE",
            len(rated),
            with_interval(_column_rmse, ratings[0] - ratings[1]),
        ),
        (
            "A custom scale for ELLIPSE's mean trait, cross-validated r",
            _CUSTOM_ESSAYS,
            _custom_scale(scorer, rated),
        ),
    ]
    print_table("Scores on unseen essays", ["Measure", "Count", "Draftmark (95% interval)"], rows)
    _print_fairness(scripts, marks[1] - marks[0], levelled, scores)
    values = (
        [value_of_level(str(e.level)) for e in levelled],
        [scores[e.text].value for e in levelled],
    )
    panels = {
        "FCE mark": marks,
        "Level, 0-100": values,
        "Mean trait": tuple(side.mean(1) for side in ratings),
    }
    _draw(panels, workspace.checkpoints / "scores.png")
    for part in (short_texts, traits, sentences, feedback, gaming):
        part.evaluate(workspace)


def _column_rmse(misses: Array) -> float:
    return mean(np.sqrt((misses**2).mean(0)))


def _custom_scale(scorer: ScriptScorer, rated: Sequence[MarkedEssay]) -> str:
    marks = [mean(essay.traits) for essay in rated[:_CUSTOM_ESSAYS]]
    outputs = [scorer.score(segment(essay.text))[1] for essay in rated[:_CUSTOM_ESSAYS]]
    return with_interval(pearson, marks, fit_scale("overall", outputs, marks, (1, 5))[1])


def _print_fairness(
    scripts: Sequence[LearnerEssay],
    misses: Array,
    levelled: Sequence[LearnerEssay],
    scores: Mapping[str, Score],
) -> None:
    by_language, by_length = defaultdict(list), defaultdict(list)
    for script, miss in zip(scripts, misses, strict=True):
        by_language[script.first_language].append(miss)
    for language in [
        name for name, found in by_language.items() if len(found) < _FEWEST_SCRIPTS_IN_A_GROUP
    ]:
        by_language["others"] += by_language.pop(language)
    for essay in levelled:
        length = max(n for n in _LENGTHS if segment(essay.text).word_count >= n)
        by_length[length].append(scores[essay.text].value - value_of_level(str(essay.level)))
    for title, heading, groups in (
        ("Predicted minus given FCE mark", "First language", by_language.items()),
        ("Predicted minus given level, in points of 100", "Words, from", sorted(by_length.items())),
    ):
        rows = [(name, len(of), with_interval(mean, of, digits=1)) for name, of in groups]
        print_table(title, [heading, "Count", "Mean error (95% interval)"], rows)


def _draw(panels: Mapping[str, Sequence[Sequence[float] | Array]], path: Path) -> None:
    from matplotlib.figure import Figure

    figure = Figure(figsize=(11, 3.7), layout="constrained")
    for axes, (title, (given, predicted)) in zip(
        figure.subplots(1, len(panels)), panels.items(), strict=True
    ):
        axes.scatter(given, predicted, s=12, alpha=0.45, linewidths=0)
        axes.axline((mean(given), mean(given)), slope=1, color="grey", linewidth=0.8)
        axes.set(title=title, xlabel="Given", ylabel="Predicted")
    figure.savefig(path, dpi=100)
    print(f"\nPredicted against given marks: {path}")
