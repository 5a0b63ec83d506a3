"""Keeps whoever hands out a password or a class from using it to read other people's essays.

A teacher who resets a learner's password could sign in as them. So the learner's other classes
are locked, each until its teacher lets the learner back in.

An administrator could do the same to a teacher, or hand a class to an account that they made. So
that class is locked until its teacher types a code, which only its learners and teachers see.
"""

from sqlalchemy import Select, select, update
from sqlalchemy.orm import Session

from draftmark_classroom.access import class_ids
from draftmark_classroom.credentials import new_key, plain_username
from draftmark_classroom.tables import Membership, Teaching, User, now


def lock_after_reset(session: Session, user: User, reset_by: User) -> None:
    is_elsewhere = Membership.class_id.not_in(class_ids(reset_by))
    session.execute(update(Membership).filter_by(learner_id=user.id).values(is_locked=is_elsewhere))
    for teaching in session.scalars(select(Teaching).filter_by(teacher_id=user.id)).all():
        # A class with no learners has no essays, and nobody to give the code.
        if session.scalar(select(Membership.id).filter_by(class_id=teaching.class_id).limit(1)):
            lock_teaching(teaching)


def lock_teaching(teaching: Teaching) -> None:
    teaching.unlock_code, teaching.locked_at = new_key(), now()


def unlock_classes_of(session: Session, username: str) -> list[str]:
    """Their names. It is for the operator, who can read the database in any case."""
    locked = select(Teaching).join(User).where(Teaching.unlock_code.is_not(None))
    teachings = session.scalars(locked.where(User.username == plain_username(username))).all()
    for teaching in teachings:
        teaching.unlock_code = teaching.locked_at = None
    return [teaching.school_class.name for teaching in teachings]


def teachings_to_vouch_for(user: User) -> Select[Teaching]:
    """Those whose code this user is shown. Joining a class after it was locked shows none."""
    locked = select(Teaching).where(
        Teaching.unlock_code.is_not(None), Teaching.class_id.in_(class_ids(user))
    )
    if user.role != "learner":
        return locked
    member = (Membership.class_id == Teaching.class_id) & (Membership.learner_id == user.id)
    return locked.join(Membership, member).where(Membership.joined_at < Teaching.locked_at)
