import tomllib
from importlib.resources import files
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageColor

from bot.art.doodle import INK, LAYER_INK, parse
from bot.decks.load import read_deck
from bot.demo.doodles import deck_file, doodle, layer, mistaken_for
from bot.rules.judge.verdicts import Verdict, clash, judge
from bot.rules.model.cards import Difficulty

DECK = read_deck(deck_file(), "deck.csv")
MESSAGES = [card.text for card in DECK.cards]


def opened(png):
    return Image.open(BytesIO(png), formats=["PNG"])


def marks(picture):
    """A mask of everything that is drawn on a sheet or a layer."""
    if picture.mode == "RGBA":
        return picture.getchannel("A").point(lambda alpha: 255 * (alpha > 0))
    return picture.convert("L").point(lambda grey: 255 * (grey < 255))


def area(mask):
    return mask.histogram()[255]


def pixels_of(picture, colour):
    counts = {found: count for count, found in picture.getcolors(1024 * 1024)}
    return counts.get(ImageColor.getcolor(colour, picture.mode), 0)


def test_the_deck_reads_as_44_easy_cards():
    assert len(DECK.cards) == 44
    assert not DECK.skipped
    assert {card.difficulty for card in DECK.cards} == {Difficulty.EASY}


def test_the_cards_and_the_doodles_match():
    drawn = tomllib.loads(files("data").joinpath("demo", "wrong_guesses.toml").read_text("utf-8"))
    assert sorted(drawn) == sorted(MESSAGES)


def test_no_two_cards_share_an_answer():
    assert [(a.text, b.text) for a, b in combinations(DECK.cards, 2) if clash(a, b)] == []


@pytest.mark.parametrize("message", DECK.cards, ids=MESSAGES)
def test_the_judge_takes_none_of_the_four_wrong_guesses_for_any_card(message):
    guesses = mistaken_for(message)
    assert len(set(guesses)) == len(guesses) == 4
    taken = [
        (g, card.text) for g in guesses for card in DECK.cards if judge(g, card.answers) is Verdict.RIGHT
    ]
    assert taken == []


@pytest.mark.parametrize("message", MESSAGES)
def test_a_doodle_fills_its_white_sheet_and_keeps_a_margin(message):
    sheet = opened(doodle(message))
    assert (sheet.size, sheet.mode) == ((1024, 1024), "RGB")
    left, top, right, bottom = marks(sheet).getbbox()
    assert min(left, top, 1024 - right, 1024 - bottom) > 60
    assert max(right - left, bottom - top) > 650


@pytest.mark.parametrize("draw", [doodle, layer])
def test_the_seed_decides_the_wobble(draw):
    assert draw("kite", 1) == draw("kite", 1) != draw("kite", 2)


def test_the_pen_scales_the_width_of_the_lines():
    thin, usual, fat = (pixels_of(opened(doodle("house", pen=pen)), INK) for pen in (0.3, 1, 2.5))
    assert 0 < thin < usual * 0.4
    assert fat > usual * 2


def test_a_layer_is_transparent_and_in_another_ink():
    added = opened(layer("whale"))
    assert (added.size, added.mode) == ((1024, 1024), "RGBA")
    assert area(marks(added)) < 1024 * 1024 / 4
    assert pixels_of(added, LAYER_INK) > 1000
    assert pixels_of(added, INK) == 0


@pytest.mark.parametrize(
    ("first", "second"),
    [("kite", "whale"), ("apple", "castle"), ("owl", "crab"), ("butterfly", "train"), ("fish", "giraffe")],
)
def test_a_layer_stays_on_the_sheet_and_mostly_off_the_first_doodle(first, second):
    under = marks(opened(doodle(first, 1)))
    added = marks(opened(layer(second, 2, over=first)))
    left, top, right, bottom = added.getbbox()
    assert min(left, top, 1024 - right, 1024 - bottom) > 10
    assert area(ImageChops.darker(under, added)) < area(added) / 4


@pytest.mark.parametrize(
    "line", ["mauve O 5 5 2", "ink/mauve O 5 5 2", "ink L 1 1", "ink M 1 2 3", "ink O 5 5", "ink X 1", "ink"]
)
def test_a_slip_in_the_stroke_data_names_its_line(line):
    with pytest.raises(ValueError, match=f"Cannot draw '{line}'"):
        parse(f"ink M 0 0 L 9 9\n{line}")
