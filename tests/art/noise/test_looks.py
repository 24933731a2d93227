"""Looking past each noise, judged by how like the clean drawing the view is."""

from functools import cache
from random import Random

import pytest
from PIL import Image, ImageChops, ImageDraw

from bot.art.model_input import model_input, sheets
from bot.art.noise import shapes
from bot.art.noise.completion import completed
from bot.art.noise.effects import EFFECTS, apply_noise, look_past
from bot.art.sketch import make_sketch
from bot.art.toolkit import pixels
from tests.art.uploads import saved

SIDE = 208
UNDONE = ("upside-down", "shredded", "jigsaw", "whirlpool", "ripple", "postage-stamp", "static")
BLURRED = ("fog", "low-bandwidth")
COVERED = ("torn", "ink-blots", "keyhole", "blinds")


@cache
def boat(ink="#26242e", paper="white"):
    sheet = Image.new("RGB", (1024, 1024), paper)
    pen = ImageDraw.Draw(sheet)
    pen.line((150, 640, 880, 700, 740, 860, 290, 840, 150, 640), ink, 12)
    pen.line((470, 665, 490, 150, 820, 560, 475, 590), ink, 12)
    pen.circle((260, 300), 100, outline=ink, width=12)
    return sheet


def ink_in(view):
    seen = Image.frombytes("RGB", (SIDE, SIDE), model_input(view, SIDE))
    return pixels.above(pixels.distance(seen, seen.getpixel((0, 0))), 100)


def likeness(view, clean, slack=4):
    """The lesser of the shares of each one's ink that lie near the other's."""
    both = ink_in(view), ink_in(clean)
    return min(
        pixels.count(ImageChops.darker(one, pixels.dilate(other, slack))) / max(1, pixels.count(one))
        for one, other in (both, both[::-1])
    )


@pytest.mark.parametrize("key", UNDONE + BLURRED)
@pytest.mark.parametrize("colours", [("#26242e", "white"), ("red", "white"), ("white", "#101010")])
def test_the_drawing_is_seen_again(key, colours):
    clean = boat(*colours)
    views = look_past(apply_noise(clean, key, len(colours[0])), key)
    assert max(likeness(view, clean, 9 if key in BLURRED else 6) for view in views) > 0.85


@pytest.mark.parametrize("key", ["shredded", "jigsaw", "whirlpool", "ripple"])
def test_so_is_the_small_sketch_that_stands_beside_round_twos(key):
    both = make_sketch(saved(boat("blue")), noise=key, seed=3, first=saved(boat())).received
    for sheet in sheets(both):
        assert likeness(look_past(sheet, key)[0], boat(), 3) > 0.85 > likeness(sheet, boat(), 3)


@pytest.mark.parametrize("colours", [("red", "white"), ("white", "#101010")])
def test_one_copy_of_an_echo_is_left(colours):
    (view,) = look_past(apply_noise(boat(*colours), "echo", 1), "echo")
    assert (
        max(likeness(view.rotate(tilt, fillcolor=colours[1]), boat(), 6) for tilt in range(-14, 15, 4)) > 0.85
    )


@pytest.mark.parametrize("key", COVERED)
def test_what_covers_the_drawing_is_left_out_and_its_lines_are_not(key):
    for view in look_past(apply_noise(boat("red"), key, 1), key):
        not_red_or_white = pixels.below(view.getchannel("R"), 200)
        assert pixels.share(not_red_or_white) < 0.001
        assert pixels.share(pixels.below(view.getchannel("G"), 100)) > 0.01


def test_a_line_is_carried_on_behind_what_hides_it_but_only_within_reach():
    sheet, hidden = shapes.plain("white"), Image.new("L", shapes.SQUARE)
    ImageDraw.Draw(sheet).circle((384, 384), 250, outline="black", width=10)
    hidden.paste(255, (0, 320, 768, 440))
    for reach, closed in (220, True), (60, False):
        walls = pixels.below(completed(sheet, hidden, reach).convert("L").reduce(4), 200)
        assert (pixels.share(pixels.enclosed(walls)) > 0.25) == closed


def test_scribbles_are_told_from_uneven_pencil():
    fading = shapes.grain(Random(0), (40, 40)).resize((1024, 1024)).point(lambda level: level // 2)
    clean = ImageChops.screen(boat(), fading.convert("RGB"))
    noisy = apply_noise(clean, "crosstalk", 1)
    assert likeness(look_past(noisy, "crosstalk")[0], clean, 6) > 0.8 > likeness(noisy, clean, 6)


@pytest.mark.parametrize("key", EFFECTS)
def test_a_picture_without_the_cards_noise_still_gets_one_or_two_views(key):
    speckled = shapes.grain(Random(0), (48, 30)).convert("RGB")
    for picture in Image.new("RGB", (1, 1), "white"), shapes.plain(shapes.DESKS[0]), speckled:
        views = look_past(picture, key)
        assert [len(model_input(view, SIDE)) for view in views] in ([3 * SIDE**2], [3 * SIDE**2] * 2)


@pytest.mark.parametrize("key", [None, "rush", "a card of some other version"])
def test_there_is_nothing_to_look_past_with_other_cards(key):
    assert look_past(boat(), key) == [boat()]
