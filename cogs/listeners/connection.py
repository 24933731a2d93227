"""Follows the gateway connection, and the deletion of channels and servers."""

import logging
from functools import partial

import discord

from bot.client import VisLang
from cogs.base import Cog

log = logging.getLogger(__name__)

ECHO_SECONDS = 4
"""How long to wait for the bot's own post to come back. The shortest warning leaves more than this."""
RESUMABLE = 4000


class Connection(Cog):
    def __init__(self, bot: VisLang) -> None:
        super().__init__(bot)
        self._last_heard = bot.clock.now()

    @Cog.listener()
    async def on_message(self, _: discord.Message) -> None:
        self._last_heard = self.bot.clock.now()

    @Cog.listener()
    async def on_warning_posted(self, sent: float) -> None:
        """discord.py takes over a minute, which is a whole round, to notice that the gateway has gone silent.

        The bot receives its own posts, so the warning that a timer is about to end also tests the gateway.
        """
        if self._last_heard < sent:
            due = self.bot.clock.now() + ECHO_SECONDS
            self.bot.tasks.at(due, "testing the gateway", partial(self._reconnect_if_silent, sent))

    @Cog.listener()
    async def on_disconnect(self) -> None:
        self.engine.disconnect()

    @Cog.listener()
    async def on_resumed(self) -> None:
        await self.engine.connect()

    @Cog.listener()
    async def on_ready(self) -> None:
        # Do this before connecting: a game that comes back paused makes a post that hides what was missed.
        all_missed = self.engine.missed_messages(typing=self.bot.intents.message_content)
        await self.engine.connect()
        self.bot.dispatch("tables_running", all_missed)
        await self.engine.retention.start(self._guilds)

    @Cog.listener()
    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        """Its threads go with it, and Discord does not announce them."""
        threads = [thread.id for thread in channel.guild.threads if thread.parent_id == channel.id]
        for place in (channel.id, *threads):
            await self.engine.lose_channel(place)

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

    async def _reconnect_if_silent(self, since: float) -> None:
        if self._last_heard < since and self.engine.connected:
            log.warning("Discord's gateway has gone silent. Connecting again.")
            self.engine.disconnect(self._last_heard)
            await self.bot.ws.close(RESUMABLE)

    def _guilds(self) -> list[int]:
        return [guild.id for guild in self.bot.guilds]


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Connection(bot))
