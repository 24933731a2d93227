"""Looks up players' current names. None is stored, and a mention that does not ping can show as a raw id."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.client import REQUEST_ERRORS, VisLang
from bot.rules.model.views import Person
from cogs.base import Interaction, guild_of, person
from cogs.transport.answers import defer

FRESH_FOR = 15 * 60
REMEMBERED = 10_000
PATIENCE = 8


class NameCache:
    def __init__(self, bot: VisLang) -> None:
        self._bot = bot
        self._names = TTLCache[tuple[int, int], Person](REMEMBERED, FRESH_FOR, bot.clock.now)
        """By server and user."""

    async def of(
        self, interaction: Interaction, users: Sequence[int], *, public: bool = False
    ) -> dict[int, Person]:
        """Defers if it has to ask. Anyone whose name Discord does not return in time is left out."""
        guild = guild_of(interaction)
        self._names[guild, interaction.user.id] = person(interaction.user)
        if unknown := [user for user in users if (guild, user) not in self._names]:
            await defer(interaction, public=public)
            await asyncio.gather(*(self._fetch(guild, user) for user in unknown))
        return {user: name for user in users if (name := self._names.get((guild, user)))}

    async def _fetch(self, guild: int, user: int) -> None:
        with suppress(*REQUEST_ERRORS):
            async with asyncio.timeout(PATIENCE):
                self._names[guild, user] = person(await self._member_or_user(guild, user))

    async def _member_or_user(self, guild: int, user: int) -> discord.Member | discord.User:
        """Someone who has left the server has no nickname there."""
        if server := self._bot.get_guild(guild):
            with suppress(discord.NotFound):
                return await server.fetch_member(user)
        return await self._bot.fetch_user(user)
