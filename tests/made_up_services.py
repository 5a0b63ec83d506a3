"""A gateway with made-up services behind it."""

import asyncio

import httpx

from draftmark_gateway.app import create_app
from draftmark_gateway.backends import RemoteBackend
from draftmark_server.assessor_queue import AssessorQueue
from draftmark_server.service_app import create_service_app
from draftmark_server.services import SERVICES
from draftmark_server.settings import GatewaySettings, ServiceSettings

FLAG = {"code": "too_short", "message": "", "message_id": "", "blocks_score": True}
ANSWERS = {
    "script-scorer": {"score": None, "flags": [FLAG]},
    "sentence-scorer": {
        "sentences": [{"start": 0, "end": 3, "score": 0.523456, "band": "acceptable"}]
    },
    "error-detector": {"errors": [], "suspects": [], "a_newer_field": 1},
    "coherence": {"coherence": {"score": None, "transitions": []}, "flags": []},
}


def answering(fields):
    return lambda _: httpx.Response(200, json={"model": "abc", "word_count": 1, **fields})


def gateway(handlers=None, **settings):
    handlers = {name: answering(fields) for name, fields in ANSWERS.items()} | (handlers or {})
    backends = {
        name: RemoteBackend("http://test", SERVICES[name].reply_type, httpx.MockTransport(handler))
        for name, handler in handlers.items()
    }
    return create_app(GatewaySettings(**settings), backends)


def service(assess, **settings):
    return create_service_app(AssessorQueue("test", assess, ServiceSettings(**settings)))


def client_of(app):
    return httpx.AsyncClient(transport=httpx.ASGITransport(app), base_url="http://test")


def send(app, path="/v1/feedback", method="POST", **request):
    async def once():
        async with client_of(app) as client:
            return await client.request(method, path, **request)

    return asyncio.run(once())
