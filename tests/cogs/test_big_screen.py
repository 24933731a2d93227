"""Getting the links to the big screen and to the dealer's desk."""

import pytest

from cogs.ui.controls import Verb
from tests.cogs.club import controls, labels, privately, reply, text_of, verbs
from tests.cogs.pages import view_of, with_canvas


def links(result):
    return {control.label: control.url for control in controls(reply(result)) if control.url}


@with_canvas
async def test_the_lobby_and_the_command_give_a_link_in_the_language_of_the_table(club):
    await club.gather(language="de")
    pressed = await club.press(club.dealer, Verb.SCREEN)
    assert privately(pressed)
    (url,) = links(pressed).values()
    assert list(links(await club.slash(club.dealer, "game screen")).values()) == [url]
    address, _, token = url.partition("#")
    assert address == "http://127.0.0.1:9/screen?lang=de"
    assert (await view_of(club, token))["scene"]["phase"] == "lobby"


@with_canvas
@pytest.mark.parametrize("mode", ["tabletop", "party"])
async def test_only_a_dealer_who_only_deals_is_given_the_desk(club, mode):
    await club.start(mode=mode, dealer_plays=False)
    desk = links(await club.slash(club.dealer, "game screen"))["All sheets"]
    assert links(await club.press(club.dealer, Verb.HAND))["All sheets"] == desk
    assert len((await view_of(club, desk.partition("#")[2]))["desk"]) == len(club.game.live)
    assert list(links(await club.slash(club.illustrator, "game screen"))) == ["Big screen"]
    assert "All sheets" not in labels(reply(await club.press(club.illustrator, Verb.HAND)))


async def test_without_the_canvas_the_command_says_so_and_the_lobby_offers_none(club):
    await club.gather()
    assert Verb.SCREEN not in verbs(club.post_with(Verb.START))
    assert "needs the canvas, which is off" in text_of(reply(await club.slash(club.dealer, "game screen")))
