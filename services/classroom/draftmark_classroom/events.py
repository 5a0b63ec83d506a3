"""What a learning platform's connection listens for. Listeners run inside the transaction."""

from collections.abc import Callable

from sqlalchemy.orm import Session

from draftmark_classroom.context import RequestContext
from draftmark_classroom.tables import Response, Task

ON_GRADE_CHANGE: list[Callable[[Session, Response], None]] = []
ON_TASK_SAVED: list[Callable[[RequestContext, Task], None]] = []


def grade_changed(session: Session, response: Response) -> None:
    """A revision was submitted, assessed, marked or given a level."""
    session.flush()
    for listener in ON_GRADE_CHANGE:
        listener(session, response)


def task_saved(context: RequestContext, task: Task) -> None:
    context.session.flush()
    for listener in ON_TASK_SAVED:
        listener(context, task)
