"""A queue whose items are handled in order, and retried when they fail."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable
from typing import Generic, TypeVar

from bot.engine.presenter import TryLater
from bot.engine.services import Services
from bot.store.database import NotSaved

log = logging.getLogger(__name__)

T = TypeVar("T")

LONGEST_WAIT = 15


class Lane(Generic[T]):
    """Runs a task only while there is work. An item stays at the head of `queue` until it is done.

    It waits while the lane `behind` has items. The owner of both lanes must wake it afterwards.
    """

    def __init__(
        self,
        name: str,
        services: Services,
        work: Callable[[T], Awaitable[None]],
        done: Callable[[], Awaitable[None]],
        *,
        behind: "Lane[T] | None" = None,
    ) -> None:
        self.queue: deque[T] = deque()
        self._name = name
        self._services = services
        self._work = work
        self._done = done
        self._behind = behind
        self._busy = False
        self._failing_since: float | None = None

    @property
    def failing_for(self) -> float:
        """For how long the head of the queue has been failing."""
        return 0 if self._failing_since is None else self._services.clock.now() - self._failing_since

    @property
    def _may_work(self) -> bool:
        return bool(self.queue) and not (self._behind and self._behind.queue)

    def wake(self) -> None:
        if self._may_work and not self._busy:
            self._busy = True
            self._services.tasks.start(self._name, self._run)

    def close(self) -> None:
        """For a lane that will get no more items. It lets go of its owner."""
        del self._work, self._done

    async def _run(self) -> None:
        clock = self._services.clock
        while self._may_work:
            await self._services.turnstile.wait()
            started = clock.now()
            try:
                await self._work(self.queue[0])
            except Exception as error:
                if self._failing_since is None and not isinstance(error, TryLater | NotSaved):
                    log.exception("Unexpected failure in %s, which will try again", self._name)
                self._failing_since = self._failing_since or started
                # The wait counts from the start of the try, so a request that hung is retried sooner.
                least = error.after if isinstance(error, TryLater) else 1
                due = max(started + min(self.failing_for, LONGEST_WAIT), clock.now() + least)
                self._services.tasks.at(due, self._name, self._run)
                return
            self.queue.popleft()
            self._failing_since = None
        self._busy = False
        await self._done()
