"""How often one link may ask. Addresses play no part: a classroom or a tunnel has only one."""

from collections import OrderedDict
from collections.abc import Callable
from time import monotonic


class RateLimit:
    """A bucket of requests for each token, in a table that forgets the least recently used."""

    def __init__(
        self, per_second: float, burst: int, *, size: int = 4096, clock: Callable[[], float] = monotonic
    ) -> None:
        self._per_second = per_second
        self._burst = burst
        self._size = size
        self._clock = clock
        self._buckets: OrderedDict[str, tuple[float, float]] = OrderedDict()

    def take(self, token: str) -> bool:
        """Count one request, and say whether it is within the limit."""
        now = self._clock()
        left, then = self._buckets.pop(token, (self._burst, now))
        left = min(self._burst, left + (now - then) * self._per_second)
        allowed = left >= 1
        self._buckets[token] = (left - 1 if allowed else left, now)
        if len(self._buckets) > self._size:
            self._buckets.popitem(last=False)
        return allowed
