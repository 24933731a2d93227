"""Follows each shard's connection, and the deletion of channels and servers."""

import asyncio
import logging
import math
from functools import partial

import discord

from bot.client import NETWORK_ERRORS, VisLang
from bot.engine.presenter import Place
from bot.engine.runtime.shards import DMS
from cogs.base import Cog

log = logging.getLogger(__name__)

ECHO_SECONDS = 4
"""How long to wait for the bot's own post to come back. The shortest warning leaves more than this."""


class Connection(Cog):
    def __init__(self, bot: VisLang) -> None:
        super().__init__(bot)
        self._shards = bot.engine.services.shards
        self._last_heard: dict[int, float] = {}
        """By shard."""
        self._open: set[int] = set()
        self._loading: set[int] = set()
        """The shards whose servers are still arriving."""
        self._behind: set[int] = set()
        """The shards with a new session, to which Discord does not send what they missed."""
        self._dms_tested = -math.inf

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        self._last_heard[message.guild.shard_id if message.guild else DMS] = self.bot.clock.now()

    @Cog.listener()
    async def on_warning_posted(self, place: Place, sent: float) -> None:
        """discord.py takes over a minute, which is a whole round, to notice that a shard has gone silent.

        The bot receives its own posts, so the warning that a timer is about to end also tests its shard.
        """
        shard = self._shards.of(place.guild)
        if self._is_silent(shard, sent):
            due = self.bot.clock.now() + ECHO_SECONDS
            self.bot.tasks.at(due, "testing the gateway", partial(self._reconnect_if_silent, shard, sent))
        if shard != DMS and self.engine.awaits_dm(place.game):
            await self._test_dms(sent)

    @Cog.listener()
    async def on_shard_connect(self, shard: int) -> None:
        self._shards.count = self.bot.shard_count or 1
        for shards in (self._open, self._loading, self._behind):
            shards.add(shard)

    @Cog.listener()
    async def on_shard_disconnect(self, shard: int) -> None:
        self._open.discard(shard)
        self.engine.disconnect(shard)

    @Cog.listener()
    async def on_shard_resumed(self, shard: int) -> None:
        self._open.add(shard)
        await self._take_up(shard)

    @Cog.listener()
    async def on_shard_ready(self, shard: int) -> None:
        self._loading.discard(shard)
        await self._take_up(shard)

    async def _take_up(self, shard: int) -> None:
        """discord.py calls a shard ready once no more servers come, even if its connection has dropped."""
        if shard not in self._open or shard in self._loading:
            return
        self._last_heard[shard] = self.bot.clock.now()
        all_missed = []
        if shard in self._behind:
            self._behind.remove(shard)
            # Do this first: a game that comes back paused makes a post that hides what was missed.
            all_missed = self.engine.missed_messages(shard, typing=self.bot.intents.message_content)
        await self.engine.connect(shard)
        self.bot.dispatch("tables_running", all_missed)
        if self._shards.all_seen:
            await self.engine.retention.start(self._guilds)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Its threads go with it, and Discord does not announce them."""
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for place in (channel.id, *threads):
            await self.engine.lose_channel(place)

    @Cog.listener("on_guild_join")
    @Cog.listener()
    async def on_guild_available(self, guild: discord.Guild) -> None:
        """A daily's channel may have been deleted while the bot was away."""
        daily = self.engine.dailies.of(guild.id)
        if daily and daily.open and not guild.get_channel(daily.channel):
            await self.engine.lose_channel(daily.channel)

    @Cog.listener()
    async def on_raw_thread_delete(self, payload: discord.RawThreadDeleteEvent) -> None:
        await self.engine.lose_channel(payload.thread_id)

    @Cog.listener()
    async def on_raw_thread_update(self, payload: discord.RawThreadUpdateEvent) -> None:
        if payload.data["thread_metadata"].get("locked"):
            await self.engine.lose_access(payload.thread_id)

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self.engine.lose_server(guild.id)
        await self.engine.retention.note_membership(self._guilds())

    @Cog.listener()
    async def on_guild_join(self, _: discord.Guild) -> None:
        await self.engine.retention.note_membership(self._guilds())

    def _is_silent(self, shard: int, since: float) -> bool:
        return shard in self._shards.up and self._last_heard[shard] < since

    async def _test_dms(self, since: float) -> None:
        """A post on another shard says nothing of the DMs' shard, so that one is asked a question."""
        if self.bot.clock.awake() - self._dms_tested < ECHO_SECONDS or not self._is_silent(DMS, since):
            return
        guild = next((each for each in self.bot.guilds if each.shard_id == DMS and each.me), None)
        if guild is None:
            return
        self._dms_tested = self.bot.clock.awake()
        try:
            async with asyncio.timeout(ECHO_SECONDS):
                await guild.query_members(user_ids=[guild.me.id], cache=False)
            self._last_heard[DMS] = self.bot.clock.now()
        except (*NETWORK_ERRORS, discord.ConnectionClosed):
            await self._reconnect_if_silent(DMS, since)

    async def _reconnect_if_silent(self, shard: int, since: float) -> None:
        if self._is_silent(shard, since):
            log.warning("Discord's gateway has gone silent (shard %d). Connecting again.", shard)
            self.engine.disconnect(shard, self._last_heard[shard])
            await self.bot.reconnect_shard(shard)

    def _guilds(self) -> list[int]:
        return [guild.id for guild in self.bot.guilds]


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Connection(bot))
