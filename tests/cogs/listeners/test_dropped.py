"""Pictures in the channel that are not the sketch, or should not have been."""

import random

import pytest
from PIL import Image

from bot.art.sketch import blank_sheet
from bot.demo.doodles import doodle
from bot.rules.model.views import Phase
from bot.store import sketches
from cogs.listeners import dropped
from cogs.ui.controls import Verb
from tests.art.uploads import house, photograph, saved
from tests.cogs.club import PICTURE, Club, answers, click, deadline, privately, reply, verbs
from tests.cogs.listeners.routes import (
    by_command_in_the_dm,
    by_dm,
    by_upload_in_the_dm,
    in_the_channel,
)
from tests.cogs.pages import page_of, token_of, with_canvas
from tests.cogs.party.guests import FILE, Guests

WHALE = doodle("whale")


def holiday_snap():
    """Sky over sand, with a camera's grain."""
    view = Image.new("RGB", (400, 300), (40, 110, 220))
    view.paste((200, 140, 40), (0, 170, 400, 300))
    grain = Image.frombytes("RGB", view.size, random.Random(1).randbytes(400 * 300 * 3))
    return saved(Image.blend(view, grain, 0.04))


SNAP = holiday_snap()


@pytest.fixture
def guests(discord):
    return Guests(discord, 3)


async def drop(club, member, data=WHALE, name="mine.png"):
    return await member.send(club.channel, "", attachments=[(name, data)])


def stays(club, message):
    return message.id in [each.id for each in club.channel.history()]


def files_of(club, message):
    return [club.file(file) for file in message.attachments]


async def while_down(club, send, seconds):
    await club.discord.stop_bot()
    club.discord.bot.extra_events.clear()
    message = await send()
    await club.discord.wait(seconds)
    await club.env.restart_bot(await club.discord.new_bot())
    await club.discord.wait(2)
    return message


# Taking a picture back


@pytest.mark.parametrize(
    ("route", "moment"),
    [
        (by_dm, "drawing"),
        (in_the_channel, "drawing"),
        (by_upload_in_the_dm, "drawing"),
        (by_command_in_the_dm, "drawing 2"),
        (Club.draw, "drawing 2"),
    ],
)
async def test_an_upload_by_any_route_can_be_taken_back(club, route, moment):
    await club.reach(moment)
    artist, players = club.illustrator, club.game.players
    await club.discord.wait(30)
    left = club.game.timer.deadline - club.discord.clock.now()
    await route(club)
    post = club.post_with(Verb.GUESS)
    await club.discord.wait(10)
    assert "Only the player" in privately(await club.press(club.receivers[0], Verb.TAKE_BACK))
    assert club.messages[-1] in privately(await club.press(artist, Verb.TAKE_BACK))
    assert [each.attachments for each in club.posts() if each.id == post.id] == [[]]
    assert (club.game.players, club.said("took that picture back")) == (players, 1)
    hand = [dm for dm in club.dms(artist) if Verb.UPLOAD in verbs(dm)][-1]
    assert deadline(hand) == pytest.approx(club.discord.clock.now() + left, abs=1)
    await club.draw()
    assert club.post_with(Verb.GUESS).attachments
    assert Verb.TAKE_BACK not in verbs(club.post_with(Verb.GUESS))


async def test_the_answer_to_an_upload_has_the_button_too(club):
    await club.start()
    await by_dm(club)
    await click(club.illustrator.user, club.dms(club.illustrator)[-1], Verb.TAKE_BACK)
    assert club.game.phase is Phase.DRAWING


async def test_a_snap_that_is_taken_back_is_handed_back_as_it_was(club):
    await club.start()
    assert not stays(club, await drop(club, club.illustrator, SNAP))
    assert "I removed your picture" in club.dms(club.illustrator)[-1].content
    last = answers(await club.press(club.illustrator, Verb.TAKE_BACK))[-1]
    assert (files_of(club, last), last.ephemeral) == ([SNAP], True)


@with_canvas
async def test_the_draft_and_the_chance_to_take_back_outlive_a_restart(club):
    await club.start()
    token = token_of(club)
    async with page_of(club, token) as page:
        await page.draw()
    await drop(club, club.illustrator, SNAP)
    await club.discord.restart(down_for=60)
    await club.press(club.illustrator, Verb.TAKE_BACK)
    await club.discord.restart()
    async with page_of(club, token) as page:
        assert len(page.marks) == 1
    await club.discord.wait(135)
    assert club.game.phase is Phase.GUESSING


# Pictures that do not count


