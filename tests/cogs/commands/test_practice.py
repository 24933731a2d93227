"""`/practice`."""

import pytest

from cogs.ui.controls import Verb
from tests.cogs.club import PICTURE, click, labels, privately, reply, text_of
from tests.computer.stand_in import StandInEyes


async def test_practice_deals_a_real_hand_here_and_by_dm(club):
    ada = club.dealer
    hand = await club.slash(ada, "practice", noise="whirlpool")
    assert "NOISE: **Whirlpool**" in privately(hand)
    assert "in your DMs too" in privately(hand)
    assert labels(club.dms(ada)[0]) == labels(reply(hand)) == ["Upload"]


async def test_practice_tells_an_owner_when_dms_are_closed(club):
    club.close_dms(club.dealer)
    assert "DMs are closed" in privately(await club.slash(club.dealer, "practice"))


@pytest.mark.parametrize("route", ["upload", "command", "dm", "channel"])
async def test_a_sketch_by_any_route_comes_back_through_the_noise_and_scores_nothing(club, route):
    ada, file = club.dealer, ("a.png", PICTURE)
    hand = reply(await club.slash(ada, "practice", noise="Fog"))
    await club.discord.restart()
    if route == "upload":
        result = reply(await ada.submit_modal(await click(ada, hand, Verb.UPLOAD), {"file": file}))
    elif route == "command":
        result = reply(await club.slash(ada, "sketch", picture=file))
    else:
        await (
            club.discord.send_by_dm(ada, *file)
            if route == "dm"
            else ada.send(club.channel, attachments=[file])
        )
        result = club.dms(ada)[-1]
    assert "through **Fog**" in result.content
    assert club.file(result.attachments[0]) != PICTURE
    if route != "upload":  # That answer takes the hand's place.
        assert "finished" in privately(await click(ada, hand, Verb.UPLOAD))
    assert "not finished a game" in privately(await club.slash(ada, "stats"))
    assert club.posts() == []


async def test_a_real_hand_comes_before_a_practice_one(club):
    await club.start()
    await club.slash(club.illustrator, "practice")
    await club.discord.send_by_dm(club.illustrator, "a.png", PICTURE)
    assert "Guess" in labels(club.posts()[-1])


async def test_a_practice_hand_expires_and_is_deleted(club):
    hand = reply(await club.slash(club.dealer, "practice"))
    await club.discord.wait(3600)
    assert "finished" in privately(await click(club.dealer, hand, Verb.UPLOAD))
    assert await club.discord.bot.db.read("SELECT * FROM games") == []


async def test_only_noise_that_can_be_practised_is_offered(club):
    offers = await club.dealer.autocomplete(club.channel, "practice", "noise", "r")
    assert "Ripple" in (names := {offer["name"] for offer in offers})
    assert not names & {"Rush", "Mirror pen"}
    assert "not one of" in privately(await club.slash(club.dealer, "practice", noise="Rush"))


def computer_finds(club, *, at):
    """It names the message with its guess number `at`, or never."""

    async def look(sight, best):
        (table,) = club.discord.bot.engine.tables.all()
        key = table.game.live[0].messages[0].key
        wrong = [other for other in sight.candidates[0] if other != key][-5:]
        return (wrong if at is None else [*wrong[: at - 1], key],)

    club.discord.bot.eyes.look = look


@pytest.mark.offline(eyes=StandInEyes)
async def test_a_run_by_dm_shows_each_guess_and_ends_with_a_best_that_stats_shows(club):
    ada = club.dealer
    assert "each miss costs a heart" in privately(await club.slash(ada, "practice"))
    computer_finds(club, at=2)
    await club.discord.send_by_dm(ada, "a.png", PICTURE)
    await club.discord.wait(1)
    assert (club.dms(ada)[-1].content.count("❌"), labels(club.dms(ada)[-1])) == (1, ["Refresh"])
    await club.discord.wait(1)
    assert "got through!" in club.dms(ada)[-1].content
    assert club.dms(ada)[-1].attachments
    computer_finds(club, at=None)
    for _ in range(3):
        await click(ada.user, club.dms(ada)[-1], Verb.PRACTICE)
        assert labels(club.dms(ada)[-1]) == ["Upload"]
        await club.discord.send_by_dm(ada, "a.png", PICTURE)
        await club.discord.wait(6)
    assert "your best yet" in club.dms(ada)[-1].content
    assert labels(club.dms(ada)[-1]) == ["Play again"]
    assert club.posts() == []
    assert "Best practice run: 1" in text_of(reply(await club.slash(ada, "stats")))


@pytest.mark.offline(eyes=StandInEyes)
async def test_with_closed_dms_a_run_stays_in_one_private_message(club):
    ada = club.dealer
    club.close_dms(ada)
    computer_finds(club, at=1)
    panel = reply(await club.slash(ada, "practice"))
    await ada.submit_modal(await click(ada, panel, Verb.UPLOAD), {"file": ("a.png", PICTURE)})
    await club.discord.wait(1)
    assert "got through!" in panel.content
    await click(ada, panel, Verb.PRACTICE)
    assert "Score: 1" in panel.content
    assert labels(panel) == ["Upload"]
    assert club.posts() == []


@pytest.mark.offline(eyes=StandInEyes)
async def test_a_picture_in_the_channel_is_answered_once_when_the_guessing_is_over(club):
    computer_finds(club, at=2)
    await club.slash(club.dealer, "practice")
    await club.dealer.send(club.channel, attachments=[("a.png", PICTURE)])
    await club.discord.wait(6)
    _, result = club.dms(club.dealer)
    assert "got through!" in result.content


@pytest.mark.offline(eyes=StandInEyes)
async def test_after_a_restart_in_mid_guess_the_post_catches_up_at_a_press(club):
    ada = club.dealer
    computer_finds(club, at=3)
    await club.slash(ada, "practice")
    await club.discord.send_by_dm(ada, "a.png", PICTURE)
    await club.discord.restart()
    computer_finds(club, at=3)
    await club.discord.wait(10)
    await click(ada.user, club.dms(ada)[-1], Verb.PRACTICE)
    assert labels(club.dms(ada)[-1]) == ["Next card"]
