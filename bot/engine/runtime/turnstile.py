"""Keeps a burst of posts and pages from delaying the answers to players."""

import asyncio
from collections import deque


class Turnstile:
    """Lets work through in order, one piece for every second pass of the event loop.

    An answer takes about ten passes. Without this, one pass would start all the work of a burst.
    """

    def __init__(self) -> None:
        self._queue: deque[asyncio.Event] = deque()

    def set_in_turn(self, event: asyncio.Event) -> None:
        if not self._queue:
            self._admit_soon()
        self._queue.append(event)

    async def wait(self) -> None:
        self.set_in_turn(passed := asyncio.Event())
        await passed.wait()

    def _admit(self) -> None:
        self._queue.popleft().set()
        if self._queue:
            self._admit_soon()

    def _admit_soon(self) -> None:
        loop = asyncio.get_running_loop()
        loop.call_soon(loop.call_soon, self._admit)
