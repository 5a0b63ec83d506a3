"""Makes a class of a platform's course, and accounts of its people."""

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from draftmark_classroom import rosters
from draftmark_classroom.lti.claims import Launch
from draftmark_classroom.lti.tables import Course, Enrolment, Identity, Issuer, Platform
from draftmark_classroom.tables import Role, SchoolClass, Teaching, User, now


def lock(session: Session, issuer_id: int) -> None:
    """Until the next commit, so that a class that arrives all at once makes each row once."""
    session.execute(update(Issuer).filter_by(id=issuer_id).values(url=Issuer.url))


def enter(session: Session, platform: Platform, launch: Launch, role: Role) -> tuple[Course, User]:
    lock(session, platform.issuer_id)
    course = _course(session, platform, launch)
    enrolment = enrol(session, course, launch.subject, role, launch.full_name)
    enrolment.launched_at = now()
    if role == "learner":
        as_teacher = select(Enrolment).filter_by(course_id=course.id).join(Identity)
        if former := session.scalar(as_teacher.filter_by(subject=launch.subject, role="teacher")):
            dismiss_teacher(session, course, former)
    return course, enrolment.identity.user


def enrol(session: Session, course: Course, subject: str, role: Role, name: str) -> Enrolment:
    who = {"issuer_id": course.issuer_id, "subject": subject, "role": role}
    if (identity := session.scalar(select(Identity).filter_by(**who))) is None:
        session.add(identity := Identity(**who, user=User(role=role, name=name)))
        session.flush()
    identity.user.name = name or identity.user.name
    join = rosters.add_teacher if role == "teacher" else rosters.enrol
    join(session, course.class_id, identity.user_id)
    query = select(Enrolment).filter_by(course_id=course.id, identity_id=identity.id)
    if (enrolment := session.scalar(query)) is None:
        session.add(enrolment := Enrolment(course_id=course.id, identity=identity))
    return enrolment


def dismiss_teacher(session: Session, course: Course, enrolment: Enrolment) -> None:
    whose = {"class_id": course.class_id, "teacher_id": enrolment.identity.user_id}
    session.execute(delete(Teaching).filter_by(**whose))
    session.delete(enrolment)


def _course(session: Session, platform: Platform, launch: Launch) -> Course:
    context = launch.context
    title = context.title or context.label or "Course"
    which = {
        "issuer_id": platform.issuer_id,
        "deployment": launch.deployment,
        "context": context.id,
    }
    if (course := session.scalar(select(Course).filter_by(**which))) is None:
        session.add(course := Course(**which, title=title, school_class=SchoolClass(name=title)))
    # A name that a teacher gave the class stands until the course itself is renamed.
    if context.title and context.title != course.title:
        course.title = course.school_class.name = context.title
    if launch.roster and launch.roster.context_memberships_url:
        course.roster_platform_id = platform.id
        course.roster_url = launch.roster.context_memberships_url
    session.flush()
    return course
