"""The app that every process starts from: probes, metrics, body limits and problem details."""

from collections.abc import Callable, Sequence
from http import HTTPStatus
from importlib.metadata import version
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from prometheus_client import CONTENT_TYPE_LATEST, generate_latest
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect

from draftmark_contract.api import Problem
from draftmark_server.body_limits import JSON, BodyLimits
from draftmark_server.observability import Observer
from draftmark_server.problems import MEDIA_TYPE, RefusalError, cannot_read, invalid


def refusals(*statuses: int) -> dict[int | str, dict[str, Any]]:
    """For a route's `responses`."""
    content = {MEDIA_TYPE: {"schema": Problem.model_json_schema()}}
    return {
        status: {"description": HTTPStatus(status).phrase, "content": content}
        for status in sorted({408, 413, 415, 422, 503, *statuses})
    }


def create_base_app(
    name: str,
    media_types: Callable[[str], tuple[str, ...]] = lambda _: (JSON,),
    middleware: Sequence[Middleware] = (),
    **options: Any,
) -> FastAPI:
    """Set `state.draining` on the app to make it fail its readiness probe."""
    # FastAPI's reference pages load scripts from other hosts.
    app: FastAPI = FastAPI(
        title=f"Draftmark {name}",
        version=version("draftmark"),
        docs_url=None,
        redoc_url=None,
        # With an OpenTelemetry agent in the process, these would export URLs and faults' messages.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        middleware=[
            Middleware(Observer, name, lambda: app.state.draining),
            *middleware,
            Middleware(BodyLimits, media_types),
        ],
        **options,
    )
    app.state.draining = False

    @app.get("/healthz", include_in_schema=False)
    async def healthy() -> dict[str, str]:
        return {"status": "ok"}

    @app.get("/readyz", include_in_schema=False)
    async def ready() -> dict[str, str]:
        # A service runs its models before it listens, so it is ready until it is told to stop.
        if app.state.draining:
            raise RefusalError(503, "draining", "This process is stopping.")
        return {"status": "ok"}

    @app.get("/metrics", include_in_schema=False)
    async def metrics() -> Response:
        return Response(generate_latest(), media_type=CONTENT_TYPE_LATEST)

    @app.exception_handler(RefusalError)
    @app.exception_handler(RequestValidationError)
    @app.exception_handler(HTTPException)
    @app.exception_handler(ClientDisconnect)
    async def refused(request: Request, error: Exception) -> Response:
        return as_refusal(error, request).response(request.scope)

    return app


def as_refusal(error: Exception, request: Request) -> RefusalError:
    for cause in (error, error.__cause__):
        if isinstance(cause, RefusalError):
            return cause
        if isinstance(cause, ClientDisconnect):
            return RefusalError(400, "disconnected", "The caller closed the connection.")
        if isinstance(cause, OSError):
            return cannot_read(cause)
    if isinstance(error, RequestValidationError):
        first = error.errors()[0]
        return invalid(first | {"loc": first["loc"][1:]})
    if isinstance(error, HTTPException) and error.status_code != HTTPStatus.BAD_REQUEST:
        code = HTTPStatus(error.status_code).name.lower()
        return RefusalError(error.status_code, code, error.detail, error.headers)
    if JSON in request.headers.get("content-type", ""):
        return RefusalError(422, "invalid_json", "The body is not JSON in UTF-8.")
    return RefusalError(422, "invalid_form", "The form is malformed, or has too many fields.")


def json_response(body: str) -> Response:
    return Response(body, media_type=JSON)
