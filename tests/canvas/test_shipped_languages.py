"""The page in the shipped languages: whether it fits, and their keyboards."""

from PIL import Image

from bot.language.shipped import codes
from tests.browser import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, expect, shared_loop
from tests.canvas.artist import Artist, across
from tests.canvas.party import reword

pytestmark = shared_loop

OVERFLOWING = """() => [...document.querySelectorAll("#hand, #hand > *, #notes, #budget, button")]
  .filter((element) => element.checkVisibility() && element.textContent.trim())
  .filter((element) => {
    const range = document.createRange();
    range.selectNodeContents(element);
    const [room, text] = [element, range].map((each) => each.getBoundingClientRect());
    return text.left < room.left - 1 || text.right > Math.min(room.right, innerWidth) + 1;
  })
  .map((element) => element.id || element.className)"""


def in_language(url, code):
    return url.replace("/#", f"/?lang={code}#")


async def test_a_page_asks_for_its_cards_in_the_language_of_its_address(venue, visitors):
    party = await venue.party(noise="fog")
    url = in_language(venue.link(party.token(party.people[0])), "ja")
    artist = await Artist.open(await visitors.new_page(), url)
    await expect(artist.page.locator("#noise-name")).to_have_text("濃霧")


async def test_no_label_overflows_on_a_phone(venue, visitors):
    page, overflowing = await visitors.new_page(PHONE), {}
    table = await venue.second_round(Image.new("RGB", (1024, 1024), "white"), "running-dry")
    for code in codes():
        artist = await Artist.open(page, in_language(venue.link(venue.token(table)), code))
        await artist.stop_clock()
        await artist.draw((512, 512))
        await page.locator("#send").click()
        overflowing[code] = await page.evaluate(OVERFLOWING)
        await page.locator("#keep-drawing").click()
    assert overflowing == {code: [] for code in codes()}


async def test_a_long_german_word_is_never_broken_without_a_hyphen(venue, visitors):
    table = await venue.drawing()
    reword(table, "Schlittschuhläuferin")
    page = await visitors.new_page()
    await Artist.open(page, in_language(venue.link(venue.token(table)), "de"))
    assert await page.locator("#messages").evaluate("title => getComputedStyle(title).hyphens") == "auto"
    await page.locator("#messages").evaluate(
        "title => (title.style.hyphens = 'manual')"
    )  # with no dictionary
    for device in (PHONE, PHONE_ON_ITS_SIDE, DESKTOP):
        await page.set_viewport_size(device["viewport"])
        await page.evaluate("new Promise(requestAnimationFrame)")
        assert await page.locator("#first-message").evaluate("word => word.getClientRects().length") == 1


async def test_shortcuts_go_by_their_place_on_a_russian_keyboard(sit_down):
    artist, _ = await sit_down()
    devtools = await artist.page.context.new_cdp_session(artist.page)
    await artist.draw(*across(200))
    await devtools.send("Input.dispatchKeyEvent", {"type": "keyDown", "key": "у", "code": "KeyE"})
    await expect(artist.button("Eraser")).to_have_attribute("aria-pressed", "true")
    undo = {"type": "keyDown", "key": "я", "code": "KeyZ", "modifiers": 2}
    await devtools.send("Input.dispatchKeyEvent", undo)
    assert (await artist.ink()).box() is None


async def test_the_enter_that_confirms_a_japanese_conversion_sends_no_guess(venue, visitors):
    party = await venue.party()
    await party.upload(*party.people)
    ada = await party.open(visitors, party.people[0], DESKTOP)
    box = ada.page.locator("#guess-text")
    await box.focus()
    devtools = await ada.page.context.new_cdp_session(ada.page)
    await devtools.send("Input.imeSetComposition", {"text": "ねこ", "selectionStart": 2, "selectionEnd": 2})
    # An input method keeps the key for itself, and the page hears of it as number 229.
    enter = {"key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229}
    await devtools.send("Input.dispatchKeyEvent", {"type": "rawKeyDown", **enter})
    await devtools.send("Input.insertText", {"text": "猫"})
    await devtools.send("Input.dispatchKeyEvent", {"type": "keyUp", **enter})
    await expect(box).to_have_value("猫")
    await expect(ada.page.locator("#guesses li")).to_have_count(0)
    await ada.page.keyboard.press("Enter")
    await expect(ada.page.locator("#guesses .wrong bdi")).to_have_text(["猫"])
