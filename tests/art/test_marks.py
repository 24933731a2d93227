import math

import pytest
from PIL import Image

from bot.art.marks import Layer, paint
from bot.art.toolkit import pixels
from bot.rules.model.marks import (
    MAX_LENGTH,
    MAX_MARKS,
    MAX_POINTS,
    Clear,
    Fill,
    Stroke,
    Tool,
    count_points,
    length,
)
from tests.art.drawings import COSTLY, WHOLE_SHEET, many_colours, usual, zigzag
from tests.canvas.likeness import unlikeness

RED, BLUE = "#ff0000", "#0000ff"
IS_RED, IS_BLUE, IS_CLEAR = (255, 0, 0, 255), (0, 0, 255, 255), (0, 0, 0, 0)


def pen(*points, size=20, tool=Tool.PEN, pressure=()):
    return Stroke(tool, RED, size, points, pressure)


def square(low, high):
    return (low, low, high, low, high, high, low, high)


def covered(*marks):
    return sum(level * count for level, count in enumerate(paint(marks).getchannel("A").histogram())) / 255


def colours(marks, *places):
    return list(map(paint(marks).getpixel, places))


@pytest.mark.parametrize(
    ("mark", "area"),
    [
        (pen(500, 500, size=30), math.pi * 15**2),
        (pen(100, 100, 400, 500, size=6, tool=Tool.LINE), 500 * 6 + math.pi * 3**2),
        (pen(100, 100, 600, 100, size=13), 500 * 13 + math.pi * 6.5**2),
        (pen(500, 500, 500, 700, size=13, tool=Tool.CIRCLE), math.tau * 200 * 13),
        (pen(500, 500, 500, 510, size=72, tool=Tool.CIRCLE), math.pi * 46**2),
        (pen(500, 500, size=50, pressure=(100,)), math.pi * 40**2),
        (pen(100, 100, 900, 100, size=50, pressure=(0, 100)), 800 * 50 + math.pi * (10**2 + 40**2) / 2),
        (pen(-500, 100, 1500, 100), 1024 * 20),
        (Fill(RED, ((100, 100, 500, 100, 100, 400),)), 400 * 300 / 2 + 1200),
    ],
)
def test_a_mark_covers_the_area_of_its_shape(mark, area):
    assert covered(mark) == pytest.approx(area, rel=0.03)


def test_a_line_lies_evenly_about_its_points():
    assert paint([pen(100, 200, 300, 200)]).getbbox() == (90, 190, 310, 210)


def test_a_curve_keeps_close_to_its_true_course():
    marks = [pen(200, 800, 350, 650, 500, 500, 650, 650, 800, 800, size=4)]
    exact = Layer(marks, scale=8, tolerance=0.25)
    exact.add(marks)
    assert unlikeness(exact.whole("RGB"), paint(marks, "RGB")) <= 12


def test_edges_are_soft_and_keep_their_colour():
    found = {colour for _, colour in paint([pen(500, 500, size=200)]).getcolors()} - {IS_CLEAR}
    assert len(found) >= 4
    assert {colour[:3] for colour in found} == {(255, 0, 0)}


def test_a_pen_rounds_its_corners_unless_it_has_pressure():
    corner, places = (100, 100, 500, 100, 500, 500), [(500, 100), (400, 150), (500, 500)]
    assert colours([pen(*corner)], *places) == [IS_CLEAR, IS_RED, IS_RED]
    assert colours([pen(*corner, pressure=(50, 50, 50))], *places) == [IS_RED, IS_CLEAR, IS_RED]


def test_a_fill_takes_what_is_inside_an_odd_number_of_polygons():
    fill = Fill(BLUE, (square(100, 900), square(200, 800), square(300, 700)))
    assert colours([fill], *((x, 500) for x in (50, 150, 250, 350))) == [IS_CLEAR, IS_BLUE] * 2


def test_a_fill_covers_the_ink_in_it_and_its_edge_goes_behind_the_ink():
    marks = [pen(0, 500, 1000, 500), Fill(BLUE, (square(100, 900),))]
    assert colours(marks, (100, 500), (99, 500), (97, 300)) == [IS_BLUE, IS_RED, IS_CLEAR]
    assert paint(marks).getpixel((99, 300))[3] > 160


def test_an_eraser_clears_all_that_came_before_it_and_nothing_after():
    fill, eraser = Fill(BLUE, (square(100, 900),)), pen(0, 500, 1000, 500, tool=Tool.ERASER)
    assert paint([pen(500, 500), fill, eraser]).crop((0, 490, 1000, 510)).getbbox() is None
    assert paint([eraser, fill]) == paint([fill])


def test_a_clear_empties_the_layer():
    assert paint([Fill(BLUE, (WHOLE_SHEET,)), Clear(), pen(5, 5)]) == paint([pen(5, 5)])


def test_marks_on_paper_are_the_layer_over_white():
    layer = paint(usual())
    over_white = Image.composite(layer.convert("RGB"), Image.new("RGB", layer.size, "white"), layer)
    assert pixels.distance(paint(usual(), "RGB"), over_white).getextrema()[1] <= 2


def test_a_drawing_with_more_colours_than_a_palette_is_painted():
    marks = [*many_colours()[::7], Stroke(Tool.PEN, "#000001", 20, (500, 500))]
    assert colours(marks, (500, 500)) == [(0, 0, 0, 255)]


def test_a_very_busy_drawing_has_its_marks_in_the_same_places():
    busy = paint([zigzag(16_000, 0), Fill(BLUE, (square(400, 600),))])
    assert list(map(busy.getpixel, [(500, 100), (500, 300), (500, 500)])) == [
        (34, 34, 59, 255),
        IS_CLEAR,
        IS_BLUE,
    ]


def test_a_busy_drawing_takes_no_more_steps_than_the_fullest_ordinary_one(monkeypatch):
    steps = []
    monkeypatch.setattr("bot.art.marks._Canvas._trace", lambda _, points, *how: steps.append(len(points)))
    for name in ("fat zigzag, at the finest scale", "fat zigzag, busy but smoothed"):
        paint(COSTLY[name]())
    ordinary, busy = steps
    assert busy <= ordinary


@pytest.mark.parametrize("name", COSTLY)
def test_the_benchmarks_costly_drawings_are_within_the_bounds(name):
    marks = COSTLY[name]()
    assert len(marks) <= MAX_MARKS
    assert sum(map(count_points, marks)) <= MAX_POINTS
    assert sum(map(length, marks)) <= MAX_LENGTH
