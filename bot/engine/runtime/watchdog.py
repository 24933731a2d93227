"""Notices that the machine has slept, the process was frozen, or the clock was set."""

from collections.abc import Callable

from bot.engine.runtime.clock import Clock
from bot.engine.runtime.tasks import Tasks


class Watchdog:
    """Calls `jumped` with the time that the clock would show if it had not jumped."""

    def __init__(
        self, clock: Clock, tasks: Tasks, jumped: Callable[[float], None], *, tolerance: float
    ) -> None:
        self._clock = clock
        self._tasks = tasks
        self._tolerance = tolerance
        self._jumped = jumped
        self._lead: float | None = None

    def check(self) -> None:
        now, awake = self._tasks.call(lambda: (self._clock.now(), self._clock.awake()))
        before, self._lead = self._lead, now - awake
        if before is not None and abs(self._lead - before) > self._tolerance:
            self._jumped(awake + before)
