"""Slows down one player who floods the bot, before the flood costs anyone else anything."""

import math
from collections.abc import Callable, Hashable

from cachetools import TTLCache


class Throttle:
    """Lets `burst` things through at once, and after that one each `seconds`."""

    def __init__(
        self, now: Callable[[], float], *, burst: int, seconds: float, remembers: int = 10_000
    ) -> None:
        self._now = now
        self._allowance = (burst - 1) * seconds + 0.001  # a little over, against rounding
        self._seconds = seconds
        self._latest = -math.inf
        self._spent_until = TTLCache[Hashable, float](remembers, burst * seconds + 1, lambda: self._latest)
        """Whoever has not been seen for that long has a full allowance again."""

    def allows(self, *who: Hashable) -> bool:
        now = self._now()
        if now < self._latest:  # the clock was set back, and nobody is to wait for it to catch up
            self._spent_until.clear()
        self._latest = now
        spent = max(self._spent_until.get(who, now), now)
        allowed = spent - now < self._allowance
        self._spent_until[who] = spent + self._seconds if allowed else spent
        return allowed
