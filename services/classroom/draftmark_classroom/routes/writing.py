"""A learner's tasks, and the page where they write, save and ask for feedback."""

import logging
from typing import Any, cast

import httpx
from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from pydantic import ValidationError
from sqlalchemy import select

from draftmark_classroom import drafts, figures, revisions, tables
from draftmark_classroom.access import membership_of, own
from draftmark_classroom.questionnaires import asked_of
from draftmark_classroom.routes.review import revision_context
from draftmark_classroom.tables import Answers, Revision, SetAside, Task
from draftmark_classroom.visit import Id, Learner, Visit
from draftmark_client import AsyncClient, RefusedError
from draftmark_contract.api import MOST_CHARACTERS
from draftmark_contract.levels import Level

router = APIRouter()
log = logging.getLogger(__name__)

_MOST_SAVED_CHARACTERS = 2 * MOST_CHARACTERS


@router.get("/tasks")
def tasks_page(visit: Learner) -> Response:
    session, user = visit.session, visit.user
    school_class = membership_of(visit, user.id).school_class
    mine = tables.Response.learner_id == user.id
    standings = {row.task_id: row for row in figures.standings(session, mine)}
    done = set(session.scalars(select(Answers.questionnaire).filter_by(learner_id=user.id)))
    if not any(row.revision_count for row in standings.values()):
        done.add("survey")
    return visit.page(
        "tasks",
        school_class=school_class,
        tasks=session.scalars(
            select(Task).filter_by(class_id=school_class.id).order_by(Task.id)
        ).all(),
        standings=standings,
        errors=figures.commonest_errors(session, mine),
        questionnaires={k: one for k, one in asked_of(school_class).items() if k not in done},
    )


@router.get("/tasks/{task_id}")
def writing_page(visit: Learner, task_id: Id) -> Response:
    return _writing_page(visit, own(visit, Task, task_id))


@router.post("/tasks/{task_id}")
async def write(visit: Learner, task_id: Id) -> Response:
    reply, task, revision = await run_in_threadpool(_store, visit, task_id)
    if revision is not None:
        # The text is committed by now, so nothing that goes wrong below can lose it.
        gateway: AsyncClient = visit.request.app.state.gateway
        try:
            feedback = await gateway.feedback(
                visit.form["text"],
                prompt=task.instructions,
                target_level=cast(Level, task.target_level),
                learner=str(visit.user.id),
            )
        except (RefusedError, httpx.HTTPError, ValidationError) as error:
            cause = error.problem.code if isinstance(error, RefusedError) else type(error).__name__
            log.warning("The gateway gave no feedback: %s", cause)
        else:
            await run_in_threadpool(revisions.record, visit.session, revision, feedback)
    return reply


def _store(visit: Visit, task_id: int) -> tuple[Response, Task, Revision | None]:
    """The reply, the task, and the revision that needs feedback, if one does."""
    task, session = own(visit, Task, task_id), visit.session
    text, seen, action = visit.form.get("text"), visit.field("version"), visit.field("action")
    if (
        text is None
        or len(text) > _MOST_SAVED_CHARACTERS
        or not (seen.isdecimal() and len(seen) < 10)
    ):
        problem = f"This was not saved. A text can have {MOST_CHARACTERS:,} characters at most."
        return _writing_page(visit, task, 422, problem=problem), task, None
    response, saved = drafts.save(
        session, task, visit.user, text, int(seen), replacing=action == "replace"
    )
    checks = saved and action == "check"
    problem = _why_not_checked(text) if checks else ""
    revision = revisions.submit(session, response) if checks and not problem else None
    if revision and revisions.is_assessed(revision):
        revision = None
    session.commit()
    if action == "autosave":
        reply = visit.finished(JSONResponse({"version": response.version}, 200 if saved else 409))
    elif not saved:
        reply = visit.page("conflict", 409, task=task, response=response)
    elif problem:
        reply = _writing_page(visit, task, 422, problem=problem, form={})
    else:
        reply = visit.redirect(f"/tasks/{task.id}{'#results' * checks}")
    return reply, task, revision


def _why_not_checked(text: str) -> str:
    if len(text) > MOST_CHARACTERS:
        return f"Your text is saved, but we can check only {MOST_CHARACTERS:,} characters."
    return "" if text.strip() else "Write something first."


def _writing_page(visit: Visit, task: Task, status: int = 200, **context: Any) -> Response:
    session = visit.session
    response = drafts.response_to(session, task, visit.user)
    context |= {"task": task, "response": response, "revision": None, "set_aside": []}
    if response:
        others = select(SetAside).filter_by(response_id=response.id).order_by(SetAside.id.desc())
        context["set_aside"] = session.scalars(others.where(SetAside.text != response.text)).all()
        if revision := revisions.numbered(session, response, response.revision_count):
            context |= revision_context(visit, revision)
    return visit.page("write", status, **context)
