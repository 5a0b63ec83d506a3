"""Lets work in a thread stop once nobody is waiting for it."""

import math
import time
from contextvars import ContextVar
from dataclasses import dataclass


@dataclass
class Deadline:
    due: float  # on the monotonic clock

    def expire(self) -> None:
        self.due = -math.inf


deadline: ContextVar[Deadline | None] = ContextVar("deadline", default=None)


class DeadlinePassedError(Exception):
    pass


def check_deadline() -> None:
    if (current := deadline.get()) and time.monotonic() > current.due:
        raise DeadlinePassedError
