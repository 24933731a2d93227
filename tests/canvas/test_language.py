"""The page in other languages, in Chromium."""

import re
from contextlib import asynccontextmanager
from unittest.mock import patch

import pytest
from babel.messages import Catalog
from PIL import Image

from bot.decks.noise import noise_cards
from bot.engine.sketches.page import How, NotNow
from bot.language import Language, deferred, using
from bot.language.cards import noise_card
from tests.browser import DESKTOP, expect, shared_fixture, shared_loop
from tests.canvas.artist import Artist, across, allow_imports
from tests.canvas.fake_pages import Site, png
from tests.language.pseudo import LOCALE, disguised, pseudo_language

pytestmark = shared_loop

HAND = {"messages": ("маяк",), "receiver_card": "Соседи", "receivers": ("Ада", "Бо")}
PICTURE = png(Image.new("RGB", (1024, 1024), "white"))

# Hidden elements are read too. Keys go by what is printed on the keyboard.
READ_THE_PAGE = """() => {
  const body = document.body.cloneNode(true);
  for (const element of body.querySelectorAll("kbd, noscript")) element.remove();
  const labels = [...body.querySelectorAll("*")].flatMap((element) =>
    ["title", "aria-label", "alt", "placeholder"].map((name) =>
      element.getAttribute(name)?.replace(`(${element.dataset.key})`, "")));
  return [document.title, body.textContent, ...labels].join(" ");
}"""


@asynccontextmanager
async def speaking(language):
    site = Site()
    with using(language):
        await site.start()
    try:
        # A made-up language borrows a shipped one's code.
        with patch("bot.canvas.admission.language", return_value=language):
            yield site
    finally:
        await site.stop()


@shared_fixture
async def site():
    async with speaking(pseudo_language()) as served:
        yield served


async def shows(page, where, english):
    """Waits for the translation of `english`, and then finds no English anywhere."""
    await expect(page.locator(where)).to_contain_text(disguised(english))
    text = await page.evaluate(READ_THE_PAGE)
    assert set(re.findall(r"/?[A-Za-z]+", text)) <= {"VisLang", "/practice"}


async def test_no_english_shows_through_drawing_a_pause_a_refusal_and_send(sit_down):
    artist, turn = await sit_down(**HAND)
    page = artist.page
    await expect(page.locator("html")).to_have_attribute("lang", LOCALE)
    await shows(page, "#status", "No letters or numbers")
    await artist.draw(*across(200))
    await shows(page, "#status", "Saved")

    turn.change(paused=True, running=False, seconds_left=7200)
    await artist.look_now()
    await shows(page, "#veil", "Paused")
    turn.change(paused=False, running=True)
    await artist.look_now()

    turn.refusal = NotNow(deferred("Time is up. What was last saved is sent for you."))
    await artist.draw(*across(400))
    await shows(page, "#status", "Time is up.")
    turn.refusal = None
    await page.context.set_offline(True)
    await shows(page, "#status", "Reconnecting. Keep drawing!")
    await page.locator("#send").click()
    await shows(page, "#countdown", "Sending in")
    await shows(page, "#veil", "Reconnecting…")
    await page.context.set_offline(False)
    await shows(page, "#ending-title", "Sent!")


@pytest.mark.parametrize(
    ("key", "left"),
    [("five-strokes", "4 strokes left"), ("running-dry", "% ink left")],
    ids=["strokes", "ink"],
)
async def test_no_english_shows_in_round_2_under_a_card(site, visitors, key, left):
    turn = site.pages.deal(first_sketch=PICTURE, **{**HAND, "messages": ("маяк", "кит")})
    with using(pseudo_language()):
        turn.change(noise=noise_card(noise_cards()[key]))
    artist = await Artist.open(await visitors.new_page(), site.link(turn))
    await artist.draw(*across(200))
    await shows(artist.page, "#budget", left)
    await artist.page.keyboard.press("E")
    await shows(artist.page, "#toast", "Not with")


async def test_no_english_shows_in_practice(sit_down):
    artist, turn = await sit_down(seconds_left=None, **HAND)
    turn.received = PICTURE
    await artist.draw(*across(200))
    await shows(artist.page, "#timer", "Practice")
    await artist.press(disguised("Send"), disguised("Send now"))
    await shows(artist.page, "#ending-title", "Through the noise")


async def test_no_english_shows_in_any_ending(site, visitors):
    page = await visitors.new_page()
    for how in How:
        turn = site.pages.deal()
        turn.alive, turn.how = False, how
        await page.goto(f"{site.url}/?{how}#{turn.token}")  # with a query, so that it is loaded afresh
        await page.locator("#back").wait_for()
        await shows(page, "#back", "Back to the channel")
    for tail, title in [("", "This is VisLang’s canvas"), ("?a#made-up", "This link no longer works")]:
        await page.goto(f"{site.url}/{tail}")
        await shows(page, "#ending-title", title)


async def test_a_browser_without_javascript_is_told_so_in_the_language(site, visitors):
    page = await visitors.new_page({**DESKTOP, "java_script_enabled": False})
    await page.goto(site.url)
    assert disguised("The canvas needs JavaScript.") in await page.content()


async def test_plurals_follow_the_catalogues_rule_and_markup_stays_text_and_a_gap_is_english(visitors):
    markup = '"></script><b>&amp;'
    catalogue = Catalog(locale="pl", fuzzy=False)
    catalogue.add(("{count} stroke left", "{count} strokes left"), ("{count} a", "{count} b", "{count} c"))
    for english in ("Draw here", "Pen", "Noise"):
        catalogue.add(english, markup)
    async with speaking(Language.of("pl", catalogue)) as site:
        page = (await Artist.open(await visitors.new_page(), site.link(site.pages.deal()))).page
        await allow_imports(page)
        said = await page.evaluate(
            "async counts => counts.map((await import('./static/words.js')).words.strokesLeft)",
            [1, 2, 5, 12, 22, 201, 212, 222],
        )
        assert said == ["1 a", "2 b", "5 c", "12 c", "22 b", "201 c", "212 c", "222 b"]
        await expect(page.locator("#hint")).to_have_text(markup)
        await expect(page.locator(".noise h2")).to_have_text(markup)
        await expect(page.locator("[data-tool=pen]")).to_have_attribute("aria-label", markup)
        await expect(page.locator("#status")).to_have_text("No letters or numbers")
