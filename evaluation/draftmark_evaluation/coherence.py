"""Tables 1 to 4 of Yannakoudakis & Briscoe 2012, rebuilt, and then order, tasks and notes."""

from collections import defaultdict
from collections.abc import Callable

import numpy as np

from draftmark_evaluation import order, task
from draftmark_evaluation.ablation import cross_validated, kernels, predicted
from draftmark_evaluation.report import print_table
from draftmark_evaluation.statistics import Array, mean, pearson, spearman, with_interval
from draftmark_training.corpora.exam import read_examiners_marks, read_outliers
from draftmark_training.corpora.learners import read_fce
from draftmark_training.workspace import Workspace

_COMBINED = (
    "Entity grid",
    "Pronoun model",
    "Discourse-new",
    "IBM, words, forward",
    "IBM, words, backward",
)
_TABLE_1 = {
    "Baseline": "0.651 / 0.670",
    "POS distribution": "0.653 / 0.670",
    "Connectives": "0.648 / 0.668",
    "Word length": "0.667 / 0.676",
    "ISA": "0.675 / 0.678",
    "Random Indexing": "as ISA",
    "Entity grid": "0.650 / 0.668",
    "Pronoun model": "0.650 / 0.668",
    "Discourse-new": "0.646 / 0.662",
    "LOWBOW, words": "0.663 / 0.677",
    "LOWBOW, tags": "0.659 / 0.674",
    "IBM, words, forward": "0.649 / 0.668",
    "IBM, words, backward": "0.649 / 0.667",
    "IBM, tags, forward": "0.661 / 0.672",
    "IBM, tags, backward": "0.658 / 0.669",
    "Lemma cosine": "0.651 / 0.667",
    "POS cosine": "0.650 / 0.665",
    "Grid, pronoun, discourse-new and IBM words": "0.648 / 0.665",
    "All": "0.677 / 0.671",
}
_COLUMNS = ["2012 paper, r / ρ", "Ours, r / ρ", "Change in r (95% interval)", "Change in ρ"]


def evaluate(workspace: Workspace) -> None:
    if workspace.split == "test":
        _print_paper_tables(workspace)
    order.evaluate(workspace)
    task.evaluate(workspace)


def _print_paper_tables(workspace: Workspace) -> None:
    data = workspace.data
    answers: dict[tuple[str, float | None], list[str]] = defaultdict(list)
    for answer in read_fce(data, "train") + read_fce(data, "dev"):
        answers[answer.writer, answer.mark].append(answer.text)
    fitted = len(answers)
    for answer in read_fce(data, "test"):
        answers[answer.writer, answer.mark].append(answer.text)
    outliers = read_outliers(data)
    originals = list(dict.fromkeys(outlier.original for outlier in outliers))
    odd = [((o.text,), o.mark) for o in outliers] + [
        (("\n\n".join(o.answers),), o.mark) for o in originals
    ]
    scripts = [*answers.values(), *(texts for texts, _ in odd)]
    marks = np.array([mark for _, mark in (*answers, *odd)], dtype=float)
    training, test, corrupted = np.split(np.arange(len(marks)), (fitted, len(answers)))
    examiners = read_examiners_marks(data)
    judges = np.array([[mark, *examiners[script]] for script, mark in list(answers)[fitted:]])

    bases, additions = kernels(workspace, scripts, fitted)
    every = np.sum(
        [kernel for name, kernel in additions.items() if name != "Random Indexing"], axis=0
    )
    additions["Grid, pronoun, discourse-new and IBM words"] = np.sum(
        [additions[name] for name in _COMBINED], axis=0
    )
    additions |= {"All": every, "Baseline": np.zeros_like(every)}
    for title, base in bases.items():
        plain = cross_validated(base, marks, fitted)
        rows = [
            (
                name,
                paper,
                *_compared(
                    marks[training], cross_validated(base + additions[name], marks, fitted), plain
                ),
            )
            for name, paper in _TABLE_1.items()
        ]
        print_table(
            f"{title}: five-fold cross-validation on {fitted:,} scripts (Table 1)",
            ["Added", *_COLUMNS],
            rows,
        )
        rows = []
        for name, wanted, given, papers in (
            ("Test set (Table 2)", test, marks[test], ("0.741 / 0.773", "0.749 / 0.790")),
            ("Exam and four examiners (Table 3)", test, judges, ("0.723 / 0.721", "0.727 / 0.736")),
            (
                "Outliers and their originals (Table 4)",
                corrupted,
                marks[corrupted],
                ("0.080 / 0.163", "0.400 / 0.626"),
            ),
        ):
            without, with_isa = (
                predicted(k, marks, training, wanted) for k in (base, base + additions["ISA"])
            )
            rows.append((name, papers[0], *_compared(given, without, without)))
            rows.append(("with ISA", papers[1], *_compared(given, with_isa, without)))
        print_table(f"{title}: held-out scripts", ["Scripts", *_COLUMNS], rows)


def _compared(given: Array, found: Array, baseline: Array) -> tuple[str, ...]:
    """Where `given` has a column for each of several markers, their correlations are averaged."""

    def agreement(
        correlation: Callable[[Array, Array], float], marks: Array, predictions: Array
    ) -> float:
        return mean(
            [correlation(column, predictions) for column in marks.reshape(len(predictions), -1).T]
        )

    def change(correlation: Callable[[Array, Array], float]) -> str:
        if np.array_equal(found, baseline):
            return ""
        return with_interval(
            lambda marks, new, old: (
                agreement(correlation, marks, new) - agreement(correlation, marks, old)
            ),
            given,
            found,
            baseline,
        )

    both = " / ".join(
        f"{agreement(correlation, given, found):.3f}" for correlation in (pearson, spearman)
    )
    return both, change(pearson), change(spearman)
