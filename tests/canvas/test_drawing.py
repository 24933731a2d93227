"""The sheet and its tools, in Chromium."""

import random
from itertools import combinations

import pytest
from PIL import Image, ImageColor, ImageDraw

from bot.engine.pages.protocol import MAX_MESSAGE
from bot.rules.model import actions
from bot.rules.model.cards import MAX_CARD_LENGTH
from bot.rules.model.marks import MAX_LENGTH, MAX_MARKS, MAX_POINTS, to_json
from tests.browser import DESKTOP, PHONE, PHONE_ON_ITS_SIDE, expect, shared_loop
from tests.canvas.artist import across, allow_imports, through
from tests.canvas.party import reword
from tests.canvas.site import stroke, tab

pytestmark = shared_loop

INK, RED, YELLOW = "#22223B", "#DC2F3C", "#FAD02C"
WHITE = (255, 255, 255)


def first_sketch():
    """A black ring, of radius 200, in the middle of the sheet."""
    sheet = Image.new("RGB", (1024, 1024), "white")
    ImageDraw.Draw(sheet).ellipse((312, 312, 712, 712), outline="black", width=12)
    return sheet


async def test_a_sketch_drawn_with_a_mouse_is_sent_and_shown(sit_down, venue):
    artist, table = await sit_down()
    await expect(artist.button("Send")).to_be_disabled()
    await artist.draw(*across(300))
    await artist.press("Red", "Fat")
    await artist.draw(*across(700))
    await artist.send()

    sent = await venue.sent(table)
    assert [sent.at(512, y) for y in (300, 500, 668, 732)] == [INK, "#FFFFFF", RED, RED]
    await artist.ends_with("Sent!")
    await artist.page.reload()
    await artist.ends_with("Sent!")
    await artist.page.locator("#pictures canvas:not(.loading)").wait_for()


async def test_a_sheet_of_one_fill_is_a_sketch_like_any_other(sit_down, venue):
    artist, table = await sit_down(PHONE)
    await artist.press("Fill", "Yellow")
    await artist.touch((512, 512))
    await artist.saved()
    await venue.wait(venue.time_left(table))
    await artist.page.reload()
    await artist.ends_with("Time’s up. Sent!")
    assert (await venue.sent(table)).image.getcolors() == [(1024 * 1024, (250, 208, 44, 255))]


async def test_a_stylus_draws_wider_when_pressed_and_the_hand_that_holds_it_leaves_no_mark(sit_down):
    artist, _ = await sit_down(PHONE)
    await artist.press("Thick")
    await artist.touch((500, 900), (520, 900), lift=False)
    await artist.stylus(*across(200), pressure=0.1)
    await artist.lift_fingers()
    await artist.stylus(*across(500), pressure=1)
    await artist.touch(*across(800))

    ink = await artist.ink()
    _, light_top, _, light_bottom = ink.box((512, 0, 513, 350))
    _, heavy_top, _, heavy_bottom = ink.box((512, 350, 513, 650))
    assert heavy_bottom - heavy_top > 2 * (light_bottom - light_top)
    assert ink.box((0, 650, 1024, 1024)) is None


async def test_undo_redo_clear_and_the_eraser(sit_down):
    artist, _ = await sit_down()

    async def lines():
        return (await artist.ink()).lines()

    await artist.draw(*across(200))
    await artist.draw(*across(400))
    await artist.press("Undo")
    assert await lines() == [200]
    await artist.press("Redo", "Clear")
    assert await lines() == []
    await artist.press("Undo")
    assert await lines() == [200, 400]
    await artist.press("Undo")
    await artist.draw(*across(600))
    await expect(artist.button("Redo")).to_be_disabled()

    await artist.press("Eraser", "Fat")
    await artist.draw(*across(200))
    assert await lines() == [600]
    await artist.draw(*across(600))
    await expect(artist.page.locator("#status")).to_have_text("No letters or numbers")
    await expect(artist.button("Send")).to_be_disabled()


