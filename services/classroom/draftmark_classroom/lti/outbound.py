"""Every call to a platform goes through here.

The LTI library sets no time-out, follows redirects and pages without end, and calls any address.
"""

import io
import json
import time
from collections.abc import Collection, Iterator
from contextlib import contextmanager
from http import HTTPStatus
from typing import Any

import requests
import urllib3
from pylti1p3.exception import LtiException
from requests.adapters import HTTPAdapter

from draftmark_classroom.lti.addresses import origin_of

_MOST_BYTES = 20_000_000
_MOST_CALLS = 1000
# Moodle answers 409 to two scores in one second.
_WORTH_RETRYING = (401, 408, 409, 425, 429)


class PlatformError(Exception):
    """In words for a teacher or an administrator."""

    def __init__(self, message: str, *, is_temporary: bool = False) -> None:
        super().__init__(message)
        self.is_temporary = is_temporary


class PlatformDownError(PlatformError):
    def __init__(self, message: str) -> None:
        super().__init__(message, is_temporary=True)


class _GuardedAdapter(HTTPAdapter):
    def __init__(self, origins: Collection[str], seconds: float) -> None:
        super().__init__()
        self._origins, self._seconds, self._calls = origins, seconds, 0

    def send(self, request: requests.PreparedRequest, *_: Any, **options: Any) -> requests.Response:
        origin = origin_of(request.url or "")
        if origin not in self._origins:
            raise PlatformError(
                f"The platform named {origin or 'an address'}, which is not one of its registered "
                "addresses. Draftmark's administrator can add it under Learning platforms.",
                is_temporary=True,
            )
        self._calls += 1
        if self._calls > _MOST_CALLS:
            raise PlatformError(f"{origin} gave a list that does not end.")
        deadline, options["timeout"] = time.monotonic() + self._seconds, self._seconds
        try:
            response = super().send(request, **options)
            with response:
                body = _read(response, deadline)
        except requests.exceptions.SSLError:
            raise PlatformDownError(f"The certificate of {origin} is not trusted.") from None
        except (OSError, urllib3.exceptions.HTTPError):
            raise PlatformDownError(f"{origin} did not answer.") from None
        if (status := response.status_code) >= HTTPStatus.MULTIPLE_CHOICES:
            message = f"{origin} answered {status}: {_reason(response, body)}"
            if status in (502, 503, 504):
                raise PlatformDownError(message)
            raise PlatformError(message, is_temporary=status >= 500 or status in _WORTH_RETRYING)
        response.raw = io.BytesIO(body)
        return response


def _read(response: requests.Response, deadline: float) -> bytes:
    body = bytearray()
    while piece := response.raw.read1(65536, decode_content=True):
        body += piece
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(body) > _MOST_BYTES:
            raise PlatformError("The platform's answer is too large.")
    return bytes(body)


def _reason(response: requests.Response, body: bytes) -> str:
    """Canvas and Open edX explain in JSON, and Moodle in the status line."""
    try:
        text = " ".join(_strings(json.loads(body)))
    except (ValueError, RecursionError):
        text = ""
    return "".join(filter(str.isprintable, (text or response.reason or "")[:300]))


def _strings(value: object) -> list[str]:
    if isinstance(value, dict):
        value = list(value.values())
    if isinstance(value, list):
        return [text for item in value for text in _strings(item)]
    return [value] if isinstance(value, str) else []


def guarded_session(origins: Collection[str], seconds: float) -> requests.Session:
    session, adapter = requests.Session(), _GuardedAdapter(origins, seconds)
    session.headers["User-Agent"] = "Draftmark"
    for scheme in ("http://", "https://"):
        session.mount(scheme, adapter)
    return session


@contextmanager
def reading_answers() -> Iterator[None]:
    """The library takes the shape of each answer on trust."""
    try:
        yield
    except (LtiException, ValueError, LookupError, TypeError, AttributeError, AssertionError):
        message = "The platform's answer is not what LTI describes."
        raise PlatformError(message, is_temporary=True) from None
