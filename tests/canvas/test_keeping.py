"""Work survives a page that closes, a stalled line, a second browser and a slip of the thumb, in Chromium."""

import asyncio
import json
import random

import pytest

from bot.engine.sketches.page import Draft, How
from bot.rules.model.views import Halt, Outcome
from bot.rules.modes.party_view import Standing
from tests.browser import PATIENCE_MS, PHONE, expect, shared_loop
from tests.canvas.artist import Artist, Ink, across, allow_imports, through

pytestmark = shared_loop

# As if the page were gone before any timer of its own could ring.
NO_MORE_TIMERS = "() => { window.setTimeout = () => 0 }"


async def until(condition):
    async with asyncio.timeout(PATIENCE_MS / 1000):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def busy_sheet(site, visitors):
    """A saved drawing in the lower half, too large for a page to send as it closes."""
    chance = random.Random(1)
    points = [[chance.randrange(1024), chance.randrange(600, 1024)] for _ in range(300)]
    mark = {"id": "a", "order": 1, "revision": 0, "kind": "pen", "colour": "#22223B", "size": 6}
    turn = site.pages.deal()
    turn.draft = Draft(json.dumps([{**mark, "points": points}]).encode(), None)
    artist = await Artist.open(await visitors.new_page(), site.link(turn))
    await until(lambda: turn.draft.picture)
    await artist.saved()
    assert len(turn.draft.picture) > 65_536
    return artist, turn


@pytest.mark.parametrize("large", [False, True], ids=["small", "large"])
async def test_a_stroke_made_just_before_the_page_closes_reaches_the_bot(sit_down, site, visitors, large):
    artist, turn = await (busy_sheet(site, visitors) if large else sit_down())
    turn.saved.clear()
    await artist.page.evaluate(NO_MORE_TIMERS)
    await artist.draw(*across(200))
    await artist.page.close(run_before_unload=True)
    await until(turn.saved.is_set)
    other = await Artist.open(await visitors.new_page(), site.link(turn))
    for ink in (Ink(turn.draft.picture), await other.ink()):
        assert ink.at(512, 200)
        assert bool(ink.box((0, 600, 1024, 1024))) == large


async def test_a_stalled_save_is_given_up_and_the_next_one_goes(sit_down):
    artist, turn = await sit_down()
    await artist.page.route("**/api/draft", lambda route: None, times=1)
    await artist.draw(*across(200))
    await artist.draw(*across(400))
    await artist.saved()
    assert Ink(turn.draft.picture).at(512, 400)


async def test_two_browsers_share_one_pen_of_ink_and_what_was_saved_first_stays(sit_down, site, visitors):
    one, turn = await sit_down(noise="running-dry")
    other = await Artist.open(await visitors.new_page(), site.link(turn))
    await other.page.context.set_offline(True)
    for artist, heights in ((other, (600, 700, 800)), (one, (100, 200, 300, 400))):
        for y in heights:
            await artist.draw(*through((62, y), (962, y), steps=1))
    await one.saved()
    await other.page.context.set_offline(False)
    await expect(one.page.locator("#budget")).to_have_text("0% ink left")
    for ink in (Ink(turn.draft.picture), await one.ink(), await other.ink()):
        assert [y for y in range(100, 900, 100) if ink.at(900, y)] == [100, 200, 300, 400]
        assert ink.box((0, 500, 1024, 1024)) == pytest.approx((62, 100, 62 + 431, 100), abs=15)


@pytest.mark.parametrize("clears_first", [True, False])
async def test_clear_wipes_nothing_that_its_browser_had_not_seen(sit_down, site, visitors, clears_first):
    one, turn = await sit_down()
    other = await Artist.open(await visitors.new_page(), site.link(turn))
    await other.page.context.set_offline(True)
    clearer, drawer = (one, other) if clears_first else (other, one)
    await clearer.draw(*across(200))
    await clearer.press("Clear")
    await drawer.draw(*across(400))
    await until(lambda: turn.draft and (b"clear" in turn.draft.strokes) == clears_first)
    await other.page.context.set_offline(False)
    await until(lambda: len(json.loads(turn.draft.strokes)) == 3)
    assert Ink(turn.draft.picture).box() == pytest.approx((200, 400, 824, 400), abs=10)


async def test_send_can_be_taken_back_and_otherwise_goes_by_itself(sit_down):
    artist, turn = await sit_down(PHONE)
    await artist.draw(*across(200))
    await artist.page.clock.install()
    await artist.press("Send", "Keep drawing")
    await artist.page.clock.fast_forward(5000)
    await artist.draw(*across(400))
    assert turn.sent is None
    await artist.press("Send")
    await artist.page.clock.fast_forward(3000)
    await artist.ends_with("Sent!")
    assert Ink(turn.sent).at(512, 400)


async def test_send_in_the_last_second_does_not_wait(sit_down):
    artist, turn = await sit_down()
    await artist.draw(*across(200))
    turn.change(seconds_left=0.9)
    await expect(artist.page.get_by_role("timer")).to_have_attribute("data-state", "urgent")
    assert await artist.button("Send").evaluate(
        "send => (send.click(), document.getElementById('countdown').hidden)"
    )
    await artist.ends_with("Sent!")


@pytest.mark.parametrize("large", [False, True], ids=["small", "large"])
async def test_closing_the_page_just_after_send_still_sends(sit_down, site, visitors, large):
    artist, turn = await (busy_sheet(site, visitors) if large else sit_down())
    await artist.draw(*across(200))
    await artist.press("Send")
    await artist.page.close(run_before_unload=True)
    await until(lambda: turn.sent)
    assert Ink(turn.sent).at(512, 200)


async def test_after_being_offline_at_the_end_the_page_shows_what_went_and_not_what_was_drawn(sit_down):
    artist, turn = await sit_down()
    await artist.draw(*across(200))
    await artist.saved()
    await artist.page.context.set_offline(True)
    await artist.draw(*across(400))
    turn.sent, turn.how, turn.alive = turn.draft.picture, How.SENT, False
    await artist.page.context.set_offline(False)
    await expect(artist.page.locator("#ending-text")).to_contain_text("too late")
    opacity = "(canvas, y) => canvas.getContext('2d').getImageData(512, y, 1, 1).data[3]"
    assert [await artist.page.locator("#drawn").evaluate(opacity, y) for y in (200, 400)] == [255, 0]


async def test_every_ending_has_words_of_its_own_and_the_page_can_say_whatever_a_party_is_told(sit_down):
    artist, _ = await sit_down()
    await allow_imports(artist.page)
    endings = await artist.page.evaluate("import('./static/words.js').then(({ words }) => words.endings)")
    assert len({endings[how][0] for how in How}) == len(How)
    # A function arrives as None, and only the keys are wanted.
    party = await artist.page.evaluate(
        "import('./static/party-words.js').then((module) => module.partyWords)"
    )
    assert set(party["halts"]) == set(Halt)
    assert set(party["results"]) >= set(Outcome)
    assert {*party["ownGuess"], Standing.OPEN} == {*party["theirGuess"], *party["lost"]} == set(Standing)
