"""The leaderboard's names, which are looked up since none is stored."""

import asyncio

import pytest

from tests.wire import scenes
from tests.wire.client import take_violation
from tests.wire.standin import Callback

MEMBERS = "/guilds/*/members/*"


@pytest.fixture
async def club(wire, bot):
    """Its game is long enough to count."""
    return await scenes.club(wire, cards_to_win=4, finding=1)


async def test_players_are_named_as_the_server_knows_them_and_looked_up_once(wire, club):
    await scenes.finish(club)
    asker, renamed, gone, *others = club.users
    club.channel.guild.nicknames[renamed] = "*Star* @everyone"
    club.channel.guild.gone.add(gone)
    wire.stats.requests.clear()
    acknowledged = asyncio.Event()
    wire.faults.inject("GET", MEMBERS, call=acknowledged.wait, times=None)
    first = wire.command(asker, club.channel, "leaderboard")
    assert await first.acknowledged() is Callback.DEFER
    acknowledged.set()
    board = await first.response()
    assert not board.ephemeral
    for name in (asker.name, "\\*Star\\* @\u200beveryone", gone.name, *(user.name for user in others)):
        assert f"**{name}**" in board.content
    requests = wire.stats.requests["get_member"], wire.stats.requests["get_user"]
    assert requests == (4, 1)

    second = wire.command(asker, club.channel, "leaderboard")
    assert (await second.response()).content == board.content
    assert second.callback is Callback.MESSAGE
    assert (wire.stats.requests["get_member"], wire.stats.requests["get_user"]) == requests


async def test_a_name_that_does_not_come_costs_no_other_and_is_asked_for_again(wire, club):
    await scenes.finish(club)
    asker, slow, *others = club.users
    wire.faults.inject("GET", f"/guilds/*/members/{slow.id}", status=503)
    board = await wire.command(asker, club.channel, "leaderboard").response()
    assert all(user.name in board.content for user in others)
    assert f"<@{slow.id}>" in board.content
    assert "raw ids" in take_violation(wire)
    assert slow.name in (await wire.command(asker, club.channel, "leaderboard").response()).content
