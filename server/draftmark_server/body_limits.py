"""Limits on request bodies: their size, their kind, their pace and the memory that they share."""

import asyncio
import time
from collections import Counter
from collections.abc import Callable, Hashable

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from draftmark_contract.api import MOST_BODY_BYTES
from draftmark_server.body_shape import FormShape, JsonShape
from draftmark_server.problems import RefusalError, busy

JSON, FORM, UPLOAD = "application/json", "application/x-www-form-urlencoded", "multipart/form-data"
# Outer middleware may name the caller under this key of the scope. Otherwise it is the address.
CALLER = "draftmark.caller"

# Large bodies share this much memory. An essay's worth is always let in.
_MOST_HELD_BYTES, _MOST_BYTES_A_CALLER = 8 * MOST_BODY_BYTES, 3 * MOST_BODY_BYTES
_SMALL_BYTES = 500_000
# A body may fall so far behind the least rate. It has far less time once its memory is wanted.
_LEAST_BYTES_A_SECOND = 5_000
_MOST_LAG_SECONDS, _STALLED_SECONDS = 30, 1


class _Body:
    def __init__(self, caller: Hashable) -> None:
        self.caller, self.size = caller, 0
        self._lag = self._waiting_since = 0.0
        self._timer: asyncio.Timeout | None = None

    async def read(self, receive: Receive) -> Message:
        self._waiting_since = time.monotonic()
        try:
            async with asyncio.timeout(_MOST_LAG_SECONDS - self._lag) as self._timer:
                message = await receive()
        except TimeoutError:
            raise RefusalError(408, "body_too_slow", "The body arrived too slowly.") from None
        finally:
            self._timer = None
        size = len(message.get("body", b""))
        self.size += size
        self._lag = max(0, self._lag_now() - size / _LEAST_BYTES_A_SECOND)
        return message

    def drop_if_stalled(self) -> None:
        if self._timer and not self._timer.expired() and self._lag_now() > _STALLED_SECONDS:
            self._timer.reschedule(0)
            self.size = 0

    def _lag_now(self) -> float:
        return self._lag + time.monotonic() - self._waiting_since


class BodyLimits:
    def __init__(self, app: ASGIApp, media_types: Callable[[str], tuple[str, ...]]) -> None:
        """`media_types` gives the kinds of body that a path takes."""
        self._app, self._media_types = app, media_types
        self._large: set[_Body] = set()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        headers = Headers(scope=scope)
        media_type = headers.get("content-type", "").split(";")[0].strip().lower()
        shape = JsonShape() if media_type == JSON else FormShape() if media_type == FORM else None
        body, finished = _Body(scope.get(CALLER) or (scope.get("client") or [""])[0]), False

        async def limited() -> Message:
            nonlocal finished
            if finished:
                return await receive()
            message = await body.read(receive)
            finished = not message.get("more_body")
            _check_size(body.size)
            if body.size > _SMALL_BYTES:
                self._make_room(body)
            if shape:
                shape.feed(message.get("body", b""))
            return message

        try:
            if scope["method"] == "POST":
                _check_size(int(headers.get("content-length", 0)))
                _check_media_type(media_type, self._media_types(scope["path"]))
        except RefusalError as refusal:
            await refusal.response(scope)(scope, receive, send)
            return
        try:
            await self._app(scope, limited, send)
        finally:
            self._large.discard(body)

    def _make_room(self, body: _Body) -> None:
        self._large.add(body)
        if not self._has_room(body.caller):
            for other in self._large:
                other.drop_if_stalled()
            if not self._has_room(body.caller):
                raise busy()

    def _has_room(self, caller: Hashable) -> bool:
        held: Counter[Hashable] = Counter()
        for body in self._large:
            held[body.caller] += body.size
        return held[caller] <= _MOST_BYTES_A_CALLER and held.total() <= _MOST_HELD_BYTES


def _check_media_type(given: str, wanted: tuple[str, ...]) -> None:
    if given not in wanted:
        detail = f"Send the body with the header 'Content-Type: {wanted[0]}'."
        raise RefusalError(415, "unsupported_media_type", detail)


def _check_size(size: int) -> None:
    if size > MOST_BODY_BYTES:
        detail = f"The body is over the limit of {MOST_BODY_BYTES // 10**6} MB."
        raise RefusalError(413, "body_too_large", detail)
