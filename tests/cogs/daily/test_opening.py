from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from discord import PermissionOverwrite
from simcord.backend.serializers import guild_create_payload

from bot.language import time_zones, using
from bot.language.shipped import language
from cogs.ui.controls import Verb
from tests.cogs.club import click, privately, text_of, verbs
from tests.cogs.daily.visitors import Visitor, open_daily


def daily(discord):
    return discord.bot.engine.dailies.of(discord.guild.id)


async def test_a_manager_opens_the_daily_and_closes_it(discord, club, manager):
    (choice,) = await manager.autocomplete(discord.channel, "settings daily", "timezone", "mumb")
    assert choice["name"].startswith("Kolkata, India · ")
    told = privately(
        await club.slash(
            manager, "settings daily", channel=discord.channel, hour=18, timezone=choice["value"]
        )
    )
    ends = daily(discord).ends
    assert "18:00 (Kolkata)" in told
    assert f"<t:{int(ends)}:f>" in told
    assert datetime.fromtimestamp(ends, ZoneInfo("Asia/Kolkata")).hour == 18
    assert "18:00 (Kolkata)" in privately(await club.slash(manager, "settings show"))
    (post,) = club.posts()
    assert verbs(post) == [Verb.PLAY]
    assert not club.pinged(post)
    assert "Sketch 1 of 3" in privately(await club.press(club.dealer, Verb.PLAY))
    await club.slash(manager, "settings close-daily")
    assert "Open it with" in privately(await club.slash(manager, "settings show"))
    assert "has no daily" in privately(await club.press(club.members[1], Verb.PLAY))


async def test_a_bad_zone_or_channel_opens_nothing(discord, club, manager):
    refused = await club.slash(manager, "settings daily", channel=discord.channel, timezone="../Narnia")
    assert "cannot tell the time zone" in privately(refused)
    closed = discord.guild.create_text_channel(
        "x", overwrites={discord.bot.user: PermissionOverwrite(attach_files=False)}
    )
    assert "**Attach Files**" in privately(await club.slash(manager, "settings daily", channel=closed))
    assert daily(discord) is None


async def test_the_score_cards_button_opens_the_daily_for_a_manager_and_then_plays(discord, club, manager):
    await club.reach("guessing")
    await club.win()
    await club.end()
    assert "Manage Server" in privately(await club.press(club.members[1], Verb.OPEN_DAILY))
    assert daily(discord) is None
    await club.press(manager, Verb.OPEN_DAILY)
    assert daily(discord).channel == discord.channel.id
    assert "Sketch 1 of 3" in privately(await club.press(manager, Verb.OPEN_DAILY))


@pytest.mark.parametrize("deleted", [False, True])
async def test_a_daily_closes_if_its_channel_was_deleted_while_the_bot_was_down(discord, deleted):
    await open_daily(discord)
    backend, guild = discord.env.backend, discord.env.backend.guilds[discord.guild.id]
    if deleted:
        guild.channel_ids.remove(discord.channel.id)
    await discord.restart()
    backend.emit("GUILD_CREATE", guild_create_payload(backend, guild))  # simcord's start does not announce it
    await discord.env.settle()
    assert daily(discord).open is not deleted


async def test_the_daily_is_not_opened_in_a_thread(discord):
    discord.env.backend.create_thread(discord.channel.id, "games", discord.guild.owner.id)
    owner = Visitor(discord, "Owner", discord.channel.threads[0], manage_guild=True)
    await owner.slash()
    assert "needs a text channel" in text_of(await click(owner.member, owner.screen, Verb.OPEN_DAILY))
    assert daily(discord) is None


@pytest.mark.parametrize(
    ("typed", "key"),
    [
        ("new york", "America/New_York"),
        ("EST", "America/New_York"),
        ("sao paulo", "America/Sao_Paulo"),
        ("San Francisco", "America/Los_Angeles"),
        ("europe/berlin", "Europe/Berlin"),
        ("Asia/Calcutta", "Asia/Kolkata"),
        ("Germany", "Europe/Berlin"),
        ("Japan", "Asia/Tokyo"),
        ("utc", "UTC"),
        ("United States", None),
        ("UTC+2", None),
        ("?", None),
    ],
)
def test_a_zone_is_found_as_people_type_it(typed, key):
    assert time_zones.named(typed) == key


def test_a_city_is_found_in_the_readers_language():
    with using(language("de")):
        assert time_zones.matching("warsch")[0].label == "Warschau, Polen"
        assert time_zones.named("Warsaw") == "Europe/Warsaw"
