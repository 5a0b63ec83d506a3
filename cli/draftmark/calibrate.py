"""`draftmark calibrate`"""

from argparse import Namespace

import numpy as np
from rich.console import Console
from rich.progress import track

from draftmark.failure import CommandError
from draftmark.marks_sheet import MarkedRow, read_marks
from draftmark.text_files import read_text
from draftmark.wiring import explained_start
from draftmark_analysis.registry import ModelRegistry
from draftmark_analysis.text.segmentation import segment
from draftmark_script_scorer.assessor import NoScoreError, ScriptScorer
from draftmark_script_scorer.custom_scale import FEWEST_ESSAYS, Outputs, fit_scale
from draftmark_server.problems import RefusalError, check_text
from draftmark_server.settings import ServiceSettings


def calibrate(options: Namespace) -> None:
    try:
        sheet = read_marks(read_text(options.marks), options.text_column, options.mark_column)
    except CommandError as error:
        raise CommandError(f"{options.marks}: {error}") from None
    if not options.output.parent.is_dir() or options.output.exists():
        raise CommandError(
            f"{options.output} exists already, or its folder does not. Give another --output."
        )
    for row in sheet.incomplete:
        print(f"Row {row} is left out: it needs both an essay and a mark.")
    outputs, marks = _scored(sheet.rows)
    if len(marks) < FEWEST_ESSAYS or len(set(marks)) < 2:
        raise CommandError(
            f"A scale needs at least {FEWEST_ESSAYS} scorable essays with different marks; "
            f"the sheet has {len(marks)}. About 100 is best."
        )
    given = [row.mark for row in sheet.rows]
    low = min(given) if options.min is None else options.min
    high = max(given) if options.max is None else options.max
    if not low <= min(given) <= max(given) <= high:
        raise CommandError(
            f"The marks run from {min(given):g} to {max(given):g}, beyond --min or --max."
        )
    scale, predicted = fit_scale(options.name or sheet.heading, outputs, marks, (low, high))
    options.output.write_text(scale.model_dump_json(indent=2) + "\n", encoding="utf-8")
    misses = np.abs(predicted - marks)
    print(
        f"Fitted on {len(marks)} essays, marked {low:g} to {high:g}. In ten-fold cross-validation:"
    )
    print(f"  correlation with your marks  {np.corrcoef(predicted, marks)[0, 1]:.2f}")
    print(f"  mean error                   {misses.mean():.2f}")
    print(
        f"  the same, giving all the mean  {np.abs(np.subtract(marks, np.mean(marks))).mean():.2f}"
    )
    print(f"To use it, set DRAFTMARK_CUSTOM_SCALE={options.output}")


def _scored(rows: list[MarkedRow]) -> tuple[list[Outputs], list[float]]:
    with explained_start():
        scorer = ScriptScorer(ModelRegistry(ServiceSettings(custom_scale=None).models_dir))
    outputs, marks = [], []
    console = Console(stderr=True)
    for row in track(
        rows, "Scoring", console=console, transient=True, disable=not console.is_terminal
    ):
        try:
            check_text(row.text)
            outputs.append(scorer.score(segment(row.text))[1])
            marks.append(row.mark)
        except (NoScoreError, RefusalError) as reason:
            print(f"Row {row.row} is left out. {reason}")
    return outputs, marks
