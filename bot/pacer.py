"""Keeps the bot under Discord's global limit of 50 requests a second.

discord.py only slows down after a 429.
"""

import asyncio
import contextvars
import math
from collections import deque
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from enum import IntEnum

import aiohttp

RATE = 44
BURST = 4
"""`RATE` plus `BURST` allows 48 requests in any second.

The spare two cover requests that arrive bunched up.
"""
_TICK = 0.001
"""uvloop does not wait at all for less than this."""
DM_BURST = 5
SECONDS_A_DM = 2
"""Discord blocks a bot that opens DM channels too fast.

The limit is undocumented, and reports say a few dozen.
"""


class _Priority(IntEnum):
    """The value is the number of tokens that a request must leave in the bucket for more urgent ones."""

    FIRST = 0
    USUAL = 1
    LAST = 2


_priority = contextvars.ContextVar[tuple[_Priority, float | None]](
    "priority", default=(_Priority.USUAL, None)
)
"""The priority of the current task's requests, and how many seconds they may wait."""


def hurried() -> AbstractContextManager[None]:
    """Requests made in here go before all others."""
    return _with_priority(_Priority.FIRST)


def unhurried(at_most: float | None = None) -> AbstractContextManager[None]:
    """Requests made in here give way to those that players are waiting for.

    One that has waited for `at_most` seconds raises `TimeoutError`.
    """
    return _with_priority(_Priority.LAST, at_most)


@contextmanager
def _with_priority(priority: _Priority, at_most: float | None = None) -> Iterator[None]:
    token = _priority.set((priority, at_most))
    try:
        yield
    finally:
        _priority.reset(token)


class Pacer:
    """A token bucket with a queue for each priority."""

    def __init__(self) -> None:
        self._tokens = float(BURST)
        self._counted = 0.0
        self._next_dm = -math.inf
        self._queues: dict[_Priority, deque[asyncio.Future[None]]] = {
            priority: deque() for priority in _Priority
        }
        self._timer: asyncio.TimerHandle | None = None

    @property
    def backlog(self) -> float:
        """Seconds until all that is waiting has gone out."""
        return sum(map(len, self._queues.values())) / RATE

    @property
    def wait(self) -> float:
        """Seconds until an ordinary request that is made now goes out."""
        return (len(self._queues[_Priority.FIRST]) + len(self._queues[_Priority.USUAL])) / RATE

    def trace(self) -> aiohttp.TraceConfig:
        """Hooks into the HTTP session, and so paces the library's own retries too."""

        async def on_start(_: object, __: object, request: aiohttp.TraceRequestStartParams) -> None:
            if request.url.path.endswith("/users/@me/channels"):
                await self._turn_to_open_a_dm()
            if counts_towards_limit(request.url.path):
                await self.turn()

        trace = aiohttp.TraceConfig()
        trace.on_request_start.append(on_start)
        return trace

    async def turn(self) -> None:
        waiter = asyncio.get_running_loop().create_future()
        priority, at_most = _priority.get()
        self._queues[priority].append(waiter)
        self._release()
        try:
            async with asyncio.timeout(at_most):
                await waiter
        except TimeoutError:
            with suppress(ValueError):
                self._queues[priority].remove(waiter)
            raise

    async def _turn_to_open_a_dm(self) -> None:
        now = asyncio.get_running_loop().time()
        self._next_dm = max(self._next_dm + SECONDS_A_DM, now - (DM_BURST - 1) * SECONDS_A_DM)
        await asyncio.sleep(self._next_dm - now)

    def _release(self) -> None:
        loop = asyncio.get_running_loop()
        now = loop.time()
        self._tokens = min(BURST, self._tokens + (now - self._counted) * RATE)
        self._counted = now
        if self._timer:
            self._timer.cancel()
        for priority, queue in self._queues.items():
            while queue:
                if (missing := 1 + priority - self._tokens) > 0:
                    self._timer = loop.call_later(max(missing / RATE, _TICK), self._release)
                    return
                waiter = queue.popleft()
                if not waiter.done():
                    self._tokens -= 1
                    waiter.set_result(None)


def counts_towards_limit(path: str) -> bool:
    """Answers to interactions and downloads are outside the global limit."""
    return path.startswith("/api/") and "/interactions/" not in path and "/webhooks/" not in path
