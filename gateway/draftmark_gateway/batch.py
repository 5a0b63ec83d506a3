"""A class's essays, streamed back as each finishes."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing, nullcontext
from typing import Annotated, Any

from fastapi import APIRouter, Request
from fastapi.responses import StreamingResponse
from pydantic import BaseModel, ConfigDict, Field, SkipValidation, ValidationError
from starlette.types import Receive, Scope, Send

from draftmark_contract.api import (
    EXAMPLE_REQUEST,
    LONG_ESSAY_CHARACTERS,
    MOST_BATCH_ESSAYS,
    BatchLine,
    Feedback,
    FeedbackRequest,
    ShortText,
)
from draftmark_gateway.callers import Caller
from draftmark_gateway.feedback_service import FeedbackService
from draftmark_server.base_app import refusals
from draftmark_server.problems import RefusalError, invalid

# Enough to keep a few cores busy, and too few to keep anybody else waiting.
_AT_ONCE = 3
# An essay that is told to wait does so for this long before the refusal becomes its answer.
_MOST_WAIT_SECONDS = 60


class BatchEssay(FeedbackRequest):
    model_config = ConfigDict(json_schema_extra={"examples": [EXAMPLE_REQUEST | {"id": "a"}]})

    id: ShortText | int = Field(description="Unique within the batch.")


class BatchRequest(BaseModel):
    model_config = ConfigDict(extra="forbid")

    # Each is checked in its turn, so that one bad essay costs the others nothing.
    essays: list[Annotated[BatchEssay, SkipValidation]] = Field(min_length=1)


class _Identified(BaseModel):
    id: ShortText | int


class _Lines(StreamingResponse):
    media_type = "application/x-ndjson"

    def __init__(self, content: AsyncGenerator[str], status_code: int = 200) -> None:
        # The header stops nginx from holding the lines back.
        super().__init__(content, status_code, {"X-Accel-Buffering": "no"})
        self._lines = content

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # When the caller goes away, the essays that are left must not be assessed.
        async with aclosing(self._lines):
            await super().__call__(scope, receive, send)


def batch_routes(feedback_service: FeedbackService) -> APIRouter:
    router = APIRouter()

    @router.post(
        "/v1/feedback/batch",
        response_class=_Lines,
        responses=refusals(401, 429) | {200: {"model": BatchLine}},
    )
    async def feedback_on_batch(batch: BatchRequest, http: Request) -> _Lines:
        """Up to 200 essays. Each gets a line of JSON as it finishes, and the last says `done`."""
        essays = _by_id(batch.essays)
        feedback_service.rate_limits.spend(http.user)
        return _Lines(_answers(feedback_service, essays, http.user))

    return router


def _by_id(essays: list[Any]) -> dict[str | int, Any]:
    if len(essays) > MOST_BATCH_ESSAYS:
        detail = f"The batch has {len(essays):,} essays; the limit is {MOST_BATCH_ESSAYS}."
        raise RefusalError(413, "batch_too_large", detail)
    try:
        found = {_Identified.model_validate(essay).id: essay for essay in essays}
    except ValidationError:
        detail = "Every essay needs an 'id': a string of up to 200 characters, or an integer."
        raise RefusalError(422, "invalid_field", detail) from None
    if len(found) < len(essays):
        raise RefusalError(422, "duplicate_id", "Two essays have the same 'id'.")
    return found


async def _answers(
    feedback_service: FeedbackService, essays: dict[str | int, Any], caller: Caller
) -> AsyncGenerator[str]:
    # Long essays take turns here. In admission, a newcomer would pass those waiting.
    one_long = asyncio.Lock()

    async def answer(number: int, name: str | int) -> BatchLine:
        try:
            request = BatchEssay.model_validate(essays.pop(name))
            async with one_long if request.size > LONG_ESSAY_CHARACTERS else nullcontext():
                result = await _with_retries(feedback_service, request, caller, paid=not number)
            return BatchLine(id=name, result=result)
        except ValidationError as error:
            return BatchLine(id=name, problem=invalid(error.errors()[0]).problem)
        except RefusalError as refusal:
            return BatchLine(id=name, problem=refusal.problem)

    count, waiting = len(essays), list(enumerate(essays))[::-1]
    running: set[asyncio.Task[BatchLine]] = set()
    try:
        while waiting or running:
            while waiting and len(running) < _AT_ONCE:
                running.add(asyncio.create_task(answer(*waiting.pop())))
            finished, running = await asyncio.wait(running, return_when=asyncio.FIRST_COMPLETED)
            for task in finished:
                line = task.result()
                yield line.model_dump_json(include=line.model_fields_set) + "\n"
    finally:
        for task in running:
            task.cancel()
    yield BatchLine(done=True, count=count).model_dump_json(exclude_unset=True) + "\n"


async def _with_retries(
    feedback_service: FeedbackService, request: FeedbackRequest, caller: Caller, paid: bool
) -> Feedback:
    waited = 0
    while True:
        try:
            if not paid:
                feedback_service.rate_limits.spend(caller)
                paid = True
            return await feedback_service.feedback(request, caller)
        except RefusalError as refusal:
            if refusal.problem.code not in ("busy", "rate_limited") or waited >= _MOST_WAIT_SECONDS:
                raise
            pause = int(refusal.headers["Retry-After"])
        await asyncio.sleep(pause)
        waited += pause
