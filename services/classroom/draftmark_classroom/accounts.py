"""Creating an account, changing its password, and deleting it."""

from sqlalchemy import ColumnElement, Engine, delete, select
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from draftmark_classroom.credentials import (
    SHORTEST_PASSWORD,
    hash_password,
    new_key,
    plain_username,
)
from draftmark_classroom.database import forget_deleted
from draftmark_classroom.forms import FormError, invalid
from draftmark_classroom.locks import lock_after_reset
from draftmark_classroom.tables import Login, PasswordReset, Table, User
from draftmark_teaching.catalogues import N_

_LONGEST_NAME = 80


def new_user(role: str, name: str, username: str, password: str) -> User:
    username = plain_username(username)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise FormError(N_("Give your name, in {most} letters or fewer."), most=_LONGEST_NAME)
    if not 2 <= len(username) <= _LONGEST_NAME or not username.isprintable():
        raise FormError(N_("Choose a username of 2 to {most} letters."), most=_LONGEST_NAME)
    return User(role=role, name=name, username=username, password_hash=_hashed(password, username))


def add_user(session: Session, user: User) -> None:
    session.add(user)
    try:
        session.flush()
    except IntegrityError:
        session.rollback()
        raise FormError(N_("Somebody has that username already. Choose another.")) from None


def with_username(session: Session, role: str, typed: str) -> User:
    if user := session.scalar(select(User).filter_by(role=role, username=plain_username(typed))):
        return user
    raise invalid(f"No {role} has that username.")


def set_password(session: Session, user: User, password: str) -> None:
    user.password_hash, user.has_temporary_password = _hashed(password, user.username), False
    sign_out_everywhere(session, user)


def reset_password(session: Session, user: User, reset_by: User) -> str:
    """Gives a password that its owner must replace as soon as they sign in."""
    if user.username is None:
        raise invalid("They sign in through their learning platform, and have no password here.")
    password = new_key().lower()
    set_password(session, user, password)
    user.has_temporary_password = True
    who = f"{reset_by.display_name} ({reset_by.handle})"
    session.add(PasswordReset(user_id=user.id, reset_by=who))
    lock_after_reset(session, user, reset_by)
    return password


def password_resets(session: Session, user: User) -> list[PasswordReset]:
    """The latest first."""
    query = select(PasswordReset).filter_by(user_id=user.id)
    return list(session.scalars(query.order_by(PasswordReset.id.desc())))


def sign_out_everywhere(session: Session, user: User) -> None:
    session.execute(delete(Login).where(Login.user_id == user.id))


def erase(session: Session, table: type[Table], *where: ColumnElement[bool]) -> None:
    """Deletes rows, with all that hangs from them, and commits."""
    session.execute(delete(table).where(*where))
    session.commit()
    assert isinstance(session.bind, Engine)
    forget_deleted(session.bind)


def _hashed(password: str, username: str | None) -> str:
    if len(password) < SHORTEST_PASSWORD or plain_username(password) == username:
        message = N_("Choose a password of {fewest} characters or more, not your username.")
        raise FormError(message, fewest=SHORTEST_PASSWORD)
    return hash_password(password)
