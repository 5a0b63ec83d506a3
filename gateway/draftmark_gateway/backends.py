"""The two ways to reach a service: over HTTP, or inside this process."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import aclosing, suppress
from functools import cache
from http import HTTPStatus

import httpx
from pydantic import ValidationError

from draftmark_contract.api import Assessment, AssessRequest
from draftmark_server.assessor_queue import AssessorQueue
from draftmark_server.body_limits import JSON
from draftmark_server.logs import REQUEST_ID_HEADER, log_fault, request_id
from draftmark_server.observability import REFUSALS
from draftmark_server.problems import RefusalError

# The assessment is the caller's to change.
Backend = Callable[[AssessRequest], Awaitable[Assessment]]

_MOST_REPLY_BYTES = 20_000_000
# A pod that has gone drops packets and refuses nothing. This leaves time to try another.
_CONNECT_SECONDS = 2
_RETRY_PAUSE_SECONDS = 0.05
# A service also closes a connection after a few replies, so a new replica is soon used. There is
# no cap on connections: a call that is cancelled while it waits for one jams httpx's pool.
_POOLED = httpx.Limits(max_connections=None, max_keepalive_connections=16, keepalive_expiry=5)
_UNPOOLED = httpx.Limits(max_connections=None, max_keepalive_connections=0)
_tls = cache(httpx.create_ssl_context)


class NoAnswerError(Exception):
    """Takes the `reason` that the reply will give."""


class RemoteBackend:
    def __init__(
        self,
        url: str,
        reply_type: type[Assessment],
        transport: httpx.AsyncBaseTransport | None = None,
    ) -> None:
        self._url, self._reply_type = httpx.URL(url.rstrip("/") + "/v1/assess"), reply_type
        # A retry opens a connection, since all those in the pool may lead to the same dead pod.
        self._pooled, self._fresh = (
            transport or httpx.AsyncHTTPTransport(_tls(), limits=limits)
            for limits in (_POOLED, _UNPOOLED)
        )

    async def __call__(self, request: AssessRequest) -> Assessment:
        try:
            body = await self._post_twice(request.model_dump_json(exclude_defaults=True))
            return self._reply_type.model_validate_json(body)
        except httpx.HTTPError:
            raise NoAnswerError("unreachable") from None
        except ValidationError:
            raise NoAnswerError("bad_reply") from None

    async def _post_twice(self, body: str) -> bytearray:
        with suppress(httpx.TransportError):
            return await self._post(self._pooled, body)
        await asyncio.sleep(_RETRY_PAUSE_SECONDS)
        return await self._post(self._fresh, body)

    async def _post(self, transport: httpx.AsyncBaseTransport, body: str) -> bytearray:
        headers = {"Content-Type": JSON, REQUEST_ID_HEADER: request_id.get() or ""}
        timeout = {"timeout": {"connect": _CONNECT_SECONDS}}
        request = httpx.Request(
            "POST", self._url, headers=headers, content=body, extensions=timeout
        )
        async with aclosing(await transport.handle_async_request(request)) as response:
            if response.status_code != HTTPStatus.OK:
                raise NoAnswerError("busy" if response.status_code in (429, 503) else "failed")
            content = bytearray()
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > _MOST_REPLY_BYTES:
                    raise NoAnswerError("bad_reply")
            return content


class LocalBackend:
    def __init__(self, queue: AssessorQueue) -> None:
        self._queue = queue

    async def __call__(self, request: AssessRequest) -> Assessment:
        try:
            answer = await self._queue.assess(request)
            # A checked copy, as a remote reply is: the assessor may have cached parts of it.
            return self._queue.reply_type.model_validate(answer.model_dump())
        except RefusalError as refusal:
            REFUSALS.labels(self._queue.name, refusal.problem.code).inc()
            raise NoAnswerError("busy" if refusal.problem.code == "busy" else "timeout") from None
        except Exception as error:
            log_fault(self._queue.name, error)
            REFUSALS.labels(self._queue.name, "internal_error").inc()
            raise NoAnswerError("failed") from None
