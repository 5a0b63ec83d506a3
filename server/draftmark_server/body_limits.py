"""Limits on request bodies: their size, their kind, their pace and their sum."""

import asyncio
from collections.abc import Callable

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from draftmark_contract.api import MOST_BODY_BYTES
from draftmark_server.problems import RefusalError, busy

JSON, FORM, UPLOAD = "application/json", "application/x-www-form-urlencoded", "multipart/form-data"

# Large bodies share this much memory. An essay's worth is always let in.
_MOST_HELD_BYTES = 6 * MOST_BODY_BYTES
_SMALL_BYTES = 500_000
_LONGEST_PAUSE_SECONDS = 30


class BodyLimits:
    def __init__(self, app: ASGIApp, media_types: Callable[[str], tuple[str, ...]]) -> None:
        """`media_types` gives the kinds of body that a path takes."""
        self._app, self._media_types = app, media_types
        self._held = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        received, finished = 0, False

        async def limited() -> Message:
            nonlocal received, finished
            if finished or scope["type"] != "http":
                return await receive()
            try:
                async with asyncio.timeout(_LONGEST_PAUSE_SECONDS):
                    message = await receive()
            except TimeoutError:
                raise RefusalError(408, "body_too_slow", "The body stopped arriving.") from None
            size, finished = len(message.get("body", b"")), not message.get("more_body")
            received += size
            self._held += size
            _check_size(received)
            if received > _SMALL_BYTES and self._held > _MOST_HELD_BYTES:
                raise busy()
            return message

        try:
            if scope.get("method") == "POST":
                self._check_headers(scope)
        except RefusalError as refusal:
            await refusal.response(scope)(scope, receive, send)
            return
        try:
            await self._app(scope, limited, send)
        finally:
            self._held -= received

    def _check_headers(self, scope: Scope) -> None:
        headers, wanted = Headers(scope=scope), self._media_types(scope["path"])
        _check_size(int(headers.get("content-length", 0)))
        if headers.get("content-type", "").split(";")[0].strip().lower() not in wanted:
            detail = f"Send the body with the header 'Content-Type: {wanted[0]}'."
            raise RefusalError(415, "unsupported_media_type", detail)


def _check_size(size: int) -> None:
    if size > MOST_BODY_BYTES:
        detail = f"The body is over the limit of {MOST_BODY_BYTES // 10**6} MB."
        raise RefusalError(413, "body_too_large", detail)
