"""Gives each request an id, counts it, logs it, and keeps its faults from the caller."""

import itertools
import logging
import re
import time
import uuid
from collections.abc import Callable

from prometheus_client import Counter, Gauge, Histogram
from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from draftmark_server.logs import REQUEST_ID_HEADER, log_fault, request_id
from draftmark_server.problems import RefusalError

_REQUESTS = Counter("draftmark_requests", "Requests answered.", ["service", "route", "status"])
_SECONDS = Histogram(
    "draftmark_request_seconds",
    "Time to answer.",
    ["service", "route"],
    buckets=(0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 15, 30, 60),
)
REFUSALS = Counter("draftmark_refusals", "Requests refused.", ["service", "code"])
QUEUE_DEPTH = Gauge("draftmark_queue_depth", "Essays waiting or being assessed.", ["service"])

_GIVEN_ID = re.compile(r"[\w.:-]{1,64}", re.ASCII)
_UNLOGGED = ("/healthz", "/readyz", "/metrics")
# A layer-4 balancer chooses a replica only for a new connection, so none may last for ever.
_REPLIES_A_CONNECTION = 17

log = logging.getLogger(__name__)


class Observer:
    def __init__(self, app: ASGIApp, name: str, is_draining: Callable[[], bool]) -> None:
        self._app, self._name, self._is_draining = app, name, is_draining
        self._replies = itertools.count(1)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, status = time.perf_counter(), 0
        given = Headers(scope=scope).get(REQUEST_ID_HEADER, "")
        chosen_id = given if _GIVEN_ID.fullmatch(given) else uuid.uuid4().hex
        token = request_id.set(chosen_id)

        async def send_with_headers(message: Message) -> None:
            nonlocal status
            if message["type"] == "http.response.start":
                status, headers = message["status"], MutableHeaders(scope=message)
                headers[REQUEST_ID_HEADER] = chosen_id
                headers["X-Content-Type-Options"] = "nosniff"
                # Closing on a body that is still arriving would lose the refusal with it.
                due = status < 400 and next(self._replies) % _REPLIES_A_CONNECTION == 0
                if due or self._is_draining():
                    headers["Connection"] = "close"
            await send(message)

        try:
            await self._app(scope, receive, send_with_headers)
        except Exception as error:
            log_fault(self._name, error)
            if not status:
                fault = RefusalError(500, "internal_error", "The request could not be completed.")
                await fault.response(scope)(scope, receive, send_with_headers)
        finally:
            self._record(scope, status, time.perf_counter() - began)
            request_id.reset(token)

    def _record(self, scope: Scope, status: int, seconds: float) -> None:
        # The route's pattern, never the path: a caller may put anything in that.
        route = getattr(scope.get("route"), "path", "unknown")
        _REQUESTS.labels(self._name, route, status).inc()
        _SECONDS.labels(self._name, route).observe(seconds)
        if code := scope.get("refusal"):
            REFUSALS.labels(self._name, code).inc()
        if route not in _UNLOGGED:
            fields = {"service": self._name, "route": route, "status": status, "refusal": code}
            log.info("request", extra={"fields": fields | {"ms": round(seconds * 1000)}})
