"""A teacher's tasks."""

import json
from importlib.resources import files
from typing import Any

from fastapi import APIRouter, Response
from pydantic import BaseModel, ConfigDict, Field, ValidationError

from draftmark_classroom import figures
from draftmark_classroom.access import own
from draftmark_classroom.accounts import FormError
from draftmark_classroom.tables import SchoolClass, Task
from draftmark_classroom.visit import Id, Teacher, Visit
from draftmark_contract.api import MOST_PROMPT_CHARACTERS
from draftmark_contract.levels import Level

router = APIRouter()

STARTERS: list[dict[str, Any]] = json.loads(
    files("draftmark_classroom").joinpath("starter_tasks.json").read_bytes()
)
_BLANK = {"fewest_words": 100, "most_words": 150, "target_level": "B1"}


class TaskForm(BaseModel):
    model_config = ConfigDict(str_strip_whitespace=True)

    title: str = Field(min_length=1, max_length=120)
    instructions: str = Field(min_length=1, max_length=MOST_PROMPT_CHARACTERS)
    fewest_words: int = Field(ge=1, le=8000)
    most_words: int = Field(ge=1, le=8000)
    target_level: Level
    hints_only: bool = False
    hides_level: bool = False


@router.get("/classes/{class_id}/tasks")
def new_task_page(visit: Teacher, class_id: Id, starter: int = -1) -> Response:
    form = STARTERS[starter] if 0 <= starter < len(STARTERS) else _BLANK
    return _form_page(visit, own(visit, SchoolClass, class_id), STARTERS, form=form)


@router.post("/classes/{class_id}/tasks")
def create_task(visit: Teacher, class_id: Id) -> Response:
    school_class = own(visit, SchoolClass, class_id)
    try:
        visit.session.add(Task(class_id=class_id, **_fields(visit)))
    except FormError as error:
        return _form_page(visit, school_class, STARTERS, status=422, problem=error)
    return visit.redirect(f"/classes/{class_id}")


@router.get("/tasks/{task_id}/edit")
def edit_task_page(visit: Teacher, task_id: Id) -> Response:
    task = own(visit, Task, task_id)
    form = {name: getattr(task, name) for name in TaskForm.model_fields}
    return _form_page(visit, task.school_class, [], form=form)


@router.post("/tasks/{task_id}/edit")
def edit_task(visit: Teacher, task_id: Id) -> Response:
    task = own(visit, Task, task_id)
    try:
        for name, value in _fields(visit).items():
            setattr(task, name, value)
    except FormError as error:
        return _form_page(visit, task.school_class, [], status=422, problem=error)
    return visit.redirect(f"/tasks/{task_id}/responses")


@router.get("/tasks/{task_id}/responses")
def responses_page(visit: Teacher, task_id: Id) -> Response:
    task = own(visit, Task, task_id)
    standings = figures.standings(visit.session, Task.id == task_id)
    return visit.page(
        "task",
        task=task,
        standings=sorted(standings, key=lambda row: row.name.casefold()),
        level_bars=figures.levels(row.level for row in standings),
        errors=figures.commonest_errors(visit.session, Task.id == task_id),
    )


def _form_page(
    visit: Visit, school_class: SchoolClass, starters: list[dict[str, Any]], **context: Any
) -> Response:
    return visit.page("task_form", school_class=school_class, starters=starters, **context)


def _fields(visit: Visit) -> dict[str, Any]:
    try:
        task = TaskForm.model_validate(visit.form)
    except ValidationError as error:
        first = error.errors()[0]
        name = str(first["loc"][0]).replace("_", " ").capitalize()
        raise FormError(f"{name}: {first['msg']}.") from None
    if task.fewest_words > task.most_words:
        raise FormError("The fewest words cannot be more than the most words.")
    return task.model_dump()
