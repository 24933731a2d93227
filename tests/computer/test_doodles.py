import tomllib
from collections import Counter
from importlib.resources import files

import pytest

from bot.art.doodle import GRID, bounds
from bot.computer import doodles
from bot.decks.packs import built_in_packs
from bot.rules.model.cards import Difficulty
from bot.rules.model.marks import MAX_LENGTH, MAX_MARKS, MAX_POINTS, count_points, from_json, length
from bot.rules.model.settings import MIN_MESSAGES
from tests.art.test_variation import pole_is_on_the_left, sheet

FILES = {
    path.name.removesuffix(".toml"): path
    for path in files("data").joinpath("doodles").iterdir()
    if path.name.endswith(".toml")
}
PACKS = sorted(FILES)


def keys_of(pack):
    return list(tomllib.loads(FILES[pack].read_text("utf-8")))


def fills_the_grid(key):
    low, high = bounds([point for stroke in doodles.drawing(key) for point in stroke.points])
    # A curve may bulge a little over the edge.
    is_on_it = min(low.real, low.imag) >= -3 and max(high.real, high.imag) <= GRID + 3
    return is_on_it and max((high - low).real, (high - low).imag) >= 0.7 * GRID


@pytest.mark.parametrize("pack", PACKS)
def test_every_doodle_is_under_a_card_of_its_pack(pack):
    assert set(keys_of(pack)) - {card.text for card in built_in_packs()[pack]} == set()


@pytest.mark.parametrize("pack", PACKS)
def test_every_doodle_parses_and_fills_the_grid_without_leaving_it(pack):
    assert [key for key in keys_of(pack) if not fills_the_grid(key)] == []


@pytest.mark.parametrize("pack", PACKS)
def test_every_doodle_is_a_drawing_well_within_the_bounds(pack):
    for seed, key in enumerate(keys_of(pack)):
        marks = from_json(doodles.sketch(key, seed))
        assert 0 < len(marks) < MAX_MARKS / 2
        assert sum(map(count_points, marks)) < MAX_POINTS / 4
        assert sum(map(length, marks)) < MAX_LENGTH / 4


def test_every_doodle_is_drawable_and_no_card_has_two():
    assert sorted(doodles.drawable()) == sorted(key for pack in PACKS for key in keys_of(pack))


def test_there_are_300_doodles_and_some_in_every_pack():
    assert len(doodles.drawable()) >= 300
    assert [pack for pack in built_in_packs() if len(keys_of(pack)) < 5] == []


def test_each_difficulty_has_enough_doodles_for_a_game():
    cards = [card for pack in built_in_packs().values() for card in pack if card.text in doodles.drawable()]
    counts = Counter(card.difficulty for card in cards)
    assert [difficulty for difficulty in Difficulty if counts[difficulty] < 2 * MIN_MESSAGES] == []


def test_the_seed_decides_a_sketch():
    assert doodles.sketch("cat", 1) == doodles.sketch("cat", 1) != doodles.sketch("cat", 2)


def test_the_seed_decides_a_layer():
    under = sheet(block=(100, 100, 500, 500))
    assert doodles.layer("owl", 1, under) == doodles.layer("owl", 1, under) != doodles.layer("owl", 2, under)


@pytest.mark.parametrize(("first_line", "sides"), [("", {True, False}), ("unmirrored\n", {True})])
def test_a_doodle_may_ask_not_to_be_mirrored(monkeypatch, first_line, sides):
    flag = f"{first_line}ink M 10 0 L 10 100\nink/red R 10 0 80 30"
    monkeypatch.setattr(doodles, "notations", lambda: {"flag": flag})
    assert {pole_is_on_the_left(doodles.sketch("flag", seed)) for seed in range(4)} == sides
    assert {pole_is_on_the_left(doodles.layer("flag", seed, sheet())) for seed in range(4)} == sides


@pytest.mark.parametrize(
    "ask", [doodles.drawing, lambda key: doodles.sketch(key, 0), lambda key: doodles.layer(key, 0, sheet())]
)
def test_a_card_without_a_doodle_is_refused_by_name(ask):
    with pytest.raises(ValueError, match="no doodle of 'no such card'"):
        ask("no such card")