async def test_the_keyboard_picks_tools_takes_back_and_sends(sit_down, venue):
    artist, table = await sit_down()
    await artist.stop_clock()
    keys = artist.page.keyboard
    for key in ("l", "4", "x", "x", "x", "Shift+X"):
        await keys.press(key)
    pressed = artist.page.locator("[aria-pressed=true]")
    assert await pressed.evaluate_all("all => all.map(each => each.ariaLabel)") == ["Line", "Fat", "Red"]

    for y in (200, 400, 600):
        await artist.draw(*across(y))
    for key in ("Delete", "Control+z", "Control+z", "Meta+z", "Control+Shift+Z", "Control+Enter"):
        await keys.press(key)
    for key in ("Tab", "Enter"):  # from Keep drawing to Send now
        await keys.press(key)
    await artist.ends_with("Sent!")
    assert [(await venue.sent(table)).at(512, y) for y in (200, 400, 600)] == [RED, RED, "#FFFFFF"]


async def test_fill_stays_inside_a_shape_and_leaves_no_seam_or_fringe(sit_down):
    artist, _ = await sit_down()
    await artist.press("Circle")
    await artist.draw((512, 512), (712, 512))
    await artist.press("Fill", "Yellow")
    await artist.draw((512, 512))

    ink = await artist.ink()
    assert [ink.at(x, 512) for x in (512, 690, 712, 740)] == [YELLOW, YELLOW, INK, None]
    assert {ink.image.getpixel((512 + i, 512 + i))[3] for i in range(141)} == {255}

    await artist.press("Blue")
    await artist.draw((512, 512))
    refilled = await artist.ink()
    assert [refilled.at(x, 512) for x in (512, 712)] == ["#2F6FDE", INK]
    assert refilled.image.getchannel("R").getextrema()[1] < 100, "no fringe of the yellow is left"

    swatches = artist.page.locator("[data-colour]")
    palette = await swatches.evaluate_all("all => all.map(each => each.dataset.colour)")
    for one, other in combinations([WHITE, *map(ImageColor.getrgb, palette)], 2):
        assert max(abs(a - b) for a, b in zip(one, other, strict=True)) > 36, "fill would leak between them"


async def test_the_first_sketch_bounds_a_fill_can_be_faded_or_hidden_and_is_never_altered(sit_down, venue):
    artist, table = await sit_down(table=await venue.second_round(first_sketch()))

    async def ring():
        return (await artist.seen()).getpixel((512, 318))

    await artist.press("Fill", "Yellow")
    await artist.draw((512, 512))
    await artist.press("Eraser")
    await artist.draw(*across(318))
    assert max(await ring()) < 30
    await artist.page.get_by_label("Fade the first sketch").fill("40")
    assert 130 < max(await ring()) < 180
    await artist.press("Hide the first sketch")
    assert await ring() == WHITE

    await artist.reload()
    assert [(await artist.ink()).at(x, 512) for x in (512, 690, 706, 740)] == [YELLOW, YELLOW, None, None]

    await venue.act(table, actions.TakeDown(table.game.rounds[0].key, by=table.game.dealer))
    await expect(artist.page.get_by_label("Fade the first sketch")).to_be_hidden()
    assert await ring() == WHITE
    assert (await artist.ink()).at(512, 512) == YELLOW


async def test_fill_colours_ones_own_shape_on_a_filled_sky_and_leaves_the_sky_alone(sit_down, venue):
    sky = Image.new("RGB", (1024, 1024), "white")
    sky.paste("#7FD0F7", (0, 0, 1024, 700))
    artist, table = await sit_down(table=await venue.second_round(sky))
    await artist.press("Fill", "Yellow")
    await artist.draw((300, 300))
    await expect(artist.page.locator("#toast")).to_contain_text("Fill leaves the first sketch")
    await artist.press("Circle", "Ink")
    await artist.draw((300, 300), (400, 300))
    await artist.press("Fill", "Yellow")
    await artist.draw((300, 300))
    await artist.send()
    assert [(await venue.sent(table)).at(x, 300) for x in (300, 400, 500)] == [YELLOW, INK, "#7FD0F7"]


async def test_a_fill_on_a_grainy_photo_fits_one_message(sit_down, venue):
    levels = random.Random(1).choices((255, 190), (7, 3), k=512 * 512)
    photo = Image.frombytes("L", (512, 512), bytes(levels)).resize((1024, 1024), Image.Resampling.NEAREST)
    photo.paste(255, (480, 480, 544, 544))
    artist, table = await sit_down(table=await venue.second_round(photo.convert("RGB")))
    await artist.press("Fill", "Yellow")
    await artist.draw((512, 512))
    await artist.saved()
    assert len(to_json(await venue.marks(table))) < MAX_MESSAGE / 4
    assert (await artist.ink()).image.getchannel("A").histogram()[255] > 0.6 * 1024 * 1024


