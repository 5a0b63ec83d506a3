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
# The others wait for the encodings until only the time to work alone is left, twice over on a slow
# core. If they gave up sooner, a mere queue would multiply the load.
_RESERVED_SECONDS, _RESERVED_SECONDS_A_CHARACTER = 3, 0.0005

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
        due = time.monotonic() + seconds
        names = [name for name, service in SERVICES.items() if service.part in parts]
        shares = self._shares and ENCODING_SERVICE in names and len(names) > 1
        patience = seconds - _RESERVED_SECONDS - _RESERVED_SECONDS_A_CHARACTER * len(request.text)
        answers: dict[str, asyncio.Task[Assessment | Unavailable]] = {}
        async with asyncio.TaskGroup() as tasks:
            if shares and patience >= seconds / 2:
                wanting = question.model_copy(update={"wants_encodings": True})
                answers[ENCODING_SERVICE] = tasks.create_task(self._ask(ENCODING_SERVICE, wanting))
                await asyncio.wait(answers.values(), timeout=patience)
                question.given = self._given(answers[ENCODING_SERVICE])
                question.deadline_seconds = max(due - time.monotonic(), 1e-3)
            for name in names:
                if name not in answers:
                    answers[name] = tasks.create_task(self._ask(name, question))
        return {SERVICES[name].part: answers[name].result() for name in names}

    def _given(self, asked: asyncio.Task[Assessment | Unavailable]) -> GivenEncodings | None:
        answer = asked.result() if asked.done() else None
        if isinstance(answer, SentenceAssessment) and answer.encodings:
            return GivenEncodings(sender=self._sender, encodings=answer.encodings)
        return None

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
