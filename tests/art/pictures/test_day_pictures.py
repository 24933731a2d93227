"""The pictures of the daily's post."""

from itertools import product

import pytest

from bot.art.picture import Sketch
from bot.art.pictures.day_pages import MOST_PAGES, day_pages, draw_day_page
from bot.art.pictures.day_standings import draw_champions, draw_standings
from bot.rules.daily.pool import TOLD
from bot.rules.model.daily_views import Ranked
from tests.art.lettering_log import read
from tests.art.pictures import days
from tests.art.pictures import table_views as views

PLAYERS = views.people(12)
COLOURS = "#ff00ff", "#00ffff", "#00ff00", "#ff0000"
SKETCHES = {(0, 1): Sketch(*map(views.flat, COLOURS[:2])), (0, 2): Sketch(*map(views.flat, COLOURS[2:]))}


def test_any_twelve_turns_fit_one_message_in_their_order():
    kinds = days.tale(PLAYERS, 0), days.tale(PLAYERS, 0, rounds=2)
    for tales in product(kinds, repeat=TOLD):
        pages = day_pages(tales)
        assert len(pages) <= MOST_PAGES
        assert [tale for page in pages for tale in page] == list(tales)


@pytest.mark.parametrize("large", [True, False])
def test_a_turn_shows_both_rounds_with_and_without_noise(large):
    tale = days.tale(PLAYERS, 0, rounds=2, found=2, applause=3)
    page = read(draw_day_page, [tale], SKETCHES, large=large)
    assert all(views.area_of(page.image, colour) > 60_000 for colour in COLOURS)
    for words in (
        "Drawn by Ana",
        "Fog",
        "whale",
        "Missed by Ben",
        "kite + lighthouse",
        "Found by Chidi & Dmitri",
    ):
        assert words in page.prose
    assert page.texts.count("3") == 2


@pytest.mark.parametrize("large", [True, False])
def test_awkward_words_stay_apart_and_a_sketch_that_noise_left_alone_is_shown_once(large):
    players, words = views.people(5, views.AWKWARD_NAMES), views.AWKWARD_WORDS
    tale = days.tale(
        players, 0, rounds=2, found=3, noises=("one-line", None), messages=words, guesses=words[1:]
    )
    page = read(draw_day_page, [tale], SKETCHES, large=large)
    assert [views.area_of(page.image, colour) > 10_000 for colour in COLOURS] == [True, False, True, False]
    assert {"One line", "No noise"} <= set(page.texts)


@pytest.mark.parametrize(
    ("visits", "words"), [(1, "Ana"), (7, "7 visitors"), (24, "24 visitors"), (300, "+278")]
)
def test_the_standings_have_room_for_any_crowd(visits, words):
    assert words in read(draw_standings, days.day(views.people(visits), ())).texts


def test_equal_points_share_a_place():
    texts = read(draw_standings, days.day(views.people(5, views.AWKWARD_NAMES), (), streaks=())).texts
    assert [text for text in texts if text.isdigit() and len(text) == 1] == ["1", "2", "3", "3", "5"]


def test_a_months_winner_is_crowned_over_the_runners_up():
    finalists = Ranked(PLAYERS[0], 55), Ranked(PLAYERS[1], 40)
    texts = read(draw_champions, days.day(PLAYERS, (), past_season=202612, finalists=finalists)).texts
    assert {"December 2026", "Ana wins!", "with 55 points", "2", "Ben", "40"} <= set(texts)
