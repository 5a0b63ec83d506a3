"""Holds no more work than can be finished in time, and keeps room for those who ask for little."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager

from draftmark_contract.api import LONG_ESSAY_CHARACTERS
from draftmark_server.observability import QUEUE_DEPTH
from draftmark_server.problems import busy

# An essay takes a place, and one more for each so many characters.
_CHARACTERS_A_PLACE = 2_000
# Beyond the first share of the places, only a client that holds less than the second gets in.
_OPEN_SHARE, _MODEST_SHARE = 0.75, 0.125


class Admission:
    def __init__(self, places: int) -> None:
        self._places = places
        self._held: Counter[bytes] = Counter()
        self._held_by_long = 0
        self._depth = QUEUE_DEPTH.labels("gateway")

    @contextmanager
    def place(self, client: bytes, characters: int) -> Iterator[None]:
        weight = 1 + characters // _CHARACTERS_A_PLACE
        long = weight if characters > LONG_ESSAY_CHARACTERS else 0
        # A single essay always gets in, however few the places.
        if total := self._held.total():
            modest = self._held[client] < self._places * _MODEST_SHARE
            room = self._places * (1 if modest else _OPEN_SHARE)
            crowded = self._held_by_long and self._held_by_long + long > self._places * _OPEN_SHARE
            if total + weight > room or (long and crowded):
                raise busy()
        self._held[client] += weight
        self._held_by_long += long
        try:
            with self._depth.track_inprogress():
                yield
        finally:
            self._held -= Counter({client: weight})
            self._held_by_long -= long
