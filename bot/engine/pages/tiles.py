"""Small copies of sketches. A class's forty phones ask for the same dozen within a few seconds."""

import asyncio
import hashlib

from bot.art.sketch import tile
from bot.engine.runtime.pools import Pool

KEPT_SECONDS = 10


class Tiles:
    def __init__(self, pool: Pool) -> None:
        self._pool = pool
        self._made: dict[bytes, asyncio.Task[bytes]] = {}

    async def of(self, drawn: bytes) -> bytes:
        """All who ask at about the same time share one job, which goes on if one of them leaves."""
        digest = hashlib.sha256(drawn).digest()
        if digest not in self._made:
            self._made[digest] = asyncio.create_task(self._pool.run(tile, drawn))
            asyncio.get_running_loop().call_later(KEPT_SECONDS, self._made.pop, digest)
        return await asyncio.shield(self._made[digest])
