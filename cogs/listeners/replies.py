"""Answering an ordinary message, which unlike an interaction has no private answer of its own."""

from contextlib import suppress

import discord
from cachetools import TTLCache

from bot.client import PRESS_SECONDS, REQUEST_ERRORS, VisLang
from bot.engine.runtime.throttle import Throttle
from bot.rules.model.refusals import Reason, Refusal
from cogs.base import Interaction, person
from cogs.transport.answers import FollowUp
from cogs.transport.direct_messages import direct_messages
from cogs.transport.errors import sentence_for
from cogs.ui import sending
from cogs.ui.post import Post, as_post

REMEMBERED_INTERACTIONS = 5000


class Replies:
    def __init__(self, bot: VisLang) -> None:
        self._bot = bot
        self._dms = direct_messages(bot)
        self._flood_notices = Throttle(bot.clock.now, burst=1, seconds=30)
        self._latest = TTLCache[tuple[int, int | None], FollowUp](
            REMEMBERED_INTERACTIONS, PRESS_SECONDS, bot.clock.now
        )

    def note(self, interaction: Interaction) -> None:
        """For a while, a member's press or command lets the bot answer them privately in its channel."""
        if interaction.guild_id and interaction.type is not discord.InteractionType.autocomplete:
            self._latest[interaction.user.id, interaction.channel_id] = FollowUp(interaction)

    async def privately(self, message: discord.Message, post: Post, *, by_dm: bool = True) -> bool:
        """Answer by DM, or else through the author's latest press in the channel. False if neither works."""
        if by_dm and await self._dms.offer(message.author.id, post):
            return True
        latest = self._latest.get((message.author.id, message.channel.id))
        return latest is not None and await latest.send(post)

    async def tell(self, message: discord.Message, post: Post, *, by_dm: bool = True) -> None:
        """Answer privately if possible, and otherwise in the channel."""
        if not await self.privately(message, post, by_dm=by_dm):
            await self.in_channel(message, post)

    async def in_channel(self, message: discord.Message, post: Post) -> None:
        await self.reply(message, sending.told_in_channel(person(message.author), post))

    async def reply(self, message: discord.Message, post: Post) -> None:
        with suppress(*REQUEST_ERRORS):
            await message.channel.send(
                reference=message.to_reference(fail_if_not_exists=False), **post.for_sending()
            )

    async def refuse(self, message: discord.Message, error: Exception, *, direct: bool) -> None:
        reason = error.reason if isinstance(error, Refusal) else None
        # A flood is answered now and then, or the answers would be a flood of their own.
        limit = (
            self._flood_notices if reason is Reason.TOO_FAST else self._bot.engine.services.limits.requests
        )
        if reason is Reason.REPEATED or not limit.allows(message.author.id, "replies"):
            return
        post = as_post(sentence_for(error, message.channel.id))
        if direct:
            await self.reply(message, post)
        elif reason is Reason.NOT_SAVED:
            # Reply in the channel, or a later catch-up would count the refused message after all.
            await self.in_channel(message, post)
        else:
            await self.tell(message, post)

    def may(self, message: discord.Message, permission: str) -> bool:
        """Check a permission in the cache, since Discord counts refused requests against the bot."""
        channel = self._bot.get_channel(message.channel.id)
        if not isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            return True
        try:
            return bool(getattr(channel.permissions_for(channel.guild.me), permission))
        except (AttributeError, discord.ClientException):
            return True  # the bot's member or a thread's parent is not cached
