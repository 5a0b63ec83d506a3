"""What to send and how to read the answer, with no waiting: the part that both clients share."""

import random
import time
from collections.abc import Iterable, Sequence
from email.utils import mktime_tz, parsedate_tz
from typing import Any, Literal, TypedDict
from urllib.parse import quote

import httpx
from pydantic import ValidationError

from draftmark_contract.api import LEARNER_HEADER, OffsetUnit, Part, Problem, Variety
from draftmark_contract.levels import Level

_RETRIED_STATUSES = (429, 502, 503, 504)
# The server never saw these, or is restarting. Any request may safely be repeated.
RETRIED_ERRORS = (httpx.NetworkError, httpx.ConnectTimeout, httpx.RemoteProtocolError)


class Options(TypedDict, total=False):
    prompt: str | None
    points: Sequence[str] | None
    word_range: Sequence[int | None] | None
    language: str
    first_language: str | None
    target_level: Level | None
    variety: Variety
    offsets: OffsetUnit
    include: Sequence[Part]
    known_words: Sequence[str]
    skip_categories: Sequence[str]
    measures: bool
    deadline_seconds: float | None


class Essay(Options, total=False):
    """One of a batch, which needs its `id` and its `text`."""

    id: str | int
    text: str
    format: Literal["text", "html"]


class RefusedError(Exception):
    def __init__(self, response: httpx.Response) -> None:
        try:
            self.problem = Problem.model_validate_json(response.content)
        except ValidationError:
            # A proxy answered, not Draftmark.
            title, status = response.reason_phrase, response.status_code
            self.problem = Problem(title=title, status=status, code="http_error", detail=title)
        self.retry_after = retry_after(response)
        super().__init__(f"{self.problem.status} {self.problem.code}: {self.problem.detail}")


class IncompleteBatchError(Exception):
    """The stream ended early. The lines so far stand; send the other essays again."""


def retry_after(response: httpx.Response) -> float | None:
    given = response.headers.get("Retry-After", "")
    if given.isdecimal():
        return int(given)
    return max(0, mktime_tz(date) - time.time()) if (date := parsedate_tz(given)) else None


class Backoff:
    """The pauses of one call."""

    def __init__(self, retries: int, most_wait: float) -> None:
        self._retries, self._left, self._tries = retries, most_wait, 0

    def pause(self, response: httpx.Response | None) -> float | None:
        """How long to wait before trying again, or None to give up."""
        self._tries += 1
        if self._tries > self._retries or (
            response is not None and response.status_code not in _RETRIED_STATUSES
        ):
            return None
        told = None if response is None else retry_after(response)
        # Never sooner than told, and spread out, so that a class does not come back all at once.
        seconds = (0.25 * 2.0**self._tries if told is None else told) * random.uniform(1, 1.25)
        self._left -= seconds
        return seconds if self._left >= 0 else None


def connection(url: str, key: str | None, timeout: float) -> dict[str, Any]:
    headers = {"Authorization": f"Bearer {key}"} if key else {}
    return {"base_url": url, "headers": headers, "timeout": timeout}


def _post(url: str, learner: str | None, **body: Any) -> dict[str, Any]:
    headers = {LEARNER_HEADER: quote(learner)} if learner else {}
    return {"method": "POST", "url": url, "headers": headers, **body}


def text_call(essay: dict[str, Any], learner: str | None) -> dict[str, Any]:
    return _post("v1/feedback", learner, json=essay)


def file_call(content: bytes, name: str, options: Options, learner: str | None) -> dict[str, Any]:
    fields = {field: value for field, value in options.items() if value is not None}
    if (points := options.get("points")) is not None:
        # In a form, a blank stands for null or an empty list. httpx already sends None so.
        fields["points"] = points or ""
    return _post("v1/feedback/file", learner, data=fields, files={"file": (name, content)})


def batch_call(essays: Iterable[Essay]) -> dict[str, Any]:
    return _post("v1/feedback/batch", None, json={"essays": list(essays)})


class Lines:
    """Splits at newlines alone. httpx also splits at U+2028, which an essay may hold."""

    def __init__(self) -> None:
        self._rest = b""

    def feed(self, chunk: bytes) -> list[bytes]:
        *lines, self._rest = (self._rest + chunk).split(b"\n")
        return lines
