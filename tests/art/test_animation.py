from io import BytesIO
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image, ImageSequence

from bot.art.animation import SHEET, animate
from bot.art.picture import extension
from bot.art.sketch import draw_sketch
from bot.art.time_lapse import time_lapse
from bot.art.toolkit import gif, pixels
from bot.rules.model.marks import Clear, Fill, Stroke, Tool, to_json
from bot.rules.model.views import Outcome
from tests.art.drawings import COSTLY, WHOLE_SHEET, usual
from tests.art.lettering_log import read
from tests.art.pictures import table_views as views

ROUNDS = views.party_story(views.people(4), Outcome.MISSED, Outcome.RECEIVED).rounds
RED = Stroke(Tool.PEN, "#ff0000", 24, (100, 300, 900, 300))
BLUE = Stroke(Tool.LINE, "#0000ff", 24, (100, 700, 900, 700))
LETTERS = {(255, 255, 255): ".", (255, 0, 0): "r", (0, 0, 255): "b", (0, 255, 0): "g"}
ENDS = ((120, 300), (880, 300), (120, 700), (880, 700))


def stored(*marks, first=None):
    sketch = draw_sketch(to_json(marks), noise=None, seed=0, first=first)
    return sketch.drawn, sketch.replay


def sheets(animation):
    box = (SHEET.x, SHEET.y, SHEET.right, SHEET.bottom)
    return [
        frame.convert("RGB").crop(box) for frame in ImageSequence.Iterator(Image.open(BytesIO(animation)))
    ]


def states(animation, places=ENDS):
    """The colours at these places, each time that they change, unless the pencil hides one."""
    found = []
    for sheet in sheets(animation)[1:]:
        colours = (sheet.getpixel((x // 2, y // 2)) for x, y in places)
        state = "".join(LETTERS.get(tuple(255 * (c > 240) or (c > 15) for c in rgb), "?") for rgb in colours)
        if "?" not in state and state not in found[-1:]:
            found.append(state)
    return found


def test_strokes_grow_in_the_order_in_which_they_were_drawn():
    animation = animate(ROUNDS[:1], {41: stored(RED, BLUE)})
    assert extension(animation) == "gif"
    assert states(animation) == ["....", "r...", "rr..", "rrb.", "rrbb"]


def test_it_loops_and_both_opens_and_rests_on_the_finished_sketch():
    image = Image.open(BytesIO(animate(ROUNDS[:1], {41: stored(RED)})))
    assert image.info["loop"] == 0
    preview = image.convert("RGB")
    image.seek(image.n_frames - 1)
    assert image.info["duration"] == 3000
    assert image.convert("RGB").tobytes() == preview.tobytes()
    assert preview.getpixel(SHEET.centre) == pixels.WHITE


def test_round_2_is_drawn_after_round_1_and_under_its_lines():
    first = stored(RED)
    green = Fill("#00ff00", (WHOLE_SHEET,))
    rubbed = replace(BLUE, tool=Tool.ERASER, points=(120, 200, 120, 800))
    animation = animate(ROUNDS, {41: first, 42: stored(green, rubbed, first=first[0])})
    assert states(animation) == ["....", "r...", "rr..", "rrgg", "rr.g"]


def test_the_last_step_is_the_sketch_that_was_sent():
    ring = Stroke(Tool.CIRCLE, "#0000ff", 30, (500, 500, 500, 900))
    pressed = Stroke(Tool.PEN, "#ff0000", 40, (50, 50, 300, 60, 600, 50), (60, 60, 60))
    rubbed = Stroke(Tool.ERASER, "#000000", 60, (0, 1000, 1500, -100))
    marks = (*usual(), ring, pressed, rubbed)
    *_, drawn, finished = sheets(animate(ROUNDS[:1], {41: (stored(*marks)[0], to_json(marks))}))
    assert pixels.share(pixels.above(pixels.distance(drawn, finished), 140)) < 0.002


@pytest.mark.parametrize("away", [Clear(), replace(RED, tool=Tool.ERASER, size=40)])
def test_what_was_cleared_or_erased_never_shows(away):
    assert states(animate(ROUNDS[:1], {41: stored(RED, away, BLUE)})) == ["....", "..b.", "..bb"]


@pytest.mark.parametrize("gone", ["taken down", "not stored"])
def test_a_round_1_that_is_gone_is_passed_over(gone):
    rounds = (replace(ROUNDS[0], taken_down=gone == "taken down"), ROUNDS[1])
    found = {42: stored(BLUE)} | ({41: stored(RED)} if gone == "taken down" else {})
    assert states(animate(rounds, found)) == ["....", "..b.", "..bb"]


def test_an_upload_fades_in():
    animation = animate(ROUNDS[:1], {41: (views.flat("black"), None)})
    greys = [sheet.getpixel((9, 9))[0] for sheet in sheets(animation)[1:]]
    assert greys == sorted(set(greys), reverse=True)
    assert (greys[0], len(greys), greys[-1]) == (255, 8, 0)


def test_a_usual_drawing_is_drawn_whole_and_the_busiest_only_begun():
    assert time_lapse(usual(), 0.45).whole
    steps, whole = time_lapse(COSTLY["zigzag across the sheet"]())
    assert steps
    assert not whole


@pytest.mark.parametrize("words", [views.WORDS, views.AWKWARD_WORDS])
def test_the_messages_and_the_artists_are_named(words, monkeypatch):
    rounds = views.party_story(views.people(4), Outcome.MISSED, Outcome.RECEIVED, messages=words).rounds
    # Every frame's words are in the same place, so they overlap in the log.
    monkeypatch.setattr("tests.art.lettering_log.overlap", lambda *_: False)
    picture = read(animate, rounds, dict.fromkeys((41, 42), (views.flat("red"), None)))
    assert picture.texts[0] == "?"
    assert picture.texts[-1] == "Ana & Ben"
    assert words[1][:10] in picture.prose


def test_frames_are_left_out_to_keep_within_the_size_but_never_the_last():
    frames = [(Image.frombytes("RGB", (64, 64), Random(n).randbytes(64 * 64 * 3)), 60) for n in range(30)]
    whole, cut = (gif.looping(frames[:-1], frames[-1], count=29, limit=most) for most in (1_000_000, 50_000))
    assert len(cut) <= 50_000 < len(whole)
    ends = []
    for image in map(Image.open, map(BytesIO, (whole, cut))):
        image.seek(image.n_frames - 1)
        ends.append((image.n_frames, image.convert("RGB").tobytes()))
    assert ends[0][0] == 31 > ends[1][0] > 4
    assert ends[0][1] == ends[1][1]
