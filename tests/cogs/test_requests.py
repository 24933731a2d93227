"""What a game costs of Discord's 50 requests a second."""

import asyncio

import pytest

from bot.rules.play.outages import LONG_OUTAGE
from bot.store import direct_channels
from cogs.listeners import catch_up
from cogs.ui.controls import Verb
from tests.cogs.club import Club, deadline, privately, text_of, verbs


def counted(club):
    """Answers to interactions are outside the limit."""
    requests = club.env.http_requests
    return [(r.method, r.path) for r in requests if r.path.startswith(("/channels", "/users/@me/channels"))]


def since(club, before, method):
    return [path for how, path in counted(club)[len(before) :] if how == method]


async def test_a_round_is_four_posts_and_two_edits(club):
    await club.reach("breather")
    before = counted(club)
    await club.breathe()
    await club.draw()
    await club.win(breathe=False)
    assert len([path for path in since(club, before, "POST") if path.endswith("/messages")]) == 4
    assert len(since(club, before, "PATCH")) == 2
    sketch = club.post_saying("drew for")  # it is closed through the guess that was made on it
    assert (deadline(sketch), Verb.GUESS in verbs(sketch)) == (None, False)


async def test_a_miss_is_told_on_the_post_of_round_2(club):
    await club.reach("huddle")
    assert club.posts()[-1].content.startswith(
        "❌ Missed. The message stays secret, and goes on to **round 2**."
    )
    await club.press(club.senders[0], Verb.PENCIL)
    assert club.said("goes on to **round 2**") == 1


async def test_a_miss_is_not_told_again_on_a_later_post(club):
    await club.reach("guessing")
    await club.discord.wait(club.game.timer.length + 1)
    assert club.said("Time ran out") == 1
    await club.slash(club.dealer, "game board")
    await club.slash(club.dealer, "game pause")
    await club.press(club.dealer, Verb.RESUME)
    await club.discord.restart(down_for=20)
    assert club.said("Time ran out") == 1


async def test_a_restart_leaves_the_miss_on_its_post(club):
    await club.reach("huddle")
    await club.discord.restart(down_for=20)
    assert deadline(club.post_saying("goes on to **round 2**")) == int(club.game.timer.deadline)


async def test_a_miss_in_a_pause_is_told_at_once(club):
    await club.start()
    while len(club.receivers) != 2:
        await club.skip()
    await club.draw()
    stays, leaves = club.receivers
    await club.press(stays, Verb.GIVE_UP)
    await club.slash(club.dealer, "game pause")
    await club.slash(leaves, "game leave")
    assert club.said("goes on to **round 2**") == 1
    await club.step()
    assert (club.game.rounds[-1].number, club.said("goes on to **round 2**")) == (2, 1)


async def test_the_lobby_is_edited_through_its_presses(club):
    await club.gather()
    await club.press(club.members[1], Verb.LEAVE)
    assert "Seats, 4 of 20" in text_of(club.posts()[-1])
    assert not since(club, [], "PATCH")
    await club.slash(club.members[1], "game join")
    assert "Seats, 5 of 20" in text_of(club.posts()[-1])
    await club.press(club.dealer, Verb.START)
    assert "lobby is closed" in club.posts()[0].content


async def test_a_press_that_can_no_longer_edit_the_lobby_costs_only_a_request(club):
    await club.slash(club.dealer, "game new")
    club.env.inject_error("PATCH", "/webhooks/*", status=401, code=50027, times=None)
    assert "You have a seat" in privately(await club.press(club.members[1], Verb.JOIN))
    assert "Seats, 2 of 20" in text_of(club.posts()[-1])


@pytest.mark.parametrize(
    ("options", "kept"), [({}, []), ({"pace": "by post"}, [Verb.COUNT]), ({"mode": "party"}, [])]
)
async def test_a_hand_whose_sketch_is_sent_neither_has_nor_names_a_way_to_send(club, options, kept):
    await club.start(**options)
    artist = club.illustrator
    assert "**Upload**" in text_of(club.dms(artist)[-1])
    await club.draw()
    (hand,) = club.dms(artist)
    assert hand.content.startswith("These were your cards.")
    assert "Upload" not in text_of(hand)
    assert (deadline(hand), verbs(hand)) == (None, [*kept, None])


