"""What grade a response has earned, and putting it in the queue."""

from sqlalchemy import delete, select
from sqlalchemy.orm import Session

from draftmark_classroom import revisions
from draftmark_classroom.lti.tables import Activity, Grade, Identity, LinkedTask
from draftmark_classroom.tables import Response, Revision, Task, now
from draftmark_contract.levels import CUT_POINTS, LEVEL_WIDTH, LEVELS, target_fraction

FULL_MARKS = 100
DEFAULT = "fraction_reviewed"
CHOICES = {
    "fraction_reviewed": "By level, after I mark it",
    "fraction": "By level, at once",
    "completion": "For completion, at once",
    "completion_reviewed": "For completion, after I mark it",
    "none": "No grade",
}

_LEVELS = {str(level): level for level in LEVELS}


def fraction_for(revision: Revision, task: Task, choice: str) -> float | None:
    """None is pending: the teacher has yet to decide."""
    is_marked = revision.marked_at is not None
    if choice.endswith("_reviewed") and not is_marked:
        return None
    target = ((revision.feedback or {}).get("score") or {}).get("target") or {}
    is_sound = not revision.flags and target.get("fraction") is not None
    if choice.startswith("completion"):
        # A comment on an off-topic essay may well say that it does not count.
        return 1.0 if is_sound or revision.teacher_level else None
    level = _LEVELS[task.target_level]
    if revision.teacher_level and not (is_sound and revision.teacher_level == revision.level):
        middle = CUT_POINTS[_LEVELS[revision.teacher_level]] + LEVEL_WIDTH / 2
        return target_fraction(middle, level)
    if not is_sound or revision.value is None:
        return None
    is_current = target["level"] == level
    return float(target["fraction"]) if is_current else target_fraction(revision.value, level)


def queue_task(session: Session, task: Task) -> None:
    session.flush()
    responses = select(Response).filter_by(task_id=task.id).order_by(Response.id)
    for response in session.scalars(responses.with_for_update()).all():
        queue(session, response)


def queue(session: Session, response: Response) -> None:
    """A newer grade takes the place of one that is still waiting, so none can overtake it."""
    choice = session.scalar(select(LinkedTask.grading).filter_by(task_id=response.task_id))
    if not choice or not session.scalar(select(Identity.id).filter_by(user_id=response.learner_id)):
        return
    if choice == "none":
        session.execute(delete(Grade).filter_by(response_id=response.id))
        return
    if (revision := revisions.standing(session, response)) is None:
        return
    earned = fraction_for(revision, response.task, choice), revision.created_at
    for activity_id in session.scalars(
        select(Activity.id).filter_by(task_id=response.task_id)
    ).all():
        which = {"activity_id": activity_id, "response_id": response.id}
        grade = session.scalar(select(Grade).filter_by(**which)) or Grade(**which)
        if (grade.fraction, grade.submitted_at) != earned:
            grade.fraction, grade.submitted_at = earned
            grade.queued_at = grade.send_at = now()
            session.add(grade)
