"""A bot with three shards. What an outage does to timers and dailies is in tests/engine/test_shards.py."""

import asyncio

import aiohttp
import pytest
from discord import SessionStartLimits

from bot.cli.backoff import wait_before_start, wait_for_sessions
from tests.wire import scenes
from tests.wire.players import scribble
from tests.wire.reading import RIGHT
from tests.wire.standin.gateway import SERVERS_A_SHARD
from tests.wire.stored import query


@pytest.fixture(autouse=True)
def three_shards(wire):
    wire.settings.shards = 3


def removed(bot):
    return [guild for (guild,) in query(bot.database, "SELECT guild FROM servers WHERE removed IS NOT NULL")]


async def test_the_others_play_and_reconnect_while_one_shard_is_down_and_it_then_resumes(wire, process):
    async def health():
        async with aiohttp.request("GET", f"{bot.env['PUBLIC_URL']}/healthz") as response:
            return await response.json()

    bot = await process(env=scenes.canvas(), hurried={"bot.gateway:RESUME_SECONDS": 3600})
    await scenes.start(bot)
    cut_off, other = await scenes.club(wire, shard=1), await scenes.club(wire, shard=2)
    _, receiver, secret = await scenes.guessing(cut_off)
    assert await health() == {"gateway": True, "database": True}
    wire.gateway.refused_shards = {1}
    wire.gateway.drop()
    guess = wire.say(receiver, cut_off.channel, secret)
    await scenes.finish(other)
    assert await health() == {"gateway": False, "database": True}
    assert not guess.reactions
    wire.gateway.refused_shards = set()
    assert await scenes.answer_to(guess) == RIGHT
    await scenes.finish(cut_off)
    assert (wire.gateway.identifies, wire.gateway.resumes) == (3, 3)
    assert await bot.terminate() == 0
    await wire.wait_for(lambda: not wire.gateway.online)


async def test_a_session_that_is_cut_off_at_each_try_is_tried_with_pauses_and_then_given_up(wire, process):
    bot = await process(hurried={"bot.gateway:RESUME_SECONDS": 1})
    await scenes.start(bot)
    club = await scenes.club(wire, shard=1)
    wire.gateway.refused_shards = {1}
    wire.gateway.drop(1)
    await wire.wait_for(lambda: wire.gateway.identifies > 3)
    await bot.said("gateway cannot be reached (shard 1")
    wire.gateway.refused_shards = set()
    await wire.wait_for(lambda: wire.gateway.readies == 4)
    await scenes.guessing(club)
    assert wire.gateway.resumes == 0


async def test_a_new_session_reads_what_its_shard_missed_and_shard_0_reads_everybodys_dms(wire, bot):
    club = await scenes.club(wire, shard=2)
    _, artist, _ = await scenes.drawing(club)
    wire.gateway.invalidate(0)
    assert (await scenes.answer_to(wire.dm(artist, files=[scribble()]))).startswith(RIGHT)
    _, receiver, secret = await scenes.guessing(club)
    wire.gateway.invalidate(2)
    assert await scenes.answer_to(wire.say(receiver, club.channel, secret)) == RIGHT
    assert wire.gateway.identifies == 5
    await scenes.finish(club)


async def test_a_silent_shard_is_noticed_and_so_is_a_silent_shard_0_by_a_table_that_awaits_a_dm(
    wire, process
):
    wire.add_guild(shard=0)
    bot = await process(hurried={"warn after": 3})
    await scenes.start(bot)
    club = await scenes.club(wire, shard=1)
    _, artist, _ = await scenes.drawing(club)
    wire.gateway.fall_silent(0)
    assert (await scenes.answer_to(wire.dm(artist, files=[scribble()]))).startswith(RIGHT)
    _, receiver, secret = await scenes.guessing(club)
    wire.gateway.fall_silent(1)
    assert await scenes.answer_to(wire.say(receiver, club.channel, secret)) == RIGHT
    assert wire.gateway.identifies == 3
    assert wire.gateway.resumes >= 2  # A busy machine can make a sound shard seem silent too.


async def test_a_shard_that_is_late_at_the_start_holds_up_no_other_and_loses_no_server(wire, bot):
    late, gone = await scenes.club(wire, shard=1), await scenes.club(wire, shard=2)
    await scenes.drawing(late)
    await bot.terminate()
    del wire.world.guilds[gone.channel.guild.id]
    wire.gateway.refused_shards, readies = {1}, wire.gateway.readies
    await bot.start()
    await wire.wait_for(lambda: wire.gateway.readies == readies + 2)
    await scenes.finish(await scenes.club(wire, shard=2))
    assert removed(bot) == []
    wire.gateway.refused_shards = set()
    await bot.said("Connected as", 2)
    await scenes.finish(late)
    assert removed(bot) == [gone.channel.guild.id]


async def test_a_new_session_during_the_start_leaves_no_other_shard_waiting(wire, process):
    bot = await process()
    await bot.start(wait=False)
    await wire.wait_for(lambda: wire.gateway.readies == 3)
    await asyncio.sleep(0.05)  # within discord.py's wait for more servers
    wire.gateway.invalidate(0)
    await bot.said("Connected as")
    await scenes.finish(await scenes.club(wire, shard=2))


async def test_a_bot_that_outgrows_its_shards_says_so(wire, process):
    wire.settings.shards = 1
    for _ in range(SERVERS_A_SHARD + 1):
        wire.add_guild()
    bot = await process()
    assert await bot.run() == 1
    assert "wants more shards" in bot.output.splitlines()[-1]


async def test_a_start_waits_when_discord_has_few_sessions_left(wire, process):
    wire.settings.sessions_left = 2
    bot = await process()
    await bot.start(wait=False)
    await bot.said("Waiting 3600 seconds")
    assert await bot.terminate() == 0
    assert wire.gateway.attempts == 0


@pytest.mark.parametrize("shards", [4, 16])
def test_a_day_of_crashing_stays_under_discords_thousand_sessions(tmp_path, shards):
    now, left, day = 0, 1000, 86_400
    while now < day:
        now += wait_before_start(tmp_path / "starts", now)
        limits = {"total": 1000, "remaining": left, "reset_after": 1000 * max(0, day - now)}
        now += wait_for_sessions(SessionStartLimits(**limits, max_concurrency=1), shards) + 1
        left -= shards * (now < day)
    assert 0 <= left < 500
