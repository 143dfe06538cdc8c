"""A token bucket for each client."""

import math
import time
from collections import OrderedDict
from collections.abc import Callable, Hashable

_CLIENTS_REMEMBERED = 100_000


class RateLimit:
    def __init__(self, count: int, seconds: float, clock: Callable[[], float] = time.monotonic) -> None:
        """Allow `count` at once, and as many again every `seconds`. A count of 0 allows everything."""
        self._count, self._seconds, self._clock = count, seconds, clock
        self._buckets: OrderedDict[Hashable, tuple[float, float]] = OrderedDict()

    def wait(self, client: Hashable) -> int:
        """Take one from the client's allowance and return 0, or return the seconds until there is one."""
        if not self._count:
            return 0
        now, rate = self._clock(), self._count / self._seconds
        left, then = self._buckets.pop(client, (self._count, now))
        left = min(self._count, left + (now - then) * rate)
        self._buckets[client] = (left - 1 if left >= 1 else left, now)
        if len(self._buckets) > _CLIENTS_REMEMBERED:
            self._buckets.popitem(last=False)
        return 0 if left >= 1 else math.ceil((1 - left) / rate)
