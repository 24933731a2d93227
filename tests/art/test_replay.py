"""A replay shows only what remains visible in the finished sketch."""

import pytest
from msgspec.structs import replace

from bot.art.marks import paint
from bot.art.replay import remaining
from bot.rules.model.marks import Fill, Stroke, Tool, from_json, to_json
from tests.art.drawings import COSTLY, WHOLE_SHEET

RUDE = Stroke(Tool.PEN, "#000000", 12, (100, 500, 500, 500, 900, 500))
RING = Stroke(Tool.CIRCLE, "#000000", 12, (500, 500, 500, 560))
PRESSED = replace(RUDE, pressure=(20, 90, 50))
BAR = (100, 480, 900, 480, 900, 520, 100, 520)
RUBBED = Stroke(Tool.ERASER, "#000000", 200, (50, 500, 950, 500))
SKY = Fill("#0000ff", (WHOLE_SHEET,))
CLEAN = Stroke(Tool.LINE, "#ff0000", 12, (100, 100, 900, 100))


@pytest.mark.parametrize("rude", [RUDE, RING, PRESSED, Fill("#000000", (BAR,))])
@pytest.mark.parametrize(
    "cover", [RUBBED, replace(RUBBED, tool=Tool.PEN), SKY, replace(SKY, colour="#000000")]
)
def test_what_is_erased_or_painted_over_is_left_out_even_in_its_own_colour(rude, cover):
    assert remaining([rude, cover, CLEAN]) == ([CLEAN] if cover is RUBBED else [cover, CLEAN])


def test_a_stroke_that_is_lost_in_a_fill_of_its_own_colour_is_left_out():
    around = Fill("#000000", (WHOLE_SHEET, (100, 494, 900, 494, 900, 506, 100, 506)))
    assert remaining([RUDE, around, CLEAN]) == [CLEAN]
    assert RUDE in remaining([RUDE, replace(around, colour="#0000ff")])


def test_a_stroke_is_cut_where_it_is_erased():
    kept = remaining([RUDE, replace(RUBBED, points=(500, 0, 500, 1000))])
    ink = paint(from_json(to_json(kept))).getchannel("A")
    assert [x for x in range(150, 900, 100) if ink.getpixel((x, 500))] == [150, 250, 350, 650, 750, 850]


def test_a_shape_that_was_erased_out_of_a_fill_or_left_as_a_hole_in_it_does_not_show():
    assert remaining([SKY, replace(RUDE, tool=Tool.ERASER), SKY]) == [SKY, SKY]
    around = replace(SKY, outline=(WHOLE_SHEET, BAR))
    assert remaining([around, replace(SKY, outline=(BAR,)), CLEAN]) == [CLEAN]


def test_a_fill_whose_shape_was_changed_with_the_eraser_is_left_out():
    assert remaining([Fill("#000000", (BAR,)), replace(RUBBED, points=(600, 500, 950, 500))]) == []


def test_lines_that_cross_a_background_and_what_is_erased_out_of_it_stay_as_they_were_drawn():
    star = Stroke(Tool.ERASER, "#000000", 20, (800, 800))
    marks = [SKY, Fill("#00ff00", (BAR,)), PRESSED, RING, replace(CLEAN, points=(300, 0, 300, 900)), star]
    assert remaining(marks) == marks


def test_a_circle_far_beyond_the_sheet_is_cut_into_marks_that_can_be_read_back():
    kept = remaining([replace(RING, points=(2000, 500, 500, 500)), RUBBED])
    assert len(from_json(to_json(kept))) == 2


def test_an_extremely_busy_drawing_has_no_replay():
    assert remaining(COSTLY["large circles"]()) == []
