"""An overloaded bot leaves out decoration, so that words and sketches still get through.

Decoration is any picture that only repeats what its post says in words: a hand's cards, the board, the score
card, and the frame around a revealed sketch.
"""

import asyncio
import logging
import math
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from typing import TypeVar

from bot.engine.runtime.clock import Clock

log = logging.getLogger(__name__)

T = TypeVar("T")

DECORATED_AT_ONCE = 16
"""How many decorated posts may be on their way to Discord. That is about 2 MB."""
PATIENCE = 3
"""How many seconds a post waits for its turn to be decorated, and again for each picture."""
PLAIN_SECONDS = 10
"""For how long posts go without decoration after a sign of overload."""
RECENT_SECONDS = 30
LOG_EVERY = 60


class Overload:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._turns = asyncio.Semaphore(DECORATED_AT_ONCE)
        self._noted = self._logged = -math.inf

    @property
    def active(self) -> bool:
        return self._clock.awake() < self._noted + PLAIN_SECONDS

    @property
    def recent(self) -> bool:
        """Whether a move that a player made in the last moments may not have got through."""
        return self._clock.awake() < self._noted + RECENT_SECONDS

    def note(self, sign: str) -> None:
        self._noted = self._clock.awake()
        if self._noted >= self._logged + LOG_EVERY:
            self._logged = self._noted
            log.warning(
                "The bot is overloaded: %s. Games are slower and their posts have fewer pictures, but timers "
                "wait. If this goes on, the bot needs a faster machine or connection, or fewer games.",
                sign,
            )

    @asynccontextmanager
    async def turn_to_decorate(self) -> AsyncIterator[bool]:
        """Yields whether a post may be decorated. The post holds its turn until Discord has it.

        That way a slow processor, a slow connection and Discord's rate limit all show up as a wait here.
        """
        may = await self._unless_slow(self._turns.acquire, "posts are waiting to go to Discord")
        try:
            yield bool(may)
        finally:
            if may:
                self._turns.release()

    async def decoration(self, draw: Callable[[], Awaitable[T]]) -> T | None:
        """The picture, or None if there is no time for it."""
        return await self._unless_slow(draw, "pictures are waiting to be drawn")

    async def _unless_slow(self, work: Callable[[], Awaitable[T]], sign: str) -> T | None:
        if self.active:
            return None
        with suppress(TimeoutError):
            async with asyncio.timeout(None) as limit:
                alarm = self._clock.call_at(self._clock.now() + PATIENCE, lambda: limit.reschedule(0))
                try:
                    return await work()
                finally:
                    alarm.cancel()
        self.note(sign)
        return None
