"""Sends each press and submitted modal to its cog by custom id alone, so that they outlive a restart."""

import inspect

import discord
from discord import app_commands

from bot.client import VisLang
from cogs.base import Cog, Interaction, Route
from cogs.transport.answers import answer
from cogs.transport.errors import sentence_for
from cogs.ui.controls import Press, Verb
from cogs.ui.refusals import UNKNOWN_CONTROL


class Router(Cog):
    def __init__(self, bot: VisLang) -> None:
        super().__init__(bot)
        self._routes = {
            method.route: method
            for cog in bot.cogs.values()
            for _, method in inspect.getmembers(
                cog, lambda member: isinstance(getattr(member, "route", None), Route)
            )
        }
        bot.tree.error(self.on_command_failure)

    @Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        modal = interaction.type is discord.InteractionType.modal_submit
        if not (modal or interaction.type is discord.InteractionType.component):
            return
        if not await self.bot.receive(interaction):
            return
        try:
            press = Press.parse(interaction.custom_id or "")
            handler = self._routes[Route(press.verb, modal)]
        except (ValueError, KeyError):
            await answer(interaction, UNKNOWN_CONTROL)
            return
        try:
            # A blocked member can still have their data deleted, and a manager can still manage.
            if press.verb is not Verb.FORGET and not interaction.permissions.manage_guild:
                self.engine.services.members.check_not_blocked(interaction.guild_id, interaction.user.id)
            await handler(interaction, press)
        except Exception as error:
            await answer(interaction, sentence_for(error, interaction.channel_id))

    async def on_command_failure(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await answer(interaction, sentence_for(error, interaction.channel_id))


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Router(bot))
