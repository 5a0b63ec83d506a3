"""Feedback laid out for a terminal."""

import re
from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from draftmark_contract.api import Feedback, Finding, Note, Score, Task

_COLOURS = {
    "poor": "red",
    "weak": "dark_orange3",
    "acceptable": "orange1",
    "good": "yellow",
    "excellent": "green",
}
_STATUS_COLOURS = {"covered": "green", "unsure": "yellow", "missing": "red"}


def printable(text: str) -> str:
    """The same length, with nothing left that a terminal would obey."""
    return re.sub(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\ud800-\udfff]", " ", text)


def print_feedback(console: Console, feedback: Feedback) -> None:
    console.rule(Text(f"{feedback.id} ({feedback.word_count} words)"))
    if feedback.score:
        _print_score(console, feedback.score)
    for flag in feedback.flags or []:
        console.print(Text(flag.message, "bold red"))
    for missing in feedback.unavailable:
        console.print(Text(f"No answer from {missing.service}: {missing.reason}.", "bold red"))
    if feedback.task:
        _print_task(console, feedback.task, feedback.word_count)

    text = printable(feedback.text)
    essay = Text(text)
    for sentence in feedback.sentences or []:
        essay.stylize(_COLOURS[sentence.band], sentence.start, sentence.end)
    for span in [*(feedback.errors or []), *(feedback.suspects or [])]:
        essay.stylize("underline", span.start, span.end)
    console.print("", essay, sep="\n")
    if feedback.sentences:
        console.print(
            Text(" ").join(Text(band, colour) for band, colour in _COLOURS.items()), "", sep="\n"
        )

    if feedback.errors:
        console.print(_table(feedback.errors, "Why", "red"))
    if feedback.suspects:
        words = ", ".join(printable(suspect.text) for suspect in feedback.suspects)
        console.print(Text(f"Also check: {words}"))
    if feedback.notes:
        console.print("", _table(feedback.notes, "Advice", "cyan"), sep="\n")
    if feedback.coherence and feedback.coherence.score is not None:
        console.print(f"\nCoherence: {feedback.coherence.score:.2f}")
        for transition in feedback.coherence.transitions:
            if transition.message:
                console.print(
                    Text(f"“{text[transition.start : transition.end]}” {transition.message}")
                )


def _print_score(console: Console, score: Score) -> None:
    low, high = score.cefr_range
    likely = f" (likely {low} to {high})" if low != high else ""
    console.print(
        f"[bold]Level {score.cefr}[/]{likely}, {score.value:.1f}/100, "
        f"FCE mark {score.fce_mark:.0f}/40"
    )
    if score.custom:
        console.print(
            Text(f"{score.custom.name}: {score.custom.value:.1f} of {score.custom.max:g}")
        )
    console.print(", ".join(f"{name} {mark:.1f}" for name, mark in score.traits.items()))
    for reason in score.reasons:
        console.print(Text(f"{'+' if reason.kind == 'strength' else '-'} {reason.message}"))


def _table(findings: Sequence[Finding | Note], last_heading: str, colour: str) -> Table:
    table = Table("You wrote", "Try", last_heading, box=None, pad_edge=False)
    for one in findings:
        cells = ((one.text, colour), (" / ".join(one.suggestions), "green"), (one.message, ""))
        table.add_row(*(Text(" ".join(printable(cell).split()), style) for cell, style in cells))
    return table


def _print_task(console: Console, task: Task, word_count: int) -> None:
    for point in task.points:
        status = (f"{point.status:8}", _STATUS_COLOURS[point.status])
        console.print(Text.assemble(status, printable(point.text)))
    if limits := task.word_range:
        bounds = {"at least": limits.fewest, "at most": limits.most}
        asked = " and ".join(f"{name} {n}" for name, n in bounds.items() if n is not None)
        colour = "green" if limits.met else "red"
        console.print(Text(f"{word_count} words; the task asks for {asked}.", colour))
    if task.register_:
        console.print(f"Register that the task calls for: {task.register_}")
