"""Finds a row by its id, but only for somebody who may see it."""

from typing import TypeVar

from sqlalchemy import select

from draftmark_classroom.tables import (
    ClassKey,
    Membership,
    Response,
    Revision,
    SchoolClass,
    Table,
    Task,
)
from draftmark_classroom.visit import Visit, not_found

Row = TypeVar("Row", bound=Table)


def own(visit: Visit, table: type[Row], id: int) -> Row:
    row = visit.session.get(table, id)
    if row is None or not _may_see(visit, row):
        raise not_found()
    return row


def membership_of(visit: Visit, learner_id: int) -> Membership:
    found = visit.session.scalar(select(Membership).where(Membership.learner_id == learner_id))
    if found is None or not _may_see(visit, found):
        raise not_found()
    return found


def _may_see(visit: Visit, row: Table) -> bool:
    user = visit.user
    match row:
        case Revision():
            return _may_see(visit, row.response)
        case Response() | Membership() if user.role == "learner":
            return row.learner_id == user.id
        case Response():
            return _may_see(visit, row.task)
        case Task() if user.role == "learner":
            return row.class_id == membership_of(visit, user.id).class_id
        case Task() | ClassKey() | Membership():
            return _may_see(visit, row.school_class)
        case SchoolClass():
            return row.teacher_id == user.id
    return False
