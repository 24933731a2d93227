"""Report, Take down and Void, by their buttons."""

import json

import pytest

from bot.store import results
from cogs.ui.controls import Verb
from tests.cogs.club import Club, click, controls, files, labels, privately, reply, text_of, verbs
from tests.cogs.party.guests import Guests


async def report(who, post):
    return await click(who, reply(await click(who, post, Verb.REPORT)), Verb.REPORT_SURE)


def again(club, post):
    return next(each for each in club.posts() if each.id == post.id)


@pytest.fixture
def three(discord):
    return Club(discord, 3)


async def test_a_report_goes_to_the_dealer_who_lets_it_through_after_a_restart(club, discord):
    await club.reach("guessing")
    post, receiver, reporter = club.posts()[-1], club.receivers[0], discord.add_member("Passer-by")
    assert "stays hidden" in privately(await report(reporter, post))
    assert files(again(club, post)) == []
    assert files(reply(await club.press(receiver, Verb.LOOK))) == ["SPOILER_reported"]
    assert "Only the receivers" in privately(await club.press(reporter, Verb.LOOK))
    told = club.dms(club.dealer)[-1]
    assert (labels(told), files(told)) == (["Let through", "Take down", "Kick"], ["SPOILER_reported"])
    assert "**Bo** (bo) drew this" in told.content
    await discord.restart()
    await click(club.dealer.user, told, Verb.LET_THROUGH)
    decided = next(dm for dm in club.dms(club.dealer) if dm.id == told.id)
    assert (files(again(club, post)), files(decided), labels(decided)) == (["sketch"], [], [])


async def test_a_report_goes_to_the_moderators_channel_and_kicks_from_there(
    club, discord, manager, moderator
):
    room = discord.guild.create_text_channel("mods")
    await club.slash(manager, "moderation reports", channel=room)
    await club.reach("guessing")
    artist = club.illustrator
    await report(club.receivers[0], club.posts()[-1])
    told = room.history()[-1]
    assert files(told) == ["SPOILER_reported"]
    assert "Only the dealer" in privately(await click(artist, told, Verb.LET_THROUGH))
    await click(moderator, told, Verb.KICK)
    assert (club.game.kicked, files(room.history()[0])) == ((artist.id,), [])
    assert "The sketch is down" in privately(await _uphold(club, moderator, told))


async def _uphold(club, moderator, told):
    """A second moderator's Discord may still show the buttons that the kick has removed."""
    message = club.env.backend.get_message(told.channel.id, told.id)
    message.components = [row.to_dict() for row in told.components]
    return await click(moderator, told, Verb.UPHOLD)


async def test_a_report_that_nobody_can_be_sent_calls_for_a_review_in_the_channel(club, discord, manager):
    room = discord.guild.create_text_channel("mods")
    await club.slash(manager, "moderation reports", channel=room)
    club.env.inject_error("POST", f"/channels/{room.id}/messages", status=404, code=10003, times=None)
    club.close_dms(club.dealer)
    await club.reach("guessing")
    await report(club.receivers[0], club.posts()[-1])
    call = club.post_saying("A sketch was reported")
    assert (club.pinged(call), files(call), "Bo" in call.content) == ({club.dealer.id}, [], False)
    review = reply(await click(club.dealer, call, Verb.TAKE_DOWN))
    assert (labels(review), files(review)) == (
        ["Let through", "Take it down", "Void", "Kick"],
        ["SPOILER_reported"],
    )


async def test_a_report_of_the_dealers_own_sketch_is_for_a_moderator(three, moderator):
    await three.start()
    while three.illustrator != three.dealer:
        await three.skip()
    await three.draw()
    await report(three.receivers[0], three.posts()[-1])
    call = three.post_saying("A moderator can press")
    assert not any("reported" in dm.content for dm in three.dms(three.dealer))
    own = reply(await click(three.dealer, call, Verb.TAKE_DOWN))
    assert Verb.KICK not in verbs(own)
    assert "only a moderator" in text_of(await click(three.dealer, own, Verb.LET_THROUGH))
    await click(moderator, reply(await click(moderator, call, Verb.TAKE_DOWN)), Verb.LET_THROUGH)
    assert "let through" in again(three, call).content


