import json

import pytest
from PIL import Image, ImageDraw

from bot.art.marks import paint
from bot.art.stored_drafts import marks_of
from bot.rules.model.marks import MAX_MARKS, MAX_POINTS, Stroke, Tool, count_points, from_json
from tests.art.uploads import saved

BLACK, RED, BLUE = "#000000", "#ff0000", "#0000ff"


def mark(order, kind, *points, colour=BLACK, size=13, **more):
    fields = {"id": f"m{order}", "order": order, "revision": 0, "undone": False, "points": points}
    return {**fields, "kind": kind, "colour": colour, "size": size, **more}


def record(*marks):
    return json.dumps(marks).encode()


def read(*marks, first=None):
    return from_json(marks_of(record(*marks), first))


@pytest.mark.parametrize(
    ("kind", "points", "tool", "numbers", "pressure"),
    [
        ("pen", [(1.4, 2.6), (5000, -5000)], Tool.PEN, (1, 3, 2048, -1024), ()),
        ("pen", [(1, 2, 0.25), (9, 9, 1)], Tool.PEN, (1, 2, 9, 9), (25, 100)),
        ("pen", [(1, 2, 0.25)], Tool.PEN, (1, 2), ()),
        ("marker", [(1, 2, 0.25), (9, 9, 1)], Tool.PEN, (1, 2, 9, 9), ()),
        ("dot", [(1, 2)], Tool.PEN, (1, 2), ()),
        ("eraser", [(1, 2, 0.5), (9, 9, 0.5)], Tool.ERASER, (1, 2, 9, 9), ()),
        ("line", [(1, 2)], Tool.LINE, (1, 2, 1, 2), ()),
        ("circle", [(1, 2), (9, 9)], Tool.CIRCLE, (1, 2, 9, 9), ()),
    ],
)
def test_each_kind_of_stroke_is_kept(kind, points, tool, numbers, pressure):
    assert read(mark(1, kind, *points)) == (Stroke(tool, BLACK, 13, numbers, pressure),)


def test_only_what_showed_is_kept_and_in_its_order():
    clear = {"id": "c", "order": 2, "revision": 0, "undone": False, "points": [], "kind": "clear"}
    marks = read(
        mark(5, "dot", (5, 5)),
        mark(1, "dot", (1, 1)),
        clear,
        mark(3, "dot", (3, 3)),
        mark(4, "dot", (4, 4), undone=True, revision=1),
        mark(4, "dot", (4, 4)),
        {**clear, "id": "d", "order": 6, "undone": True},
    )
    assert [each.points for each in marks] == [(3, 3), (5, 5)]


def test_a_fill_spreads_up_to_the_lines_and_round_an_island():
    rings = mark(1, "circle", (500, 500), (800, 500)), mark(2, "circle", (500, 500), (600, 500))
    row = paint(read(*rings, mark(3, "fill", (300, 500), colour=RED))).crop((0, 500, 1024, 501))
    assert [row.getpixel((x, 0)) for x in (100, 200, 300, 500, 700)] == [
        (0, 0, 0, 0),
        (0, 0, 0, 255),
        (255, 0, 0, 255),
        (0, 0, 0, 0),
        (255, 0, 0, 255),
    ]
    assert row.crop((200, 0, 400, 1)).getchannel("A").getextrema() == (255, 255)


def test_a_fill_leaks_through_a_gap_that_was_erased():
    ring, gap = mark(1, "circle", (500, 500), (800, 500)), mark(3, "eraser", (800, 500), size=40)
    marks = read(ring, mark(2, "fill", (5, 5), colour=RED), gap, mark(4, "fill", (500, 500), colour=BLUE))
    assert paint(marks).getpixel((812, 500)) == (0, 0, 255, 255)


def test_a_fill_keeps_off_the_first_sketch():
    first = Image.new("RGB", (1024, 1024), "white")
    ImageDraw.Draw(first).rectangle((100, 100, 300, 300), "green")
    fills = mark(1, "fill", (200, 200), colour=BLUE), mark(2, "fill", (5, 5), colour=RED)
    (fill,) = read(*fills, first=saved(first))
    assert [paint([fill]).getpixel(at)[3] for at in ((200, 200), (900, 900))] == [0, 255]


@pytest.mark.parametrize(
    "damaged",
    [
        mark(2, "spray", (1, 1)),
        mark(2, "pen"),
        mark(2, "fill"),
        mark(2, "pen", (1,)),
        mark(2, "pen", (1, None)),
        mark(2, "pen", (1, 1), colour="red"),
        mark(2, "pen", (1, 1), size=0),
        7,
    ],
)
def test_a_damaged_mark_costs_only_itself(damaged):
    assert len(read(mark(1, "dot", (1, 1)), damaged, mark(3, "dot", (3, 3)))) == 2


def test_a_record_that_was_cut_short_gives_its_whole_marks():
    text = record(mark(1, "dot", (1, 1)), mark(2, "dot", (2, 2)))
    assert [len(from_json(marks_of(cut, None))) for cut in (text[:-9], b"", b"{\xff}")] == [1, 0, 0]


def test_a_drawing_stays_within_the_bounds():
    assert len(read(*(mark(n, "dot", (1, 1)) for n in range(MAX_MARKS + 1)))) == MAX_MARKS
    long = [mark(n, "pen", *[(1, 1)] * (MAX_POINTS // 2)) for n in range(3)]
    assert sum(map(count_points, read(*long))) == MAX_POINTS
