"""`/stats` and `/leaderboard`."""

import discord
from discord import app_commands

from bot.client import VisLang
from bot.store import results
from cogs.base import Cog, Interaction, answer, guild_of, person
from cogs.ui import records


class Stats(Cog):
    @app_commands.command(description="Games, wins and how often sketches get through, on this server")
    @app_commands.describe(player="Whose, if not yours")
    @app_commands.guild_only()
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        who = person(player or interaction.user)
        row = await results.stats(self.db, guild_of(interaction), who.id)
        await answer(interaction, records.stats(who, row), public=row is not None)

    @app_commands.command(description="This server's best players")
    @app_commands.guild_only()
    async def leaderboard(self, interaction: Interaction) -> None:
        self.ration(interaction.user.id)
        table = await results.leaderboard(self.db, guild_of(interaction))
        await answer(interaction, records.leaderboard(table, interaction.user.id), public=bool(table))


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Stats(bot))
