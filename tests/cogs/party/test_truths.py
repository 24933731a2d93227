"""What a party tells someone who is waiting, watching or not playing."""

import pytest

from bot.demo.doodles import doodle
from bot.store import sketches
from cogs.ui.controls import Verb
from tests.cogs.club import privately, text_of
from tests.cogs.party.guests import FILE, STAGES


async def test_a_picture_shared_in_the_channel_does_not_replace_a_sketch(guests):
    await guests.begin()
    ada = guests.dealer
    await guests.slash(ada, "sketch", picture=FILE)
    where = guests.discord.bot.db, guests.game.id, guests.sent_by(ada).key
    sent = await sketches.drawn(*where)
    await ada.send(guests.channel, "my whale", attachments=[("whale.png", doodle("whale"))])
    assert await sketches.drawn(*where) == sent


async def test_whoever_has_sent_is_not_asked_to_draw(guests):
    await guests.begin()
    ada, bo = guests.members[:2]
    await guests.slash(ada, "sketch", picture=FILE)
    assert privately(await guests.slash(ada, "hand")).startswith("✅ Sent!")
    assert "Your turn" in privately(await guests.slash(bo, "hand"))
    for member in (ada, bo):
        await member.send_dm("did you get it?")
    assert "No sketch is waiting for your guess" in guests.dms(ada)[-1].content
    assert "your turn to draw" in guests.dms(bo)[-1].content


async def test_my_cards_says_that_no_sketch_came_and_how_ones_own_is_doing(guests):
    await guests.begin()
    idle, *others = guests.members
    waiting = guests.member(guests.sent_by(idle).receivers[0])
    for member in others:
        await guests.slash(member, "sketch", picture=FILE)
    await guests.slash(guests.dealer, "game skip")
    answer = privately(await guests.press(waiting, Verb.HAND))
    assert "No sketch has reached you" in answer
    assert "is looking for" in answer
    receiver = guests.member(guests.sent_by(waiting).receivers[0])
    await guests.give_up(receiver)
    assert "has stopped looking" in privately(await guests.press(waiting, Verb.HAND))
    assert "No sketch has reached you" not in privately(await guests.press(receiver, Verb.HAND))


@pytest.mark.parametrize("stage", STAGES)
async def test_a_stranger_is_told_how_to_join(guests, stage):
    await guests.go_to(stage)
    stranger = guests.discord.add_member("Zed")
    assert "`/game join`" in privately(await guests.slash(stranger, "hand"))
    assert "`/game join`" in privately(await guests.slash(stranger, "guess", text="cat"))


async def test_a_dealer_who_only_deals_is_promised_no_cards(guests):
    await guests.go_to("guessing", dealer_plays=False)
    assert "You only deal" in privately(await guests.press(guests.dealer, Verb.GUESS))


async def test_a_show_promises_no_cards_in_a_few_seconds(guests):
    await guests.go_to("show")
    ada = guests.dealer
    for result in (
        await guests.slash(ada, "hand"),
        await guests.slash(ada, "game board"),
        await ada.user.slash("hand"),
    ):
        assert "The show is on" in text_of(result)
    await guests.slash(ada, "game pause")
    assert "paused" in privately(await guests.slash(ada, "hand"))


async def test_a_picture_that_comes_after_the_drawing_is_told_so(guests):
    await guests.begin()
    late = guests.members[0]
    await guests.slash(guests.members[-1], "sketch", picture=FILE)
    await guests.slash(guests.dealer, "game skip")
    await guests.discord.send_by_dm(late, *FILE)
    assert "too late" in guests.dms(late)[-1].content


async def test_those_who_draw_a_round_2_are_named_once(guests):
    await guests.go_to("guessing")
    await guests.slash(guests.dealer, "game skip")
    await guests.next_wave()
    scores, stage = guests.posts()[-2:]
    named = scores.content.splitlines()[-1]
    assert "round 2" in named
    assert "round 2" not in stage.content
