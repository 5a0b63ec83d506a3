"""Names and Roles: brings a class into line with its course's list of members."""

from datetime import timedelta

from pylti1p3.names_roles import NamesRolesProvisioningService
from sqlalchemy import Engine, select
from sqlalchemy.orm import Session

from draftmark_classroom import rosters
from draftmark_classroom.lti import courses
from draftmark_classroom.lti.claims import Identifier, Person, role_of
from draftmark_classroom.lti.connector import connect
from draftmark_classroom.lti.outbound import PlatformError, reading_answers
from draftmark_classroom.lti.tables import Course, Enrolment
from draftmark_classroom.tables import Membership, Response, Task, now
from draftmark_server.settings import ClassroomSettings

_FRESH_FOR = timedelta(minutes=5)


class _Member(Person):
    user_id: Identifier
    roles: list[str]
    status: str = "Active"


def is_stale(course: Course) -> bool:
    return course.roster_read_at is None or course.roster_read_at < now() - _FRESH_FOR


def refresh(engine: Engine, course_id: int, settings: ClassroomSettings) -> None:
    """A list that cannot be read to its end changes nothing, and the teacher is told why."""
    with Session(engine, expire_on_commit=False) as session:
        course = session.get(Course, course_id)
        if not course or not course.roster_platform or not course.roster_url:
            return
        connecting = connect(session, course.roster_platform, settings.lti_timeout_seconds)
        course.roster_read_at = now()
        session.commit()
        try:
            with connecting as connector, reading_answers():
                service = NamesRolesProvisioningService(
                    connector, {"context_memberships_url": course.roster_url}
                )
                members = [_Member.model_validate(member) for member in service.get_members()]
        except PlatformError as error:
            course.roster_error = str(error)
        else:
            course.roster_error = ""
            _apply(session, course, members, timedelta(hours=settings.login_hours))
        session.commit()


def _apply(session: Session, course: Course, members: list[_Member], login: timedelta) -> None:
    courses.lock(session, course.issuer_id)
    listed = set()
    for member in members:
        if member.status == "Active" and (role := role_of(member.roles)):
            listed.add((member.user_id, role))
            # A teacher is let in by a launch alone.
            if role == "learner":
                courses.enrol(session, course, member.user_id, role, member.full_name)
    for enrolment in session.scalars(select(Enrolment).filter_by(course_id=course.id)).all():
        who, launched_at = enrolment.identity, enrolment.launched_at
        if (who.subject, who.role) in listed:
            continue
        if launched_at is None:
            _remove_learner(session, course, enrolment)
        # A site's administrator launches as an instructor, and is on no list.
        elif who.role == "teacher" and launched_at < now() - login:
            courses.dismiss_teacher(session, course, enrolment)


def _remove_learner(session: Session, course: Course, enrolment: Enrolment) -> None:
    """Never with their work, which they may have done after a launch from another course."""
    learner_id = enrolment.identity.user_id
    written = select(Response.id).filter_by(learner_id=learner_id).join(Task)
    if session.scalar(written.filter_by(class_id=course.class_id).limit(1)):
        return
    session.delete(enrolment)
    whose = {"class_id": course.class_id, "learner_id": learner_id}
    if membership := session.scalar(select(Membership).filter_by(**whose)):
        rosters.remove_learner(session, membership)
