"""A teacher's choice of a task, and the signed message that gives it back to the platform."""

from datetime import timedelta
from typing import Any, cast

from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem
from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from draftmark_classroom.lti import activities
from draftmark_classroom.lti.claims import DeepLinking
from draftmark_classroom.lti.connector import registration_of
from draftmark_classroom.lti.grading import FULL_MARKS
from draftmark_classroom.lti.tables import Activity, Course, LinkedTask, Platform, Selection
from draftmark_classroom.tables import Task, User, now

_LIFE = timedelta(days=1)


def begin(
    session: Session,
    teacher: User,
    course: Course,
    platform: Platform,
    purpose: DeepLinking | Activity | None,
) -> str:
    """The path of the page for choosing."""
    selection = Selection(
        teacher_id=teacher.id,
        course=course,
        platform=platform,
        activity=purpose if isinstance(purpose, Activity) else None,
        deep_linking=purpose.model_dump() if isinstance(purpose, DeepLinking) else {},
        expires_at=now() + _LIFE,
    )
    session.execute(delete(Selection).where(Selection.expires_at <= now()))
    session.add(selection)
    session.flush()
    return f"/lti/selections/{selection.id}"


def choose(session: Session, selection: Selection, task: Task, grading: str) -> str:
    """The path to go on to. The platform decides when learners see it, so a draft is opened."""
    if task.state == "draft":
        task.state = "open"
    session.add(task)
    session.flush()
    activities.link(session, selection.course, task, grading)
    selection.task_id = task.id
    if selection.activity is None:
        return f"/lti/selections/{selection.id}/return"
    activities.show(session, selection.activity, task)
    return f"/tasks/{task.id}/responses"


def signed_choice(session: Session, selection: Selection, launch_url: str) -> str:
    linked = session.scalars(select(LinkedTask).filter_by(task_id=selection.task_id)).one()
    title, settings = linked.task.title, selection.deep_linking
    resource = DeepLinkResource().set_url(launch_url).set_title(title)
    resource.set_custom_params({activities.TASK_PARAMETER: linked.token})
    if linked.grading != "none" and settings["accept_lineitem"]:
        resource.set_lineitem(LineItem().set_label(title).set_score_maximum(FULL_MARKS))
    registration = registration_of(session, selection.platform)
    reply = DeepLink(registration, selection.course.deployment, cast(Any, settings))
    # The library writes a null where the request had no `data` to give back.
    claims = reply.get_message_jwt([resource]).items()
    present = {name: claim for name, claim in claims if claim is not None}
    return cast(str, reply.encode_jwt(present))  # type: ignore[no-untyped-call]
