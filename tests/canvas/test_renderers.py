"""What is posted is what the sheet showed: the page's renderer against the bot's, from real pointer input."""

import base64
import math
from io import BytesIO

from PIL import Image, ImageDraw

from tests.browser import shared_loop
from tests.canvas.artist import SIDE, across, through
from tests.canvas.likeness import MOST_UNLIKE, on_paper, unlikeness

pytestmark = shared_loop

INK, PAPER, SKY = "#22223B", "#FFFFFF", "#7FD0F7"
LAYERS = "layers => layers.map(layer => layer.toDataURL())"


async def posted_as_shown(artist, venue, table):
    """Sends the sheet, and returns the sketch."""
    await artist.saved()
    urls = await artist.page.locator("#layers canvas:visible").evaluate_all(LAYERS)
    shown = on_paper(*(Image.open(BytesIO(base64.b64decode(url.partition(",")[2]))) for url in urls))
    await artist.send()
    posted = await venue.sent(table)
    assert unlikeness(shown, posted.image) <= MOST_UNLIKE
    return posted


def zigzag(y):
    return through((100, y), (250, y + 120), (300, y), (450, y + 90), (330, y + 100), steps=1)


async def test_every_tool_at_every_size(sit_down, venue):
    artist, table = await sit_down()
    for y, size in zip((60, 280, 500, 780), ("Fine", "Medium", "Thick", "Fat"), strict=True):
        await artist.press(size, "Pen")
        await artist.draw(*zigzag(y))
        await artist.draw((540, y))
        await artist.press("Line")
        await artist.draw((560, y + 120), (700, y + 30))
        await artist.press("Circle")
        await artist.draw((850, y + 60), (850, y + 60 + y / 8))
        await artist.press("Eraser")
        await artist.draw((150, y + 110), (400, y + 50), (680, y + 120))
    posted = await posted_as_shown(artist, venue, table)
    assert [posted.at(*at) for at in ((540, 60), (700, 810), (850, 937))] == [INK] * 3
    assert [posted.at(*at) for at in ((850, 840), (250, 870))] == [PAPER] * 2


async def test_pressure(sit_down, venue):
    artist, table = await sit_down()
    for y, size in ((150, "Fine"), (450, "Thick"), (800, "Fat")):
        await artist.press(size)
        wave = [(x, y + 80 * math.sin(x / 90)) for x in range(100, 950, 70)]
        await artist.stylus(*wave, pressure=[0.05 + 0.95 * abs(math.sin(n / 2)) for n in range(len(wave))])
    await artist.stylus((100, 620), pressure=0.1)
    await artist.stylus((900, 620), pressure=1)
    posted = await posted_as_shown(artist, venue, table)
    assert [posted.at(x, 660) for x in (100, 900)] == [PAPER, INK]


async def test_fills_with_islands_over_each_other_and_erased_after_clear_and_undo(sit_down, venue):
    artist, table = await sit_down()
    await artist.draw(*across(950))
    await artist.press("Clear", "Circle", "Fine")
    for radius in (300, 100):
        await artist.draw((500, 500), (500 + radius, 500))
    await artist.press("Fill")
    for colour, at in (("Sky", (50, 50)), ("Red", (300, 500)), ("Green", (300, 500)), ("Pink", (500, 500))):
        await artist.press(colour)
        await artist.draw(at)
    await artist.press("Undo", "Eraser", "Thick")
    await artist.draw(*through((100, 300), (900, 400)))
    posted = await posted_as_shown(artist, venue, table)
    assert [posted.at(*at) for at in ((500, 950), (300, 500), (500, 500))] == [SKY, "#1F9D63", PAPER]


async def test_a_round_2_over_the_first_sketchs_lines_and_colours(sit_down, venue):
    first = Image.new("RGB", (SIDE, SIDE), "white")
    ImageDraw.Draw(first).rectangle((0, 0, SIDE, 400), SKY)
    ImageDraw.Draw(first).ellipse((300, 500, 700, 900), outline=INK, width=13)
    artist, table = await sit_down(table=await venue.second_round(first))
    await artist.press("Red", "Thick")
    await artist.draw(*through((100, 100), (400, 950)))
    await artist.press("Circle", "Medium")
    await artist.draw((700, 200), (800, 200))
    await artist.press("Fill", "Yellow")
    for at in ((700, 200), (550, 700)):
        await artist.draw(at)
    await artist.press("Eraser")
    await artist.draw(*across(750))
    posted = await posted_as_shown(artist, venue, table)
    assert [posted.at(*at) for at in ((700, 200), (550, 650), (950, 50))] == ["#FAD02C", "#FAD02C", SKY]
