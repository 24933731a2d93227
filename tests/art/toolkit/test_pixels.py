import pytest
from PIL import Image, ImageOps

from bot.art.toolkit import pixels


@pytest.mark.parametrize("level", [-3, -0.5, 0, 0.2, 12, 12.7, 255, 255.5, 300])
def test_a_mask_leaves_out_its_own_level(level):
    greys = Image.frombytes("L", (256, 1), bytes(range(256)))
    assert list(pixels.above(greys, level).tobytes()) == [255 * (grey > level) for grey in range(256)]
    assert list(pixels.below(greys, level).tobytes()) == [255 * (grey < level) for grey in range(256)]


@pytest.mark.parametrize("side", [40, 59, 66, 80, 95, 99, 110, 133, 200])
def test_scaling_loses_no_line_of_one_pixel(side):
    for x in range(100):
        picture = Image.new("L", (100, 100))
        picture.paste(255, (x, 0, x + 1, 100))
        scaled = pixels.scaled(picture, (side, side), (0, 0, 100, 100), Image.Resampling.BILINEAR)
        assert scaled.getextrema()[1] > 40


@pytest.mark.parametrize("radius", [1, 4, 7, 12])
@pytest.mark.parametrize("level", [255, 90])
def test_a_single_pixel_spreads_to_a_square_of_its_own_level(radius, level):
    dot, square = Image.new("L", (40, 30)), Image.new("L", (40, 30))
    dot.putpixel((20, 2), level)
    square.paste(level, (20 - radius, 2 - radius, 21 + radius, 3 + radius))
    assert pixels.dilate(dot, radius) == square
    assert pixels.erode(ImageOps.invert(dot), radius) == ImageOps.invert(square)


@pytest.mark.parametrize(("width", "stays"), [(6, False), (7, True)])
def test_closing_removes_a_narrow_mark_and_leaves_a_wide_one_as_it_is(width, stays):
    blank = Image.new("L", (40, 30), 200)
    marked = blank.copy()
    marked.paste(50, (10, 0, 10 + width, 30))
    assert pixels.closed(marked, 3) == (marked if stays else blank)
