"""Sends queued grades, oldest first. The queue is a table, so it outlasts a restart."""

import asyncio
import logging
from datetime import datetime, timedelta
from typing import Any

from sqlalchemy import ColumnElement, Engine, select, update
from sqlalchemy.orm import Session, joinedload

from draftmark_classroom.lti import gradebook
from draftmark_classroom.lti.connector import Connector, connect
from draftmark_classroom.lti.outbound import PlatformDownError, PlatformError
from draftmark_classroom.lti.tables import Activity, Grade, Identity, Platform
from draftmark_classroom.tables import now
from draftmark_server.settings import ClassroomSettings

log = logging.getLogger(__name__)

_POLL_SECONDS = 1
# One platform's backlog does not hold up another's grades for long.
_MOST_IN_A_TURN = 30
_LONGEST_PAUSE = timedelta(minutes=15)
# Two tokens, a list of columns, a new column and a score, each slow to start and to end.
_TIMEOUTS_IN_A_CLAIM = 10


class GradeQueue:
    def __init__(self, engine: Engine, settings: ClassroomSettings) -> None:
        self._engine, self._seconds = engine, settings.lti_timeout_seconds
        self._shortest_pause = timedelta(seconds=settings.lti_retry_seconds)
        self._is_stopping = False

    async def run(self) -> None:
        try:
            while True:
                await asyncio.sleep(_POLL_SECONDS)
                try:
                    await asyncio.to_thread(self.send_due)
                except Exception as error:
                    log.error("Grades could not be sent: %s", type(error).__name__)
        finally:
            self._is_stopping = True

    def send_due(self) -> None:
        with Session(self._engine, expire_on_commit=False) as session:
            due = select(Activity.platform_id).join(Grade).where(Grade.send_at <= now())
            for platform in session.scalars(select(Platform).where(Platform.id.in_(due))).all():
                with connect(session, platform, self._seconds) as connector:
                    self._take_turn(session, platform, connector)

    def _take_turn(self, session: Session, platform: Platform, connector: Connector) -> None:
        here = Grade.activity_id.in_(select(Activity.id).filter_by(platform_id=platform.id))
        _update(session, here & Grade.is_held, send_at=now(), is_held=False)
        due = select(Grade.id).where(here, Grade.send_at <= now())
        oldest = due.order_by(Grade.queued_at, Grade.id).limit(_MOST_IN_A_TURN)
        for grade_id in session.scalars(oldest).all():
            if self._is_stopping or not (grade := self._claim(session, grade_id)):
                return
            try:
                self._send(session, connector, grade)
            except PlatformDownError as error:
                waiting = {"send_at": self._next_try(grade), "is_held": True, "error": str(error)}
                _update(session, here & (Grade.send_at <= now()), **waiting)
                return
            finally:
                session.rollback()
                _update(session, Grade.id == grade_id, claimed_until=now())

    def _claim(self, session: Session, grade_id: int) -> Grade | None:
        """None if another replica has it, which is then left to send those after it too."""
        until = now() + timedelta(seconds=self._seconds * _TIMEOUTS_IN_A_CLAIM)
        free = (Grade.id == grade_id) & (Grade.send_at <= now()) & (Grade.claimed_until <= now())
        if not _update(session, free, claimed_until=until):
            return None
        whole = joinedload(Grade.activity), joinedload(Grade.response)
        return session.get(Grade, grade_id, options=whole, populate_existing=True)

    def _send(self, session: Session, connector: Connector, grade: Grade) -> None:
        learner = select(Identity.subject).filter_by(user_id=grade.response.learner_id)
        subject = session.scalars(learner).one()
        # Platforms refuse a score that is no later than the last, and Moodle counts in seconds.
        stamp = max(now(), (grade.stamped_at or datetime.min) + timedelta(seconds=1))
        this = Grade.id == grade.id
        # A newer grade may be queued while this one is on its way.
        unchanged = this & (Grade.queued_at == grade.queued_at)
        _update(session, this, stamped_at=stamp)
        try:
            gradebook.send(connector, grade, subject, stamp)
        except PlatformDownError:
            log.warning("Platform %d is not taking grades.", grade.activity.platform_id)
            raise
        except PlatformError as error:
            log.warning("Platform %d refused grade %d.", grade.activity.platform_id, grade.id)
            send_at = self._next_try(grade) if error.is_temporary else None
            _update(session, unchanged, send_at=send_at, error=str(error))
        else:
            _update(session, this, reported_submission=grade.submitted_at, error="")
            _update(session, unchanged, send_at=None)

    def _next_try(self, grade: Grade) -> datetime:
        """As long again as it has waited."""
        return now() + max(self._shortest_pause, min(now() - grade.queued_at, _LONGEST_PAUSE))


def send_again(session: Session, task_id: int) -> None:
    here = Grade.activity_id.in_(select(Activity.id).filter_by(task_id=task_id))
    _update(session, here & (Grade.error != ""), send_at=now(), error="")


def _update(session: Session, which: ColumnElement[bool], **values: Any) -> bool:
    """Commits, so that no lock is held during a call. False if no row matched."""
    statement = update(Grade).where(which).values(values).returning(Grade.id)
    changed = session.scalars(statement, execution_options={"synchronize_session": False}).all()
    session.commit()
    return bool(changed)
