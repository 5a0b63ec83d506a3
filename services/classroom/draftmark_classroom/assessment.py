"""Gets feedback from the gateway: at once for a learner who waits, and later for what is owed.

`Revision.assess_after` is the queue, so it outlasts a restart and replicas share it.
"""

import asyncio
import logging
from datetime import timedelta
from typing import Any, NamedTuple

import httpx
from fastapi.concurrency import run_in_threadpool
from pydantic import ValidationError
from sqlalchemy import Engine, select, update
from sqlalchemy.exc import NoResultFound
from sqlalchemy.orm import Session

from draftmark_classroom import drafts, revisions
from draftmark_classroom.tables import Revision, now
from draftmark_client import AsyncClient, RefusedError
from draftmark_contract.api import Feedback

log = logging.getLogger(__name__)

_POLL_SECONDS = 3
_LONGEST_PAUSE = timedelta(minutes=2)
# The gateway will never take such a text, however often it is asked.
_FINAL_STATUSES = (413, 422)


class _Question(NamedTuple):
    response_id: int
    task_version: int
    arguments: dict[str, Any]


class AssessmentQueue:
    def __init__(self, engine: Engine, gateway: AsyncClient) -> None:
        self._engine, self._gateway = engine, gateway

    async def assess(self, revision_id: int) -> bool:
        """Whether the gateway answered. The revision may be deleted at any moment meanwhile."""
        if (question := await run_in_threadpool(self._question, revision_id)) is None:
            return True
        feedback, is_final = None, False
        try:
            feedback = await self._gateway.feedback(**question.arguments)
        except (RefusedError, httpx.HTTPError, ValidationError) as error:
            problem = error.problem if isinstance(error, RefusedError) else None
            is_final = problem is not None and problem.status in _FINAL_STATUSES
            cause = problem.code if problem else type(error).__name__
            log.warning("The gateway gave no feedback: %s", cause)
        await run_in_threadpool(self._record, revision_id, question, feedback, is_final)
        return feedback is not None

    async def run(self) -> None:
        """One essay at a time, so that the learners who are waiting come first."""
        while True:
            try:
                while (due := await run_in_threadpool(self._claim)) and await self.assess(due):
                    pass
            except Exception as error:
                log.error("Feedback that is owed could not be fetched: %s", type(error).__name__)
            await asyncio.sleep(_POLL_SECONDS)

    def _claim(self) -> int | None:
        is_due = Revision.assess_after <= now()
        with Session(self._engine) as session, session.begin():
            oldest = select(Revision.id).where(is_due).order_by(Revision.assess_after, Revision.id)
            if (due := session.scalar(oldest.limit(1))) is None:
                return None
            claim = update(Revision).where(Revision.id == due, is_due).returning(Revision.id)
            return session.scalar(claim.values(assess_after=now() + revisions.LEASE))

    def _question(self, revision_id: int) -> _Question | None:
        with Session(self._engine) as session:
            if (revision := session.get(Revision, revision_id)) is None:
                return None
            task, learner = revision.response.task, revision.response.learner
            arguments = {
                "text": revision.text,
                "prompt": task.instructions,
                "points": task.points or None,
                "word_range": (task.fewest_words, task.most_words),
                "target_level": task.target_level,
                "first_language": learner.first_language,
                "learner": str(learner.id),
            }
            return _Question(revision.response_id, task.version, arguments)

    def _record(
        self, revision_id: int, question: _Question, feedback: Feedback | None, is_final: bool
    ) -> None:
        with Session(self._engine) as session, session.begin():
            try:
                drafts.locked(session, question.response_id)
            except NoResultFound:
                return
            revision = session.get_one(Revision, revision_id)
            if feedback:
                revisions.record(session, revision, feedback, question.task_version)
            # The longer it has waited, the less often it is tried.
            pause = min((now() - revision.created_at) / 10, _LONGEST_PAUSE)
            is_done = is_final or revisions.is_assessed(revision)
            revision.assess_after = None if is_done else now() + pause
