"""Slows guessing. A whole school may share an address, so an address is paced and never locked."""

import asyncio
import threading
import time

from cachetools import TTLCache

from draftmark_server.problems import RefusalError

_WINDOW_SECONDS = 600
_MOST_REMEMBERED = 100_000
# After so many failures, an address's attempts take turns.
_FREE_FAILURES, _SECONDS_A_TURN, _LONGEST_WAIT_SECONDS = 60, 0.5, 30


def _too_many(detail: str, seconds: int) -> RefusalError:
    return RefusalError(429, "too_many_guesses", detail, {"Retry-After": str(seconds)})


class Throttle:
    def __init__(self) -> None:
        self._tries: TTLCache[str, int] = TTLCache(_MOST_REMEMBERED, _WINDOW_SECONDS)
        self._turns: TTLCache[str, float] = TTLCache(_MOST_REMEMBERED, _WINDOW_SECONDS)
        self._lock = threading.Lock()

    async def take_turn(self, address: str) -> None:
        with self._lock:
            if self._tries.get(address, 0) < _FREE_FAILURES:
                return
            wait = max(0, self._turns.get(address, 0) - time.monotonic())
            if wait > _LONGEST_WAIT_SECONDS:
                raise _too_many("Too many people are trying at once. Wait a minute.", 60)
            self._turns[address] = time.monotonic() + wait + _SECONDS_A_TURN
        await asyncio.sleep(wait)

    def attempt(self, address: str, limits: dict[str, int]) -> None:
        """Counts as a failure until `succeeded`, so that guesses sent together gain nothing."""
        with self._lock:
            if any(self._tries.get(name, 0) >= most for name, most in limits.items()):
                detail = "Too many wrong tries. Wait ten minutes, or ask your teacher for help."
                raise _too_many(detail, _WINDOW_SECONDS)
            for name in (address, *limits):
                self._tries[name] = self._tries.get(name, 0) + 1

    def succeeded(self, address: str, limits: dict[str, int]) -> None:
        with self._lock:
            self._tries[address] = max(0, self._tries.get(address, 0) - 1)
            for name in limits:
                self._tries.pop(name, None)
