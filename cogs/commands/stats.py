"""`/stats` and `/leaderboard`."""

from functools import partial

import discord
from discord import app_commands
from discord.app_commands import locale_str

from bot.client import VisLang
from bot.engine.members import before_waiting
from bot.language import speak
from bot.language.shipped import language
from bot.store import bests, results
from cogs.base import Cog, Interaction, guild_of, person
from cogs.transport.answers import answer, defer
from cogs.transport.name_cache import NameCache
from cogs.ui import stats as stats_posts
from cogs.ui.daily import standings


class Stats(Cog):
    def __init__(self, bot: VisLang) -> None:
        super().__init__(bot)
        self._names = NameCache(bot)

    @app_commands.command(
        description=locale_str("Games, wins and how often sketches get through, on this server")
    )
    @app_commands.describe(player=locale_str("Whose, if not yours"))
    @app_commands.guild_only()
    async def stats(self, interaction: Interaction, player: discord.User | None = None) -> None:
        who = person(player or interaction.user)
        row = await results.stats(self.db, guild_of(interaction), who.id)
        daily = await self.engine.roster.figures(guild_of(interaction), who.id)
        best = await bests.of(self.db, guild_of(interaction), who.id)
        if known := bool(row or daily or best):
            await self._speak_to_the_server(interaction)
        await answer(interaction, stats_posts.stats(who, row, daily, best), public=known)

    @app_commands.command(description=locale_str("This server's best players"))
    @app_commands.guild_only()
    async def leaderboard(self, interaction: Interaction) -> None:
        guild, asker = guild_of(interaction), interaction.user
        self.throttle(asker.id)
        places = stats_posts.places_shown(await results.leaderboard(self.db, guild), asker.id)
        names = await self._names.of(interaction, [row.user for row in places.values()], public=True)
        before_waiting.set(partial(defer, interaction, public=True))  # the season's people may be looked up
        season = await self.engine.roster.season_table(guild, stats_posts.LEADERS)
        own = await self.engine.roster.figures(guild, asker.id)
        if places or season:
            await self._speak_to_the_server(interaction)
        daily = standings.season_panel(season, person(asker), own) if season else None
        await answer(interaction, stats_posts.leaderboard(places, names, daily), public=bool(places or daily))

    async def _speak_to_the_server(self, interaction: Interaction) -> None:
        if code := await self.bot.readers.of_server(interaction.guild_id):
            speak(language(code))


async def setup(bot: VisLang) -> None:
    await bot.add_cog(Stats(bot))
