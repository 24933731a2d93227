"""What Discord tells of members without being asked: in their presses and messages, and by announcing bans.

It announces bans and the audit log only to a bot that has View Audit Log, and bans also with Ban Members.
The bot asks for neither.
"""

from functools import partial

import discord
from discord import AuditLogAction

from bot.client import VisLang
from bot.engine.members import before_waiting
from cogs.base import Cog, Interaction
from cogs.transport.answers import buy_time
from cogs.transport.member_lookup import access_in, access_of

_CHANGES_ACCESS = (AuditLogAction.kick, AuditLogAction.member_update, AuditLogAction.member_role_update)


class MemberNews(Cog):
    def __init__(self, bot: VisLang) -> None:
        super().__init__(bot)
        self._members = bot.engine.services.members
        bot.before_interaction = self._note_interaction

    def _note_interaction(self, interaction: Interaction) -> None:
        before_waiting.set(partial(buy_time, interaction))
        channel = interaction.channel_id
        if channel and (access := access_in(interaction, channel)) is not None:
            self._members.note(channel, interaction.user.id, access)

    @Cog.listener()
    async def on_message(self, message: discord.Message) -> None:
        """This cog is loaded before the one that takes the message as a move, and so hears it first."""
        member, channel = message.author, message.channel
        if not (isinstance(member, discord.Member) and self.engine.knows(member.id)) or message.is_system():
            return
        in_thread = isinstance(channel, discord.Thread)
        if isinstance(channel, discord.abc.GuildChannel) or (in_thread and getattr(channel, "parent", None)):
            access = access_of(member, channel.permissions_for(member), in_thread=in_thread)
            self._members.note(channel.id, member.id, access)

    @Cog.listener()
    async def on_member_ban(self, guild: discord.Guild, user: discord.User | discord.Member) -> None:
        await self.engine.keep_out(guild.id, user.id)

    @Cog.listener()
    async def on_audit_log_entry_create(self, entry: discord.AuditLogEntry) -> None:
        if entry.action in _CHANGES_ACCESS and entry.target:
            self.engine.look_up_again(entry.guild.id, int(entry.target.id))


async def setup(bot: VisLang) -> None:
    await bot.add_cog(MemberNews(bot))
