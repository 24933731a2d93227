"""Slows down one player who floods the bot, before the flood costs anyone else anything."""

from collections.abc import Hashable

from bot.engine.clock import Clock

MAX_REMEMBERED = 10_000


class Throttle:
    """Lets `burst` things through at once, and after that one each `seconds`."""

    def __init__(self, clock: Clock, *, burst: int, seconds: float) -> None:
        self._clock = clock
        self._allowance = burst * seconds
        self._seconds = seconds
        self._spent_until: dict[Hashable, float] = {}

    def allows(self, *who: Hashable) -> bool:
        now = self._clock.now()
        spent = max(self._spent_until.pop(who, now), now)
        allowed = spent - now + self._seconds <= self._allowance
        self._spent_until[who] = spent + self._seconds if allowed else spent
        if len(self._spent_until) > MAX_REMEMBERED:
            del self._spent_until[next(iter(self._spent_until))]
        return allowed
