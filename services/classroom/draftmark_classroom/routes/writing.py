"""The page where a learner writes, saves and asks for feedback."""

from typing import Any

import httpx
from fastapi import APIRouter, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import JSONResponse
from starlette.datastructures import UploadFile

from draftmark_classroom import drafts, marking, revisions
from draftmark_classroom.access import find
from draftmark_classroom.context import RequestContext
from draftmark_classroom.forms import FormError, invalid, whole_number
from draftmark_classroom.roles import Id, Learner
from draftmark_classroom.routes.marking import revision_values
from draftmark_classroom.tables import Revision, Task
from draftmark_client import AsyncClient, RefusedError
from draftmark_contract.api import MOST_CHARACTERS
from draftmark_server.problems import RefusalError
from draftmark_teaching.catalogues import N_

router = APIRouter()

FILE_PATH = "/tasks/file"

_MOST_SAVED_CHARACTERS = 2 * MOST_CHARACTERS
# The page's script sends these, and fetches the feedback by itself.
_BACKGROUND_ACTIONS = ("autosave", "submit")


@router.post(FILE_PATH)
async def read_file(context: Learner) -> Response:
    """The text of a document, to go in the writing surface. Nothing is stored."""
    gateway: AsyncClient = context.request.app.state.gateway
    async with context.request.form() as form:
        if not isinstance(file := form.get("file"), UploadFile):
            raise invalid("No file was sent.")
        content, name = await file.read(), file.filename or ""
    try:
        read = await gateway.feedback_on_file(
            content, name, learner=str(context.user.id), include=["sentences"]
        )
    except (RefusedError, httpx.HTTPError) as error:
        if isinstance(error, RefusedError) and error.problem.status in (413, 415, 422, 429):
            problem = error.problem
            raise RefusalError(problem.status, problem.code, problem.detail) from None
        raise RefusalError(503, "no_feedback", "The gateway did not answer.") from None
    return context.finish(JSONResponse({"text": read.text}))


@router.get("/tasks/{task_id}")
def writing_page(context: Learner, task_id: Id) -> Response:
    return _page(context, find(context, Task, task_id))


@router.post("/tasks/{task_id}")
async def write(context: Learner, task_id: Id) -> Response:
    reply, revision_id = await run_in_threadpool(_store, context, task_id)
    if revision_id:
        # The text is committed by now, so nothing that goes wrong here can lose it.
        await context.request.app.state.assessments.assess(revision_id)
    return reply


def _store(context: RequestContext, task_id: int) -> tuple[Response, int | None]:
    """The reply, and the revision to assess before it is sent, if there is one."""
    task, session, action = find(context, Task, task_id), context.session, context.field("action")
    text, seen = context.form.get("text"), whole_number(context.field("version"))
    if not task.takes_writing:
        raise RefusalError(403, "task_closed", N_("This task is closed."))
    if text is None or seen is None or len(text) > _MOST_SAVED_CHARACTERS:
        return _refused(context, task, "text_too_long", N_("This is too long to save.")), None
    supersedes, replacing = whole_number(context.field("supersedes")), action == "replace"
    response, set_aside = drafts.save(
        session, task, context.user, text, seen, replacing=replacing, supersedes=supersedes
    )
    wants_feedback = action in ("check", "submit") and not set_aside
    can_be_checked = bool(text.strip()) and len(text) <= MOST_CHARACTERS
    revision = revisions.submit(session, response) if wants_feedback and can_be_checked else None
    owed = revision.id if revision and not revisions.is_assessed(revision) else None
    session.commit()
    if action in _BACKGROUND_ACTIONS:
        if set_aside:
            return context.json({"code": "conflict", "supersedes": set_aside.id}, 409), None
        return context.json(
            {"version": response.version, "revision": revision and revision.id}
        ), None
    if set_aside:
        return context.page("conflict", 409, task=task, response=response), None
    if wants_feedback and not can_be_checked:
        problem = FormError(
            N_("We can check texts of 1 to {most} characters."), most=MOST_CHARACTERS
        )
        return _page(context, task, 422, problem=problem, form={}), None
    return context.redirect(f"/tasks/{task.id}"), owed


def _refused(context: RequestContext, task: Task, code: str, detail: str) -> Response:
    if context.field("action") in _BACKGROUND_ACTIONS:
        raise RefusalError(422, code, detail)
    return _page(context, task, 422, problem=detail)


@router.get("/revisions/{revision_id}/feedback")
def feedback(context: Learner, revision_id: Id) -> Response:
    revision = find(context, Revision, revision_id)
    values = revision_values(context, revision)
    return context.json(values["data"] | {"list": context.render("revision_list", **values)})


@router.post("/revisions/{revision_id}/feedback")
async def ask_for_feedback(context: Learner, revision_id: Id) -> Response:
    if await run_in_threadpool(_is_owed_feedback, context, revision_id):
        await context.request.app.state.assessments.assess(revision_id)
    return await run_in_threadpool(feedback, context, revision_id)


def _is_owed_feedback(context: RequestContext, revision_id: int) -> bool:
    is_owed = not revisions.is_assessed(find(context, Revision, revision_id))
    # No connection is held during the wait, and what is read after it is fresh.
    context.session.close()
    return is_owed


def _page(context: RequestContext, task: Task, status: int = 200, **values: Any) -> Response:
    session = context.session
    response = drafts.response_to(session, task, context.user)
    values |= {"task": task, "response": response, "revision": None, "set_aside": []}
    if response:
        values["set_aside"] = drafts.other_versions(session, response)
        if revision := revisions.latest(session, response):
            values |= revision_values(context, revision)
            values["remarks"] = marking.deliver(session, response)
    return context.page("write", status, **values)
