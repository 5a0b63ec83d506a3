"""What every process wears: probes, metrics, limits on bodies, and problem documents."""

import logging
import time
import traceback
from collections.abc import Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from prometheus_client import CONTENT_TYPE_LATEST, Counter, Histogram, generate_latest
from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from draftmark_core.contract import MOST_BODY_BYTES
from draftmark_core.problems import MEDIA_TYPE, Problem, RefusalError

REFUSALS: dict[int | str, dict[str, Any]] = {
    status: {
        "description": HTTPStatus(status).phrase,
        "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
    }
    for status in (413, 415, 422, 503)
}

_REQUESTS = Counter("draftmark_requests", "Requests answered.", ["service", "route", "status"])
_SECONDS = Histogram("draftmark_request_seconds", "Time to answer.", ["service", "route"])

log = logging.getLogger(__name__)


def create_shell(name: str, **options: Any) -> FastAPI:
    # FastAPI's own reference pages load scripts from other hosts.
    app = FastAPI(
        title=f"Draftmark {name}",
        version=version("draftmark"),
        docs_url=None,
        redoc_url=None,
        **options,
    )
    app.add_middleware(_Guard, name=name)

    @app.get("/healthz", include_in_schema=False)
    @app.get("/readyz", include_in_schema=False)
    async def probe() -> dict[str, str]:
        # A service runs its models before it listens, so whatever answers is ready.
        return {"status": "ok"}

    @app.get("/metrics", include_in_schema=False)
    async def metrics() -> Response:
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    @app.exception_handler(RefusalError)
    async def refused(_: Request, refusal: RefusalError) -> Response:
        return refusal.response()

    @app.exception_handler(RequestValidationError)
    async def invalid(_: Request, error: RequestValidationError) -> Response:
        return _validation_refusal(error.errors()).response()

    @app.exception_handler(HTTPException)
    async def failed(_: Request, error: HTTPException) -> Response:
        if isinstance(error.__cause__, RefusalError):
            return error.__cause__.response()
        if error.status_code == HTTPStatus.BAD_REQUEST:
            return RefusalError(422, "invalid_json", "The body is not JSON in UTF-8.").response()
        code = HTTPStatus(error.status_code).name.lower()
        response = RefusalError(error.status_code, code, error.detail).response()
        response.headers.update(error.headers or {})
        return response

    return app


def json_response(body: str) -> Response:
    return Response(body, media_type="application/json")


def _validation_refusal(errors: Sequence[Any]) -> RefusalError:
    first = errors[0]
    field = ascii(".".join(map(str, first["loc"][1:]))[:60] or "body")
    if first["type"] == "json_invalid":
        return RefusalError(422, "invalid_json", f"The body is not JSON: {first['ctx']['error']}.")
    if first["type"] == "extra_forbidden":
        return RefusalError(422, "unknown_field", f"There is no field {field}.")
    if first["type"] == "string_too_short" and first["loc"] == ("body", "text"):
        return RefusalError(422, "empty_text", "The text is empty.")
    return RefusalError(422, "invalid_field", f"{field}: {first['msg']}.")


class _Guard:
    """Counts each request, refuses a body that is too large or not JSON, and contains faults."""

    def __init__(self, app: ASGIApp, name: str) -> None:
        self._app, self._name = app, name

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        began, status, received = time.perf_counter(), 0, 0

        async def limited() -> Message:
            nonlocal received
            if not received:
                _check_headers(Headers(scope=scope))
            message = await receive()
            received += len(message.get("body", b""))
            _check_size(received)
            return message

        async def noted(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self._app(scope, limited, noted)
        except Exception as error:
            # An exception's own message may quote the essay, so only its kind and place are logged.
            where = "".join(traceback.format_tb(error.__traceback__))
            log.error("%s in %s\n%s", type(error).__name__, self._name, where)
            if not status:
                fault = RefusalError(500, "internal_error", "The request could not be completed.")
                await fault.response()(scope, receive, noted)
        route = getattr(scope.get("route"), "path", "unknown")
        _REQUESTS.labels(self._name, route, status).inc()
        _SECONDS.labels(self._name, route).observe(time.perf_counter() - began)


def _check_headers(headers: Headers) -> None:
    _check_size(int(headers.get("content-length", 0)))
    if headers.get("content-type", "").split(";")[0].strip().lower() != "application/json":
        detail = "Send JSON, with the header 'Content-Type: application/json'."
        raise RefusalError(415, "unsupported_media_type", detail)


def _check_size(size: int) -> None:
    if size > MOST_BODY_BYTES:
        detail = f"The body is over the limit of {MOST_BODY_BYTES // 10**6} MB."
        raise RefusalError(413, "body_too_large", detail)
