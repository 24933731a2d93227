"""Holds every pack under data/decks to the standard of a card that is fair to play."""

from collections import Counter, defaultdict
from functools import cache
from importlib.resources import files
from itertools import combinations

import pytest

from bot.decks.load import read_deck
from bot.rules.judge.language import language_for
from bot.rules.judge.verdicts import Verdict, clash, judge
from bot.rules.model.cards import Difficulty, Message
from bot.rules.model.settings import MIN_MESSAGES
from tests.decks.namesakes import without_namesakes

FOLDER = files("data") / "decks"
PACKS = sorted(path.name for path in FOLDER.iterdir() if path.name.endswith(".csv"))
ENGLISH = language_for("en").reader

each_pack = pytest.mark.parametrize("pack", PACKS)


@cache
def deck(pack):
    return read_deck((FOLDER / pack).read_bytes(), pack)


def all_cards():
    return [card for pack in PACKS for card in deck(pack).cards]


def accepts(card, guess):
    return judge(guess, card.answers, reject=card.reject) is Verdict.RIGHT


def clashes(cards):
    """The pairs of cards that one guess would win."""
    # Only cards with a form in common are compared: all pairs would be over a million.
    alike = defaultdict(list)
    for card in cards:
        for key in {key for answer in card.answers for key in ENGLISH.keys(answer)}:
            alike[key].append(card)
    return {(a.text, b.text) for group in alike.values() for a, b in combinations(group, 2) if clash(a, b)}


def test_there_are_at_least_1500_cards_in_a_dozen_packs():
    assert len(PACKS) >= 12
    assert len(all_cards()) >= 1500


def test_there_are_150_absurd_scenes_and_100_ideas():
    assert len(deck("absurd.csv").cards) >= 150
    assert len(deck("ideas.csv").cards) >= 100


@pytest.mark.parametrize(
    ("difficulty", "share"), [(Difficulty.EASY, 0.4), (Difficulty.MEDIUM, 0.4), (Difficulty.HARD, 0.2)]
)
def test_most_cards_are_for_newcomers(difficulty, share):
    grades = [card.difficulty for card in all_cards()]
    assert grades.count(difficulty) / len(grades) == pytest.approx(share, abs=0.05)


@each_pack
def test_a_pack_is_named_by_one_lower_case_word(pack):
    name = pack.removesuffix(".csv")
    assert name.isalpha()
    assert name.islower()


@each_pack
def test_every_row_becomes_a_card_without_remark(pack):
    header, *rows = (FOLDER / pack).read_text(encoding="utf-8").splitlines()
    assert header == "message,also accept,reject,difficulty"
    assert not deck(pack).skipped
    assert not deck(pack).notes
    assert len(deck(pack).cards) == len(rows)


@each_pack
def test_every_card_is_graded(pack):
    assert [card.text for card in deck(pack).cards if card.difficulty is None] == []


@each_pack
def test_a_pack_alone_can_start_a_game_at_any_difficulty(pack):
    grades = Counter(card.difficulty for card in deck(pack).cards)
    assert {grade: grades[grade] for grade in Difficulty if grades[grade] < MIN_MESSAGES} == {}


@each_pack
def test_every_answer_is_right_as_a_player_would_type_it(pack):
    # The lead-in keeps the judge from matching the card letter for letter.
    refused = [
        (card.text, guess)
        for card in deck(pack).cards
        for answer in card.answers
        for guess in (answer, f"is it {answer.lower()}?")
        if not accepts(card, guess)
    ]
    assert refused == []


@each_pack
def test_no_rejected_form_is_right(pack):
    taken = [
        (card.text, guess)
        for card in deck(pack).cards
        for form in card.reject
        for guess in (form, f"is it {form}?")
        if accepts(card, guess)
    ]
    assert taken == []


def test_no_answer_is_listed_twice():
    cards = without_namesakes(all_cards(), "en")
    listed = Counter(answer.casefold() for card in cards for answer in card.answers)
    assert [answer for answer, times in listed.items() if times > 1] == []


def test_no_guess_but_a_namesake_is_right_for_two_cards():
    assert clashes(without_namesakes(all_cards(), "en")) == set()


@pytest.mark.parametrize(
    ("first", "second"),
    [
        (Message("sofa", also=("couch",)), Message("Couch")),
        (Message("mouse"), Message("mice")),
        (Message("ice cream"), Message("ice-cream")),
        (Message("fish"), Message("fishing")),
        (Message("the three little pigs"), Message("3 little pigs")),
    ],
)
def test_the_search_for_duplicates_sees_through_wording(first, second):
    assert clashes([first, Message("kite"), second]) == {(first.text, second.text)}
