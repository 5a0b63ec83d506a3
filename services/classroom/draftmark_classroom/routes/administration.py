"""The administrator looks after accounts and sees how much the classroom is used, but no essay."""

from collections import defaultdict

from fastapi import APIRouter, Response
from sqlalchemy import delete, func, select, update

from draftmark_classroom import accounts, invitations, rosters
from draftmark_classroom.context import RequestContext
from draftmark_classroom.forms import invalid, not_found, whole_number
from draftmark_classroom.locks import lock_teaching
from draftmark_classroom.roles import Administrator, Id
from draftmark_classroom.tables import Invitation, Role, SchoolClass, Teaching, User
from draftmark_classroom.usage import usage

router = APIRouter(prefix="/administration")

_PEOPLE = "/administration/people"
_LONGEST_INVITEE = 80


@router.get("")
def overview_page(context: Administrator) -> Response:
    learners = context.session.scalar(select(func.count(User.id)).filter_by(role="learner"))
    return context.page("administration", learners=learners, **usage(context.session))


@router.get("/people")
def people_page(context: Administrator) -> Response:
    session = context.session
    listed = session.scalars(select(User).where((User.role != "learner") | User.is_disabled))
    people, teachers_of = rosters.by_name(listed), defaultdict(list)
    for teaching in session.scalars(select(Teaching)):
        teachers_of[teaching.class_id].append(teaching.teacher)
    return context.page(
        "people",
        people=people,
        invitations=invitations.unused(session),
        classes=session.scalars(select(SchoolClass).order_by(SchoolClass.id.desc())).all(),
        teachers_of=teachers_of,
    )


@router.post("/invitations")
def invite(context: Administrator) -> Response:
    role: Role = "administrator" if context.field("role") == "administrator" else "teacher"
    invitee = context.field("invitee")[:_LONGEST_INVITEE]
    link = invitations.invite(context.session, role, context.base_url, context.user, invitee)
    return context.page("invitation", link=link, role=role)


@router.post("/invitations/{invitation_id}/revoke")
def revoke_invitation(context: Administrator, invitation_id: Id) -> Response:
    context.session.execute(delete(Invitation).filter_by(id=invitation_id))
    return context.redirect(_PEOPLE)


@router.post("/teachers/{teacher_id}/password")
def reset_teachers_password(context: Administrator, teacher_id: Id) -> Response:
    teacher = _person(context, teacher_id, "teacher")
    password = accounts.reset_password(context.session, teacher, context.user)
    return context.page("new_password", owner=teacher, password=password, back=_PEOPLE)


@router.post("/users/{user_id}/disable")
def disable(context: Administrator, user_id: Id) -> Response:
    user = _person(context, user_id, "teacher", "learner")
    user.is_disabled = context.field("disabled") == "true"
    if user.is_disabled:
        accounts.sign_out_everywhere(context.session, user)
    return context.redirect(_PEOPLE)


@router.post("/learners/disable")
def disable_learner(context: Administrator) -> Response:
    learner = accounts.with_username(context.session, "learner", context.field("learner"))
    return disable(context, learner.id)


@router.post("/administrators/{user_id}/remove")
def remove_administrator(context: Administrator, user_id: Id) -> Response:
    session, is_administrator = context.session, User.role == "administrator"
    if _person(context, user_id, "administrator") is context.user:
        raise invalid("Another administrator must remove you, so that one is always left.")
    # Two who remove each other at once take turns, and the second finds itself gone.
    locked = update(User).where(is_administrator).values(role=User.role).returning(User.id)
    if context.user.id not in session.scalars(locked).all():
        raise not_found()
    session.execute(delete(User).filter_by(id=user_id))
    return context.redirect(_PEOPLE)


@router.post("/classes")
def hand_class_over(context: Administrator) -> Response:
    teacher = _person(context, whole_number(context.field("teacher_id")), "teacher")
    school_class = context.session.get_one(
        SchoolClass, whole_number(context.field("class_id")) or 0
    )
    if teaching := rosters.add_teacher(context.session, school_class.id, teacher.id):
        lock_teaching(teaching)
    return context.redirect(_PEOPLE)


def _person(context: RequestContext, user_id: int | None, *roles: Role) -> User:
    user = context.session.get(User, user_id or 0)
    if user is None or user.role not in roles:
        raise not_found()
    return user
