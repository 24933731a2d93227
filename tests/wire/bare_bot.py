"""The load test's baseline, a bot that only acknowledges: `python -m tests.wire.bare_bot URL`."""

import os

import discord

from tests.wire.launcher import point_at_first_argument


class BareBot(discord.Client):
    async def on_interaction(self, interaction):
        if interaction.type is discord.InteractionType.autocomplete:
            await interaction.response.autocomplete([])
        else:
            await interaction.response.defer(ephemeral=True)


if __name__ == "__main__":
    point_at_first_argument()
    intents = discord.Intents(guilds=True, guild_messages=True, dm_messages=True)
    BareBot(intents=intents).run(os.environ["DISCORD_TOKEN"])
