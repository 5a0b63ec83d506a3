"""Ask the services, under one deadline."""

import asyncio
import secrets
import time
from collections.abc import Mapping

from prometheus_client import Counter

from draftmark_contract.api import (
    Assessment,
    AssessRequest,
    FeedbackRequest,
    Part,
    SentenceAssessment,
    Unavailable,
)
from draftmark_gateway.backends import Backend, LocalBackend, NoAnswerError, RemoteBackend
from draftmark_server.services import ENCODING_SERVICE, SERVICES, GivenEncodings, ServiceRequest
from draftmark_server.settings import GatewaySettings

# A service that owes so many answers, and has given none for so long, is not sent more.
_SILENT_CALLS, _SILENT_SECONDS = 8, 5
# The other services wait this share of the deadline for the encodings, and then work alone.
_WAITING_SHARE = 0.5
# A slow core encodes ten times as fast. With less time, waiting could cost a part of the reply.
_MOST_CHARACTERS_A_SECOND = 600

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
        # Services in this process share their encoders anyway.
        self._shares = not isinstance(backends.get(ENCODING_SERVICE), LocalBackend)
        self._sender = secrets.token_hex(16)

    async def ask(
        self, request: FeedbackRequest, parts: set[Part], seconds: float
    ) -> dict[Part, Assessment | Unavailable]:
        fields = {name: getattr(request, name) for name in AssessRequest.model_fields}
        fields["deadline_seconds"] = seconds
        question = ServiceRequest.model_construct(**fields)
        names = [name for name, service in SERVICES.items() if service.part in parts]
        shares = self._shares and ENCODING_SERVICE in names and len(names) > 1
        answers: dict[str, asyncio.Task[Assessment | Unavailable]] = {}
        async with asyncio.TaskGroup() as tasks:
            if shares and len(request.text) <= _MOST_CHARACTERS_A_SECOND * seconds:
                wanting = question.model_copy(update={"wants_encodings": True})
                answers[ENCODING_SERVICE] = tasks.create_task(self._ask(ENCODING_SERVICE, wanting))
                question = await self._with_encodings(question, answers[ENCODING_SERVICE], seconds)
            for name in names:
                if name not in answers:
                    answers[name] = tasks.create_task(self._ask(name, question))
        return {SERVICES[name].part: answers[name].result() for name in names}

    async def _with_encodings(
        self,
        question: ServiceRequest,
        asked: asyncio.Task[Assessment | Unavailable],
        seconds: float,
    ) -> ServiceRequest:
        """The question for the other services, with the time that is left for them."""
        due = time.monotonic() + seconds
        await asyncio.wait([asked], timeout=_WAITING_SHARE * seconds)
        answer, given = asked.result() if asked.done() else None, None
        if isinstance(answer, SentenceAssessment) and answer.encodings:
            given = GivenEncodings(sender=self._sender, encodings=answer.encodings)
        left = max(due - time.monotonic(), 1e-3)
        return question.model_copy(update={"given": given, "deadline_seconds": left})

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
