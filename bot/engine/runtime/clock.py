"""Time, as an input. Tests and the demo bring a clock of their own, and never sleep."""

import asyncio
import contextvars
import time
from collections.abc import Callable
from typing import Protocol

PULSE = 1


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since 1970."""

    def awake(self) -> float:
        """Seconds in which the bot could work. A sleep does not count, and nor does setting the clock."""

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm: ...

    def pulse(self, callback: Callable[[], object]) -> Alarm:
        """Calls back again and again, as time passes."""


class LoopClock:
    """The event loop's timers, against a wall clock."""

    # The loop's timers stand still while a laptop sleeps, and drift from the wall clock over hours.
    # An alarm may therefore ring early or late, and whoever set it looks at the time.
    def __init__(self, wall: Callable[[], float]) -> None:
        self._wall = wall
        self._seen = time.perf_counter()
        self._frozen = 0.0

    def now(self) -> float:
        return self._wall()

    def awake(self) -> float:
        """This is only accurate if it is called at every pulse."""
        # The monotonic clock keeps running while the process is frozen or Windows sleeps. Both show up as
        # missed pulses. Pulses run in real time, so they are timed with the clock that simcord does not fake.
        before, self._seen = self._seen, time.perf_counter()
        self._frozen += max(0, self._seen - before - PULSE)
        return time.monotonic() - self._frozen

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), callback)

    def pulse(self, callback: Callable[[], object]) -> Alarm:
        # Use an empty context, or simcord would wait for ever for this repeating timer to finish.
        return contextvars.Context().run(_Pulse, callback)


class _Pulse:
    def __init__(self, callback: Callable[[], object]) -> None:
        self._callback = callback
        self._next = asyncio.get_running_loop().call_later(PULSE, self._beat)

    def cancel(self) -> None:
        self._next.cancel()

    def _beat(self) -> None:
        self._next = asyncio.get_running_loop().call_later(PULSE, self._beat)
        self._callback()
