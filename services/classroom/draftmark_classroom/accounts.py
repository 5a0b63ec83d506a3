"""Creating an account, changing its password, and deleting it."""

from sqlalchemy import Engine, delete
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from draftmark_classroom.credentials import (
    SHORTEST_PASSWORD,
    hash_password,
    new_key,
    plain_username,
)
from draftmark_classroom.database import forget_deleted
from draftmark_classroom.tables import Login, User

_LONGEST_NAME = 80


class FormError(Exception):
    """Its message is shown above the form, which keeps what was typed."""


def new_user(role: str, name: str, username: str, password: str) -> User:
    username = plain_username(username)
    if not 0 < len(name) <= _LONGEST_NAME:
        raise FormError(f"Give your name, in {_LONGEST_NAME} letters or fewer.")
    if not 2 <= len(username) <= _LONGEST_NAME or not username.isprintable():
        raise FormError(f"Choose a username of 2 to {_LONGEST_NAME} letters.")
    return User(role=role, name=name, username=username, password_hash=_hashed(password, username))


def add_user(session: Session, user: User) -> None:
    session.add(user)
    try:
        session.flush()
    except IntegrityError:
        session.rollback()
        raise FormError("Somebody has that username already. Choose another.") from None


def set_password(session: Session, user: User, password: str) -> None:
    """Also signs the user out everywhere."""
    user.password_hash = _hashed(password, user.username)
    session.execute(delete(Login).where(Login.user_id == user.id))
    session.commit()


def reset_password(session: Session, user: User) -> str:
    password = new_key().lower()
    set_password(session, user, password)
    return password


def delete_learner(session: Session, learner: User) -> None:
    session.execute(delete(User).where(User.id == learner.id))
    session.commit()
    assert isinstance(session.bind, Engine)
    forget_deleted(session.bind)


def _hashed(password: str, username: str) -> str:
    if len(password) < SHORTEST_PASSWORD or plain_username(password) == username:
        raise FormError(
            f"Choose a password of {SHORTEST_PASSWORD} characters or more, not your username."
        )
    return hash_password(password)
