"""What people and the bot's own life do to a party, in every stage."""

import pytest

from bot.engine.sketches.sheets import WHOLE_PARTY
from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.cogs.club import click, deadline, privately, reply, text_of, verbs
from tests.cogs.pages import page_of, token_in, with_canvas
from tests.cogs.party.guests import FILE, STAGES

every_stage = pytest.mark.parametrize("stage", STAGES)


async def plays_on(guests, players):
    await guests.next_wave()
    assert (guests.game.party.wave, guests.game.phase) == (2, Phase.DRAWING)
    assert guests.pinged(guests.stage) == {member.id for member in players}


@every_stage
async def test_a_pause_holds_the_party(guests, stage):
    await guests.go_to(stage)
    await guests.slash(guests.dealer, "game pause")
    posts = len(guests.posts())
    await guests.discord.wait(300)
    assert (guests.game.phase, len(guests.posts())) == (stage, posts)
    assert not any(deadline(dm) for member in guests.members for dm in guests.dms(member))
    await guests.press(guests.dealer, Verb.RESUME)
    assert not any(Verb.RESUME in verbs(post) for post in guests.posts())
    assert all(deadline(guests.dms(member)[-1]) for member in guests.awaited)
    await plays_on(guests, guests.members)


@every_stage
async def test_a_skip_ends_the_stage(guests, stage):
    await guests.go_to(stage)
    if stage == "drawing":
        await guests.slash(guests.dealer, "sketch", picture=FILE)
    await guests.slash(guests.dealer, "game skip")
    assert guests.game.phase == STAGES[(STAGES.index(stage) + 1) % 3]
    if stage != "show":
        await plays_on(guests, guests.members)
    assert guests.game.party.wave == 2


async def test_the_dealer_cuts_the_show_short_and_a_stale_button_cuts_nothing(guests):
    await guests.go_to("show")
    slide, words = guests.post_with(Verb.NEXT), [round_.messages[0].text for round_ in guests.game.rounds]
    assert "Only the dealer" in privately(await click(guests.members[1], slide, Verb.NEXT))
    await click(guests.dealer, slide, Verb.NEXT)
    assert all(guests.said(word) for word in words)
    assert "already dealt" in privately(await click(guests.dealer, slide, Verb.NEXT))
    assert guests.game.phase is Phase.DRAWING


@pytest.mark.parametrize(("stage", "how"), [("drawing", "leave"), ("guessing", "kick"), ("show", "leave")])
async def test_nobody_waits_for_one_who_has_gone(guests, stage, how):
    await guests.go_to(stage)
    gone = guests.members.pop(2)
    await (
        guests.slash(gone, "game leave")
        if how == "leave"
        else guests.slash(guests.dealer, "game kick", player=gone)
    )
    assert gone.id not in guests.game.must_act
    assert not any(deadline(dm) for dm in guests.dms(gone))
    assert sum("has left, so your cards" in text_of(dm) for m in guests.members for dm in guests.dms(m)) == (
        stage != "show"
    )
    await plays_on(guests, guests.members)


@every_stage
async def test_a_latecomer_plays_from_the_next_wave(guests, stage):
    await guests.go_to(stage)
    guests.members.append(late := guests.discord.add_member("Flo"))
    assert "next wave" in privately(await guests.slash(late, "game join"))
    for command, options in (("hand", {}), ("guess", {"text": "cat"})):
        answer = privately(await guests.slash(late, command, **options))
        assert ("The show is on" if stage == "show" else "next wave") in answer
    await plays_on(guests, guests.members)


@with_canvas
async def test_a_latecomer_gets_the_partys_link_at_once(guests):
    await guests.go_to("drawing")
    late = guests.discord.add_member("Flo")
    token = token_in(reply(await guests.slash(late, "game join")))
    assert guests.discord.bot.pages.links.read(token) == ((guests.game.id, WHOLE_PARTY), late.id)
    async with page_of(guests, token) as page:
        assert (page.view["scene"]["phase"], page.view["sheet"]) == ("drawing", None)


@every_stage
async def test_a_sketch_is_taken_down_everywhere(guests, stage):
    await guests.go_to(stage)
    if stage == "drawing":
        await guests.slash(guests.dealer, "sketch", picture=FILE)
    round_ = next(round_ for round_ in guests.game.rounds if round_.sent)
    receiver = guests.member(round_.receivers[0])
    private = reply(await guests.slash(receiver, "hand"))
    assert "Only the dealer" in privately(await guests.press(guests.members[1], Verb.TAKE_DOWN_MENU))
    menu = reply(await guests.press(guests.dealer, Verb.TAKE_DOWN_MENU))
    question = reply(await guests.choose(guests.dealer, menu, Verb.TAKE_DOWN_PICK, round_.key))
    await click(guests.dealer, question, Verb.TAKE_DOWN_SURE)
    await plays_on(guests, guests.members)
    assert guests.game.round(round_.key).taken_down
    shown = [*guests.dms(receiver), guests.env.backend.get_message(guests.channel.id, private.id)]
    assert not any("sketch." in str(message.attachments) for message in shown)


@every_stage
async def test_a_party_outlives_a_restart(guests, stage):
    await guests.go_to(stage)
    posts = len(guests.posts())
    await guests.discord.restart(down_for=20)
    assert (guests.game.phase, len(guests.posts())) == (stage, posts)
    await plays_on(guests, guests.members)


async def test_a_guess_sent_by_dm_while_the_bot_was_down_counts(guests):
    await guests.go_to("guessing")
    ada = guests.dealer
    (answer,) = guests.answers_for(ada)
    await guests.discord.stop_bot()
    guests.env.backend.create_message(ada.user.dm_channel.id, ada.id, answer, broadcast=False)
    await guests.env.restart_bot(await guests.discord.new_bot())
    await guests.discord.wait(2)
    assert guests.sent_to(ada).found


@every_stage
async def test_the_end_brings_the_album_and_the_winner(guests, stage):
    await guests.go_to(stage)
    await guests.end()
    names = {file.filename for post in guests.posts() for file in post.attachments}
    assert {"game.json", "results.csv"} <= names
    assert Verb.REMATCH in verbs(guests.posts()[-1])
    assert not any(deadline(post) for post in guests.posts())


async def test_a_receiver_with_no_sketch_is_told_and_those_who_are_awaited_are_warned(guests):
    await guests.begin()
    idle, *others = guests.members
    receiver = guests.member(guests.sent_by(idle).receivers[0])
    for member in others:
        await guests.slash(member, "sketch", picture=FILE)
    await guests.discord.wait(46)
    assert "15 seconds left" in guests.posts()[-1].content
    assert guests.pinged(guests.posts()[-1]) == {idle.id}
    await guests.discord.wait(25)
    assert "nothing to guess" in guests.dms(receiver)[-1].content
    assert receiver not in guests.awaited