async def test_a_huddles_hands_lose_their_buttons_and_say_how_to_talk_on(club):
    await club.reach("drawing 2")
    for member in club.senders:
        huddle = club.dms(member)[-2 if member == club.illustrator else -1]
        assert "what you type here goes to your group" in huddle.content
        assert verbs(huddle) == [None, Verb.REPORT]


async def test_a_hand_is_closed_when_something_else_ends_it(club):
    await club.start()
    artist = club.illustrator
    await club.skip()
    assert Verb.UPLOAD not in verbs(club.dms(artist)[-1])


async def test_the_hand_of_an_illustrator_who_leaves_it_to_another_is_closed(club):
    await club.reach("drawing 2")
    artist = club.illustrator
    await club.slash(artist, "game leave")
    assert club.game.rounds[-1].number == 2
    assert Verb.UPLOAD not in verbs(club.dms(artist)[-1])


async def test_a_dm_channel_is_opened_once_and_forgotten_with_its_player(club):
    player, db = club.dealer, lambda: club.discord.bot.db
    await club.slash(player, "practice")
    await club.discord.restart()
    before = counted(club)
    await club.slash(player, "practice")
    assert since(club, before, "POST") == [f"/channels/{player.user.dm_channel.id}/messages"]
    assert str(player.user.dm_channel.id).encode() in await club.discord.bot.engine.export(player.id)
    await club.discord.bot.engine.forget(player.id)
    assert await direct_channels.of(db(), player.id) is None


async def test_a_dm_channel_of_another_application_is_opened_again(club):
    await club.discord.bot.db.write(
        *(direct_channels.save(member.id, 12345, club.discord.clock.now()) for member in club.members)
    )
    await club.start()
    (hand,) = club.dms(club.illustrator)
    assert Verb.UPLOAD in verbs(hand)
    assert all(club.file(file) for file in hand.attachments)
    assert "in your DMs too" in privately(await club.slash(club.onlooker, "practice"))


@pytest.mark.parametrize("moment", ["lobby", "drawing", "guessing", "paused"])
async def test_by_post_a_restart_edits_no_post_that_is_still_true_and_costs_nobody_time(club, moment):
    def due():
        return club.game.idle_until or club.game.timer.deadline

    await (club.gather if moment == "lobby" else club.start)(pace="by post")
    if moment != "lobby":
        await club.reach(moment)
    await club.discord.wait(3600)
    before, was_due = counted(club), due()
    await club.discord.restart(down_for=LONG_OUTAGE * 0.6)
    assert not since(club, before, "PATCH")
    assert due() == was_due + LONG_OUTAGE * 0.6
    await club.discord.restart(down_for=LONG_OUTAGE * 0.6)
    assert deadline(club.posts()[-1]) == int(due()) > was_due + LONG_OUTAGE


async def test_by_post_a_restart_near_the_deadline_turns_the_timer_again(club):
    await club.start(pace="by post")
    await club.discord.wait(club.game.timer.length - 600)
    await club.discord.restart(down_for=60)
    assert club.game.timer.deadline == club.discord.clock.now() + club.game.timer.length


async def test_only_a_few_channels_are_caught_up_at_once_and_those_by_post_last(discord, monkeypatch):
    clubs = [Club(discord, 3, discord.guild.create_text_channel(f"table-{number}")) for number in range(3)]
    for club, pace in zip(clubs, ("by post", "normal", "by post"), strict=True):
        await club.start(pace=pace)
        await club.draw()
    read, reading, most = [], set(), []

    async def missed(_, gap):
        reading.add(gap)
        read.append(gap.game)
        await asyncio.sleep(0)
        most.append(len(reading))
        reading.remove(gap)
        return []

    monkeypatch.setattr(catch_up, "AT_ONCE", 2)
    monkeypatch.setattr(catch_up.CatchUp, "_unanswered", missed)
    catch_up.CatchUp(discord.bot, None).start(discord.bot.engine.missed_messages(typing=True))
    await discord.bot.tasks.idle()
    assert (read[0], len(read), max(most)) == (clubs[1].game.id, 3, 2)
