"""The services' answers as one reply."""

from collections.abc import Mapping
from typing import Any

from draftmark_contract.api import (
    SERVICE_OF,
    Assessment,
    Feedback,
    FeedbackRequest,
    Part,
    PartState,
    Unavailable,
)
from draftmark_gateway.offsets import convert_offsets
from draftmark_server.problems import RefusalError


def merge(request: FeedbackRequest, answers: Mapping[Part, Assessment | Unavailable]) -> Feedback:
    unavailable = [answer for answer in answers.values() if isinstance(answer, Unavailable)]
    assessed = {part: answer for part, answer in answers.items() if isinstance(answer, Assessment)}
    if not assessed:
        causes = "; ".join(f"{missing.service}: {missing.reason}" for missing in unavailable)
        raise RefusalError(503, "unavailable", f"Nothing could be assessed ({causes}).")
    spans = [span for answer in assessed.values() for span in answer.spans()]
    ends = (offset for span in spans for offset in (span.start, span.end))
    converted = convert_offsets(request.text, ends, request.offsets)
    for span in spans:
        if converted[span.end] != span.end:
            span.start, span.end = converted[span.start], converted[span.end]

    states: dict[Part, PartState] = {
        part: "unavailable" if part in answers else "not_requested" for part in SERVICE_OF
    }
    fields: dict[str, Any] = {}
    for part, answer in assessed.items():
        states[part] = "withheld" if getattr(answer, part) is None else "ok"
        own = dict(answer)
        if "flags" in own:
            own["flags"] = fields.get("flags", []) + own["flags"]
        fields |= own
    del fields["model"]
    return Feedback(
        id=request.id,
        status="partial" if unavailable else "complete",
        parts=states,
        unavailable=unavailable,
        text=request.text,
        offsets=request.offsets,
        models={SERVICE_OF[part]: answer.model for part, answer in assessed.items()},
        **fields,
    )
