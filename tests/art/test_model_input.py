import pytest
from PIL import Image, ImageDraw

from bot.art.model_input import model_input, sheets
from bot.art.noise.effects import look_past
from bot.art.sketch import make_sketch
from tests.art.uploads import saved

SIDE = 208


def square(box, width, ink="black", paper="white"):
    sheet = Image.new("RGB", (1024, 1024), paper)
    ImageDraw.Draw(sheet).rectangle(box, outline=ink, width=width)
    return sheet


@pytest.mark.parametrize(
    "sheet",
    [
        square((50, 50, 950, 950), 3),
        square((700, 40, 900, 240), 3),
        square((50, 50, 950, 950), 6, ink="#C8C8C8"),
        square((300, 300, 800, 800), 4, ink="white", paper="black"),
    ],
    ids=["thin", "small", "faint", "on black"],
)
def test_a_drawing_is_brought_to_the_middle_at_one_size_and_weight(sheet):
    view = Image.frombytes("RGB", (SIDE, SIDE), model_input(sheet, SIDE)).convert("L")
    paper = view.getpixel((0, 0))
    ink = view.point(lambda level: 255 * (abs(level - paper) > 90))
    assert ink.getbbox() == pytest.approx((23, 23, 185, 185), abs=4)
    assert 5 <= ink.crop((0, 100, SIDE, 101)).histogram()[255] <= 9


@pytest.mark.parametrize("size", [(1, 1), (3, 900), (1024, 1024)])
def test_a_blank_picture_of_any_shape_is_white(size):
    (sheet,) = sheets(saved(Image.new("RGB", size, "white")))
    assert set(model_input(sheet, SIDE)) == {255}


def test_a_view_from_afar_stays_small():
    far = square((50, 50, 950, 950), 40).resize((104, 104))
    view = Image.frombytes("RGB", (SIDE, SIDE), model_input(far, SIDE)).convert("L")
    assert view.point(lambda level: 255 * (level < 128)).getbbox() == pytest.approx((58, 58, 150, 150), abs=3)


@pytest.mark.parametrize("noise", [None, "ripple"])
def test_sketches_that_stand_side_by_side_are_taken_apart(noise):
    first, second = (saved(square((200, 200, 800, 800), 90, ink)) for ink in ("red", "blue"))
    older, newer = sheets(make_sketch(second, noise=noise, seed=0, first=first).received)
    assert older.width == older.height
    assert newer.width == newer.height
    assert older.getchannel("R").getextrema()[0] > 100 > older.getchannel("B").getextrema()[0]
    assert newer.getchannel("B").getextrema()[0] > 100 > newer.getchannel("R").getextrema()[0]


@pytest.mark.parametrize("seed", range(4))
def test_a_postage_stamp_is_seen_close_up(seed):
    drawn = saved(square((200, 200, 800, 800), 300, "blue"))
    (sheet,) = sheets(make_sketch(drawn, noise="postage-stamp", seed=seed).received)
    (stamp,) = look_past(sheet, "postage-stamp")
    view = Image.frombytes("RGB", (SIDE, SIDE), model_input(stamp, SIDE))
    assert view.getpixel((5, 5)) == pytest.approx((255, 255, 255), abs=12)
    assert view.getpixel((60, 150)) == pytest.approx((0, 0, 255), abs=12)
