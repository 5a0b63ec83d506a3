"""The signed message that gives a teacher's choice of task back to the platform."""

from typing import Any, cast

from pylti1p3.deep_link import DeepLink
from pylti1p3.deep_link_resource import DeepLinkResource
from pylti1p3.lineitem import LineItem
from sqlalchemy.orm import Session

from draftmark_classroom.lti.activities import TASK_PARAMETER
from draftmark_classroom.lti.connector import registration_of
from draftmark_classroom.lti.grading import FULL_MARKS
from draftmark_classroom.lti.tables import LinkedTask, Selection


def signed_choice(session: Session, selection: Selection, linked: LinkedTask, url: str) -> str:
    title, settings = linked.task.title, selection.deep_linking
    resource = DeepLinkResource().set_url(url).set_title(title)
    resource.set_custom_params({TASK_PARAMETER: linked.token})
    if linked.grading != "none" and settings["accept_lineitem"]:
        resource.set_lineitem(LineItem().set_label(title).set_score_maximum(FULL_MARKS))
    registration = registration_of(session, selection.platform)
    reply = DeepLink(registration, selection.course.deployment, cast(Any, settings))
    # The library writes a null where the request had no `data` to give back.
    claims = {name: one for name, one in reply.get_message_jwt([resource]).items() if one}
    return cast(str, reply.encode_jwt(claims))  # type: ignore[no-untyped-call]
