"""Time, as an input. Tests and the demo bring a clock of their own, and never sleep."""

import asyncio
from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds since 1970."""

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm: ...


class LoopClock:
    """The event loop's timers, against a wall clock."""

    # The loop's timers stand still while a laptop sleeps, and drift from the wall clock over hours.
    # An alarm may therefore ring early or late, and whoever set it looks at the time.
    def __init__(self, wall: Callable[[], float]) -> None:
        self._wall = wall

    def now(self) -> float:
        return self._wall()

    def call_at(self, when: float, callback: Callable[[], object]) -> Alarm:
        return asyncio.get_running_loop().call_later(max(0, when - self.now()), callback)
