"""A party can be opened, drawn and guessed by every route that Discord offers."""

import json

import pytest

from bot.demo.doodles import doodle
from bot.rules.model.settings import GameMode
from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.cogs.club import PICTURE, click, controls, deadline, privately, reply, text_of, verbs
from tests.cogs.party.guests import FILE, Guests


async def test_the_lobby_offers_both_modes_and_recommends_the_party_from_six(discord):
    guests = Guests(discord, 5)
    await guests.gather()
    assert "✅ **Tabletop:** one draws at a time. About 35 minutes." in text_of(guests.posts()[0])
    assert "⬜ **Party:** everyone draws at once. About 15 minutes." in text_of(guests.posts()[0])
    assert not guests.said("long waits")
    await guests.press(discord.add_member("Flo"), Verb.JOIN)
    assert guests.said("long waits")
    assert "Only the dealer" in privately(await guests.press(guests.members[1], Verb.MODE))
    await guests.press(guests.dealer, Verb.MODE)
    assert (guests.said("✅ **Party:**"), guests.said("6 of 40"), guests.said("long waits")) == (1, 1, 0)
    await guests.press(guests.dealer, Verb.MODE)
    assert guests.said("✅ **Tabletop:**")


async def test_a_server_can_make_the_party_its_default(guests, manager):
    assert "Mode: party" in privately(await guests.slash(manager, "settings defaults", mode="party"))
    await guests.start()
    assert guests.game.settings.mode is GameMode.PARTY
    assert "comes in waves" in privately(await guests.press(guests.dealer, Verb.RULES))


async def test_a_wave_by_every_route(guests):
    await guests.begin()
    ada, bo, cy, di, eli = guests.members
    assert guests.pinged(guests.stage) == {member.id for member in guests.members}
    for member in guests.members:
        assert guests.sent_by(member).messages[0].text in guests.dms(member)[-1].content
        assert deadline(guests.dms(member)[-1]) == deadline(guests.stage)

    await guests.discord.send_by_dm(ada, *FILE)
    await bo.user.submit_modal(await click(bo.user, guests.dms(bo)[-1], Verb.UPLOAD), {"file": FILE})
    await guests.slash(cy, "sketch", picture=FILE)
    dropped = await di.send(guests.channel, "", attachments=[FILE])
    assert dropped.id not in [message.id for message in guests.channel.history()]
    hand = reply(await guests.press(eli, Verb.HAND))
    await eli.submit_modal(await click(eli, hand, Verb.UPLOAD), {"file": FILE})
    assert guests.game.phase is Phase.GUESSING
    assert not any(post.attachments for post in guests.posts()), "a sketch goes to its receiver alone"

    answer = {member: guests.answers_for(member)[0] for member in guests.members}
    await ada.send_dm(answer[ada])
    assert "You got it" in guests.dms(ada)[-1].content
    sketch = next(dm for dm in guests.dms(bo) if Verb.GUESS in verbs(dm))
    await bo.user.submit_modal(await click(bo.user, sketch, Verb.GUESS), {"text": answer[bo]})
    assert "You got it" in privately(await guests.slash(cy, "guess", text=answer[cy]))
    await di.send(guests.channel, answer[di])
    assert not any(guests.said(f"**{word}**") for word in answer.values())
    assert "You got it" in privately(await guests.guess(answer[eli], eli))
    await guests.discord.wait(45)
    assert all(guests.said(word) for word in answer.values())
    assert guests.game.party.wave == 2


@pytest.mark.offline(message_content=False)
async def test_a_whole_party_with_closed_dms_and_without_the_intent(discord):
    guests = Guests(discord, 3)
    for member in guests.members:
        guests.close_dms(member)
    await guests.begin("Fog", cards_to_win=2)
    while guests.table:
        for member in guests.members:
            hand = await guests.press(member, Verb.HAND)
            assert guests.sent_by(member).messages[0].text in privately(hand)
            await member.submit_modal(await click(member, reply(hand), Verb.UPLOAD), {"file": FILE})
        assert "typed" not in guests.stage.content
        for member in guests.members:
            answer, sketch = guests.answers_for(member)[0], await guests.slash(member, "hand")
            assert answer not in privately(sketch)
            assert reply(sketch).attachments
            await member.submit_modal(await click(member, reply(sketch), Verb.GUESS), {"text": answer})
        await discord.wait(45)
    record = json.loads(guests.document("game.json"))
    assert record["mode"] == "party"
    assert [turn["rounds"][0]["wave"] for turn in record["turns"]] == [1, 1, 1, 2, 2, 2]
    assert "share the win with 50 points" in guests.posts()[-1].content
    assert "2 of 2" in text_of(await guests.slash(guests.dealer, "stats"))
    await guests.press(guests.members[1], Verb.REMATCH)
    assert (guests.game.settings.mode is GameMode.PARTY, len(guests.game.players)) == (True, 3)


