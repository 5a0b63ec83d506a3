"""An assessor as an HTTP service: inference off the event loop, behind a bounded queue."""

import asyncio
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from fastapi import FastAPI, Response

from draftmark_core.contract import Assessment, AssessRequest
from draftmark_core.deadline import DeadlinePassedError, check_deadline, deadline
from draftmark_core.problems import RefusalError, busy, check_text
from draftmark_core.settings import ServiceSettings
from draftmark_core.shell import REFUSALS, create_shell, json_response

_WARM_UP = AssessRequest(
    text="Last week my frend and I visit a museum. It has many old maps of our town. "
    "We stayed there for two hours, and then we walked home by the river."
)


def create_service(
    name: str, assess: Callable[[AssessRequest], Assessment], settings: ServiceSettings
) -> FastAPI:
    reply_type = type(assess(_WARM_UP))
    app = create_shell(name)
    threads = ThreadPoolExecutor(settings.threads, thread_name_prefix=name)
    places = threading.Semaphore(settings.threads + settings.queue_size)

    def work(request: AssessRequest, due: float) -> str:
        deadline.set(due)
        check_deadline()
        return assess(request).model_dump_json()

    @app.post("/v1/assess", response_model=reply_type, responses=REFUSALS)
    async def answer(request: AssessRequest) -> Response:
        check_text(request.text)
        if not places.acquire(blocking=False):
            raise busy()
        due = time.monotonic() + (request.deadline_seconds or settings.deadline_seconds)
        job = threads.submit(work, request, due)
        job.add_done_callback(lambda _: places.release())
        try:
            return json_response(await asyncio.wrap_future(job))
        except DeadlinePassedError:
            raise RefusalError(503, "deadline", "The deadline passed first.") from None

    return app
