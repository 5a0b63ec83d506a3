"""Refusals, as RFC 9457 problem details. They never repeat the learner's text."""

from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from starlette.responses import Response
from starlette.types import Scope

from draftmark_contract.api import MOST_CHARACTERS, Problem
from draftmark_server.logs import log_fault

MEDIA_TYPE = "application/problem+json"
_RETRY_SECONDS = 2


class RefusalError(Exception):
    def __init__(
        self, status: int, code: str, detail: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(detail)
        title = HTTPStatus(status).phrase
        self.problem = Problem(title=title, status=status, code=code, detail=detail)
        self.headers = {"Retry-After": str(_RETRY_SECONDS)} if status in (429, 503) else {}
        self.headers |= headers or {}

    def response(self, scope: Scope) -> Response:
        """Also leaves the code in `scope`, for the log and the metrics."""
        scope["refusal"] = self.problem.code
        body = self.problem.model_dump_json()
        return Response(body, self.problem.status, self.headers, MEDIA_TYPE)


def check_text(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        detail = f"The text has {len(text):,} characters; the limit is {MOST_CHARACTERS:,}."
        raise RefusalError(413, "text_too_long", detail)
    if not text.strip():
        raise RefusalError(422, "empty_text", "The text is empty.")


def busy() -> RefusalError:
    return RefusalError(503, "busy", "Too many essays are waiting. Try again shortly.")


def cannot_read(error: BaseException) -> RefusalError:
    """The machine failed, not the learner's file: a full temporary folder, or a killed worker."""
    log_fault("reading an upload", error)
    detail = "The server could not read the document just now. Try again shortly."
    return RefusalError(503, "server_fault", detail)


def invalid(error: Mapping[str, Any]) -> RefusalError:
    """From one of pydantic's validation errors."""
    field = ascii(".".join(map(str, error["loc"]))[:60] or "body")
    if error["type"] == "json_invalid":
        return RefusalError(422, "invalid_json", f"The body is not JSON: {error['ctx']['error']}.")
    if error["type"] == "extra_forbidden":
        return RefusalError(422, "unknown_field", f"There is no field {field}.")
    if error["type"] == "string_too_short" and error["loc"] == ("text",):
        return RefusalError(422, "empty_text", "The text is empty.")
    return RefusalError(422, "invalid_field", f"{field}: {error['msg']}.")
