"""Work that the engine does by itself."""

import asyncio
import contextvars
import logging
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from bot.engine.runtime.clock import Alarm, Clock

log = logging.getLogger(__name__)

T = TypeVar("T")
Job = Callable[[], Coroutine[Any, Any, object]]


class Tasks:
    """Starts tasks on demand, logs the one that fails, and stops them all together.

    Each runs in the bot's own `contextvars` context, not in that of the request that started it.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._context = contextvars.copy_context()
        self._tasks: set[asyncio.Task[object]] = set()
        self._pulses: list[Alarm] = []
        self._last: list[tuple[str, Job]] = []
        self._stopped = False

    def adopt_context(self) -> None:
        """Take the caller's context as the bot's own."""
        self._context = contextvars.copy_context()

    def call(self, function: Callable[[], T]) -> T:
        return self._context.copy().run(function)

    def start(self, name: str, job: Job) -> None:
        if not self._stopped:
            self._launch(name, job)

    def at(self, when: float, name: str, job: Job) -> Alarm:
        return self.call(lambda: self._clock.call_at(when, lambda: self.start(name, job)))

    def on_pulse(self, callback: Callable[[], object]) -> None:
        self._pulses.append(self._clock.pulse(lambda: self.call(callback)))

    def on_stop(self, name: str, job: Job) -> None:
        """Add a job to run at shutdown, after all other tasks have ended."""
        self._last.append((name, job))

    async def idle(self) -> None:
        """Wait until no job is running."""
        while self._tasks:
            await asyncio.wait(self._tasks)
            await asyncio.sleep(0)

    async def stop(self) -> None:
        self._stopped = True
        for pulse in self._pulses:
            pulse.cancel()
        for task in self._tasks:
            task.cancel()
        await self.idle()
        while self._last:
            self._launch(*self._last.pop())
        await self.idle()

    def _launch(self, name: str, job: Job) -> None:
        task = self.call(lambda: asyncio.create_task(job(), name=name))
        self._tasks.add(task)
        task.add_done_callback(self._finished)

    def _finished(self, task: asyncio.Task[object]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            log.error("Unexpected failure in %s", task.get_name(), exc_info=error)
