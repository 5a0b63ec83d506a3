"""Closes a connection whose headers never end, or whose reply is never read. uvicorn waits."""

import asyncio

from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

_HEADER_SECONDS = 20
_MOST_HEADER_BYTES = 500_000
# A platform may work on each line of a batch before it reads the next, unless we are stopping.
_UNREAD_SECONDS, _UNREAD_SECONDS_WHEN_STOPPING = 120, 10
_TICK_SECONDS = 1


class TimedProtocol(HttpToolsProtocol):
    _between_requests = _stopping = False
    _header_seconds = _unread_seconds = 0.0
    _header_bytes = _unsent_bytes = 0

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._tick = self.loop.call_later(_TICK_SECONDS, self._check)

    def connection_lost(self, exc: Exception | None) -> None:
        self._tick.cancel()
        super().connection_lost(exc)

    def data_received(self, data: bytes) -> None:
        super().data_received(data)
        if self.cycle is None or self.cycle.scope is not self.scope:
            self._header_bytes += len(data)
            if self._header_bytes > _MOST_HEADER_BYTES:
                self.send_400_response("The headers are too large.")

    def on_message_begin(self) -> None:
        self._between_requests = False
        super().on_message_begin()

    def on_headers_complete(self) -> None:
        self._header_seconds = self._header_bytes = 0
        super().on_headers_complete()

    def on_message_complete(self) -> None:
        self._between_requests = True
        super().on_message_complete()

    def shutdown(self) -> None:
        self._stopping = True
        super().shutdown()

    def _check(self) -> None:
        self._tick = self.loop.call_later(_TICK_SECONDS, self._check)
        # The rest of a refused body counts too. An idle connection has uvicorn's keep-alive timer.
        answering = self.cycle is not None and not self.cycle.response_complete
        if not answering and not (self._between_requests and self.timeout_keep_alive_task):
            self._header_seconds += _TICK_SECONDS
        unsent = self.transport.get_write_buffer_size()
        stuck = 0 < self._unsent_bytes <= unsent
        self._unsent_bytes = unsent
        self._unread_seconds = self._unread_seconds + _TICK_SECONDS if stuck else 0
        most_unread = _UNREAD_SECONDS_WHEN_STOPPING if self._stopping else _UNREAD_SECONDS
        if self._unread_seconds >= most_unread:
            self.transport.abort()
        elif self._header_seconds >= _HEADER_SECONDS:
            self.transport.close()
