"""A revision with its feedback: for the teacher to mark, and for the learner to look back at."""

from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import select

from draftmark_classroom import drafts, marking, revisions, tables
from draftmark_classroom.access import find
from draftmark_classroom.changes import changes
from draftmark_classroom.context import RequestContext
from draftmark_classroom.forms import invalid, not_found, whole_number
from draftmark_classroom.roles import Id, LearnerOrTeacher, Teacher
from draftmark_classroom.standings import UNMARKED, entries_for
from draftmark_classroom.tables import Mistake, Revision
from draftmark_contract.levels import CUT_POINTS, LEVELS

router = APIRouter()

_LONGEST_COMMENT = 10_000
_REVISIONS_LISTED_EACH_SIDE = 60


def revision_values(context: RequestContext, revision: Revision) -> dict[str, Any]:
    to_learner, session = context.user.role == "learner", context.session
    shows_level = not (to_learner and revision.response.task.hides_level)
    first, last = (revision.number + side * _REVISIONS_LISTED_EACH_SIDE for side in (-1, 1))
    near = select(Revision).filter_by(response_id=revision.response_id).order_by(Revision.number)
    listed = session.scalars(near.where(Revision.number.between(first, last))).all()
    scored = (one for one in listed if one.number <= revision.number and one.value is not None)
    data = {
        "revision": revision.id,
        "isWaiting": revision.assess_after is not None,
        "feedback": revisions.shown(session, revision, context.language, to_learner=to_learner),
        "history": [one.value for one in scored] if shows_level else [],
        "cutPoints": CUT_POINTS,
    }
    return {"revision": revision, "revisions": listed, "shows_level": shows_level, "data": data}


@router.get("/revisions/{revision_id}")
def revision_page(context: LearnerOrTeacher, revision_id: Id) -> Response:
    revision, session = find(context, Revision, revision_id), context.session
    response = revision.response
    values = revision_values(context, revision)
    values |= {"response": response, "task": response.task}
    # A teacher who has marked this essay before wants to see all that has changed since.
    marked, is_teacher = response.marked_number, context.user.role == "teacher"
    since = marked if is_teacher and marked and marked < revision.number else revision.number - 1
    before = revisions.numbered(session, response, since)
    values |= {"since": since, "changes": before and list(changes(before.text, revision.text))}
    if not is_teacher:
        return context.page("revision", remarks=marking.deliver(session, response), **values)
    return context.page(
        "marking",
        remarks=marking.remarks_on(session, response),
        level=revision.teacher_level
        if revision.marked_at
        else marking.level_so_far(session, revision),
        **_pile(context, response),
        **values,
    )


def _pile(context: RequestContext, response: tables.Response) -> dict[str, Any]:
    """Where an essay lies among those submitted for its task, which are in order of name."""
    entries = entries_for(context.session, response.task)
    rows = [entry.row for entry in entries if entry.row and entry.row.revision_count]
    at = [row.id for row in rows].index(response.id)
    return {
        "place": at + 1,
        "submitted": len(rows),
        "left_to_mark": sum(row.state in UNMARKED for row in rows),
        "previous": rows[at - 1] if at else None,
        "next": next(iter(rows[at + 1 :]), None),
        "next_to_mark": next((r for r in rows[at + 1 :] + rows[:at] if r.state in UNMARKED), None),
    }


@router.get("/responses/{response_id}")
def response_page(context: Teacher, response_id: Id) -> Response:
    response = find(context, tables.Response, response_id)
    if revision := revisions.latest(context.session, response):
        return context.redirect(f"/revisions/{revision.id}")
    return context.page("response", response=response, task=response.task)


@router.post("/revisions/{revision_id}/review")
def review(context: Teacher, revision_id: Id) -> Response:
    """A field comes with what the page last saw of it, so that a stale page undoes nothing."""
    revision, session, form = _locked(context, revision_id), context.session, context.form
    if "level" in form and form["level"] != form.get("seen_level"):
        if form["level"] not in ("", *LEVELS):
            raise invalid("A level is A1 to C2.")
        marking.set_level(session, revision, form["level"] or None)
    if "comment" in form:
        seen = form.get("seen", revision.comment).strip()
        marking.set_comment(session, revision, _comment(context), seen)
    if context.accepts("application/json"):
        return context.json({"comment": revision.comment})
    if "done" not in form:
        return context.redirect(f"/revisions/{revision.id}")
    marking.mark(session, revision)
    if following := _pile(context, revision.response)["next_to_mark"]:
        return context.redirect(f"/responses/{following.id}")
    return context.redirect(f"/tasks/{revision.response.task_id}/responses")


@router.post("/revisions/{revision_id}/comments")
def comment_on_passage(context: Teacher, revision_id: Id) -> Response:
    revision = _locked(context, revision_id)
    start, end = (whole_number(context.field(name)) for name in ("start", "end"))
    if start is None or end is None or not start < end <= len(revision.text):
        raise invalid("That passage is not in the essay.")
    text = marking.set_passage_comment(
        context.session, revision, (start, end), _comment(context), context.field("seen")
    )
    return context.json({"comment": text})


@router.post("/revisions/{revision_id}/mistakes/{mistake_id}")
def dismiss(context: Teacher, revision_id: Id, mistake_id: Id) -> Response:
    revision = _locked(context, revision_id)
    mistake = context.session.get(Mistake, mistake_id)
    if mistake is None or mistake.response_id != revision.response_id:
        raise not_found()
    marking.set_dismissed(context.session, mistake, context.field("dismissed") == "true")
    return context.json({})


def _locked(context: RequestContext, revision_id: int) -> Revision:
    revision = find(context, Revision, revision_id)
    drafts.locked(context.session, revision.response_id)
    context.session.expire(revision)
    return revision


def _comment(context: RequestContext) -> str:
    if len(comment := context.field("comment")) > _LONGEST_COMMENT:
        raise invalid(f"A comment takes up to {_LONGEST_COMMENT:,} characters.")
    return comment