@pytest.mark.parametrize("data", [WHALE, saved(photograph(house()), "JPEG")], ids=["digital", "paper"])
async def test_a_second_party_sketch_is_removed_and_handed_back(guests, data):
    await guests.begin()
    await guests.slash(guests.dealer, "sketch", picture=FILE)
    assert not stays(guests, await drop(guests, guests.dealer, data))
    told = guests.dms(guests.dealer)[-1]
    assert "first sketch stands" in told.content
    assert (files_of(guests, told), verbs(told)) == ([data], [Verb.UPLOAD])


@pytest.mark.parametrize(
    ("name", "data"), [("a.png", SNAP), ("a.gif", WHALE), ("a.pdf", b"%PDF")], ids=["snap", "gif", "pdf"]
)
async def test_what_is_plainly_no_sketch_is_left_alone(guests, name, data):
    await guests.begin()
    await guests.slash(guests.dealer, "sketch", picture=FILE)
    told = len(guests.dms(guests.dealer))
    assert stays(guests, await drop(guests, guests.dealer, data, name))
    assert len(guests.dms(guests.dealer)) == told


async def test_a_refused_party_sketch_is_removed_and_handed_back(guests):
    await guests.begin()
    assert not stays(guests, await drop(guests, guests.dealer, blank_sheet()))
    told = guests.dms(guests.dealer)[-1]
    assert ("looks blank" in told.content, files_of(guests, told)) == (True, [blank_sheet()])


async def test_a_late_party_sketch_is_removed_and_handed_back(guests):
    await guests.begin()
    late, *others = guests.members
    for member in others:
        await guests.slash(member, "sketch", picture=FILE)
    await guests.skip()
    for member, words in ((late, "too late"), (others[0], "already sent")):
        assert not stays(guests, await drop(guests, member))
        told = guests.dms(member)[-1]
        assert (words in told.content, files_of(guests, told)) == (True, [WHALE])


@pytest.mark.parametrize(("noise", "spoils"), [("Fog", True), ("Rush", False)])
async def test_a_second_tabletop_sketch_is_removed_only_if_it_undoes_the_noise(club, noise, spoils):
    await club.start(noise)
    await club.draw()
    assert stays(club, await drop(club, club.illustrator)) != spoils
    assert "already sent" in club.dms(club.illustrator)[-1].content


async def test_a_sketch_may_be_shown_off_once_its_turn_is_over_and_not_before(club):
    await club.start("Fog")
    artist = club.illustrator
    await club.draw()
    await club.miss()
    assert not stays(club, await drop(club, artist))
    while club.game.turn == 1:
        await club.step()
    assert stays(club, await drop(club, artist))


async def test_a_snap_that_is_posted_in_a_pause_stays(club):
    await club.reach("paused")
    assert stays(club, await drop(club, club.illustrator, SNAP))


async def test_sketches_from_a_short_outage_are_all_removed_and_the_first_of_each_counts(guests):
    await guests.begin()

    async def send():
        firsts = [await drop(guests, member, PICTURE) for member in guests.members]
        return [*firsts, await drop(guests, guests.dealer)]

    *firsts, second = await while_down(guests, send, 60)
    assert {round_.sketch for round_ in guests.game.live} == {first.id for first in firsts}
    assert not any(stays(guests, message) for message in (*firsts, second))
    assert [WHALE] in [files_of(guests, dm) for dm in guests.dms(guests.dealer)]


async def test_a_sketch_from_an_outage_that_pauses_the_game_is_removed_and_handed_back(guests):
    await guests.begin()
    message = await while_down(guests, lambda: drop(guests, guests.dealer), 700)
    told = guests.dms(guests.dealer)[-1]
    assert not stays(guests, message)
    assert ("paused" in told.content, files_of(guests, told)) == (True, [WHALE])
    where = guests.discord.bot.db, guests.game.id, guests.sent_by(guests.dealer).key
    assert await sketches.drawn(*where) is None


async def test_with_no_private_way_the_copy_waits_behind_a_button_for_its_owner(guests):
    await guests.begin()
    ada, bo, _ = guests.members
    await guests.slash(ada, "sketch", picture=FILE)
    guests.close_dms(ada)
    await guests.discord.restart()
    assert not stays(guests, await drop(guests, ada))
    assert not any(post.attachments for post in guests.posts())
    assert "no copy" in privately(await guests.press(bo, Verb.PICTURE_COPY))
    copy = reply(await guests.press(ada, Verb.PICTURE_COPY))
    assert (files_of(guests, copy), copy.ephemeral) == ([WHALE], True)


async def test_a_second_picture_that_cannot_be_handed_back_is_left_to_its_owner(guests, monkeypatch):
    monkeypatch.setattr(dropped, "LARGEST_COPY", 100)
    await guests.begin()
    await guests.slash(guests.dealer, "sketch", picture=FILE)
    assert stays(guests, await drop(guests, guests.dealer))
    assert "please delete it" in guests.dms(guests.dealer)[-1].content
