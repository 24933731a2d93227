from random import Random

import pytest
from PIL import Image

from bot.art.picture import extension
from bot.art.toolkit.surface import Box, Surface


def test_a_picture_gives_up_quality_to_stay_under_its_limit():
    surface = Surface(Image.frombytes("RGB", (300, 300), Random(1).randbytes(300 * 300 * 3)))
    limit = len(surface.encode()) // 2
    assert len(surface.encode(limit)) < limit
    assert extension(surface.encode(limit)) == "jpg"


@pytest.mark.parametrize("box", [Box(10, 20, 35, 45), Box(10, 20, 171, 150)])
def test_a_rounded_box_fills_its_box_but_for_smooth_corners(box):
    surface = Surface(Image.new("L", (200, 200)))
    surface.rounded(box, 12, "white")
    assert surface.image.getbbox() == (box.x, box.y, box.right, box.bottom)
    assert surface.image.getpixel((box.x, box.y)) == 0
    assert len(surface.image.getcolors()) > 5
