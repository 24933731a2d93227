import pytest
from PIL import Image, ImageDraw

from bot.art.parting import parted
from bot.art.toolkit import pixels

LARGE = (100, 100, 600, 600)


def rings(*drawn):
    sheet = Image.new("RGB", (1024, 1024), "white")
    for box, colour, width in drawn:
        ImageDraw.Draw(sheet).ellipse(box, outline=colour, width=width)
    return sheet


def boxes(parts):
    return [pixels.below(part.resize((1024, 1024)).convert("L"), 180).getbbox() for part in parts]


@pytest.mark.parametrize(
    "added",
    [
        ((650, 600, 950, 900), "black", 6),
        ((450, 400, 750, 700), "black", 13),
        ((450, 400, 750, 700), "red", 6),
    ],
    ids=["a gap", "a thicker pen", "another colour"],
)
def test_two_drawings_are_parted_and_a_detail_stays_with_its_own(added):
    larger, smaller = parted(rings((LARGE, "black", 6), ((250, 250, 300, 300), "black", 6), added))
    assert boxes([larger, smaller]) == [pytest.approx(LARGE, abs=24), pytest.approx(added[0], abs=24)]
    assert larger.crop((120, 120, 155, 155)).getextrema()[0][0] < 100


def test_nothing_is_parted_where_the_picture_does_not_show_two():
    assert parted(rings()) is None
    assert parted(rings((LARGE, "black", 6), ((450, 400, 750, 700), "black", 6))) is None
    assert parted(rings((LARGE, "black", 6), ((200, 200, 500, 500), "black", 6))) is None


def test_a_coloured_in_drawing_is_not_parted_from_its_own_outline():
    assert parted(rings((LARGE, "orange", 250), (LARGE, "black", 6))) is None
