"""The gateway's routes."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from typing import Any

import httpx
from fastapi import FastAPI, Response

from draftmark_core import contract
from draftmark_core.categories import CATEGORIES
from draftmark_core.contract import Feedback, FeedbackRequest
from draftmark_core.levels import BANDS, CUT_POINTS
from draftmark_core.messages import CATALOGUE
from draftmark_core.problems import RefusalError, check_text
from draftmark_core.settings import GatewaySettings
from draftmark_core.shell import REFUSALS, create_shell, json_response
from draftmark_gateway.fan_out import Services
from draftmark_gateway.merge import merge


def create_app(
    settings: GatewaySettings, transports: Mapping[str, httpx.AsyncBaseTransport] | None = None
) -> FastAPI:
    services = Services(settings, transports or {})

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        yield
        await services.close()

    app = create_shell("gateway", lifespan=lifespan)

    @app.post("/v1/feedback", response_model=Feedback, responses=REFUSALS)
    async def feedback(request: FeedbackRequest) -> Response:
        """A level, sentence scores, corrections and coherence for one essay."""
        check_text(request.text)
        if not CATEGORIES.keys() >= set(request.skip_categories):
            detail = f"'skip_categories' takes any of: {', '.join(CATEGORIES)}."
            raise RefusalError(422, "invalid_field", detail)
        return json_response(merge(request, await services.ask(request)).model_dump_json())

    @app.get("/v1/info")
    async def info() -> dict[str, Any]:
        """The version, limits, cut points and error categories."""
        return {
            "version": app.version,
            "limits": {
                "text_characters": contract.MOST_CHARACTERS,
                "prompt_characters": contract.MOST_PROMPT_CHARACTERS,
                "body_bytes": contract.MOST_BODY_BYTES,
                "known_words": contract.MOST_KNOWN_WORDS,
                "deadline_seconds": settings.deadline_seconds,
            },
            "cut_points": CUT_POINTS,
            "bands": BANDS,
            "categories": [
                {"id": name, "description": c.description, "wrong": c.wrong, "right": c.right}
                for name, c in CATEGORIES.items()
            ],
        }

    @app.get("/v1/messages")
    async def messages() -> dict[str, str]:
        """Every message by its id, with `{name}` where its `args` go."""
        return CATALOGUE

    return app
