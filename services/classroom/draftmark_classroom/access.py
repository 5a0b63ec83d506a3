"""Finds a row by its id, but only for somebody who may see it."""

from typing import TypeVar

from sqlalchemy import Select, select

from draftmark_classroom.context import RequestContext
from draftmark_classroom.forms import not_found
from draftmark_classroom.tables import (
    ClassKey,
    Membership,
    Practice,
    Response,
    Revision,
    SchoolClass,
    Table,
    Task,
    Teaching,
    User,
)

Row = TypeVar("Row", bound=Table)


def class_ids(user: User) -> Select[int]:
    """The classes that are open to them, as a query."""
    if user.role == "learner":
        return select(Membership.class_id).filter_by(learner_id=user.id, is_locked=False)
    return select(Teaching.class_id).filter_by(teacher_id=user.id, unlock_code=None)


def classes_of(context: RequestContext) -> list[SchoolClass]:
    """The newest first."""
    query = select(SchoolClass).where(SchoolClass.id.in_(class_ids(context.user)))
    return list(context.session.scalars(query.order_by(SchoolClass.id.desc())))


def find(context: RequestContext, table: type[Row], id: int | None) -> Row:
    row = context.session.get(table, id) if id else None
    if row is None or not _may_see(context, row):
        raise not_found()
    return row


def find_membership(context: RequestContext, class_id: int, learner_id: int) -> Membership:
    query = select(Membership.id).filter_by(class_id=class_id, learner_id=learner_id)
    return find(context, Membership, context.session.scalar(query))


def _may_see(context: RequestContext, row: Table) -> bool:
    user = context.user
    match row:
        case Revision():
            return _may_see(context, row.response)
        case Response():
            is_permitted = user.role == "teacher" or row.learner_id == user.id
            return is_permitted and _may_see(context, row.task)
        case Task(state="draft") | ClassKey() | Membership() if user.role != "teacher":
            return False
        case Task() | ClassKey() | Membership() | Practice():
            return row.class_id in context.session.scalars(class_ids(user)).all()
        case SchoolClass():
            return row.id in context.session.scalars(class_ids(user)).all()
    return False
