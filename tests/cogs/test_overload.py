"""Decoration gives way to words and sketches, and Discord's limits on DMs are kept to."""

import pytest

from bot.store import direct_channels
from cogs.transport.direct_messages import FIRST_BACK_OFF
from cogs.ui.controls import Verb
from tests.cogs.club import Club, files, privately, text_of


async def test_an_overloaded_bot_posts_every_word_and_sketch_and_no_decoration(club):
    await club.reach("lobby")
    club.discord.bot.engine.services.overload.note("a test says so")
    await club.press(club.dealer, Verb.START)
    hand = club.dms(club.illustrator)[-1]
    assert club.messages[0] in text_of(hand)
    assert files(hand) == files(club.post_with(Verb.HAND)) == []
    await club.draw()
    sketch = club.post_with(Verb.GUESS)
    await club.win(breathe=False)
    reveal = club.post_saying("got it")
    assert club.file(reveal.attachments[0]) == club.file(sketch.attachments[0])


async def test_dm_channels_are_opened_as_people_join(club):
    await club.gather()
    assert all([await direct_channels.of(club.discord.bot.db, member.id) for member in club.members])


@pytest.mark.parametrize("code", [40003, 20026])
async def test_a_refusal_of_new_dms_stops_all_tries_for_a_while_and_the_party_is_played(
    discord, code, caplog
):
    club = Club(discord, 12)
    discord.env.inject_error("POST", "/users/@me/channels", status=403, code=code, times=2)
    await club.start(mode="party")
    await discord.wait(FIRST_BACK_OFF - 1)
    assert caplog.text.count(f"(code {code})") == 1
    assert club.game.timer.deadline is None
    assert club.pinged(club.post_saying("cannot reach you by DM")) == {member.id for member in club.members}
    assert "Your turn" in privately(await club.press(club.dealer, Verb.HAND))
    assert club.game.timer.deadline
    await discord.wait(30)
    assert caplog.text.count(f"(code {code})") == 2
    assert f"For {2 * FIRST_BACK_OFF} seconds" in caplog.text