async def test_a_full_sheet_is_told_before_any_work_is_lost(sit_down, venue):
    table = await venue.drawing()
    async with tab(venue.url, venue.token(table)) as other:
        for count in (MAX_POINTS // 2, MAX_POINTS // 2 - 4):
            assert not await other.draw(stroke(*(9, 9) * count))
    artist, _ = await sit_down(table=table)
    await expect(artist.page.locator("#status")).to_have_text("The sheet is nearly full")
    await artist.draw(*through((100, 200), (900, 200), steps=8))
    await expect(artist.page.locator("#toast")).to_have_text("The sheet can hold no more. Press Send!")
    await artist.reload()
    assert (await artist.ink()).box((0, 100, 1024, 1024))[2] == pytest.approx(400, abs=10)
    await allow_imports(artist.page)
    limits = (
        "import('./static/marks.js').then((marks) => [marks.MAX_MARKS, marks.MAX_POINTS, marks.MAX_LENGTH])"
    )
    assert await artist.page.evaluate(limits) == [MAX_MARKS, MAX_POINTS, MAX_LENGTH]


async def test_a_stroke_that_would_make_the_drawing_too_long_ends_where_the_bot_still_takes_it(
    sit_down, venue
):
    table = await venue.drawing()
    async with tab(venue.url, venue.token(table)) as other:
        assert not await other.draw(stroke(*(0, 0, 1000, 0) * 980, size=1))
    artist, _ = await sit_down(table=table)
    await artist.draw(*[(10, 200), (1010, 200)] * 22)
    await expect(artist.page.locator("#toast")).to_have_text("The sheet can hold no more. Press Send!")
    await artist.send()
    assert (await venue.sent(table)).lines() == [200]


async def test_cards_and_names_stay_text_and_no_address_holds_the_token(sit_down, venue):
    markup, table = "<img src=x onerror=alert(1)> & <b>", await venue.drawing()
    reword(table, markup)
    artist, _ = await sit_down(table=table)
    addresses = []
    for event in ("request", "websocket"):
        artist.page.on(event, lambda asked: addresses.append(asked.url.partition("#")[0]))
    await artist.reload()
    await expect(artist.page.locator("#messages")).to_have_text(markup)
    await artist.draw((512, 512))
    await artist.send()
    await artist.page.locator("#pictures canvas:not(.loading)").wait_for()
    paths = {address.partition(f"127.0.0.1:{venue.port}")[2] for address in addresses}
    assert paths == {"/", "/socket", f"/picture/drawn/{table.game.rounds[-1].key}"}


async def test_the_fullest_hand_fits_every_screen(sit_down, venue):
    table = await venue.second_round(first_sketch(), "running-dry")
    reword(table, "long word " * (MAX_CARD_LENGTH // 10), "w" * MAX_CARD_LENGTH)
    artist, _ = await sit_down(PHONE, table=table)
    await artist.page.locator("#countdown").evaluate(
        "bar => bar.style.setProperty('display', 'grid', 'important')"
    )
    await artist.page.locator("#swap").evaluate("button => (button.hidden = false)")
    short, tablet = {"width": 740, "height": 300}, {"width": 820, "height": 1100}
    for screen in (PHONE["viewport"], PHONE_ON_ITS_SIDE["viewport"], short, tablet, DESKTOP["viewport"]):
        await artist.page.set_viewport_size(screen)
        parts = artist.page.locator("#timer, #sheet, #workspace :is(button, input):not([hidden])")
        for box in await parts.evaluate_all("all => all.map(each => each.getBoundingClientRect().toJSON())"):
            assert 0 <= box["left"] < box["right"] <= screen["width"], screen
            assert 0 <= box["top"] < box["bottom"] <= screen["height"], screen
        sheet = await artist.page.locator("#sheet").bounding_box()
        assert sheet["width"] == sheet["height"] > 0.65 * min(screen.values()), screen
