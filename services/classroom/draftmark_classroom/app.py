"""The classroom as an app."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

import httpx
from fastapi import FastAPI
from sqlalchemy import Engine

from draftmark_classroom.assessment import AssessmentQueue
from draftmark_classroom.lti import wiring as lti
from draftmark_classroom.lti.grade_queue import GradeQueue
from draftmark_classroom.refusals import handle_refusals
from draftmark_classroom.routes import (
    account,
    administration,
    classes,
    entry,
    exports,
    home,
    learners,
    marking,
    practice,
    tasks,
    writing,
)
from draftmark_classroom.throttle import Throttle
from draftmark_client import AsyncClient
from draftmark_server.base_app import create_base_app
from draftmark_server.body_limits import FORM, UPLOAD
from draftmark_server.settings import ClassroomSettings
from draftmark_web.serving import assets

ROUTERS = [
    module.router
    for module in (
        *(entry, account, home, writing, practice),
        *(classes, learners, tasks, marking, exports, administration),
    )
] + lti.ROUTERS
_MOST_WAIT_SECONDS = 12


def _media_types(path: str) -> tuple[str, ...]:
    return (UPLOAD,) if path == writing.FILE_PATH else (FORM,)


def create_app(
    settings: ClassroomSettings, engine: Engine, transport: httpx.AsyncBaseTransport | None = None
) -> FastAPI:
    gateway = AsyncClient(
        str(settings.gateway_url),
        settings.gateway_key.get_secret_value() if settings.gateway_key else None,
        retries=3,
        most_wait=_MOST_WAIT_SECONDS,
        timeout=settings.deadline_seconds + 5,
        # Given a transport, a client sends no essay by way of an environment's proxy.
        transport=transport or httpx.AsyncHTTPTransport(limits=httpx.Limits(max_connections=None)),
    )

    assessments = AssessmentQueue(engine, gateway)

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        catching_up = asyncio.create_task(assessments.run())
        grading = asyncio.create_task(GradeQueue(engine, settings).run())
        yield
        grading.cancel()
        catching_up.cancel()
        await gateway.close()
        engine.dispose()

    app = create_base_app("classroom", _media_types, lifespan=lifespan, openapi_url=None)
    app.state.settings, app.state.engine = settings, engine
    app.state.gateway = gateway
    app.state.assessments, app.state.throttle = assessments, Throttle()
    lti.install(app)
    for router in ROUTERS:
        app.include_router(router)
    app.mount("/assets/classroom", assets(Path(__file__).parent / "assets"))
    app.mount("/assets", assets())
    handle_refusals(app)
    return app
