"""A card is won by what people call its drawing, and not by another thing's name. Model-labelled."""

import pytest

from bot.decks.packs import built_in_packs, cards_in
from bot.rules.judge import Verdict, clash, judge
from bot.rules.model.settings import MIN_MESSAGES, Mix
from tests.decks.namesakes import NAMESAKES

FAIR = [
    ("en", "computer mouse", "is it a mouse?"),
    ("en", "mouse", "is it a mouse?"),
    ("en", "backpack", "school bag"),
    ("en", "smartphone", "a phone"),
    ("en", "bottle", "plastic bottles"),
    ("en", "autumn", "fall"),
    ("en", "pacifier", "binky"),
    ("en", "fishing rod", "fishing"),
    ("de", "Flasche", "Plastikflasche"),
    ("de", "Burg", "ein Schloss"),
    ("de", "Vorhängeschloss", "ein Schloss"),
    ("de", "Vogel", "Piepmatz"),
    ("pl", "Gorgona", "Meduza"),
    ("pl", "meduza", "Meduza"),
    ("pl", "butelka", "plastikowa butelka"),
    ("pl", "Królewna Śnieżka", "Śnieżka"),
]
UNFAIR = [
    ("en", "fire truck", "truck"),
    ("en", "mouse", "computer mouse"),
    ("en", "fishing rod", "fish"),
    ("en", "watering flowers", "water"),
    ("en", "milking a cow", "milk"),
    ("en", "crosswalk", "cross"),
    ("de", "Schuh", "Handschuh"),
    ("de", "Flasche", "Wärmflasche"),
    ("pl", "meduza", "Gorgona"),
]


def cards(code):
    return {card.text: card for pack in built_in_packs(code).values() for card in pack}


def wins(guess, card):
    return judge(guess, card.answers, reject=card.reject, language=card.language) is Verdict.RIGHT


@pytest.mark.parametrize(("code", "text", "guess"), FAIR)
def test_an_everyday_name_wins(code, text, guess):
    assert wins(guess, cards(code)[text])


@pytest.mark.parametrize(("code", "text", "guess"), UNFAIR)
def test_another_things_name_does_not(code, text, guess):
    assert not wins(guess, cards(code)[text])


@pytest.mark.parametrize(
    ("code", "first", "second"),
    [("en", "mouse", "computer mouse"), ("en", "falling", "autumn"), ("pl", "meduza", "Gorgona")],
)
def test_namesakes_are_kept_apart_in_a_deal(code, first, second):
    assert clash(cards(code)[first], cards(code)[second])


@pytest.mark.parametrize("code", NAMESAKES)
def test_every_namesake_is_on_a_card(code):
    assert NAMESAKES[code] - {word for card in cards(code).values() for word in card.also} == set()


@pytest.mark.parametrize("code", ["en", "de", "pl"])
def test_the_easy_sayings_can_start_a_game(code):
    assert len(cards_in(built_in_packs(code)["sayings"], Mix.EASY)) >= MIN_MESSAGES