async def test_a_party_sketch_is_reported_from_my_cards_and_leaves_the_dm_and_the_answer(discord):
    party = Guests(discord, 4)
    await party.go_to("guessing")
    reporter = next(m for m in party.members[1:] if party.dealer.id not in party.sent_to(m).senders)
    shown = reply(await party.slash(reporter, "hand"))
    await report(reporter, shown)
    assert (files(shown), files(party.dms(reporter)[-1])) == ([], [])
    assert Verb.LOOK not in verbs(party.dms(reporter)[-1])
    assert files(party.dms(party.dealer)[-1]) == ["SPOILER_reported"]
    await party.end()
    told = next(dm for dm in party.dms(party.dealer) if Verb.LET_THROUGH in verbs(dm))
    closed = reply(await click(party.dealer.user, told, Verb.LET_THROUGH))
    assert "stayed out of its album" in closed.content
    assert (files(closed), labels(closed)) == ([], ["Kick"])
    await click(party.dealer.user, closed, Verb.KICK)
    await party.press(party.dealer, Verb.REMATCH)
    assert (len(party.game.players), len(party.game.kicked)) == (3, 1)


async def test_take_down_shows_a_party_nine_sketches_at_a_time(discord, moderator):
    party = Guests(discord, 10)
    await party.go_to("guessing")
    first = reply(await party.press(moderator, Verb.TAKE_DOWN_MENU))
    assert (files(first), len(controls(first)[0].options)) == (["sketches"], 9)
    last = reply(await moderator.click(first, label="▶"))
    (option,) = controls(last)[0].options
    question = reply(await party.choose(moderator, last, Verb.TAKE_DOWN_PICK, option.value))
    assert (files(question), labels(question)) == (["sketch"], ["Take it down", "Void", "Kick"])
    await click(moderator, question, Verb.VOID)
    assert party.game.round(int(option.value)).void
    assert party.said("voided the round") == 1


async def test_a_moderator_kicks_the_artist_of_a_sketch_that_nobody_reported(club, moderator):
    await club.reach("guessing")
    artist, question = club.illustrator, reply(await club.press(moderator, Verb.TAKE_DOWN))
    assert "`/moderation block`" in privately(await click(moderator, question, Verb.KICK))
    assert (club.game.kicked, club.game.rounds[0].taken_down) == ((artist.id,), True)


async def test_a_picture_that_was_taken_back_leaves_no_buttons(three):
    await three.reach("guessing")
    post = three.posts()[-1]
    await three.press(three.illustrator, Verb.TAKE_BACK)
    await three.draw()
    assert (verbs(again(three, post)), files(again(three, post))) == ([], [])


async def finish(club):
    await club.start(cards_to_win=1)
    await club.draw()
    await club.win()
    assert club.table is None


async def test_the_round_that_ended_the_game_can_be_voided_afterwards(three, discord):
    await finish(three)
    await discord.restart()
    question = reply(await click(three.dealer, three.album(), Verb.TAKE_DOWN))
    sure = reply(await three.dealer.select(question, ["11"], custom_id=controls(question)[1].custom_id))
    await click(three.dealer, sure, Verb.VOID)
    assert "corrects the game's result" in three.posts()[-1].content
    assert {score["total"] for score in json.loads(three.document("game.json"))["scores"].values()} == {0}
    assert (await results.stats(discord.bot.db, discord.guild.id, three.members[1].id)).points == 0
    assert await discord.bot.db.read("SELECT id FROM games") == []


async def test_a_report_after_the_game_lets_the_dealer_delete_the_sketch_and_the_whole_album(
    three, monkeypatch
):
    monkeypatch.setattr("cogs.ui.results.album_posts.MAX_FILES", 3)
    await finish(three)
    assert sum("The album" in post.content for post in three.posts()) == 2
    assert "Only the dealer" in privately(await click(three.members[1], three.album(), Verb.TAKE_DOWN))
    assert "passed your report on" in text_of(await report(three.members[2], three.post_saying("drew for")))
    question = reply(await click(three.dealer.user, three.dms(three.dealer)[-1], Verb.UPHOLD))
    await click(three.dealer.user, question, Verb.ALBUM_DOWN)
    assert {name for post in three.posts() for name in files(post)} <= {"board", "score-card"}


async def test_a_finished_game_is_exported_forgotten_and_deleted_in_a_week(three, discord):
    await finish(three)
    artist, db = three.members[1], discord.bot.db
    (kept,) = json.loads(await discord.bot.engine.export(artist.id))["finished_games"]
    assert (kept["name"], len(kept["drew"])) == ("Bo", 1)
    await discord.bot.engine.forget(artist.id)
    assert str(artist.id) not in repr(await db.read("SELECT * FROM finished"))
    assert Verb.ALBUM_DOWN in verbs(reply(await click(three.dealer, three.album(), Verb.TAKE_DOWN)))
    await discord.restart(down_for=7 * 86400)
    assert "deleted my copy" in privately(await click(three.dealer, three.album(), Verb.TAKE_DOWN))
