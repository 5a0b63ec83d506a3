"""Ask the services at once, under one deadline."""

import asyncio
import time
from collections.abc import Mapping

from prometheus_client import Counter

from draftmark_contract.api import Assessment, AssessRequest, FeedbackRequest, Part, Unavailable
from draftmark_gateway.backends import Backend, NoAnswerError, RemoteBackend
from draftmark_server.services import SERVICES
from draftmark_server.settings import GatewaySettings

# A service that owes so many answers, and has given none for so long, is not sent more.
_SILENT_CALLS, _SILENT_SECONDS = 8, 5

_UNAVAILABLE = Counter(
    "draftmark_unavailable", "Parts missing from replies.", ["service", "reason"]
)


class _CircuitBreaker:
    """Without it, every place in the gateway would soon be waiting for a hung service."""

    def __init__(self, backend: Backend) -> None:
        self._backend = backend
        self._in_flight = 0
        self._heard_at = 0.0

    async def __call__(self, request: AssessRequest) -> Assessment:
        silence = time.monotonic() - self._heard_at
        if not self._in_flight:
            self._heard_at = time.monotonic()
        elif self._in_flight >= _SILENT_CALLS and silence > _SILENT_SECONDS:
            raise NoAnswerError("timeout")
        self._in_flight += 1
        try:
            answer = await self._backend(request)
        except NoAnswerError as error:
            if str(error) != "unreachable":
                self._heard_at = time.monotonic()
            raise
        finally:
            self._in_flight -= 1
        self._heard_at = time.monotonic()
        return answer


class FanOut:
    def __init__(self, settings: GatewaySettings, backends: Mapping[str, Backend]) -> None:
        """A service with no entry in `backends` is reached at its URL."""
        self._backends = {
            name: _CircuitBreaker(
                backends.get(name) or RemoteBackend(settings.url_of(service), service.reply_type)
            )
            for name, service in SERVICES.items()
        }

    async def ask(
        self, request: FeedbackRequest, parts: set[Part], seconds: float
    ) -> dict[Part, Assessment | Unavailable]:
        fields = {name: getattr(request, name) for name in AssessRequest.model_fields}
        fields["deadline_seconds"] = seconds
        question = AssessRequest.model_construct(**fields)
        services = [service for service in SERVICES.values() if service.part in parts]
        answers = await asyncio.gather(*(self._ask(one.name, question) for one in services))
        return {service.part: answer for service, answer in zip(services, answers, strict=True)}

    async def _ask(self, name: str, request: AssessRequest) -> Assessment | Unavailable:
        try:
            async with asyncio.timeout(request.deadline_seconds):
                answer = await self._backends[name](request)
            if all(span.start < span.end <= len(request.text) for span in answer.spans()):
                return answer
            reason = "bad_reply"
        except NoAnswerError as error:
            reason = str(error)
        except TimeoutError:
            reason = "timeout"
        _UNAVAILABLE.labels(name, reason).inc()
        return Unavailable(service=name, reason=reason)
