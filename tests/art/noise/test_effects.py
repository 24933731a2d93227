from functools import cache

import pytest
from PIL import Image, ImageDraw

from bot.art.noise import shapes
from bot.art.noise.effects import EFFECTS, apply_noise
from bot.art.noise.normalised import SIZE, Drawing
from bot.art.toolkit import pixels
from bot.decks.noise import noise_cards
from tests.art.uploads import difference, house, near

SQUARE = (1024, 1024)
RED = (220, 30, 30)


def in_a_corner(ink):
    sheet = Image.new("RGB", SQUARE, "white")
    sheet.paste(house((400, 400), ink=ink, pen=3, door=None), (620, 0))
    return sheet


def wide_and_dark(ink):
    sheet = Image.new("RGB", SQUARE, "white")
    sheet.paste(house((1024, 460), "#101828", ink, door=None), (0, 282))
    return sheet


SHEETS = {
    "pencil": lambda ink: house(SQUARE, ink=ink, pen=2, door=None),
    "marker": lambda ink: house(SQUARE, ink=ink, pen=26, door=None),
    "corner": in_a_corner,
    "dark": wide_and_dark,
}


@cache
def sheet(kind):
    return SHEETS[kind](RED)


def thumbnail(picture):
    return picture.resize((350, 350), Image.Resampling.BOX)


def test_every_line_card_has_an_effect_and_every_effect_a_card():
    assert set(EFFECTS) == {key for key, card in noise_cards().items() if card.kind == "line"}


@pytest.mark.parametrize("key", [None, "rush", "one-line", "a card of some other version"])
def test_other_cards_leave_the_sheet_alone(key):
    assert apply_noise(sheet("marker"), key, 1) is sheet("marker")


@pytest.mark.parametrize("key", EFFECTS)
def test_the_seed_decides_the_picture_and_the_sheet_is_untouched(key):
    clean = sheet("marker").copy()
    once, again, other = (apply_noise(clean, key, seed).tobytes() for seed in (1, 1, 2))
    assert once == again != other
    assert difference(clean, sheet("marker")) == 0


@pytest.mark.parametrize("kind", SHEETS)
@pytest.mark.parametrize("key", EFFECTS)
def test_noise_disturbs_the_drawing_even_in_a_thumbnail(key, kind):
    drawing, noisy = Drawing.on(sheet(kind)), apply_noise(sheet(kind), key, 3)
    assert (noisy.mode, noisy.size) == ("RGB", (SIZE, SIZE))
    clean = thumbnail(drawing.picture)
    ink = pixels.count(pixels.above(pixels.distance(clean, drawing.ground), 50))
    assert pixels.count(pixels.above(pixels.distance(clean, thumbnail(noisy)), 50)) > 0.4 * ink


@pytest.mark.parametrize("kind", SHEETS)
@pytest.mark.parametrize("key", ["torn", "ink-blots", "keyhole", "blinds"])
def test_a_card_that_hides_ink_leaves_a_fair_part_of_it(key, kind):
    def red(picture):
        return pixels.count(pixels.below(pixels.distance(picture, drawing.ink), 40))

    drawing = Drawing.on(sheet(kind))
    for seed in range(3):
        assert 0.25 < red(apply_noise(sheet(kind), key, seed)) / red(drawing.picture) < 0.75


@pytest.mark.parametrize("key", EFFECTS)
def test_the_barest_drawings_go_through(key):
    dot, line = Image.new("RGB", SQUARE, "white"), Image.new("RGB", SQUARE, "white")
    dot.putpixel((1023, 0), (240, 240, 240))
    ImageDraw.Draw(line).line((0, 500, 1024, 500), "black")
    for bare in (dot, line):
        assert apply_noise(bare, key, 0).size == (SIZE, SIZE)


@pytest.mark.parametrize("kind", SHEETS)
def test_any_drawing_is_brought_to_one_size_before_its_noise(kind):
    drawing = Drawing.on(sheet(kind))
    left, top, right, bottom = pixels.above(pixels.distance(drawing.picture, drawing.ground), 50).getbbox()
    assert 0.8 < max(right - left, bottom - top) / SIZE < 0.92
    assert near((left + right, top + bottom), (SIZE, SIZE), 24)
    assert near(drawing.ink, RED, 70)
    assert drawing.on_dark == (kind == "dark")


def test_the_ink_is_that_of_the_lines_and_not_of_the_colouring():
    drawing = Image.new("RGB", SQUARE, "white")
    ImageDraw.Draw(drawing).ellipse((70, 70, 950, 950), "#ffb060", "#202020", 12)
    drawing = Drawing.on(drawing)
    assert near(drawing.ink, (32, 32, 32))
    assert near(drawing.paint, (255, 176, 96))
    assert drawing.stroke == pytest.approx(9, abs=2)


@pytest.mark.parametrize("kind", ["pencil", "dark"])
@pytest.mark.parametrize("key", ["whirlpool", "ripple"])
def test_a_warp_loses_no_ink_in_the_cells_that_it_skips(key, kind, monkeypatch):
    quick = apply_noise(sheet(kind), key, 2)
    monkeypatch.setattr(shapes, "_near_ink", lambda picture, ground, reach: lambda place: True)
    assert pixels.distance(quick, apply_noise(sheet(kind), key, 2)).getextrema()[1] < 24
