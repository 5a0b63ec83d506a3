"""Who is in a class."""

from collections.abc import Iterable
from functools import cache, lru_cache

from pyuca import Collator
from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from draftmark_classroom.accounts import erase
from draftmark_classroom.tables import (
    Membership,
    Practice,
    PracticeResult,
    Response,
    SchoolClass,
    Task,
    Teaching,
    User,
)

_collator = cache(Collator)


@lru_cache(10_000)
def _collation_key(name: str) -> tuple[int, ...]:
    """By the Unicode Collation Algorithm, which puts Émile before Eve and Łucja beside Lucy."""
    return tuple(_collator().sort_key(name))


def by_name(users: Iterable[User]) -> list[User]:
    return sorted(users, key=lambda user: (_collation_key(user.display_name), user.handle))


def learners_in(session: Session, class_id: int) -> list[User]:
    return by_name(session.scalars(select(User).join(Membership).filter_by(class_id=class_id)))


def teachers_of(session: Session, class_id: int) -> list[User]:
    return by_name(session.scalars(select(User).join(Teaching).filter_by(class_id=class_id)))


def lock_class(session: Session, class_id: int) -> None:
    """Other requests that do the same wait until the next commit, in either database."""
    session.execute(update(SchoolClass).filter_by(id=class_id).values(name=SchoolClass.name))


def enrol(session: Session, class_id: int, learner_id: int) -> None:
    """Enrolling again changes nothing, and so opens no lock."""
    lock_class(session, class_id)
    whose = {"class_id": class_id, "learner_id": learner_id}
    if not session.scalar(select(Membership.id).filter_by(**whose)):
        session.add(Membership(**whose))


def add_teacher(session: Session, class_id: int, teacher_id: int) -> Teaching | None:
    """None if they teach it already."""
    lock_class(session, class_id)
    whose = {"class_id": class_id, "teacher_id": teacher_id}
    if session.scalar(select(Teaching.id).filter_by(**whose)):
        return None
    session.add(teaching := Teaching(**whose))
    return teaching


def remove_learner(session: Session, membership: Membership) -> None:
    """Deletes their work in this class, and their account if they have no other class."""
    learner_id, class_id = membership.learner_id, membership.class_id
    tasks, practices = (select(one.id).filter_by(class_id=class_id) for one in (Task, Practice))
    for table, in_class in (
        (Response, Response.task_id.in_(tasks)),
        (PracticeResult, PracticeResult.practice_id.in_(practices)),
        (Membership, Membership.class_id == class_id),
    ):
        session.execute(delete(table).filter_by(learner_id=learner_id).where(in_class))
    erase(session, User, User.id == learner_id, User.id.not_in(select(Membership.learner_id)))


def delete_class(session: Session, class_id: int) -> None:
    """With the accounts of the learners who have no other class."""
    members = select(Membership.learner_id)
    elsewhere = members.where(Membership.class_id != class_id)
    here = members.filter_by(class_id=class_id)
    session.execute(delete(User).where(User.id.in_(here), User.id.not_in(elsewhere)))
    erase(session, SchoolClass, SchoolClass.id == class_id)
