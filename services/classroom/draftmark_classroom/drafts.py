"""Saves a learner's text so that no tab silently overwrites another."""

from contextlib import suppress

from sqlalchemy import delete, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.orm import Session

from draftmark_classroom.tables import Response, SetAside, Task, User, now

MOST_SET_ASIDE = 10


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
    session: Session,
    task: Task,
    learner: User,
    text: str,
    seen: int,
    *,
    replacing: bool = False,
    supersedes: int | None = None,
) -> tuple[Response, SetAside | None]:
    """Makes `text` the draft or, if there is a later version than `seen`, sets it aside.

    With `replacing`, the learner has chosen between the two, and the other is set aside.
    `supersedes` is what the same tab set aside before, and has typed on from. The caller commits.
    """
    response = locked(session, _begun(session, task, learner).id)
    if supersedes:
        session.execute(delete(SetAside).filter_by(id=supersedes, response_id=response.id))
    if response.text == text:
        return response, None
    if response.version != seen:
        return response, _set_aside(session, response, text)
    if replacing:
        _set_aside(session, response, response.text)
    response.text, response.version, response.saved_at = text, seen + 1, now()
    return response, None


def other_versions(session: Session, response: Response) -> list[SetAside]:
    """The latest first."""
    query = select(SetAside).filter_by(response_id=response.id).order_by(SetAside.id.desc())
    return [one for one in session.scalars(query) if one.text.strip() and one.text != response.text]


def _begun(session: Session, task: Task, learner: User) -> Response:
    if response := response_to(session, task, learner):
        return response
    # Another tab may be making the first save at the same moment.
    with suppress(IntegrityError), session.begin_nested():
        session.add(Response(task_id=task.id, learner_id=learner.id, version=0, text=""))
    session.commit()
    return session.scalars(select(Response).filter_by(task_id=task.id, learner_id=learner.id)).one()


def _set_aside(session: Session, response: Response, text: str) -> SetAside:
    here = SetAside.response_id == response.id
    session.execute(delete(SetAside).where(here, SetAside.text == text))
    oldest = select(SetAside.id).where(here).order_by(SetAside.id.desc()).offset(MOST_SET_ASIDE - 1)
    session.execute(delete(SetAside).where(SetAside.id.in_(oldest)))
    session.add(set_aside := SetAside(response_id=response.id, text=text))
    session.flush()
    return set_aside
