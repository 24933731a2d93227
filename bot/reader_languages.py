"""Chooses the language for a private message or reply."""

from cachetools import LRUCache

from bot.engine.engine import Engine
from bot.language import Language
from bot.language.shipped import code_for, language
from bot.store import servers

REMEMBERED = 20_000


class Readers:
    """Discord sends a user's language only with interactions, so it is remembered here, but never saved."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._own = LRUCache[int, str | None](REMEMBERED)

    def note(self, user: int, locale: object) -> None:
        self._own[user] = code_for(locale)

    async def private(self, user: int, guild: int | None, channel: int | None) -> Language:
        """Returns the user's own language if the bot has it, or else that of their game or their server."""
        if own := self._own.get(user):
            return language(own)
        tables = self._engine.tables
        table = tables.in_channel(channel or 0) or (None if guild else next(iter(tables.of(user)), None))
        return language(table.place.language if table else await self.of_server(guild))

    async def of_server(self, guild: int | None) -> str | None:
        return (await servers.settings(self._engine.services.db, guild)).language if guild else None
