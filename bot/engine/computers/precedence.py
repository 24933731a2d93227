"""Real games come first for the model."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager


class Precedence:
    """A look that gives way starts only while no other is waiting, so a game waits for one at most."""

    def __init__(self) -> None:
        self._first = 0
        self._free = asyncio.Event()
        self._giving_way = asyncio.Lock()

    @asynccontextmanager
    async def turn(self, *, gives_way: bool) -> AsyncIterator[None]:
        if gives_way:
            async with self._giving_way:
                while self._first:
                    self._free.clear()
                    await self._free.wait()
                yield
            return
        self._first += 1
        try:
            yield
        finally:
            self._first -= 1
            self._free.set()
