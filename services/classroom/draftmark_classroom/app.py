"""The classroom as an app."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlencode

import httpx
from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import RedirectResponse
from sqlalchemy import Engine
from starlette.exceptions import HTTPException

from draftmark_classroom.pages import render
from draftmark_classroom.routes import (
    account,
    administration,
    classes,
    entry,
    review,
    tasks,
    writing,
)
from draftmark_classroom.throttle import Throttle
from draftmark_classroom.visit import SignInNeededError, Visit, not_found
from draftmark_client import AsyncClient
from draftmark_server.base_app import as_refusal, create_base_app
from draftmark_server.body_limits import FORM
from draftmark_server.problems import RefusalError
from draftmark_server.settings import ClassroomSettings
from draftmark_web.serving import assets

ROUTERS = [one.router for one in (entry, account, writing, classes, tasks, review, administration)]
_MOST_WAIT_SECONDS = 12


def create_app(
    settings: ClassroomSettings, engine: Engine, transport: httpx.AsyncBaseTransport | None = None
) -> FastAPI:
    gateway = AsyncClient(
        str(settings.gateway_url),
        settings.gateway_key.get_secret_value() if settings.gateway_key else None,
        retries=3,
        most_wait=_MOST_WAIT_SECONDS,
        timeout=settings.deadline_seconds + 5,
        # With a transport of its own, a client sends no essay by way of an environment's proxy.
        transport=transport or httpx.AsyncHTTPTransport(limits=httpx.Limits(max_connections=None)),
    )

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await gateway.close()
        engine.dispose()

    app = create_base_app("classroom", lambda _: (FORM,), lifespan=lifespan, openapi_url=None)
    app.state.settings, app.state.engine = settings, engine
    app.state.gateway, app.state.throttle = gateway, Throttle()
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/assets/classroom", assets(Path(__file__).parent / "assets"))
    app.mount("/assets", assets())
    app.exception_handler(SignInNeededError)(_ask_to_sign_in)
    for kind in (RefusalError, RequestValidationError, HTTPException):
        app.exception_handler(kind)(_explain)
    return app


async def _ask_to_sign_in(request: Request, _: Exception) -> Response:
    visit: Visit = request.state.visit
    if request.method == "POST":
        # The form travels on inside the sign-in page, so that nothing typed is lost.
        return visit.page("sign_in_again", 401, user=None)
    query = "" if request.url.path == "/" else "?" + urlencode({"next": request.url.path})
    return visit.finished(RedirectResponse(f"/sign-in{query}", 303))


async def _explain(request: Request, error: Exception) -> Response:
    refusal = as_refusal(error, request)
    if refusal.problem.status == 404 or isinstance(error, RequestValidationError):
        refusal = not_found()
    status, context = refusal.problem.status, {"problem": refusal.problem.detail}
    request.scope["refusal"] = refusal.problem.code
    if visit := getattr(request.state, "visit", None):
        page: Response = visit.page("refusal", status, **context)
    else:
        page = render("refusal", status, context | {"user": None, "form": {}})
    page.headers.update(refusal.headers)
    return page
