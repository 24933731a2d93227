"""Asks Discord what members may do in a channel."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.client import REQUEST_ERRORS, VisLang
from bot.engine.presenter import Access, Place
from bot.pacer import hurried
from cogs.transport.errors import summary

log = logging.getLogger(__name__)

GATEWAY_SECONDS = 2
IN_THREAD_SECONDS = 300
"""For how long someone counts as still in a private thread. Asking takes a request for each member."""
REMEMBERED = 5000
_UNKNOWN_MEMBER, _UNKNOWN_USER = 10007, 10013

Channel = discord.abc.GuildChannel | discord.Thread


def access_of(member: discord.Member, granted: discord.Permissions, *, in_thread: bool) -> Access:
    if granted.administrator:
        return Access.FULL
    if not granted.view_channel:
        return Access.HIDDEN
    if member.is_timed_out() or not (
        granted.send_messages_in_threads if in_thread else granted.send_messages
    ):
        return Access.READS
    return Access.FULL if granted.attach_files else Access.NO_FILES


def access_in(interaction: discord.Interaction[VisLang], channel: int) -> Access | None:
    """What an interaction shows of its member in any channel of its server. None if it takes a lookup."""
    member = interaction.user
    if not isinstance(member, discord.Member):
        return None
    if channel == interaction.channel_id:
        in_thread = isinstance(interaction.channel, discord.Thread)
        return access_of(member, interaction.permissions, in_thread=in_thread)
    other = member.guild.get_channel(channel)
    return access_of(member, other.permissions_for(member), in_thread=False) if other else None


async def manages(bot: VisLang, guild: int, user: int) -> bool:
    """Whether someone has Manage Server at this moment. It takes a request, and raises its errors."""
    if server := bot.get_guild(guild):
        with suppress(discord.NotFound):
            return (await server.fetch_member(user)).guild_permissions.manage_guild
    return False


class MemberLookup:
    def __init__(self, bot: VisLang) -> None:
        self._bot = bot
        self._in_thread = TTLCache[tuple[int, int], bool](REMEMBERED, IN_THREAD_SECONDS, bot.clock.now)

    async def access(self, place: Place, users: Sequence[int]) -> dict[int, Access]:
        guild = self._bot.get_guild(place.guild)
        if guild is None or guild.unavailable:
            return {}
        found = await self._together(guild, users) if len(users) > 1 else {}
        with hurried():
            channel = await self._channel(guild, place.channel)
            answers = await asyncio.gather(*(self._one(guild, channel, u, found.get(u)) for u in users))
        return {user: access for user, access in zip(users, answers, strict=True) if access is not None}

    async def _together(self, guild: discord.Guild, users: Sequence[int]) -> dict[int, discord.Member]:
        """Request Guild Members needs no privileged intent when it names its members, up to 100 of them."""
        if self._bot.engine.services.shards.reaches(guild.id):
            with suppress(*REQUEST_ERRORS, discord.ConnectionClosed):
                async with asyncio.timeout(GATEWAY_SECONDS):
                    members = await guild.query_members(user_ids=list(users), limit=len(users), cache=False)
                    return {member.id: member for member in members}
        return {}

    async def _channel(self, guild: discord.Guild, channel: int) -> Channel | None:
        """An archived thread is not in the cache."""
        with suppress(*REQUEST_ERRORS):
            return guild.get_channel_or_thread(channel) or await guild.fetch_channel(channel)
        return None

    async def _one(
        self, guild: discord.Guild, channel: Channel | None, user: int, member: discord.Member | None
    ) -> Access | None:
        """A kick is for good, so only Discord's own word that a member is unknown counts as their leaving."""
        try:
            member = member or await guild.fetch_member(user)
            return await self._in_channel(member, channel) if channel else None
        except REQUEST_ERRORS as error:
            if isinstance(error, discord.NotFound) and error.code in (_UNKNOWN_MEMBER, _UNKNOWN_USER):
                return Access.BARRED
            log.warning("A member of server %s could not be looked up (%s).", guild.id, summary(error))
            return None

    async def _in_channel(self, member: discord.Member, channel: Channel) -> Access | None:
        if not isinstance(channel, discord.Thread):
            return access_of(member, channel.permissions_for(member), in_thread=False)
        if channel.parent is None:
            return None
        granted = channel.permissions_for(member)
        if channel.is_private() and not granted.manage_threads and not await self._is_in(channel, member.id):
            return Access.HIDDEN
        return access_of(member, granted, in_thread=True)

    async def _is_in(self, thread: discord.Thread, user: int) -> bool:
        if (thread.id, user) not in self._in_thread:
            try:
                await thread.fetch_member(user)
            except discord.NotFound:
                return False
            self._in_thread[thread.id, user] = True
        return True
