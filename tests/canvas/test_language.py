"""The page in other languages, in Chromium."""

import re
from contextlib import asynccontextmanager
from unittest.mock import patch

from babel.messages import Catalog

from bot.language import Language, using
from bot.rules.model import actions
from tests.browser import DESKTOP, expect, shared_fixture, shared_loop
from tests.canvas.artist import Artist, across, allow_imports
from tests.canvas.party import people, reword, venue_at
from tests.language.pseudo import LOCALE, disguised, pseudo_language

pytestmark = shared_loop

PLAYERS = people(3, ("Ада", "Бо", "Цы"))

# Hidden elements are read too. Keys go by what is printed on the keyboard.
READ_THE_PAGE = """() => {
  const body = document.body.cloneNode(true);
  for (const element of body.querySelectorAll("kbd, noscript, script")) element.remove();
  const labels = [...body.querySelectorAll("*")].flatMap((element) =>
    ["title", "aria-label", "alt", "placeholder"].map((name) =>
      element.getAttribute(name)?.replace(`(${element.dataset.key})`, "")));
  return [document.title, body.textContent, ...labels].join(" ");
}"""


@asynccontextmanager
async def speaking(language, folder):
    # A made-up language borrows a shipped one's code.
    with using(language), patch("bot.canvas.server.language", return_value=language):
        async with venue_at(folder / "vislang.db") as venue:
            yield venue


@shared_fixture
async def venue(tmp_path):
    async with speaking(pseudo_language(), tmp_path) as served:
        yield served


async def shows(page, where, english):
    """Waits for the translation of `english`, and then finds no English anywhere."""
    await expect(page.locator(where)).to_contain_text(disguised(english))
    text = await page.evaluate(READ_THE_PAGE)
    assert set(re.findall(r"/?[A-Za-z]+", text)) <= {"VisLang", "/practice"}


async def test_no_english_shows_through_drawing_a_pause_a_cut_line_and_send(sit_down, venue, relay):
    table = await venue.drawing("running-dry", PLAYERS)
    reword(table, "маяк")
    artist, _ = await sit_down({**DESKTOP, "locale": "ru"}, table=table, url=relay.url)
    page = artist.page
    await expect(page.locator("html")).to_have_attribute("lang", LOCALE)
    await shows(page, "#status", "No letters or numbers")
    await artist.draw(*across(200))
    await shows(page, "#status", "Saved")
    await page.keyboard.press("E")
    await shows(page, "#toast", "Not with")
    await venue.act(table, actions.Pause(by=table.game.dealer))
    await shows(page, "#veil", "Paused")
    await venue.act(table, actions.Resume(by=table.game.dealer))
    await expect(page.locator("#veil")).to_be_hidden()

    relay.cut()
    await shows(page, "#status", "Reconnecting. Keep drawing!")
    await artist.stop_clock()
    await page.locator("#send").click()
    await shows(page, "#countdown", "Sending in")
    await page.locator("#send-now").click()
    await shows(page, "#veil", "Reconnecting…")
    relay.passes_sockets = True
    await shows(page, "#ending-title", "Sent!")


async def test_a_browser_without_javascript_is_told_so_in_the_language(venue, visitors):
    page = await visitors.new_page({**DESKTOP, "java_script_enabled": False})
    await page.goto(venue.url)
    assert disguised("The canvas needs JavaScript.") in await page.content()


async def test_plurals_follow_the_catalogues_rule_and_markup_stays_text_and_a_gap_is_english(
    visitors, tmp_path
):
    markup = '"></script><b>&amp;'
    catalogue = Catalog(locale="pl", fuzzy=False)
    catalogue.add(("{count} stroke left", "{count} strokes left"), ("{count} a", "{count} b", "{count} c"))
    for english in ("Draw here", "Pen", "Noise"):
        catalogue.add(english, markup)
    polish = Language.of("pl", catalogue)
    async with speaking(polish, tmp_path) as venue:
        page = (
            await Artist.open(await visitors.new_page(), venue.link(venue.token(await venue.drawing())))
        ).page
        await allow_imports(page, polish)
        said = await page.evaluate(
            "async counts => counts.map((await import('./static/words.js')).words.strokesLeft)",
            [1, 2, 5, 12, 22, 201, 212, 222],
        )
        assert said == ["1 a", "2 b", "5 c", "12 c", "22 b", "201 c", "212 c", "222 b"]
        await expect(page.locator("#hint")).to_have_text(markup)
        await expect(page.locator(".noise h2")).to_have_text(markup)
        await expect(page.locator("[data-tool=pen]")).to_have_attribute("aria-label", markup)
        await expect(page.locator("#status")).to_have_text("No letters or numbers")
