"""Keeps the bot under Discord's global limit of 50 requests a second, which discord.py only reacts to."""

import asyncio
import contextvars
from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp

RATE = 44
BURST = 4

_can_wait = contextvars.ContextVar("can_wait", default=False)


@contextmanager
def unhurried() -> Iterator[None]:
    """Requests made in here give way to those that players are waiting for."""
    token = _can_wait.set(True)
    try:
        yield
    finally:
        _can_wait.reset(token)


class Pacer:
    """A token bucket with two queues."""

    def __init__(self) -> None:
        self._tokens = float(BURST)
        self._counted = 0.0
        self._urgent: deque[asyncio.Future[None]] = deque()
        self._patient: deque[asyncio.Future[None]] = deque()
        self._timer: asyncio.TimerHandle | None = None

    @property
    def backlog(self) -> float:
        """Seconds until all that is waiting has gone out."""
        return (len(self._urgent) + len(self._patient)) / RATE

    def trace(self) -> aiohttp.TraceConfig:
        """Hooks into the HTTP session, and so paces the library's own retries too."""

        async def on_start(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
            path = request.url.path
            if path.startswith("/api/") and "/interactions/" not in path and "/webhooks/" not in path:
                await self.turn()

        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(on_start)
        return trace

    async def turn(self) -> None:
        waiter = asyncio.get_running_loop().create_future()
        (self._patient if _can_wait.get() else self._urgent).append(waiter)
        self._release()
        await waiter

    def _release(self) -> None:
        loop = asyncio.get_running_loop()
        self._tokens = min(BURST, self._tokens + (loop.time() - self._counted) * RATE)
        self._counted = loop.time()
        if self._timer:
            self._timer.cancel()
        while queue := self._urgent or self._patient:
            # What can wait leaves half the burst for what cannot.
            needed = 1 if queue is self._urgent else 1 + BURST / 2
            if self._tokens < needed:
                self._timer = loop.call_later((needed - self._tokens) / RATE, self._release)
                return
            waiter = queue.popleft()
            if not waiter.done():
                self._tokens -= 1
                waiter.set_result(None)
