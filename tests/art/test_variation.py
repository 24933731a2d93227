from io import BytesIO
from itertools import combinations
from random import Random

import pytest
from PIL import Image, ImageChops, ImageColor, ImageDraw

from bot.art.doodle import INK, LAYER_INK, parse
from bot.art.marks import paint
from bot.art.sketch import draw_sketch
from bot.art.variation import varied_layer, varied_sketch
from bot.rules.model.marks import from_json
from tests.art.uploads import saved

# It reaches every corner of the grid, so it is the first to be cut off.
BOX = parse("ink/green R 0 0 100 100")
FLAG = parse("ink M 10 0 L 10 100\nink/red R 10 0 80 30")
BALL = parse("ink/yellow O 50 50 48")
SEEDS = range(8)


def opened(data):
    """A stored picture, or a drawing's marks on a clear layer."""
    return paint(from_json(data)) if data.startswith(b"[") else Image.open(BytesIO(data))


def marks(data):
    picture = opened(data)
    if picture.mode == "RGBA":
        return picture.getchannel("A").point(lambda alpha: 255 * (alpha > 0))
    return picture.convert("L").point(lambda grey: 255 * (grey < 250))


def area(mask):
    return mask.histogram()[255]


def margin(mask):
    left, top, right, bottom = mask.getbbox()
    return min(left, top, mask.width - right, mask.height - bottom)


def length(mask):
    left, top, right, bottom = mask.getbbox()
    return max(right - left, bottom - top)


def pixels_of(picture, colour):
    counts = {found: count for count, found in picture.getcolors(1024 * 1024)}
    return counts.get(ImageColor.getcolor(colour, picture.mode), 0)


def sheet(paper="white", *, block=None, kind="PNG"):
    picture = Image.new("RGB", (1024, 1024), paper)
    if block:
        ImageDraw.Draw(picture).rectangle(block, outline="red", width=6)
    return saved(picture, kind)


