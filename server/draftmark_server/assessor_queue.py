"""Runs an assessor off the event loop, behind bounded queues."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

from draftmark_contract.api import LONG_ESSAY_CHARACTERS, Assessment, AssessRequest
from draftmark_server.deadline import Deadline, DeadlinePassedError, check_deadline, deadline
from draftmark_server.observability import QUEUE_DEPTH
from draftmark_server.problems import RefusalError, busy
from draftmark_server.settings import ServiceSettings
from draftmark_server.worker_pool import WorkerPool

_WARM_UP = AssessRequest(
    text="Last week my frend and I visit a museum. It has many old maps of our town. "
    "We stayed there for two hours, and then we walked home by the river."
)


class _BoundedQueue:
    def __init__(self, name: str, pool: WorkerPool, size: int) -> None:
        self._pool = pool
        self._slots = threading.Semaphore(size)
        self._depth = QUEUE_DEPTH.labels(name)

    async def run(self, essay: str, work: Callable[[], Assessment]) -> Assessment:
        if not self._slots.acquire(blocking=False):
            raise busy()
        self._depth.inc()
        job = self._pool.submit(essay, work)
        job.add_done_callback(self._release)
        return await asyncio.wrap_future(job)

    def _release(self, _: Future[Assessment]) -> None:
        self._depth.dec()
        self._slots.release()


class AssessorQueue:
    def __init__(
        self,
        name: str,
        assess: Callable[[AssessRequest], Assessment],
        settings: ServiceSettings,
        pool: WorkerPool | None = None,
    ) -> None:
        """Services in one process share a `pool`. More threads would starve its event loop."""
        self.name, self.reply_type = name, type(assess(_WARM_UP))
        self._assess, self._seconds = assess, settings.deadline_seconds
        self._ordinary = _BoundedQueue(
            name, pool or WorkerPool(settings.threads), settings.threads + settings.queue_size
        )
        # Long essays queue apart, so that no ordinary one ever waits behind them.
        self._long = _BoundedQueue(name, WorkerPool(1), 1 + settings.queue_size // 4)

    async def assess(self, request: AssessRequest) -> Assessment:
        """If this is cancelled, the thread stops too, at its next look at the deadline."""
        limit = Deadline(time.monotonic() + (request.deadline_seconds or self._seconds))

        def work() -> Assessment:
            deadline.set(limit)
            check_deadline()
            return self._assess(request)

        queue = self._long if request.size > LONG_ESSAY_CHARACTERS else self._ordinary
        try:
            return await queue.run(request.text, work)
        except DeadlinePassedError:
            raise RefusalError(503, "deadline", "The deadline passed first.") from None
        finally:
            limit.expire()
