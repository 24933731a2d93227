"""Nothing that is drawn is taken for the desk or for a shadow."""

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from tests.art.intake.test_sheets import SQUARE, scanned
from tests.art.uploads import at, house, near

TINTS = {"warm": (200, 165, 120), "blue": (130, 150, 210), "green": (140, 180, 140), "deep": (70, 62, 55)}
WOOD = (130, 85, 45)


def crossed(drawing, x, y, ink, pen=5):
    ImageDraw.Draw(drawing).line((x - 50, y, x + 50, y), ink, pen)
    ImageDraw.Draw(drawing).line((x, y - 40, x, y + 40), ink, pen)
    return drawing


def contrast(sheet, x, y):
    dark, light = sheet.convert("L").crop((x - 20, y - 20, x + 20, y + 20)).getextrema()
    return light - dark


def shaded(drawing, tint, softness):
    shadow = Image.new("RGB", SQUARE, "white")
    ImageDraw.Draw(shadow).polygon([(0, 480), (500, 1024), (0, 1024)], tint)
    return ImageChops.multiply(drawing, shadow.filter(ImageFilter.BoxBlur(softness)))


def banded(*bands):
    drawing = house(SQUARE)
    for colour, top, bottom in bands:
        drawing.paste(colour, (0, top, 1024, bottom))
    return drawing


def blue_pixels(sheet):
    red, _, blue = sheet.split()
    return sum(ImageChops.subtract(blue, red).histogram()[100:])


@pytest.mark.parametrize("softness", [2, 40])
@pytest.mark.parametrize("tint", TINTS)
def test_a_stroke_in_a_tinted_shadow_is_kept(tint, softness):
    sheet = scanned(shaded(crossed(house(SQUARE), 110, 910, "#222"), TINTS[tint], softness))
    assert contrast(sheet, 110, 910) > 35


def test_faint_pencil_in_a_tinted_shadow_is_kept():
    drawing = crossed(house(SQUARE, ink="#ccc", door=None), 110, 910, "#ccc")
    assert contrast(scanned(shaded(drawing, TINTS["warm"], 20)), 110, 910) > 20


def test_a_sheet_whose_only_stroke_is_in_a_shadow_is_not_blank():
    drawing = crossed(Image.new("RGB", SQUARE, "white"), 110, 910, "#222")
    assert contrast(scanned(shaded(drawing, TINTS["warm"], 20)), 110, 910) > 60


@pytest.mark.parametrize(
    ("ground", "ink"), [("#853", "#f9b"), ("#853", "#222"), ("#112", "#fe5"), ("#888", "white")]
)
@pytest.mark.parametrize("top", [0, 834])
def test_a_coloured_in_band_and_what_is_on_it_are_kept(ground, ink, top):
    sheet = scanned(crossed(banded((ground, top, top + 190)), 200, top + 95, ink, 14))
    assert contrast(sheet, 200, top + 95) > 45
    assert min(at(sheet, 0.4, (top + 95) / 1024)) < 180


def test_a_plain_sky_and_ground_are_kept():
    sheet = scanned(banded(("#6af", 0, 180), ("#853", 830, 1024)))
    assert near(at(sheet, 0.3, 0.08), (102, 170, 255), 45)
    assert near(at(sheet, 0.3, 0.92), (136, 85, 51), 45)


def test_a_pale_sky_is_not_taken_for_the_light():
    red, _, blue = at(scanned(banded(("#d7e8fa", 0, 190))), 0.3, 0.08)
    assert blue - red > 10


def test_a_night_all_round_the_moon_is_kept():
    drawing = Image.new("RGB", SQUARE, "#224")
    ImageDraw.Draw(drawing).circle((512, 512), 400, "white")
    assert max(at(scanned(crossed(drawing, 400, 400, "black")), 0.05, 0.05)) < 100


def test_a_wall_with_marks_all_round_a_window_is_kept():
    drawing = Image.new("RGB", SQUARE, WOOD)
    drawing.paste(house((700, 700)), (162, 162))
    assert contrast(scanned(crossed(drawing, 300, 80, "#222")), 300, 80) > 40


def test_a_thin_sea_is_no_sliver_of_desk():
    assert near(at(scanned(banded(("#139", 975, 1024))), 0.2, 0.98), (17, 51, 153), 50)


def test_a_thin_ground_with_grass_is_no_sliver_of_desk():
    drawing = banded(("#111", 975, 1024))
    for x in range(20, 1024, 60):
        ImageDraw.Draw(drawing).line((x, 1000, x + 9, 955), "#111", 5)
    assert max(at(scanned(drawing), 0.2, 0.98)) < 60


def test_a_stroke_beside_a_sliver_of_desk_is_kept():
    drawing = house(SQUARE)
    ImageDraw.Draw(drawing).polygon([(0, 0), (60, 0), (0, 800)], "#222")
    ImageDraw.Draw(drawing).line((25, 850, 25, 1000), "#69f", 8)
    assert blue_pixels(scanned(drawing)) > 700


@pytest.mark.parametrize("desk", [WOOD, (25, 25, 28), (250, 250, 250)])
def test_strokes_at_the_sheets_edge_are_kept_whole(desk):
    drawing = house(SQUARE)
    ImageDraw.Draw(drawing).line((156, 120, 118, 880), "blue", 6)
    assert blue_pixels(scanned(drawing, desk=desk)) > 6 * 760
