"""What the classroom's own pages show about learning platforms. Templates know it as `lti`."""

from sqlalchemy import Select, func, select
from sqlalchemy.orm import Session

from draftmark_classroom.lti import grading
from draftmark_classroom.lti.tables import Activity, Course, Grade, LinkedTask, Platform
from draftmark_classroom.tables import Task


class Panels:
    CHOICES, DEFAULT = grading.CHOICES, grading.DEFAULT

    def __init__(self, session: Session) -> None:
        self._session = session

    def platforms(self) -> list[Platform]:
        return list(self._session.scalars(select(Platform).order_by(Platform.name, Platform.id)))

    def course(self, class_id: int) -> Course | None:
        return self._session.scalar(select(Course).filter_by(class_id=class_id))

    def grading_of(self, task_id: int) -> str | None:
        return self._session.scalar(select(LinkedTask.grading).filter_by(task_id=task_id))

    def activities_of(self, task_id: int) -> list[Activity]:
        return list(self._session.scalars(select(Activity).filter_by(task_id=task_id)))

    def grades_of_activity(self, activity_id: int) -> list[Grade]:
        return self._grades(select(Grade).filter_by(activity_id=activity_id))

    def grades_of_response(self, response_id: int) -> list[Grade]:
        return self._grades(select(Grade).filter_by(response_id=response_id))

    def undelivered(self, class_id: int) -> list[tuple[Task, int]]:
        query = select(Task, func.count()).filter_by(class_id=class_id).join(Activity).join(Grade)
        counted = query.where(Grade.error != "").group_by(Task.id).order_by(Task.id)
        return [(task, count) for task, count in self._session.execute(counted)]

    def _grades(self, query: Select[Grade]) -> list[Grade]:
        return list(self._session.scalars(query.order_by(Grade.queued_at)))
