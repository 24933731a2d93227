"""A clock that moves only when it is told to."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass


@dataclass(eq=False)
class _Alarm:
    when: float
    callback: Callable[[], object]
    pending: list["_Alarm"]

    def cancel(self) -> None:
        if self in self.pending:
            self.pending.remove(self)


class ManualClock:
    def __init__(self, start: float) -> None:
        self._now = start
        self._alarms: list[_Alarm] = []

    def now(self) -> float:
        return self._now

    def call_at(self, when: float, callback: Callable[[], object]) -> _Alarm:
        self._alarms.append(_Alarm(when, callback, self._alarms))
        return self._alarms[-1]

    async def advance(self, seconds: float, settle: Callable[[], Awaitable[None]]) -> None:
        """Ring each alarm at its moment, and let what it sets off `settle` before the next."""
        target = self._now + seconds
        while due := [alarm for alarm in self._alarms if alarm.when <= target]:
            alarm = min(due, key=lambda alarm: alarm.when)
            alarm.cancel()
            self._now = max(self._now, alarm.when)
            alarm.callback()
            await settle()
        self._now = target
