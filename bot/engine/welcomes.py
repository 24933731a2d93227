"""One welcome each time that a server adds the bot.

Discord does not say that a server was added while the bot was off, so the time of joining decides.
"""

import asyncio

from bot.engine.services import Services
from bot.store import welcomes
from bot.store.database import NotSaved

NEW_FOR = 7 * 86400
"""Without a limit, a bot that starts on an empty database would greet every server that it is on."""


class Welcomes:
    def __init__(self, services: Services) -> None:
        self._services = services
        self._lock = asyncio.Lock()

    async def claim(self, guild: int, joined: int) -> bool:
        """Whether to post a welcome. It is recorded first, because a lost one is better than a repeat."""
        db = self._services.db
        if joined < self._services.clock.now() - NEW_FOR:
            return False
        async with self._lock:
            if joined <= await welcomes.last(db, guild):
                return False
            try:
                await db.write(welcomes.note(guild, joined))
            except NotSaved:
                return False
        return True
