"""The services' answers as one reply."""

from collections.abc import Iterable, Mapping
from typing import Any

from draftmark_contract.api import (
    Assessment,
    Feedback,
    FeedbackRequest,
    Part,
    PartState,
    Unavailable,
)
from draftmark_gateway.offsets import convert_offsets
from draftmark_gateway.reconcile import reconcile
from draftmark_server.problems import RefusalError
from draftmark_server.services import SERVICES

_OFF_TOPIC = "off_topic"


def parts_needed(request: FeedbackRequest) -> set[Part]:
    """A grade for a task needs coherence, which says whether the essay is on the topic."""
    return {*request.include, "coherence"} if _grades_a_task(request) else {*request.include}


def merge(request: FeedbackRequest, answers: Mapping[Part, Assessment | Unavailable]) -> Feedback:
    unavailable = [answer for answer in answers.values() if isinstance(answer, Unavailable)]
    assessed = {part: answer for part, answer in answers.items() if isinstance(answer, Assessment)}
    wanted = {part: answer for part, answer in assessed.items() if part in request.include}
    if not wanted:
        causes = "; ".join(f"{missing.service}: {missing.reason}" for missing in unavailable)
        raise RefusalError(503, "unavailable", f"Nothing could be assessed ({causes}).")
    _convert_spans(request, wanted.values())

    fields: dict[str, Any] = {name: value for one in wanted.values() for name, value in one}
    del fields["model"]
    if "flags" in fields:
        fields["flags"] = [
            flag
            for part, answer in assessed.items()
            for flag in getattr(answer, "flags", [])
            if part in wanted or flag.code == _OFF_TOPIC
        ]
    feedback = Feedback(
        id=request.id,
        status="partial" if unavailable else "complete",
        parts={one.part: _state(one.part, request, wanted) for one in SERVICES.values()},
        unavailable=unavailable,
        text=request.text,
        offsets=request.offsets,
        models={
            name: assessed[one.part].model for name, one in SERVICES.items() if one.part in assessed
        },
        **fields,
    )
    off_topic = any(flag.code == _OFF_TOPIC for flag in feedback.flags or [])
    topic_unchecked = _grades_a_task(request) and "coherence" not in assessed
    if (off_topic or topic_unchecked) and feedback.score and feedback.score.target:
        feedback.score.target.fraction = None
    reconcile(feedback, request)
    return feedback


def _grades_a_task(request: FeedbackRequest) -> bool:
    has_task = (request.prompt or "").strip() or request.points
    return bool(has_task and request.target_level and "score" in request.include)


def _state(part: Part, request: FeedbackRequest, answers: Mapping[Part, Assessment]) -> PartState:
    if part in answers:
        return "withheld" if getattr(answers[part], part) is None else "ok"
    return "unavailable" if part in request.include else "not_requested"


def _convert_spans(request: FeedbackRequest, answers: Iterable[Assessment]) -> None:
    spans = [span for answer in answers for span in answer.spans()]
    ends = (offset for span in spans for offset in (span.start, span.end))
    converted = convert_offsets(request.text, ends, request.offsets)
    for span in spans:
        if converted[span.end] != span.end:
            span.start, span.end = converted[span.start], converted[span.end]
