"""Serves an app, and on SIGTERM fails its readiness probe, waits, and then drains."""

import signal
import time
from types import FrameType

import uvicorn
from fastapi import FastAPI

from draftmark_server.connections import TimedProtocol

# Longer than a proxy keeps an idle connection, so that it is never reused as it closes.
_KEEP_ALIVE_SECONDS = 75
# Within the two minutes that the chart and the compose file allow before SIGKILL.
_MOST_FINISHING_SECONDS = 100


class DrainingServer(uvicorn.Server):
    def __init__(self, app: FastAPI, host: str, port: int, drain_seconds: float) -> None:
        # uvicorn's access log would record query strings, which may hold an essay.
        config = uvicorn.Config(
            app,
            host=host,
            port=port,
            http=TimedProtocol,
            ws="none",
            timeout_graceful_shutdown=_MOST_FINISHING_SECONDS,
            access_log=False,
            log_config=None,
            server_header=False,
            timeout_keep_alive=_KEEP_ALIVE_SECONDS,
        )
        super().__init__(config)
        self._app, self._drain_seconds = app, drain_seconds
        self._stop_at = 0.0

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if sig == signal.SIGTERM and not self._app.state.draining:
            # Balancers go on sending requests until they have seen the probe fail.
            self._stop_at = time.monotonic() + self._drain_seconds
            self._app.state.draining = True
        else:
            super().handle_exit(sig, frame)

    async def on_tick(self, counter: int) -> bool:
        if self._app.state.draining and time.monotonic() >= self._stop_at:
            self.should_exit = True
        return await super().on_tick(counter)
