"""An assessor as an HTTP service: inference off the event loop, behind bounded queues."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future

from fastapi import FastAPI, Response
from prometheus_client import Gauge

from draftmark_contract.api import LONG_ESSAY_CHARACTERS, Assessment, AssessRequest
from draftmark_server.base_app import create_base_app, json_response, refusals
from draftmark_server.deadline import DeadlinePassedError, check_deadline, deadline
from draftmark_server.problems import RefusalError, busy, check_text
from draftmark_server.settings import ServiceSettings
from draftmark_server.worker_pool import WorkerPool

QUEUE_DEPTH = Gauge("draftmark_queue_depth", "Essays waiting or being assessed.", ["service"])

_WARM_UP = AssessRequest(
    text="Last week my frend and I visit a museum. It has many old maps of our town. "
    "We stayed there for two hours, and then we walked home by the river."
)


class _Lane:
    def __init__(self, name: str, pool: WorkerPool, places: int) -> None:
        self._pool = pool
        self._places = threading.Semaphore(places)
        self._depth = QUEUE_DEPTH.labels(name)

    async def run(self, essay: str, work: Callable[[], str]) -> str:
        if not self._places.acquire(blocking=False):
            raise busy()
        self._depth.inc()
        job = self._pool.submit(essay, work)
        job.add_done_callback(self._leave)
        return await asyncio.wrap_future(job)

    def _leave(self, _: Future[str]) -> None:
        self._depth.dec()
        self._places.release()


def create_service(
    name: str,
    assess: Callable[[AssessRequest], Assessment],
    settings: ServiceSettings,
    shared: WorkerPool | None = None,
) -> FastAPI:
    """Services in one process share their threads. More would starve its event loop."""
    reply_type = type(assess(_WARM_UP))
    app = create_base_app(name)
    # Long essays have a lane of their own, so that no ordinary one ever waits behind them.
    ordinary = _Lane(
        name, shared or WorkerPool(settings.threads), settings.threads + settings.queue_size
    )
    long = _Lane(name, WorkerPool(1), 1 + settings.queue_size // 4)

    @app.post("/v1/assess", response_model=reply_type, responses=refusals())
    async def answer(request: AssessRequest) -> Response:
        check_text(request.text)
        due = time.monotonic() + (request.deadline_seconds or settings.deadline_seconds)

        def work() -> str:
            deadline.set(due)
            check_deadline()
            return assess(request).model_dump_json()

        try:
            lane = long if request.size > LONG_ESSAY_CHARACTERS else ordinary
            return json_response(await lane.run(request.text, work))
        except DeadlinePassedError:
            raise RefusalError(503, "deadline", "The deadline passed first.") from None

    return app
