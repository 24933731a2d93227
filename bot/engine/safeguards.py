"""Every server's safeguards. They are kept in memory, because each move asks for them."""

import asyncio
from collections.abc import Callable

from bot.rules.model.safeguards import Safeguards
from bot.store import servers
from bot.store.database import Database

_DEFAULTS = Safeguards()


class ServerSafeguards:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._chosen: dict[int, Safeguards] = {}
        self._lock = asyncio.Lock()

    async def load(self) -> None:
        async with self._lock:
            self._chosen = await servers.safeguards(self._db)

    def of(self, guild: int) -> Safeguards:
        return self._chosen.get(guild, _DEFAULTS)

    def blocking(self, user: int) -> list[int]:
        """The servers that keep a user out of their games."""
        return [guild for guild, chosen in self._chosen.items() if user in chosen.blocked]

    async def change(self, guild: int, changed: Callable[[Safeguards], Safeguards]) -> Safeguards:
        """Raises `NotSaved`."""
        async with self._lock:
            chosen = changed(self.of(guild))
            await self._db.write(servers.save_safeguards(guild, chosen))
            self._chosen[guild] = chosen
            return chosen
