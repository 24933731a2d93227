"""Posts the welcome on a server that has just added the bot."""

import logging
from functools import partial

import discord

from bot.client import REQUEST_ERRORS, VisLang
from bot.language import using
from bot.language.shipped import code_for, language
from cogs.base import Cog
from cogs.transport.errors import summary
from cogs.transport.permissions import NEEDED
from cogs.ui.welcome import welcome

log = logging.getLogger(__name__)

TRIES = 3
RETRY_SECONDS = 20
"""All tries fall within the few minutes for which Discord remembers a nonce, so none posts twice."""

_TO_WRITE = discord.Permissions(view_channel=True, send_messages=True)
_TO_HOST = _TO_WRITE | discord.Permissions(**dict.fromkeys(NEEDED, True))


class Welcome(Cog):
    @Cog.listener()
    async def on_ready(self) -> None:
        for guild in self.bot.guilds:
            await self.greet_if_new(guild)

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    async def greet_if_new(self, guild: discord.Guild) -> None:
        if guild.me is None or guild.me.joined_at is None:
            return
        joined = int(guild.me.joined_at.timestamp())
        if not await self.engine.welcomes.claim(guild.id, joined):
            return
        if channel := _best_channel(guild):
            await self._post(channel, f"welcome-{joined:x}-{guild.id % 16**8:x}", TRIES)
        else:
            log.info("Server %s gets no welcome: it has no channel where everyone could play.", guild.id)

    async def _post(self, channel: discord.TextChannel, nonce: str, tries: int) -> None:
        spoken = await self.bot.readers.of_server(channel.guild.id) or code_for(
            channel.guild.preferred_locale
        )
        with using(language(spoken)):
            post = welcome(has_daily=self.engine.dailies.is_open(channel.guild.id))
        try:
            await channel.send(nonce=nonce, **post.for_sending())
        except REQUEST_ERRORS as error:
            refused = isinstance(error, discord.HTTPException) and error.status < 500
            if refused or tries == 1:
                log.warning("The welcome was not posted in channel %s (%s).", channel.id, summary(error))
            else:
                again = partial(self._post, channel, nonce, tries - 1)
                self.bot.tasks.at(self.bot.clock.now() + RETRY_SECONDS, "the welcome", again)


def _best_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """The system channel, or else the first in the sidebar, in which Start a game would work."""
    listed = (channel for _, channels in guild.by_category() for channel in channels)
    texts = (each for each in (guild.system_channel, *listed) if isinstance(each, discord.TextChannel))
    return next(filter(_fits, texts), None)


def _fits(channel: discord.TextChannel) -> bool:
    guild = channel.guild
    return (
        not (channel.is_news() or channel.is_nsfw() or channel == guild.rules_channel)
        and channel.permissions_for(guild.me) >= _TO_HOST
        and channel.permissions_for(guild.default_role) >= _TO_WRITE
    )


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Welcome(bot))
