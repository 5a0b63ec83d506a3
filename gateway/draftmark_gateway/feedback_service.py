"""The way from a request to its feedback, which every route shares."""

import time
from collections.abc import Mapping
from typing import Any

from prometheus_client import Counter, Histogram

from draftmark_contract.api import (
    MOST_PROMPT_CHARACTERS,
    Feedback,
    FeedbackOptions,
    FeedbackRequest,
    SourceRun,
)
from draftmark_contract.categories import CATEGORIES
from draftmark_contract.levels import CUT_POINTS
from draftmark_gateway.admission import Admission
from draftmark_gateway.backends import Backend
from draftmark_gateway.callers import Caller
from draftmark_gateway.extraction.extracted import Extracted
from draftmark_gateway.extraction.workers import Workers
from draftmark_gateway.fan_out import FanOut
from draftmark_gateway.merge import merge, parts_needed
from draftmark_gateway.offsets import convert_offsets
from draftmark_gateway.rate_limits import RateLimits
from draftmark_server.problems import RefusalError, check_text
from draftmark_server.settings import GatewaySettings
from draftmark_teaching.localisation import localise

_REPLIES = Counter("draftmark_replies", "Essays given feedback.", ["status"])
_SCORES = Histogram(
    "draftmark_score", "Scores given, by level.", buckets=[*list(CUT_POINTS.values())[1:], 100]
)


class FeedbackService:
    def __init__(self, settings: GatewaySettings, backends: Mapping[str, Backend]) -> None:
        self._longest = settings.deadline_seconds
        self._fan_out = FanOut(settings, backends)
        self._admission = Admission(settings.most_requests)
        self._workers = Workers()
        self.rate_limits = RateLimits(settings)
        for status in ("complete", "partial"):
            _REPLIES.labels(status)

    async def feedback(self, request: FeedbackRequest, caller: Caller) -> Feedback:
        due = self._due(request)
        essay = Extracted(request.text)
        if request.format == "html":
            with self._admission.place(caller.client, 0):
                essay = await self._workers.html(request.text, due)
                if request.prompt:
                    prompt = await self._workers.html(request.prompt, due)
                    request = request.model_copy(update={"prompt": prompt.text})
        return await self._assess(request, essay, caller, due)

    async def feedback_on_file(
        self, name: str, content: bytes, options: FeedbackOptions, caller: Caller
    ) -> Feedback:
        due = self._due(options)
        with self._admission.place(caller.client, 0):
            essay = await self._workers.file(name, content, due)
        return await self._assess(options, essay, caller, due)

    def _due(self, options: FeedbackOptions) -> float:
        return time.monotonic() + min(options.deadline_seconds or self._longest, self._longest)

    async def _assess(
        self, options: FeedbackOptions, essay: Extracted, caller: Caller, due: float
    ) -> Feedback:
        _check(options, essay.text)
        fields: dict[str, Any] = dict(options) | {"text": essay.text}
        request = FeedbackRequest.model_construct(**fields)
        with self._admission.place(caller.client, request.size):
            seconds = max(due - time.monotonic(), 1e-3)
            answers = await self._fan_out.ask(request, parts_needed(request), seconds)
        feedback = merge(request, answers)
        if request.language != "en":
            localise(feedback, request.language)
        if essay.source is not None:
            feedback.source_map = _source_map(essay, essay.source, options)
        _REPLIES.labels(feedback.status).inc()
        if feedback.score:
            _SCORES.observe(feedback.score.value)
        return feedback


def _check(options: FeedbackOptions, text: str) -> None:
    check_text(text)
    if len(options.prompt or "") > MOST_PROMPT_CHARACTERS:
        detail = f"'prompt' takes at most {MOST_PROMPT_CHARACTERS:,} characters."
        raise RefusalError(422, "invalid_field", detail)
    if not CATEGORIES.keys() >= set(options.skip_categories):
        detail = f"'skip_categories' takes any of: {', '.join(CATEGORIES)}."
        raise RefusalError(422, "invalid_field", detail)


def _source_map(essay: Extracted, source: str, options: FeedbackOptions) -> list[SourceRun]:
    in_text = convert_offsets(
        essay.text, (at for run in essay.runs for at in run[:2]), options.offsets
    )
    in_source = convert_offsets(
        source, (at for run in essay.runs for at in run[2:]), options.offsets
    )
    return [
        SourceRun(
            start=in_text[start],
            end=in_text[end],
            source_start=in_source[first],
            source_end=in_source[last],
        )
        for start, end, first, last in essay.runs
    ]
