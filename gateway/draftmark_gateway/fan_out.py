"""Ask the services at once, under one deadline."""

import asyncio
from collections.abc import Mapping

import httpx
from prometheus_client import Counter
from pydantic import ValidationError

from draftmark_core.contract import (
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
from draftmark_core.problems import busy
from draftmark_core.settings import GatewaySettings

_REPLY_TYPES: dict[Part, type[Assessment]] = {
    "score": ScriptAssessment,
    "sentences": SentenceAssessment,
    "errors": ErrorAssessment,
    "coherence": CoherenceAssessment,
}
# Shorter than the services' own keep-alive, so that a connection is never reused as it closes.
_KEEP_ALIVE_SECONDS = 3

_UNAVAILABLE = Counter(
    "draftmark_unavailable", "Parts missing from replies.", ["service", "reason"]
)


class Services:
    def __init__(
        self, settings: GatewaySettings, transports: Mapping[str, httpx.AsyncBaseTransport]
    ) -> None:
        """A service with no entry in `transports` is reached at its URL."""
        self._settings = settings
        self._in_flight = 0
        # A request that waits inside the pool and is cancelled there can jam it, so the pool is
        # unbounded and `ask` does the limiting. Essays never go by way of an environment's proxy.
        limits = httpx.Limits(max_connections=None, keepalive_expiry=_KEEP_ALIVE_SECONDS)
        self._clients = {
            part: httpx.AsyncClient(
                base_url=settings.url_of(service),
                transport=transports.get(service),
                headers={"Content-Type": "application/json"},
                limits=limits,
                timeout=None,
                trust_env=False,
            )
            for part, service in SERVICE_OF.items()
        }

    async def ask(self, request: FeedbackRequest) -> dict[Part, Assessment | Unavailable]:
        if self._in_flight >= self._settings.most_requests:
            raise busy()
        longest = self._settings.deadline_seconds
        seconds = min(request.deadline_seconds or longest, longest)
        body = request.model_copy(update={"deadline_seconds": seconds}).model_dump_json(
            include=set(AssessRequest.model_fields), exclude_defaults=True
        )
        parts = [part for part in SERVICE_OF if part in request.include]
        self._in_flight += 1
        try:
            answers = await asyncio.gather(
                *(self._ask_one(part, body, len(request.text), seconds) for part in parts)
            )
        finally:
            self._in_flight -= 1
        return dict(zip(parts, answers, strict=True))

    async def close(self) -> None:
        for client in self._clients.values():
            await client.aclose()

    async def _ask_one(
        self, part: Part, body: str, length: int, seconds: float
    ) -> Assessment | Unavailable:
        try:
            async with asyncio.timeout(seconds):
                response = await self._clients[part].post("v1/assess", content=body)
            if response.status_code == httpx.codes.OK:
                answer = _REPLY_TYPES[part].model_validate_json(response.content)
                if all(span.start < span.end <= length for span in answer.spans()):
                    return answer
                reason = "bad_reply"
            else:
                reason = "busy" if response.status_code in (429, 503) else "failed"
        except TimeoutError:
            reason = "timeout"
        except httpx.HTTPError:
            reason = "unreachable"
        except ValidationError:
            reason = "bad_reply"
        _UNAVAILABLE.labels(SERVICE_OF[part], reason).inc()
        return Unavailable(service=SERVICE_OF[part], reason=reason)
