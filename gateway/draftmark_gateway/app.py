"""The gateway's routes."""

from collections.abc import Mapping
from typing import Annotated, Any

from fastapi import FastAPI, Form, Request, Response
from starlette.middleware import Middleware
from starlette.middleware.cors import CORSMiddleware

from draftmark_contract import api as contract
from draftmark_contract.api import LEARNER_HEADER, Feedback, FeedbackRequest
from draftmark_contract.categories import CATEGORIES
from draftmark_contract.levels import BANDS, CUT_POINTS
from draftmark_gateway.backends import Backend
from draftmark_gateway.batch import batch_routes
from draftmark_gateway.callers import Authentication, Callers
from draftmark_gateway.feedback_service import FeedbackService
from draftmark_gateway.language_tool import CHECK_PATHS, MislabelledForms, language_tool_routes
from draftmark_gateway.openapi import describe
from draftmark_gateway.teaching_routes import teaching_routes
from draftmark_gateway.upload_form import Upload
from draftmark_server.base_app import create_base_app, json_response, refusals
from draftmark_server.body_limits import FORM, JSON, UPLOAD
from draftmark_server.disconnects import while_connected
from draftmark_server.logs import REQUEST_ID_HEADER
from draftmark_server.settings import GatewaySettings
from draftmark_web.serving import PAGE_HEADERS, assets, page

_MEDIA_TYPES: dict[str, tuple[str, ...]] = {
    "/v1/feedback/file": (UPLOAD,),
    **dict.fromkeys(CHECK_PATHS, (FORM, UPLOAD)),
}
_FORM_FIELDS = contract.MOST_KNOWN_WORDS + 500


def create_app(settings: GatewaySettings, backends: Mapping[str, Backend] | None = None) -> FastAPI:
    feedback_service, callers = FeedbackService(settings, backends or {}), Callers(settings)
    app = create_base_app(
        "gateway",
        lambda path: _MEDIA_TYPES.get(path, (JSON,)),
        [*_cors(settings), Middleware(Authentication, callers), Middleware(MislabelledForms)],
        description="Writing feedback for learners of English.",
        generate_unique_id_function=lambda route: route.name,
        form_limits={
            "max_fields": _FORM_FIELDS,
            "max_files": 10,
            "max_part_size": contract.MOST_BODY_BYTES,
        },
    )

    @app.post("/v1/feedback", response_model=Feedback, responses=refusals(401, 429))
    async def feedback(request: FeedbackRequest, http: Request) -> Response:
        """A level, sentence scores, corrections and coherence for one essay."""
        feedback_service.rate_limits.spend(http.user)
        async with while_connected(http):
            reply = await feedback_service.feedback(request, http.user)
        return json_response(reply.model_dump_json())

    @app.post("/v1/feedback/file", response_model=Feedback, responses=refusals(401, 429))
    async def feedback_on_file(
        upload: Annotated[Upload, Form(media_type=UPLOAD)], http: Request
    ) -> Response:
        """The same for a file. Repeat a field to give a list."""
        feedback_service.rate_limits.spend(http.user)
        name, content = upload.file.filename or "", await upload.file.read()
        async with while_connected(http):
            reply = await feedback_service.feedback_on_file(name, content, upload, http.user)
        return json_response(reply.model_dump_json())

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
                "points": contract.MOST_POINTS,
                "batch_essays": contract.MOST_BATCH_ESSAYS,
                "deadline_seconds": settings.deadline_seconds,
            },
            "cut_points": CUT_POINTS,
            "bands": BANDS,
            "categories": [
                {"id": name, "description": c.description, "wrong": c.wrong, "right": c.right}
                for name, c in CATEGORIES.items()
            ],
        }

    @app.get("/", include_in_schema=False)
    async def practice_page() -> Response:
        return Response(page("practice"), headers=PAGE_HEADERS, media_type="text/html")

    @app.get("/docs", include_in_schema=False)
    async def reference_page() -> Response:
        return Response(page("reference"), headers=PAGE_HEADERS, media_type="text/html")

    app.include_router(batch_routes(feedback_service))
    language_tool = language_tool_routes(feedback_service, callers, app.version)
    app.include_router(language_tool)
    # LibreOffice needs an address that ends in /v2, and LTeX and Obsidian add /v2 to it.
    app.include_router(language_tool, prefix="/v2", include_in_schema=False)
    app.include_router(teaching_routes())
    app.mount("/assets", assets())
    describe(app)
    return app


def _cors(settings: GatewaySettings) -> list[Middleware]:
    if not settings.cors_origins:
        return []
    return [
        Middleware(
            CORSMiddleware,
            allow_origins=[origin.rstrip("/") for origin in settings.cors_origins],
            allow_methods=["GET", "POST"],
            allow_headers=["Authorization", LEARNER_HEADER, REQUEST_ID_HEADER],
            expose_headers=["Retry-After", REQUEST_ID_HEADER],
        )
    ]