def pole_is_on_the_left(data):
    flag = marks(data)
    flag = flag.crop(flag.getbbox())
    foot = flag.crop((0, flag.height * 3 // 4, flag.width, flag.height))
    return foot.getbbox()[0] < flag.width / 2


@pytest.fixture(scope="module")
def boxes():
    return [varied_sketch(BOX, Random(seed)) for seed in SEEDS]


def test_a_sketch_is_large_and_whole(boxes):
    for box in boxes:
        assert margin(marks(box)) > 20
        assert length(marks(box)) > 600


def test_any_two_sketches_differ_in_more_than_their_wobble(boxes):
    for one, other in combinations([marks(box).getbbox() for box in boxes], 2):
        assert max(abs(a - b) for a, b in zip(one, other, strict=True)) > 20


def test_a_shape_is_sometimes_coloured_in_and_sometimes_outlined_in_its_colour(boxes):
    assert {pixels_of(opened(box), INK) > 0 for box in boxes} == {True, False}


def test_white_marks_keep_the_colour_that_they_show_on():
    dotted = parse("ink/red O 50 50 48\nwhite/white O 50 50 5")
    for seed in SEEDS:
        drawn = draw_sketch(varied_sketch(dotted, Random(seed)), noise=None, seed=0).drawn
        assert area(marks(drawn)) > 250_000


@pytest.mark.parametrize(("may_mirror", "sides"), [(True, {True, False}), (False, {True})])
def test_a_doodle_faces_either_way_if_it_may(may_mirror, sides):
    sketches = [varied_sketch(FLAG, Random(seed), may_mirror=may_mirror) for seed in range(4)]
    layers = [varied_layer(FLAG, Random(seed), sheet(), may_mirror=may_mirror) for seed in range(4)]
    assert set(map(pole_is_on_the_left, sketches)) == set(map(pole_is_on_the_left, layers)) == sides


def test_both_drawings_are_in_the_picture_of_round_2(boxes):
    first = draw_sketch(boxes[0], noise=None, seed=0).drawn
    added = varied_layer(BALL, Random(0), first)
    both = draw_sketch(added, noise=None, seed=0, first=first).drawn
    assert opened(both).size == (1024, 1024)
    drawn = ImageChops.lighter(marks(boxes[0]), marks(added))
    assert marks(both).getbbox() == pytest.approx(drawn.getbbox(), abs=10)


@pytest.mark.parametrize(
    ("paper", "kind", "block"),
    [
        ("white", "PNG", (20, 20, 540, 1000)),
        ("white", "JPEG", (480, 20, 1000, 1000)),
        ("#d8d2c0", "JPEG", (20, 20, 1000, 540)),
        ("#101030", "PNG", (20, 480, 1000, 1000)),
    ],
)
def test_a_layer_keeps_out_of_the_first_drawing_on_any_paper(paper, kind, block):
    added = marks(varied_layer(BALL, Random(1), sheet(paper, block=block, kind=kind)))
    assert area(added.crop(block)) < area(added) / 20


def test_a_layer_is_large_where_there_is_room_and_smaller_beside_a_large_drawing():
    assert length(marks(varied_layer(BOX, Random(0), sheet()))) > 490
    added = marks(varied_layer(BOX, Random(0), sheet(block=(200, 200, 820, 820))))
    assert 350 < length(added) < 450
    assert margin(added) > 10


@pytest.mark.parametrize("seed", range(3))
def test_a_layer_is_large_bold_and_whole_under_coarse_noise_and_on_a_crowded_sheet(seed):
    ring, roomy = parse("ink O 50 50 48"), sheet(block=(200, 200, 820, 820))
    grid = Image.new("RGB", (1024, 1024), "white")
    for x in range(20, 1024, 60):
        ImageDraw.Draw(grid).line((x, 0, x, 1024), "black", 8)
    plain = pixels_of(opened(varied_layer(ring, Random(seed), roomy)), LAYER_INK)
    for under, noise in (roomy, "fog"), (saved(grid), None):
        added = varied_layer(ring, Random(seed), under, noise=noise)
        assert length(marks(added)) > 500
        assert margin(marks(added)) > 10
        assert pixels_of(opened(added), LAYER_INK) > 1.8 * plain


def test_a_layer_on_a_postage_stamp_keeps_a_third_of_its_width_and_its_colour():
    first = sheet(block=(30, 30, 990, 990))
    added = varied_layer(parse("ink O 50 50 48"), Random(0), first, noise="postage-stamp")
    stamp = opened(draw_sketch(added, noise="postage-stamp", seed=0, first=first).received).convert("RGB")
    red, _, blue = stamp.crop((540, 50, 720, 230)).split()
    is_blue = ImageChops.subtract(blue, red).point(lambda more: 255 * (more > 80))
    assert length(is_blue) > 92 / 3
    assert area(is_blue) > 100


def test_a_layer_shows_on_a_sheet_of_its_own_ink():
    first = sheet(LAYER_INK)
    both = draw_sketch(
        varied_layer(parse("ink O 50 50 48"), Random(0), first), noise=None, seed=0, first=first
    )
    assert sum(opened(both.drawn).convert("L").histogram()[230:]) > 5000


@pytest.mark.parametrize("fill", ["yellow", "white"])
def test_a_dark_sheet_does_not_show_through_a_layer(fill):
    added = opened(varied_layer(parse(f"ink/{fill} O 50 50 48"), Random(0), sheet("black")))
    left, top, right, bottom = added.getbbox()
    inside = added.crop((left + 120, top + 120, right - 120, bottom - 120))
    assert inside.getchannel("A").getextrema() == (255, 255)


def test_a_layers_lines_are_blue_and_its_black_patches_stay_black():
    added = opened(varied_layer(parse("ink O 50 50 48\nink/ink O 50 50 20"), Random(0), sheet()))
    assert pixels_of(added, LAYER_INK) > 3000
    assert pixels_of(added, INK) > 20_000
