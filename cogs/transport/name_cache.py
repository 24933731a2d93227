"""Looks up players' current names. None is stored, and a mention that does not ping can show as a raw id."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.client import REQUEST_ERRORS, VisLang
from bot.rules.model.views import Person
from cogs.base import person

FRESH_FOR = 15 * 60
REMEMBERED = 10_000
PATIENCE = 8


class NameCache:
    def __init__(self, bot: VisLang) -> None:
        self._bot = bot
        self._names = TTLCache[tuple[int, int], Person](REMEMBERED, FRESH_FOR, bot.clock.now)
        """By server and user."""

    def note(self, guild: int, who: Person) -> None:
        self._names[guild, who.id] = who

    def known(self, guild: int, users: Iterable[int]) -> dict[int, Person]:
        return {user: name for user in users if (name := self._names.get((guild, user)))}

    async def look_up(self, guild: int, users: Iterable[int]) -> dict[int, Person]:
        """Anyone whose name Discord does not return in time is left out."""
        users = list(users)
        await asyncio.gather(*(self._fetch(guild, user) for user in users))
        return self.known(guild, users)

    async def _fetch(self, guild: int, user: int) -> None:
        with suppress(*REQUEST_ERRORS):
            async with asyncio.timeout(PATIENCE):
                self.note(guild, person(await self._member_or_user(guild, user)))

    async def _member_or_user(self, guild: int, user: int) -> discord.Member | discord.User:
        """Someone who has left the server has no nickname there."""
        if server := self._bot.get_guild(guild):
            with suppress(discord.NotFound):
                return await server.fetch_member(user)
        return await self._bot.fetch_user(user)
