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
        self._jumped = 0.0
        self._alarms: list[_Alarm] = []
        self._pulses: list[_Alarm] = []

    def now(self) -> float:
        return self._now

    def awake(self) -> float:
        return self._now - self._jumped

    def call_at(self, when: float, callback: Callable[[], object]) -> _Alarm:
        self._alarms.append(_Alarm(when, callback, self._alarms))
        return self._alarms[-1]

    def pulse(self, callback: Callable[[], object]) -> _Alarm:
        """Calls back once after each advance or jump, so that a long skip costs no more than a short one."""
        self._pulses.append(_Alarm(self._now, callback, self._pulses))
        return self._pulses[-1]

    def jump(self, seconds: float) -> None:
        """Changes the time without ringing any alarm, as when a laptop sleeps or its clock is set."""
        self._now += seconds
        self._jumped += seconds
        self.call_at(self._now, self._beat)

    def _beat(self) -> None:
        for pulse in self._pulses:
            pulse.callback()

    async def advance(self, seconds: float, settle: Callable[[], Awaitable[None]]) -> None:
        """Moves time forward. Each alarm rings at its own time, and `settle` is awaited before the next."""
        target = self._now + seconds
        if self._pulses:
            self.call_at(target, self._beat)
        while due := [alarm for alarm in self._alarms if alarm.when <= target]:
            alarm = min(due, key=lambda alarm: alarm.when)
            alarm.cancel()
            self._now = max(self._now, alarm.when)
            alarm.callback()
            await settle()
        self._now = target
