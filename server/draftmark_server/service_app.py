"""An assessor as an HTTP service."""

from fastapi import FastAPI, Request, Response

from draftmark_server.assessor_queue import AssessorQueue
from draftmark_server.base_app import create_base_app, json_response, refusals
from draftmark_server.disconnects import while_connected
from draftmark_server.problems import check_text
from draftmark_server.services import ServiceRequest


def create_service_app(queue: AssessorQueue) -> FastAPI:
    app = create_base_app(queue.name)

    @app.post("/v1/assess", response_model=queue.reply_type, responses=refusals())
    async def assess(request: ServiceRequest, http: Request) -> Response:
        check_text(request.text)
        async with while_connected(http):
            reply = await queue.assess(request)
        unwanted = None if request.wants_encodings else {"encodings"}
        return json_response(reply.model_dump_json(exclude=unwanted))

    return app
