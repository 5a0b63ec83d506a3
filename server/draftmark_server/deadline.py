"""Lets work in a thread stop once nobody is waiting for it."""

import math
import time
from contextvars import ContextVar

deadline: ContextVar[float] = ContextVar("deadline", default=math.inf)


class DeadlinePassedError(Exception):
    pass


def check_deadline() -> None:
    if time.monotonic() > deadline.get():
        raise DeadlinePassedError
