"""Token buckets for each key and each learner. Every replica counts for itself."""

import math
import time

from cachetools import LRUCache

from draftmark_gateway.callers import Caller
from draftmark_server.problems import RefusalError
from draftmark_server.settings import GatewaySettings

_MOST_BUCKETS = 50_000


class RateLimits:
    def __init__(self, settings: GatewaySettings) -> None:
        self._rates = settings.key_rate_per_minute, settings.learner_rate_per_minute
        # A bucket is kept as the time at which it will be full again.
        self._full_at: LRUCache[bytes, float] = LRUCache(_MOST_BUCKETS)

    def spend(self, caller: Caller) -> None:
        """A refusal spends nothing, so one learner cannot use up the platform's allowance."""
        now = time.monotonic()
        after = {
            name: max(self._full_at.get(name, now), now) + 60 / rate
            for name, rate in zip((caller.key, caller.learner), self._rates, strict=True)
            if name
        }
        wait = max(after.values(), default=now) - now - 60
        if wait > 1e-6:
            seconds = str(math.ceil(wait))
            detail = f"Too many essays have been sent. Try again in {seconds} s."
            raise RefusalError(429, "rate_limited", detail, {"Retry-After": seconds})
        self._full_at.update(after)
