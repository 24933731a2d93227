"""Each "on the hand" NOISE card, in Chromium."""

import pytest

from tests.browser import PHONE, expect, shared_loop
from tests.canvas.artist import across, through

pytestmark = shared_loop

TAKE_BACKS = {"Undo", "Redo", "Clear"}
BENT = through((200, 500), (512, 200), (824, 500), steps=2)


async def test_one_line_is_one_line_but_a_stray_tap_is_not_it(sit_down, venue):
    artist, table = await sit_down(noise="one-line")
    assert await artist.tools_on() == {"Pen"}
    await artist.draw((100, 100))
    await artist.draw(*across(300))
    await artist.draw(*across(500))
    await expect(artist.page.locator("#toast")).to_contain_text("No strokes left")
    await artist.page.keyboard.press("Control+z")
    await artist.reload()
    await artist.draw(*across(700))
    assert (await artist.ink()).box() == pytest.approx((200, 300, 824, 300), abs=12)
    await artist.saved()
    assert len(await venue.marks(table)) == 1


@pytest.mark.parametrize(("noise", "tool"), [("one-line", "Pen"), ("dots", "Pen"), (None, "Fill")])
async def test_a_pinch_zooms_and_leaves_no_mark(sit_down, venue, noise, tool):
    artist, table = await sit_down(PHONE, noise)
    sheet = await artist.page.locator("#sheet").bounding_box()
    await artist.press(tool)
    await artist.pinch()
    assert (await artist.page.locator("#ink").bounding_box())["width"] == pytest.approx(
        4 * sheet["width"], 0.01
    )
    assert await artist.page.evaluate("visualViewport.scale") == 1
    assert (await artist.ink()).box() is None

    await artist.touch((512, 512), (560, 512))
    await artist.saved()
    await artist.button("Whole sheet").tap()
    assert await artist.page.locator("#ink").bounding_box() == sheet
    assert (await artist.ink()).at(514, 512)
    assert len(await venue.marks(table)) == 1


async def test_one_line_cannot_be_lifted_by_going_round_the_sheet(sit_down):
    artist, _ = await sit_down(noise="one-line")
    await artist.draw(*through((300, 200), (-100, 200), (-100, 800), (300, 800)))
    assert (await artist.ink()).at(1, 500)


async def test_five_strokes_are_five_also_over_a_reload(sit_down):
    artist, _ = await sit_down(noise="five-strokes")
    assert await artist.tools_on() == {"Pen"}
    for y in (100, 200, 300):
        await artist.draw(*across(y))
    await artist.reload()
    await expect(artist.page.locator("#budget")).to_have_text("2 strokes left")
    for y in (400, 500, 600):
        await artist.draw(*across(y))
    ink = await artist.ink()
    assert [y for y in range(100, 700, 100) if ink.at(512, y)] == [100, 200, 300, 400, 500]


async def test_straight_lines_only_straightens_a_bent_stroke(sit_down):
    artist, _ = await sit_down(noise="straight-lines")
    assert await artist.tools_on() == {"Line", "Fill", *TAKE_BACKS}
    await artist.page.keyboard.press("b")
    await expect(artist.page.locator("#toast")).to_contain_text("Straight lines only")
    await artist.draw(*BENT)
    assert (await artist.ink()).box() == pytest.approx((200, 500, 824, 500), abs=10)


async def test_circles_only_makes_a_circle_of_any_stroke(sit_down):
    artist, _ = await sit_down(noise="circles")
    assert await artist.tools_on() == {"Circle", "Fill", *TAKE_BACKS}
    await artist.draw((500, 500), (550, 450), (700, 500))
    ink = await artist.ink()
    assert ink.box() == pytest.approx((300, 300, 700, 700), abs=10)
    assert ink.at(641, 641)
    assert ink.box((400, 400, 600, 600)) is None


async def test_dots_only_leaves_a_dot_where_a_drag_began(sit_down):
    artist, _ = await sit_down(noise="dots")
    assert await artist.tools_on() == {"Pen", *TAKE_BACKS}
    await artist.draw(*BENT)
    assert (await artist.ink()).box() == pytest.approx((185, 485, 215, 515), abs=3)


async def test_eyes_closed_hides_the_ink_and_still_sends_it(sit_down, venue):
    artist, table = await sit_down(noise="eyes-closed")
    assert await artist.tools_on() == {"Pen", "Eraser", *TAKE_BACKS}
    await artist.draw(*across(200))
    await artist.draw(*across(300), lift=False)
    seen = await artist.seen()
    assert seen.getpixel((512, 200)) == seen.getpixel((512, 300)) == seen.getpixel((512, 800))
    await artist.page.mouse.up()
    await artist.send()
    sent = await venue.sent(table)
    assert sent.at(512, 200) == sent.at(512, 300) == "#22223B"


async def test_mirror_pen_swaps_left_and_right(sit_down):
    artist, _ = await sit_down(noise="mirror-pen")
    await artist.draw(*through((100, 200), (300, 400)))
    assert (await artist.ink()).box() == pytest.approx((724, 200, 924, 400), abs=10)


async def test_shaky_hand_trembles_but_keeps_to_the_way_and_looks_the_same_after_a_reload(sit_down):
    artist, _ = await sit_down(noise="shaky-hand")
    assert await artist.tools_on() == {"Pen", "Fill", "Eraser", *TAKE_BACKS}
    await artist.draw(*across(500))
    ink = await artist.ink()
    _, top, _, bottom = ink.box()
    assert 470 < top < 488 < 512 < bottom < 530
    await artist.reload()
    assert (await artist.ink()).image == ink.image


async def test_running_dry_ends_after_four_times_across_and_a_reload_is_no_refill(sit_down):
    artist, _ = await sit_down(noise="running-dry")
    assert await artist.tools_on() == {"Pen"}
    for y in (100, 200, 300, 400):
        await artist.draw(*through((62, y), (962, y), steps=2))
    await artist.reload()
    await expect(artist.page.locator("#budget")).to_have_text("11% ink left")
    await artist.draw(*through((62, 500), (962, 500)))
    await artist.draw(*across(600))
    await artist.saved()

    left_over = 4 * 1024 - 4 * 900 - 5 * 13
    ink = await artist.ink()
    assert ink.box((0, 450, 1024, 1024)) == pytest.approx((62, 50, 62 + left_over, 50), abs=15)
    await expect(artist.page.locator("#budget")).to_have_text("0% ink left")


async def test_fat_marker_is_fat_whatever_the_size_or_pressure(sit_down):
    artist, _ = await sit_down(noise="fat-marker")
    assert await artist.tools_on() == {"Pen", "Line", "Circle", *TAKE_BACKS}
    await artist.page.keyboard.press("1")
    await artist.stylus(*across(500), pressure=0.05)
    assert (await artist.ink()).thickness(512) == pytest.approx(72, abs=2)


async def test_no_take_backs_holds_against_keys_and_reloads(sit_down):
    artist, _ = await sit_down(noise="no-take-backs")
    assert await artist.tools_on() == {"Pen", "Line", "Circle"}
    await artist.draw(*across(300))
    await artist.draw(*across(500), lift=False)
    await artist.reload()
    await artist.page.mouse.up()
    for key in ("Control+z", "Delete", "e"):
        await artist.page.keyboard.press(key)
    await artist.draw((512, 300))
    ink = await artist.ink()
    assert ink.at(512, 300) == ink.at(512, 500) == "#22223B"
