"""A task's fields: read from a form, changed, and copied."""

import json
from collections.abc import Mapping
from datetime import date, datetime, time, timedelta
from importlib.resources import files
from typing import Any

from sqlalchemy import or_, select, update
from sqlalchemy.orm import Session

from draftmark_classroom.forms import FormError, whole_number
from draftmark_classroom.tables import Response, Revision, Task, now
from draftmark_contract.api import MOST_POINTS, MOST_PROMPT_CHARACTERS
from draftmark_contract.levels import LEVELS

STARTERS: list[dict[str, Any]] = json.loads(
    files("draftmark_classroom").joinpath("starter_tasks.json").read_bytes()
)
STATES = ("draft", "open", "closed")

_LONGEST_TITLE, _LONGEST_POINT, _MOST_WORDS = 120, 500, 8000
_BLANK = {"fewest_words": 100, "most_words": 150, "target_level": "B1"}
_ASSESSED = ("instructions", "points", "fewest_words", "most_words", "target_level")
_COPIED = ("title", *_ASSESSED, "hints_only", "hides_level")


def fields_from(form: Mapping[str, str]) -> dict[str, Any]:
    title, instructions = (form.get(name, "").strip() for name in ("title", "instructions"))
    fewest, most = (
        whole_number(form.get(f"{end}_words", "").strip()) for end in ("fewest", "most")
    )
    lines = (line.strip().lstrip("-*•").strip() for line in form.get("points", "").splitlines())
    points = list(filter(None, lines))
    if not 0 < len(title) <= _LONGEST_TITLE:
        raise FormError(f"Give the task a title, in {_LONGEST_TITLE} letters or fewer.")
    if not 0 < len(instructions) <= MOST_PROMPT_CHARACTERS:
        raise FormError(f"Write the instructions, in {MOST_PROMPT_CHARACTERS:,} letters or fewer.")
    if len(points) > MOST_POINTS or any(len(point) > _LONGEST_POINT for point in points):
        raise FormError(f"Give up to {MOST_POINTS} points, each one short line.")
    if not fewest or not most or max(fewest, most) > _MOST_WORDS:
        raise FormError(f"Give the fewest and the most words as numbers from 1 to {_MOST_WORDS:,}.")
    if fewest > most:
        raise FormError("The fewest words cannot be more than the most words.")
    if form.get("target_level") not in LEVELS:
        raise FormError("Choose a target level from A1 to C2.")
    return {
        "title": title,
        "instructions": instructions,
        "points": points,
        "fewest_words": fewest,
        "most_words": most,
        "target_level": form["target_level"],
        "hints_only": "hints_only" in form,
        "hides_level": "hides_level" in form,
        **_due(form),
    }


def _due(form: Mapping[str, str]) -> dict[str, Any]:
    if not (typed := form.get("due_on", "").strip()):
        return {"due_on": None, "due_at": None}
    try:
        due_on = date.fromisoformat(typed)
        behind_utc = timedelta(minutes=int(form.get("minutes_behind_utc") or 0))
        return {"due_on": due_on, "due_at": datetime.combine(due_on, time.max) + behind_utc}
    except (ValueError, OverflowError):
        raise FormError("Give the due date as year-month-day, or leave it empty.") from None


def form_for(fields: Mapping[str, Any]) -> dict[str, Any]:
    return {**fields, "points": "\n".join(fields.get("points", []))}


def new_form(starter: int) -> dict[str, Any]:
    return form_for(STARTERS[starter] if 0 <= starter < len(STARTERS) else _BLANK)


def fields_of(task: Task) -> dict[str, Any]:
    return {name: getattr(task, name) for name in _COPIED}


def copy(task: Task, class_id: int) -> Task:
    """A draft with no due date and no answers. The caller adds it to the session."""
    return Task(class_id=class_id, state="draft", **fields_of(task))


def change(session: Session, task: Task, fields: Mapping[str, Any]) -> None:
    """If feedback depends on what has changed, the revisions that count are assessed again."""
    is_outdated = any(getattr(task, name) != fields[name] for name in _ASSESSED)
    for name, value in fields.items():
        setattr(task, name, value)
    if is_outdated:
        task.version += 1
        counts = or_(
            Revision.number == Response.revision_count, Revision.number == Response.marked_number
        )
        owed = select(Revision.id).join(Response).where(Response.task_id == task.id, counts)
        session.execute(update(Revision).where(Revision.id.in_(owed)).values(assess_after=now()))
