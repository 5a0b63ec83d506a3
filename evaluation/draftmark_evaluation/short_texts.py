"""The level of short texts: the openings of essays, and short whole answers."""

import json
from collections.abc import Sequence

import numpy as np

from draftmark_contract.api import AssessRequest
from draftmark_contract.levels import LEVELS
from draftmark_evaluation.report import print_table
from draftmark_evaluation.statistics import mean, quadratic_kappa, with_interval
from draftmark_script_scorer.assessor import ScriptScorer
from draftmark_training.corpora.learners import read_write_and_improve
from draftmark_training.corpora.short_answers import read_short_answers
from draftmark_training.corpora.tasks import WrittenTask, read_tasks
from draftmark_training.disk_cache import DiskCachedRegistry
from draftmark_training.script_scorer.gaming import first_words
from draftmark_training.workspace import Workspace


def evaluate(workspace: Workspace) -> None:
    registry = DiskCachedRegistry(workspace, "reader", "editor")
    scorer = ScriptScorer(registry)
    essays = read_write_and_improve(workspace.data, "test")
    sets = {
        f"The first {count} words of Write & Improve essays": [
            (first_words(essay.text, count), str(essay.level)[:2]) for essay in essays
        ]
        for count in (50, 100)
    }
    answers = read_short_answers("test")
    sets["Model-written answers of about 45 words"] = [one[:2] for one in answers[::3]]
    sets["The same with their near misses, about 90 words"] = [one[:2] for one in answers[2::3]]
    if cases := task_cases(workspace):
        sets["The answers in the given cases"] = [(task.answer(), task.level) for task in cases]
    rows = []
    for name, texts in sets.items():
        registry.prefetch(text for text, _ in texts)
        rows.append((name, *_agreement(scorer, texts)))
    print_table(
        "The level of short texts",
        ["Texts", "Scored", "Quadratic κ", "Levels too low", "Range holds it", "Levels in range"],
        rows,
    )


def task_cases(workspace: Workspace) -> list[WrittenTask]:
    """Those of `--cases`, if it holds tasks."""
    lines = workspace.cases.read_text("utf-8").splitlines() if workspace.cases else []
    return [WrittenTask(**row) for row in map(json.loads, lines) if "prompt" in row]


def tasks_to_report(workspace: Workspace) -> list[WrittenTask]:
    return task_cases(workspace) or read_tasks("test")


def _agreement(scorer: ScriptScorer, texts: Sequence[tuple[str, str]]) -> tuple[object, ...]:
    names = list(map(str, LEVELS))
    places = [
        [names.index(one) for one in (level, score.cefr, *score.cefr_range)]
        for text, level in texts
        if (score := scorer(AssessRequest(text=text)).score)
    ]
    count = f"{len(places)} of {len(texts)}"
    if not places:
        return count, *["no data"] * 4
    given, found, low, high = np.array(places).T
    return (
        count,
        with_interval(quadratic_kappa, given, found, digits=2),
        f"{mean(given - found):.2f}",
        mean((low <= given) & (given <= high)),
        f"{mean(high - low + 1):.1f}",
    )
