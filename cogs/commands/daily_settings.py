"""Opening the daily, for `/settings daily` and for the button."""

import asyncio
from datetime import datetime
from zoneinfo import ZoneInfo

import discord
from discord.app_commands import Choice

from bot.language import time_zones
from cogs.base import Interaction, managed_guild, person
from cogs.transport.answers import answer, defer
from cogs.transport.permissions import check_other_channel
from cogs.ui.daily import schedule
from cogs.ui.refusals import Objection


async def complete_zone(interaction: Interaction, typed: str) -> list[Choice[str]]:
    """Each choice shows its time, by which a manager knows the right one."""
    now = interaction.client.clock.now()
    zones = await asyncio.to_thread(time_zones.matching, typed)
    return [
        Choice(name=f"{zone.label} · {datetime.fromtimestamp(now, ZoneInfo(zone.key)):%H:%M}", value=zone.key)
        for zone in zones[:25]
    ]


async def open_daily(
    interaction: Interaction, channel: object, hour: int | None = None, timezone: str | None = None
) -> None:
    guild = managed_guild(interaction)
    if not isinstance(channel, discord.TextChannel):
        raise Objection(schedule.NEEDS_A_CHANNEL)
    # The channel that comes with an interaction lacks the overwrites that the cache has.
    channel = channel.guild.get_channel(channel.id) or channel
    check_other_channel(channel)
    await defer(interaction)
    zone = None
    if timezone and not (zone := await asyncio.to_thread(time_zones.named, timezone.partition("·")[0])):
        raise schedule.no_such_zone(timezone)
    dailies = interaction.client.engine.dailies
    daily = await dailies.open(guild, channel.id, person(interaction.user), hour, zone)
    everyone = channel.permissions_for(channel.guild.default_role)
    await answer(interaction, schedule.saved(daily, open_to_all=everyone.send_messages))
