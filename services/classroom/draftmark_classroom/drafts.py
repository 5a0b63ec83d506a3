"""Saves a learner's text so that no tab silently overwrites another."""

from contextlib import suppress

from sqlalchemy import select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from draftmark_classroom.tables import Response, SetAside, Task, User, now


def response_to(session: Session, task: Task, learner: User) -> Response | None:
    return session.scalar(select(Response).filter_by(task_id=task.id, learner_id=learner.id))


def locked(session: Session, response_id: int) -> Response:
    """As it stands now. Other writers wait until the next commit, in either database."""
    unchanged = update(Response).where(Response.id == response_id).values(version=Response.version)
    session.execute(unchanged.execution_options(synchronize_session=False))
    response = session.get_one(Response, response_id)
    session.expire(response)
    return response


def save(
    session: Session, task: Task, learner: User, text: str, seen: int, *, replacing: bool = False
) -> tuple[Response, bool]:
    """Whether `text` is now the draft. If there is a later version than `seen`, it is set aside.

    With `replacing`, the learner has chosen between the two, and the other is set aside.
    The caller commits.
    """
    response = locked(session, _begun(session, task, learner).id)
    if response.text == text:
        return response, True
    if response.version != seen:
        _set_aside(session, response, text)
        return response, False
    if replacing:
        _set_aside(session, response, response.text)
    response.text, response.version, response.saved_at = text, seen + 1, now()
    return response, True


def _begun(session: Session, task: Task, learner: User) -> Response:
    if response := response_to(session, task, learner):
        return response
    # Another tab may be making the first save at the same moment.
    with suppress(IntegrityError), session.begin_nested():
        session.add(Response(task_id=task.id, learner_id=learner.id, version=0, text=""))
    session.commit()
    return session.scalars(select(Response).filter_by(task_id=task.id, learner_id=learner.id)).one()


def _set_aside(session: Session, response: Response, text: str) -> None:
    same = select(SetAside.id).filter_by(response_id=response.id, text=text)
    if text.strip() and not session.scalar(same):
        session.add(SetAside(response_id=response.id, text=text))
