"""Bans and time-outs, as the real library hears of them or asks about them."""

import pytest

from tests.wire import scenes
from tests.wire.players import scribble


@pytest.fixture
async def asking_bot(process):
    """It trusts no news of a member for long, and lets no move pass before the answer has come."""
    hurried = {
        "bot.engine.gate:FRESH_TO_MOVE": 0,
        "bot.engine.members:PATIENCE": 300,
        "cogs.transport.member_lookup:GATEWAY_SECONDS": 0.5,
    }
    await scenes.start(await process(hurried=hurried))


async def test_members_are_looked_up_on_the_gateway_or_else_one_by_one(wire, asking_bot):
    club = await scenes.club(wire, cards_to_win=5)
    guild = club.channel.guild
    _, artist, _ = await scenes.drawing(club)
    wire.ban(artist, guild)
    wire.dm(artist, files=[scribble()])
    await club.channel.post(lambda post: "was removed from the game" in post.text)
    assert wire.stats.member_queries
    assert wire.stats.refusals[10007]

    wire.world.settings.answers_member_queries = False
    _, artist, _ = await scenes.drawing(club)
    wire.deny(artist, club.channel, "send_messages")
    wire.dm(artist, files=[scribble()])
    await club.channel.post(lambda post: "cannot write here" in post.text)
    assert not any("what did" in post.text for post in club.channel.posts)


async def test_with_view_audit_log_a_ban_and_a_time_out_hold_at_once(wire, bot):
    club = await scenes.club(wire)
    guild = club.channel.guild
    guild.shows_audit_log = True
    await scenes.drawing(club)
    wire.ban(club.users[3], guild)
    await club.channel.post(lambda post: "Player3** was removed" in post.text)
    wire.time_out(club.users[4], guild, 60)
    await club.channel.post(lambda post: "Player4** cannot write here" in post.text)
