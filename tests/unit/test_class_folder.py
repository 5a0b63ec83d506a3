"""What `draftmark assess` does with a folder, and how it shows the task and the notes."""

import csv
import json
from importlib.resources import files

import pytest
from rich.console import Console

from draftmark.class_results import ClassResults
from draftmark.terminal import print_feedback
from draftmark_contract.api import Feedback, Note, Point, Task, WordRange


@pytest.fixture
def reply():
    example = json.loads((files("draftmark_gateway") / "example_reply.json").read_text("utf-8"))
    feedback = Feedback.model_validate(example)
    points = [Point(text="say when", status="covered"), Point(text="say why", status="missing")]
    feedback.task = Task(points=points, word_range=WordRange(fewest=900, most=None, met=False))
    advice = {"message": "Too informal.", "message_id": "register", "args": {}}
    feedback.notes = [Note(kind="register", start=0, end=1, text="guys", **advice)]
    return feedback


def test_the_terminal_shows_the_task_and_the_notes(reply):
    console = Console(record=True, width=100)
    print_feedback(console, reply)
    shown = console.export_text()
    assert all(part in shown for part in ("missing say why", "at least 900", "Too informal."))


def test_the_sheet_shows_the_task_and_a_failure_takes_the_old_report_away(tmp_path, reply):
    essay, sheet, reports = tmp_path / "ana.txt", tmp_path / "marks.csv", tmp_path / "out"
    with ClassResults([essay], sheet, reports, overwrite=False, prompt=None) as results:
        results.add(essay, reply)
    (row,) = csv.DictReader(sheet.read_text("utf-8-sig").splitlines())
    task = [row[name] for name in ("points_covered", "points_missing", "word_range_met", "notes")]
    assert task == ["1", "say why", "no", "1"] and list(reports.iterdir())
    with ClassResults([essay], sheet, reports, overwrite=True, prompt=None) as results:
        results.add(essay, "The file is broken.")
    assert not list(reports.iterdir())
