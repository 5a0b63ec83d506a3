"""Revisions with their feedback, and the teacher's last word on them."""

from typing import Any

from fastapi import APIRouter, Response
from sqlalchemy import select

from draftmark_classroom import revisions, tables
from draftmark_classroom.access import own
from draftmark_classroom.changes import changes
from draftmark_classroom.tables import Mistake, Revision
from draftmark_classroom.visit import Id, LearnerOrTeacher, Teacher, Visit, not_found
from draftmark_contract.levels import LEVELS
from draftmark_server.problems import RefusalError

router = APIRouter()

_LONGEST_COMMENT = 10_000
_REVISIONS_LISTED_EACH_SIDE = 60


def revision_context(visit: Visit, revision: Revision) -> dict[str, Any]:
    to_learner = visit.user.role == "learner"
    shows_level = not (to_learner and revision.response.task.hides_level)
    first, last = (revision.number + side * _REVISIONS_LISTED_EACH_SIDE for side in (-1, 1))
    near = select(Revision).filter_by(response_id=revision.response_id).order_by(Revision.number)
    listed = visit.session.scalars(near.where(Revision.number.between(first, last))).all()
    so_far = [one for one in listed if one.number <= revision.number]
    return {
        "revision": revision,
        "revisions": listed,
        "shows_level": shows_level,
        "commented": next((one for one in reversed(so_far) if one.comment), None),
        "feedback": revisions.shown(visit.session, revision, to_learner=to_learner),
        "history": [one.value for one in so_far if shows_level and one.value is not None],
    }


@router.get("/revisions/{revision_id}")
def revision_page(visit: LearnerOrTeacher, revision_id: Id) -> Response:
    revision = own(visit, Revision, revision_id)
    before = revisions.numbered(visit.session, revision.response, revision.number - 1)
    return visit.page(
        "revision",
        response=revision.response,
        changes=list(changes(before.text, revision.text)) if before else None,
        **revision_context(visit, revision),
    )


@router.get("/responses/{response_id}")
def response_page(visit: Teacher, response_id: Id) -> Response:
    response = own(visit, tables.Response, response_id)
    last = revisions.numbered(visit.session, response, response.revision_count)
    context = revision_context(visit, last) if last else {"revision": None}
    return visit.page("response", response=response, **context)


@router.post("/revisions/{revision_id}/review")
def review(visit: Teacher, revision_id: Id) -> Response:
    revision = own(visit, Revision, revision_id)
    comment, level = visit.field("comment"), visit.field("level")
    if len(comment) > _LONGEST_COMMENT or level not in ("", *LEVELS):
        detail = f"A comment takes up to {_LONGEST_COMMENT:,} characters, and a level is A1 to C2."
        raise RefusalError(422, "invalid_field", detail)
    revision.comment, revision.teacher_level = comment, level or None
    return visit.redirect(f"/revisions/{revision.id}")


@router.post("/revisions/{revision_id}/mistakes/{mistake_id}")
def dismiss(visit: Teacher, revision_id: Id, mistake_id: Id) -> Response:
    revision = own(visit, Revision, revision_id)
    mistake = visit.session.get(Mistake, mistake_id)
    if mistake is None or mistake.response_id != revision.response_id:
        raise not_found()
    mistake.dismissed = visit.field("dismissed") == "true"
    return visit.redirect(f"/revisions/{revision.id}")
