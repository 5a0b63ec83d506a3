"""A teacher's tasks."""

from collections import Counter
from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import select

from draftmark_classroom import events, tables, tasks
from draftmark_classroom.access import classes_of, find
from draftmark_classroom.accounts import erase
from draftmark_classroom.common_errors import commonest_errors
from draftmark_classroom.context import RequestContext
from draftmark_classroom.forms import FormError, invalid, whole_number
from draftmark_classroom.roles import Id, Teacher
from draftmark_classroom.standings import UNMARKED, entries_for, level_bars
from draftmark_classroom.tables import Practice, SchoolClass, Task
from draftmark_classroom.tasks import STARTERS

router = APIRouter()


@router.get("/classes/{class_id}/tasks")
def new_task_page(context: Teacher, class_id: Id, starter: int = -1) -> Response:
    form = tasks.new_form(starter)
    return _form_page(context, find(context, SchoolClass, class_id), None, form=form)


@router.post("/classes/{class_id}/tasks")
def create_task(context: Teacher, class_id: Id) -> Response:
    school_class = find(context, SchoolClass, class_id)
    try:
        task = Task(school_class=school_class, **tasks.fields_from(context.form))
    except FormError as error:
        return _form_page(context, school_class, None, status=422, problem=error)
    task.state = "draft" if context.field("state") == "draft" else "open"
    context.session.add(task)
    events.task_saved(context, task)
    return context.redirect_once(f"/tasks/{task.id}/responses")


@router.get("/tasks/{task_id}/edit")
def edit_task_page(context: Teacher, task_id: Id) -> Response:
    task = find(context, Task, task_id)
    form = tasks.form_for(tasks.fields_of(task) | {"due_on": task.due_on or ""})
    return _form_page(context, task.school_class, task, form=form)


@router.post("/tasks/{task_id}/edit")
def edit_task(context: Teacher, task_id: Id) -> Response:
    task = find(context, Task, task_id)
    try:
        tasks.change(context.session, task, tasks.fields_from(context.form))
    except FormError as error:
        return _form_page(context, task.school_class, task, status=422, problem=error)
    events.task_saved(context, task)
    return context.redirect(f"/tasks/{task_id}/responses")


def _form_page(
    context: RequestContext, school_class: SchoolClass, task: Task | None, **values: Any
) -> Response:
    values |= {"school_class": school_class, "task": task, "starters": STARTERS}
    return context.page("task_form", **values)


@router.post("/tasks/{task_id}/state")
def change_state(context: Teacher, task_id: Id) -> Response:
    task, state = find(context, Task, task_id), context.field("state")
    if state not in tasks.STATES:
        raise invalid("A task is a draft, open or closed.")
    started = select(tables.Response.id).filter_by(task_id=task_id).limit(1)
    if state == "draft" and context.session.scalar(started):
        raise invalid("Learners have started this task, so it cannot be hidden. Close it instead.")
    task.state = state
    return context.redirect(f"/tasks/{task_id}/responses")


@router.post("/tasks/{task_id}/copy")
def copy_task(context: Teacher, task_id: Id) -> Response:
    task = find(context, Task, task_id)
    into = find(context, SchoolClass, whole_number(context.field("class_id")))
    context.session.add(copy := tasks.copy(task, into.id))
    context.session.flush()
    return context.redirect_once(f"/tasks/{copy.id}/responses")


@router.post("/tasks/{task_id}/delete")
def delete_task(context: Teacher, task_id: Id) -> Response:
    class_id = find(context, Task, task_id).class_id
    if "confirmed" not in context.form:
        raise invalid("Tick the box to delete the task. Nothing was deleted.")
    erase(context.session, Task, Task.id == task_id)
    return context.redirect(f"/classes/{class_id}")


@router.get("/tasks/{task_id}/responses")
def responses_page(context: Teacher, task_id: Id, order: str = "name") -> Response:
    task, session = find(context, Task, task_id), context.session
    entries = entries_for(session, task, order)
    return context.page(
        "task",
        task=task,
        entries=entries,
        order=order,
        states=Counter(entry.state for entry in entries),
        unmarked=[entry.row for entry in entries if entry.state in UNMARKED],
        level_bars=level_bars(entry.row.level for entry in entries if entry.row),
        errors=commonest_errors(session, Task.id == task_id),
        practices=session.scalars(select(Practice).filter_by(class_id=task.class_id)).all(),
        classes=[one for one in classes_of(context) if not one.is_archived],
    )