async def test_a_stage_has_one_post_which_is_edited_sparingly(discord):
    guests = Guests(discord, 8)
    await guests.begin()
    posts = len(guests.posts())
    for member in guests.members[:3]:
        await guests.slash(member, "sketch", picture=FILE)
    assert "Done: 0 of 8" in guests.stage.content
    await discord.wait(8)
    assert "Done: 3 of 8" in guests.stage.content
    assert [each for each in guests.members if f"<@{each.id}>" in guests.stage.content] == guests.members[3:]
    for member in guests.members[3:6]:
        await guests.slash(member, "sketch", picture=FILE)
    stage, last_call = guests.posts()[posts - 1 :]
    for post in (stage, guests.dms(guests.members[7])[-1]):
        assert deadline(post) == int(discord.clock.now()) + 60
    assert "Most are done" in stage.content
    assert "1 minute left to send your sketch! Most are done" in last_call.content
    assert guests.pinged(last_call) == {member.id for member in guests.members[6:]}


async def test_a_sketch_can_be_replaced_until_the_drawing_ends(guests):
    await guests.begin()
    ada, other = guests.dealer, doodle("whale")
    sent = reply(await guests.slash(ada, "sketch", picture=("first.png", other)))
    await ada.submit_modal(await click(ada, sent, Verb.UPLOAD), {"file": ("second.png", PICTURE)})
    await guests.all_draw()
    received = {guests.file(guests.dms(member)[-1].attachments[0]) for member in guests.members}
    assert len(received) == 1


@pytest.mark.parametrize("where", ["DM", "My cards"])
async def test_a_message_can_be_swapped_once(guests, where):
    await guests.begin()
    ada = guests.dealer
    old, hand = guests.sent_by(ada).messages[0].text, guests.dms(ada)[-1]
    cards = guests.file(hand.attachments[0])
    if where == "DM":
        await click(ada.user, hand, Verb.SWAP)
    else:
        private = reply(await guests.press(ada, Verb.HAND))
        swapped = await click(ada, private, Verb.SWAP)
        assert f"**{guests.sent_by(ada).messages[0].text}**" in privately(swapped)
        assert "once a game" in privately(await click(ada, private, Verb.SWAP))
    new, (hand,) = guests.sent_by(ada).messages[0].text, guests.dms(ada)
    assert new != old
    assert f"**{new}**" in hand.embeds[0].description
    assert guests.file(hand.attachments[0]) != cards
    assert Verb.SWAP not in verbs(hand)


async def test_whoever_is_done_watches_the_guesses_at_their_sketch_and_counts_one(guests):
    await guests.go_to("guessing")
    ada = guests.dealer
    receiver = guests.member(guests.sent_by(ada).receivers[0])
    await guests.slash(receiver, "guess", text="zzyzx")
    assert "zzyzx" not in privately(await guests.press(ada, Verb.HAND))
    watch = await click(ada, reply(await guests.give_up(ada)), Verb.HAND)
    assert "zzyzx" in privately(watch)
    await guests.choose(ada, reply(watch), Verb.COUNT_TYPED, guests.sent_by(ada).guesses[0].id)
    assert "as right" in text_of(guests.dms(receiver)[-1])
    assert not guests.said("zzyzx")
    await guests.next_wave()
    assert guests.said("zzyzx")


async def test_a_teacher_sees_every_hand_of_a_large_class_and_counts_a_spoken_answer(discord):
    teacher, pupils = discord.add_member("Teacher"), [discord.add_member(f"Pupil {n}") for n in range(28)]
    guests = Guests(discord, members=[teacher, *pupils])
    manager = discord.add_member("Head", manage_guild=True)
    await guests.slash(manager, "deck add", name="list", words=", ".join(f"item {n}" for n in range(30)))
    await guests.begin(dealer_plays=False, packs="list")
    hands = privately(await guests.press(teacher, Verb.HAND))
    assert all(f"**{round_.messages[0].text}**" in hands for round_ in guests.game.live)
    assert len({round_.messages for round_ in guests.game.live}) == 28
    for pupil in pupils[-3:]:
        await guests.slash(pupil, "sketch", picture=FILE)
    await guests.slash(teacher, "game skip")
    round_ = guests.sent_by(pupils[-1])
    menu = await guests.choose(
        teacher, reply(await guests.press(teacher, Verb.HAND)), Verb.COUNT_FOR, round_.key
    )
    await guests.choose(teacher, reply(menu), Verb.COUNT_SPOKEN, round_.receivers[0])
    assert guests.game.round(round_.key).found


async def test_a_miss_stays_secret_and_comes_back_as_a_round_2_on_the_first_sketch(guests):
    await guests.go_to("guessing", "Three guesses")
    ada = guests.dealer
    (missed,) = guests.answers_for(ada)
    for left in ("2 guesses left", "1 guess left", "last guess"):
        assert left in privately(await guests.slash(ada, "guess", text=left))
    assert "done with that sketch" in privately(await guests.slash(ada, "guess", text=missed))
    await guests.next_wave()
    assert not guests.said(f"**{missed}**")
    assert guests.said("**Ada** draws a **round 2**") == 1
    assert f"The first sketch shows **{missed}**" in guests.dms(ada)[-1].content
    assert "first-sketch" in str([file.filename for file in guests.dms(ada)[-1].attachments])
    await guests.next_wave()
    assert guests.said(missed)


@pytest.mark.offline(public_url="https://draw.example.org")
async def test_one_link_is_on_all_of_a_players_posts(guests):
    await guests.go_to("guessing")
    await guests.next_wave()
    links = [
        {c.url for dm in guests.dms(member) for c in controls(dm) if "draw.example" in (c.url or "")}
        for member in guests.members
    ]
    assert [len(own) for own in links] == [1] * 5
    assert len(set.union(*links)) == 5
