"""Refusals, as RFC 9457 problem details. They never repeat the learner's text."""

from http import HTTPStatus

from pydantic import BaseModel
from starlette.responses import Response

from draftmark_core.contract import MOST_CHARACTERS

MEDIA_TYPE = "application/problem+json"
_RETRY_SECONDS = 2


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    code: str
    detail: str


class RefusalError(Exception):
    def __init__(self, status: int, code: str, detail: str) -> None:
        super().__init__(detail)
        title = HTTPStatus(status).phrase
        self.problem = Problem(title=title, status=status, code=code, detail=detail)

    def response(self) -> Response:
        status = self.problem.status
        headers = {"Retry-After": str(_RETRY_SECONDS)} if status in (429, 503) else None
        return Response(self.problem.model_dump_json(), status, headers, MEDIA_TYPE)


def check_text(text: str) -> None:
    if len(text) > MOST_CHARACTERS:
        detail = f"The text has {len(text):,} characters; the limit is {MOST_CHARACTERS:,}."
        raise RefusalError(413, "text_too_long", detail)
    if not text.strip():
        raise RefusalError(422, "empty_text", "The text is empty.")


def busy() -> RefusalError:
    return RefusalError(503, "busy", "Too many essays are waiting. Try again shortly.")
