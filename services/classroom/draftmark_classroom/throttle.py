"""Slows guessing. A whole school may share an address, so an address is paced and never locked."""

import asyncio
import threading
import time

from cachetools import TTLCache

from draftmark_server.problems import RefusalError
from draftmark_teaching.catalogues import N_

_WINDOW_SECONDS = 600
_MOST_REMEMBERED = 100_000
# After so many failures, an address's attempts take turns.
_FREE_FAILURES, _SECONDS_A_TURN, _LONGEST_WAIT_SECONDS = 60, 0.5, 30


def _too_many(detail: str, seconds: int) -> RefusalError:
    return RefusalError(429, "too_many_guesses", detail, {"Retry-After": str(seconds)})


class Throttle:
    def __init__(self) -> None:
        # The time of each failure, so that it expires whatever happens after it.
        self._failures: TTLCache[str, list[float]] = TTLCache(_MOST_REMEMBERED, _WINDOW_SECONDS)
        self._turns: TTLCache[str, float] = TTLCache(_MOST_REMEMBERED, _WINDOW_SECONDS)
        self._lock = threading.Lock()

    async def take_turn(self, address: str) -> None:
        with self._lock:
            if len(self._recent(address)) < _FREE_FAILURES:
                return
            wait = max(0, self._turns.get(address, 0) - time.monotonic())
            if wait > _LONGEST_WAIT_SECONDS:
                raise _too_many(N_("Too many people are trying at once. Wait a minute."), 60)
            self._turns[address] = time.monotonic() + wait + _SECONDS_A_TURN
        await asyncio.sleep(wait)

    def attempt(self, address: str, limits: dict[str, int]) -> None:
        """Counts as a failure until `succeeded`, so that guesses sent together gain nothing."""
        with self._lock:
            if any(len(self._recent(name)) >= most for name, most in limits.items()):
                detail = N_("Too many wrong tries. Wait ten minutes, or ask your teacher for help.")
                raise _too_many(detail, _WINDOW_SECONDS)
            for name in (address, *limits):
                self._failures[name] = [*self._recent(name), time.monotonic()]

    def succeeded(self, address: str, limits: dict[str, int]) -> None:
        with self._lock:
            self._failures[address] = self._recent(address)[:-1]
            for name in limits:
                self._failures.pop(name, None)

    def _recent(self, name: str) -> list[float]:
        since = time.monotonic() - _WINDOW_SECONDS
        return [at for at in self._failures.get(name, []) if at > since]
