from io import BytesIO
from random import Random

import pytest
from PIL import Image, ImageColor, ImageDraw

from bot.art.intake import UnusableSketch
from bot.art.intake.tracing import lines_of
from bot.art.marks import paint
from bot.art.noise.shapes import grain
from bot.art.picture import extension
from bot.art.sketch import blank_sheet, draw_sketch, first_lines, make_sketch
from bot.art.toolkit import pixels
from bot.rules.model.marks import Clear, Fill, Stroke, Tool, to_json
from tests.art.drawings import usual
from tests.art.uploads import at, difference, house, near, opened, photograph, saved

SQUARE = (1024, 1024)
HOUSE = house(SQUARE)


def first_sketch(picture=HOUSE):
    return make_sketch(saved(picture), noise=None, seed=0).drawn


def stripe(ink, ground="#0000"):
    picture = Image.new("RGBA", SQUARE, ground)
    picture.paste(ink, (100, 100, 900, 108))
    return saved(picture)


@pytest.mark.parametrize("noise", [None, "rush"])
def test_without_a_picture_effect_the_receivers_see_the_sheet_itself(noise):
    sketch = make_sketch(saved(HOUSE), noise=noise, seed=1)
    assert sketch.received == sketch.drawn


def test_noise_is_only_on_what_the_receivers_see():
    sketch = make_sketch(saved(HOUSE), noise="upside-down", seed=1)
    assert difference(opened(sketch.drawn), HOUSE) == 0
    assert near(at(opened(sketch.received), 0.64, 0.22), (220, 30, 30))


def test_flat_colours_are_kept_exactly_in_a_small_png():
    drawing = house((2048, 2048), "#f3e9d2", "#3355aa", pen=15).reduce(2)
    drawn = first_sketch(drawing)
    assert (extension(drawn), len(drawn) < 40_000) == ("png", True)
    for place in ((0.05, 0.05), (0.25, 0.6), (0.4, 0.7)):
        assert at(opened(drawn), *place) == at(drawing, *place)


def test_the_soft_edges_of_several_pens_are_kept_exactly():
    assert (
        difference(opened(draw_sketch(to_json(usual()), noise=None, seed=0).drawn), paint(usual(), "RGB"))
        == 0
    )


def test_snow_that_is_barely_off_white_survives_encoding():
    drawing = HOUSE.copy()
    drawing.paste("#f1f1f1", (0, 900, 1024, 1024))
    assert difference(opened(first_sketch(drawing)), drawing) == 0


def test_a_picture_of_many_tones_is_a_jpeg_without_metadata():
    board = photograph(house(SQUARE, "#345", "white"))
    drawn = make_sketch(saved(board, "JPEG", comment="my kitchen"), noise=None, seed=0).drawn
    assert extension(drawn) == "jpg"
    assert b"my kitchen" not in drawn


def test_a_layer_is_laid_over_the_first_sketch():
    sketch = make_sketch(stripe("#0050ff"), noise=None, seed=0, first=first_sketch())
    expected = HOUSE.copy()
    expected.paste("#0050ff", (100, 100, 900, 108))
    assert difference(opened(sketch.drawn), expected) == 0
    assert sketch.received == sketch.drawn


@pytest.mark.parametrize(
    ("ground", "ink"), [("#101828", "black"), ("#d02020", "#e02828"), ("#ffe14a", "#fd4")]
)
def test_a_layer_shows_on_a_first_sketch_of_its_own_colour(ground, ink):
    first = first_sketch(house(SQUARE, ground, "grey"))
    across = opened(make_sketch(stripe(ink), noise=None, seed=0, first=first).drawn).crop((500, 90, 501, 118))
    darkest, lightest = across.convert("L").getextrema()
    assert lightest - darkest > 120


def blue(data):
    return pixels.count(pixels.near(opened(data), (0, 80, 255), 39))


@pytest.fixture(scope="module")
def small_addition():
    """The layer, the first sketch, and how much of the layer shows when nothing hides it."""
    addition = Image.new("RGBA", SQUARE)
    ImageDraw.Draw(addition).ellipse((90, 760, 290, 920), outline="#0050ff", width=10)
    upload, first = saved(addition), first_sketch(house(SQUARE, pen=14))
    return upload, first, blue(make_sketch(upload, noise="upside-down", seed=0, first=first).received)


@pytest.mark.parametrize("noise", ["torn", "ink-blots", "keyhole", "blinds"])
def test_noise_never_hides_the_whole_of_a_small_addition(noise, small_addition):
    upload, first, whole = small_addition
    for seed in range(6):
        assert blue(make_sketch(upload, noise=noise, seed=seed, first=first).received) > 0.2 * whole


def patch(colour, box=(0, 0, *SQUARE)):
    left, top, right, bottom = box
    return Fill(colour, ((left, top, right, top, right, bottom, left, bottom),))


def ink(*shape):
    return to_json([patch(*shape)])


