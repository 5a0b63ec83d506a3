"""The administrator invites teachers and sees how much the classroom is used, but no essay."""

from fastapi import APIRouter, Response
from sqlalchemy import func, select

from draftmark_classroom import figures, invitations
from draftmark_classroom.accounts import reset_password
from draftmark_classroom.tables import SchoolClass, User
from draftmark_classroom.visit import Administrator, Id, not_found

router = APIRouter(prefix="/administration")


@router.get("")
def administration_page(visit: Administrator) -> Response:
    session = visit.session
    teachers = select(User, func.count(SchoolClass.id)).outerjoin(SchoolClass)
    listed = teachers.where(User.role == "teacher").group_by(User.id).order_by(User.name)
    return visit.page(
        "administration",
        teachers=session.execute(listed).all(),
        learners=session.scalar(select(func.count(User.id)).filter_by(role="learner")),
        **figures.usage(session),
    )


@router.post("/invitations")
def invite_teacher(visit: Administrator) -> Response:
    return visit.page(
        "invitation", link=invitations.invite(visit.session, "teacher", visit.base_url)
    )


@router.post("/teachers/{teacher_id}/password")
def reset_teachers_password(visit: Administrator, teacher_id: Id) -> Response:
    teacher = visit.session.get(User, teacher_id)
    if teacher is None or teacher.role != "teacher":
        raise not_found()
    password = reset_password(visit.session, teacher)
    return visit.page("new_password", owner=teacher, password=password, back="/administration")
