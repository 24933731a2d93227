"""Send, the timer, a pause and the ways in which a link ends, in Chromium."""

import re
from importlib.resources import files

from bot.decks.noise import noise_cards
from bot.engine.pages.protocol import How
from bot.rules.model import actions
from bot.rules.model.cards import NoiseKind
from bot.rules.model.incoming import Standing
from bot.rules.model.show_views import Control
from bot.rules.model.views import Halt, Outcome
from tests.browser import expect, shared_loop
from tests.canvas.artist import Artist, across, allow_imports

pytestmark = shared_loop


async def test_send_can_be_taken_back_and_otherwise_goes_by_itself(sit_down, venue):
    artist, table = await sit_down()
    await artist.stop_clock()
    await artist.draw(*across(200))
    await artist.press("Send", "Keep drawing")
    await artist.draw(*across(400))
    await artist.press("Send")
    await artist.skip(3)
    await artist.ends_with("Sent!")
    assert (await venue.sent(table)).lines() == [200, 400]


async def test_when_time_runs_out_the_sheet_is_sent_with_the_stroke_under_way(sit_down, venue):
    artist, table = await sit_down()
    await artist.stop_clock()
    await artist.draw(*across(200))
    await artist.saved()
    await artist.draw(*across(400), lift=False)
    await artist.skip(venue.time_left(table) + 5)
    await artist.ends_with("Time’s up. Sent!")
    assert (await venue.sent(table)).lines() == [200, 400]


async def test_an_empty_sheet_is_not_sent(sit_down, venue):
    artist, table = await sit_down()
    await venue.wait(venue.time_left(table))
    await artist.reload()
    await expect(artist.page.locator("#veil")).to_contain_text("Drew on paper?")
    await venue.wait(60)
    await artist.ends_with("Nothing was sent")


async def test_a_pause_stops_the_pen_but_lets_a_stroke_be_finished(sit_down, venue):
    artist, table = await sit_down()
    await artist.draw(*across(200), lift=False)
    await venue.act(table, actions.Pause(by=table.game.dealer))
    await expect(artist.page.get_by_role("timer")).to_have_attribute("data-state", "still")
    await artist.page.mouse.up()
    await expect(artist.page.locator("#veil")).to_contain_text("Paused")
    await artist.draw(*across(400))
    await venue.act(table, actions.Resume(by=table.game.dealer))
    await artist.send()
    assert (await venue.sent(table)).lines() == [200]


async def test_a_link_that_never_was_good_says_what_to_do_and_the_next_one_opens_in_its_tab(venue, visitors):
    artist = Artist(await visitors.new_page())
    await artist.page.goto(venue.url)
    await artist.ends_with("This is VisLang’s canvas")
    await artist.page.goto(venue.link("made-up"))
    await artist.ends_with("This link no longer works")
    await artist.page.goto(venue.link(await venue.practice()))
    await artist.ready()


async def test_a_browser_that_is_too_old_is_told_so(venue, visitors):
    page = await visitors.new_page()
    await page.add_init_script("CSS.supports = () => false")
    await page.goto(venue.link(await venue.practice()))
    await expect(page.get_by_text("This browser is too old")).to_be_visible()
    await expect(page.locator("main:not([hidden])")).to_have_count(0)


async def test_the_styles_do_without_what_the_oldest_browsers_lack():
    """Firefox 115 has no `:has()`. Older Safaris and Chromes take a query's ratio only as a fraction."""
    too_new = re.compile(r":has\(|\([\w-]*aspect-ratio: [\d.]+\)")
    folders = [files(package).joinpath("static") for package in ("bot.canvas", "bot.demo")]
    sheets = [file for folder in folders for file in folder.iterdir() if file.name.endswith(".css")]
    assert sheets
    assert [found for sheet in sheets for found in too_new.findall(sheet.read_text("utf-8"))] == []


async def test_the_page_has_words_for_whatever_it_can_be_told(sit_down):
    artist, _ = await sit_down()
    await allow_imports(artist.page)
    # A function arrives as None, and only the keys are wanted.
    words = await artist.page.evaluate("import('./static/words.js').then((module) => module.words)")
    party = await artist.page.evaluate(
        "import('./static/party-words.js').then((module) => module.partyWords)"
    )
    assert len({words["endings"][how][0] for how in How}) == len(How)
    assert set(words["hints"]) == {key for key, card in noise_cards().items() if card.kind is NoiseKind.HAND}
    assert set(party["halts"]) == set(Halt)
    show = await artist.page.evaluate("import('./static/show-words.js').then((module) => module.showWords)")
    assert set(show["controls"]) == set(Control)
    assert set(show["results"]) >= set(Outcome)
    assert {*party["ownGuess"], Standing.OPEN} == {*party["theirGuess"], *party["lost"]} == set(Standing)
