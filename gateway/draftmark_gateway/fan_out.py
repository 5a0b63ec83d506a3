"""Ask the services at once, under one deadline."""

import asyncio
import time
from collections.abc import Mapping
from contextlib import aclosing, suppress

import httpx
from prometheus_client import Counter
from pydantic import ValidationError

from draftmark_contract.api import (
    SERVICE_OF,
    Assessment,
    AssessRequest,
    CoherenceAssessment,
    ErrorAssessment,
    FeedbackRequest,
    Part,
    ScriptAssessment,
    SentenceAssessment,
    Unavailable,
)
from draftmark_server.body_limits import JSON
from draftmark_server.logs import REQUEST_ID_HEADER, request_id
from draftmark_server.settings import GatewaySettings

_REPLY_TYPES: dict[Part, type[Assessment]] = {
    "score": ScriptAssessment,
    "sentences": SentenceAssessment,
    "errors": ErrorAssessment,
    "coherence": CoherenceAssessment,
}
_MOST_REPLY_BYTES = 20_000_000
# A pod that has gone drops packets and refuses nothing. This leaves time to try another.
_CONNECT_SECONDS = 2
_RETRY_PAUSE_SECONDS = 0.05
# A service that owes so many answers, and has given none for so long, is not sent more.
_SILENT_CALLS, _SILENT_SECONDS = 8, 5

_UNAVAILABLE = Counter(
    "draftmark_unavailable", "Parts missing from replies.", ["service", "reason"]
)


class _NoAnswerError(Exception):
    pass


class _Service:
    def __init__(self, part: Part, url: str, transport: httpx.AsyncBaseTransport) -> None:
        self._name, self._reply_type = SERVICE_OF[part], _REPLY_TYPES[part]
        self._url = httpx.URL(url.rstrip("/") + "/v1/assess")
        self._transport = transport
        self._owed = 0
        self._heard_at = 0.0

    async def ask(self, body: str, length: int, seconds: float) -> Assessment | Unavailable:
        try:
            answer = self._reply_type.model_validate_json(await self._call(body, seconds))
            if all(span.start < span.end <= length for span in answer.spans()):
                return answer
            reason = "bad_reply"
        except _NoAnswerError as error:
            reason = str(error)
        except TimeoutError:
            reason = "timeout"
        except httpx.HTTPError:
            reason = "unreachable"
        except ValidationError:
            reason = "bad_reply"
        _UNAVAILABLE.labels(self._name, reason).inc()
        return Unavailable(service=self._name, reason=reason)

    async def _call(self, body: str, seconds: float) -> bytearray:
        if not self._owed:
            self._heard_at = time.monotonic()
        elif self._owed >= _SILENT_CALLS and time.monotonic() - self._heard_at > _SILENT_SECONDS:
            # Otherwise every place in the gateway would soon be waiting out its deadline.
            raise TimeoutError
        self._owed += 1
        try:
            async with asyncio.timeout(seconds):
                with suppress(httpx.TransportError):
                    return await self._post(body)
                await asyncio.sleep(_RETRY_PAUSE_SECONDS)
                return await self._post(body)
        finally:
            self._owed -= 1

    async def _post(self, body: str) -> bytearray:
        headers = {"Content-Type": JSON, REQUEST_ID_HEADER: request_id.get() or ""}
        timeout = {"timeout": {"connect": _CONNECT_SECONDS}}
        request = httpx.Request(
            "POST", self._url, headers=headers, content=body, extensions=timeout
        )
        async with aclosing(await self._transport.handle_async_request(request)) as response:
            self._heard_at = time.monotonic()
            if response.status_code != httpx.codes.OK:
                raise _NoAnswerError("busy" if response.status_code in (429, 503) else "failed")
            content = bytearray()
            async for chunk in response.aiter_bytes():
                content += chunk
                if len(content) > _MOST_REPLY_BYTES:
                    raise _NoAnswerError("bad_reply")
            return content


class Services:
    def __init__(
        self, settings: GatewaySettings, transports: Mapping[str, httpx.AsyncBaseTransport]
    ) -> None:
        """A service with no entry in `transports` is reached at its URL."""
        if remote := [name for name in SERVICE_OF.values() if name not in transports]:
            # A connection costs far less than an essay, and a new one for each lets the balancer
            # use a new replica at once. Nothing waits in the pool, where being cancelled jams it.
            limits = httpx.Limits(max_connections=None, max_keepalive_connections=0)
            network = httpx.AsyncHTTPTransport(limits=limits)
            transports = {**transports, **dict.fromkeys(remote, network)}
        self._services = {
            part: _Service(part, settings.url_of(name), transports[name])
            for part, name in SERVICE_OF.items()
        }

    async def ask(
        self, request: FeedbackRequest, seconds: float
    ) -> dict[Part, Assessment | Unavailable]:
        body = request.model_copy(update={"deadline_seconds": seconds}).model_dump_json(
            include=set(AssessRequest.model_fields), exclude_defaults=True
        )
        parts = [part for part in SERVICE_OF if part in request.include]
        answers = await asyncio.gather(
            *(self._services[part].ask(body, len(request.text), seconds) for part in parts)
        )
        return dict(zip(parts, answers, strict=True))
