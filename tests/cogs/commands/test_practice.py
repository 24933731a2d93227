"""`/practice`."""

import pytest

from cogs.ui.controls import Verb
from tests.cogs.club import PICTURE, click, labels, privately, reply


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