def bars(ground, colour):
    """Level lines as wide as each of the canvas's pens, through y = 200, 400, 600 and 800."""
    sheet = Image.new("RGB", SQUARE, ground)
    for y, width in zip((200, 400, 600, 800), (6, 13, 30, 72), strict=True):
        sheet.paste(colour, (300, y - width // 2, 700, y + width // 2))
    return sheet


@pytest.mark.parametrize(("ground", "pen"), [("white", "#22223B"), ("white", "#FBCFA4"), ("#123", "white")])
@pytest.mark.parametrize("cover", ["#FAD02C", "#22223B"])
def test_ink_over_the_whole_sheet_leaves_every_line_of_the_first_sketch_to_be_seen(ground, pen, cover):
    first = bars(ground, pen)
    sketch = draw_sketch(ink(cover), noise=None, seed=0, first=first_sketch(first))
    shown = opened(sketch.received)
    assert shown.size == SQUARE
    assert near(shown.getpixel((100, 100)), ImageColor.getrgb(cover), 8)
    for y in (200, 400, 600, 800 - 36):
        assert near(shown.getpixel((500, y)), first.getpixel((500, y)), 8)
        darkest, lightest = shown.crop((500, y - 20, 501, y + 20)).convert("L").getextrema()
        assert lightest - darkest > 20


@pytest.mark.parametrize("first", [Image.new("RGB", SQUARE, "#d02020"), grain(Random(0), SQUARE)])
def test_new_ink_shows_on_a_coloured_area_and_on_a_busy_picture(first):
    first = first.convert("RGB")
    first.paste("white", (0, 0, 1024, 200))
    sketch = draw_sketch(ink("#0050ff", (400, 500, 600, 520)), noise=None, seed=0, first=saved(first))
    red, _, blue = pixels.median_colour(opened(sketch.drawn).crop((400, 500, 600, 520)))
    assert blue - red > 100


def test_new_ink_shows_on_the_streaked_colouring_of_a_doodle():
    first = Image.new("RGB", SQUARE, "white")
    first.paste("#FBDE6B", (300, 300, 700, 700))
    for x in range(310, 700, 18):
        first.paste("#FDF1C0", (x, 300, x + 6, 700))
    assert lines_of(first).crop((340, 340, 660, 660)).getbbox() is None


def test_the_page_gets_the_lines_of_a_first_sketch_as_a_pictures_opacity():
    lines = Image.open(BytesIO(first_lines(first_sketch()))).convert("RGBA").getchannel("A")
    assert lines.tobytes() == lines_of(HOUSE).tobytes()
    assert {level for _, level in lines.getcolors()} == {0, 150, 255}


def test_a_sheet_of_one_fill_is_a_sketch_in_just_that_colour():
    drawn = draw_sketch(ink("#FBCFA4"), noise=None, seed=0).drawn
    assert opened(drawn).getcolors() == [(1024 * 1024, (0xFB, 0xCF, 0xA4))]


DOT = Stroke(Tool.PEN, "#000000", 6, (500, 500))


@pytest.mark.parametrize("second", [False, True])
@pytest.mark.parametrize(
    "marks",
    [
        [],
        [DOT, Clear()],
        [DOT, Stroke(Tool.ERASER, "#000000", 30, (500, 500))],
        [Stroke(Tool.PEN, "#000000", 6, (-50, -50, -50, 900))],
    ],
)
def test_marks_of_which_nothing_shows_are_blank(marks, second):
    with pytest.raises(UnusableSketch, match="blank"):
        draw_sketch(to_json(marks), noise=None, seed=0, first=first_sketch() if second else None)


def test_white_ink_is_blank_on_paper_and_shows_on_a_first_sketch():
    with pytest.raises(UnusableSketch, match="blank"):
        draw_sketch(ink("#ffffff"), noise=None, seed=0)
    night = first_sketch(house(SQUARE, "#123", "white"))
    drawn = draw_sketch(ink("#ffffff", (50, 50, 150, 150)), noise=None, seed=0, first=night).drawn
    assert opened(drawn).getpixel((100, 100)) == (255, 255, 255)


def test_noise_is_only_on_what_the_receivers_see_of_marks():
    clean, noisy = (draw_sketch(to_json([DOT]), noise=noise, seed=1) for noise in (None, "torn"))
    assert clean.received == clean.drawn == noisy.drawn != noisy.received


def test_an_empty_layer_is_blank_though_the_first_sketch_is_not():
    with pytest.raises(UnusableSketch, match="blank"):
        make_sketch(saved(Image.new("RGBA", SQUARE)), noise=None, seed=0, first=first_sketch())


def test_any_other_picture_is_shown_with_the_first_sketch_beside_it():
    sketch = make_sketch(stripe("#0050ff", "white"), noise=None, seed=0, first=first_sketch())
    drawn, received = opened(sketch.drawn), opened(sketch.received)
    assert difference(drawn, opened(stripe("#0050ff", "white"))) == 0
    assert difference(received.crop((received.width - 1024, 0, received.width, 1024)), drawn) < 1
    assert difference(received.crop((32, 341, 374, 683)), HOUSE.reduce(3)) < 1


def test_the_first_sketch_beside_it_goes_through_the_same_noise():
    both = make_sketch(stripe("#0050ff", "white"), noise="torn", seed=5, first=first_sketch())
    alone = make_sketch(saved(HOUSE), noise="torn", seed=5)
    assert difference(opened(both.received).crop((24, 256, 280, 512)), opened(alone.received).reduce(3)) < 3


def test_rounded_corners_do_not_make_a_screenshot_a_layer():
    screenshot = house(SQUARE, "#eef", mode="RGBA")
    screenshot.paste("#0000", (0, 0, 12, 12))
    received = opened(make_sketch(saved(screenshot), noise=None, seed=0, first=first_sketch()).received)
    assert received.width > received.height


@pytest.mark.parametrize("kind", ["PNG", "JPEG"])
def test_the_blank_sheet_is_refused_until_it_is_marked(kind):
    sheet = opened(blank_sheet())
    assert (extension(blank_sheet()), sheet.getcolors()) == ("png", [(1024 * 1024, (255, 255, 255))])
    with pytest.raises(UnusableSketch, match="blank"):
        make_sketch(saved(sheet, kind), noise=None, seed=0)
    sheet.paste("red", (500, 500, 520, 520))
    marked = make_sketch(saved(sheet, kind), noise=None, seed=0)
    assert near(at(opened(marked.drawn), 0.498, 0.498), (255, 0, 0), 25)
