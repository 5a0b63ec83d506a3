"""Which task an activity in a course shows."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from draftmark_classroom import tasks
from draftmark_classroom.credentials import new_token
from draftmark_classroom.lti import grading
from draftmark_classroom.lti.claims import Launch, Titled
from draftmark_classroom.lti.tables import Activity, Course, Grade, LinkedTask, Platform
from draftmark_classroom.tables import Task

TASK_PARAMETER = "draftmark_task"


def launched(
    session: Session, platform: Platform, course: Course, launch: Launch, link: Titled
) -> Activity:
    which = {"course_id": course.id, "platform_id": platform.id, "resource_link": link.id}
    if (activity := session.scalar(select(Activity).filter_by(**which))) is None:
        session.add(activity := Activity(**which))
        session.flush()
    activity.title = link.title or activity.title
    if launch.gradebook:
        gradebook = launch.gradebook.model_dump(exclude_none=True)
        is_new = gradebook.get("lineitem") != activity.gradebook.get("lineitem")
        activity.gradebook = gradebook
        if is_new:
            show(session, activity, activity.task)
    # A task that was deleted here does not come back as a copy of one of its copies.
    if (token := launch.parameter(TASK_PARAMETER)) and token != activity.token:
        activity.token = token
        history = launch.parameter("course_history").split(",")
        show(session, activity, _task_in(session, course, token, history))
    return activity


def show(session: Session, activity: Activity, task: Task | None) -> None:
    """Its column in the gradebook then gets the grades that the task has already."""
    activity.task = task
    session.execute(delete(Grade).filter_by(activity_id=activity.id))
    if task:
        grading.queue_task(session, task)


def link(session: Session, course: Course, task: Task, choice: str) -> None:
    """With no choice of grading, the task keeps the one that it has."""
    if (linked := session.scalar(select(LinkedTask).filter_by(task_id=task.id))) is None:
        linked = LinkedTask(course=course, task=task, token=new_token(), grading=grading.DEFAULT)
        session.add(linked)
    if choice in grading.CHOICES and choice != linked.grading:
        linked.grading = choice
        grading.queue_task(session, task)


def _task_in(session: Session, course: Course, token: str, history: list[str]) -> Task | None:
    """A copied course sends the token of the old course's task, and gets a copy of that task."""
    query = select(LinkedTask).filter_by(token=token).join(Course)
    found = session.scalars(query.filter_by(issuer_id=course.issuer_id).order_by(LinkedTask.id))
    by_course = {linked.course_id: linked for linked in found}
    if course.id in by_course:
        return by_course[course.id].task
    if not by_course:
        return None
    # The history names the course that this one was copied from, then the one before that.
    by_context = {linked.course.context: linked for linked in by_course.values()}
    nearest = (by_context[context] for context in map(str.strip, history) if context in by_context)
    source = next(nearest, next(iter(by_course.values())))
    task = tasks.copy(source.task, course.class_id)
    task.state = "open"
    session.add(LinkedTask(course=course, task=task, token=token, grading=source.grading))
    session.flush()
    return task
