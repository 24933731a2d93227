"""The judge against whole sets of guesses: the labelled ones, and the built-in cards themselves."""

import tomllib
from importlib.resources import files
from pathlib import Path

import pytest
from rapidfuzz import process
from rapidfuzz.distance import OSA

from bot.decks.load import read_deck
from bot.rules.judge.verdicts import Verdict, clash, judge

SETS = sorted((Path(__file__).parent / "guesses").glob("*.toml"))


def labelled(path, label):
    table = tomllib.loads(path.read_text(encoding="utf-8"))[label]
    return [(message, guess) for message, guesses in table.items() for guess in guesses]


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_at_least_95_in_100_fair_guesses_are_taken(path):
    fair = labelled(path, "fair")
    missed = [(message, guess) for message, guess in fair if judge(guess, [message]) is not Verdict.RIGHT]
    assert len(missed) <= len(fair) * 0.05, missed


@pytest.mark.parametrize("path", SETS, ids=lambda path: path.stem)
def test_no_wrong_guess_is_taken(path):
    wrong = labelled(path, "wrong")
    assert [(message, guess) for message, guess in wrong if judge(guess, [message]) is Verdict.RIGHT] == []


@pytest.mark.long
def test_a_built_in_card_wins_no_other_card_that_it_could_share_a_turn_with():
    packs = [pack for pack in files("data").joinpath("decks").iterdir() if pack.name.endswith(".csv")]
    cards = [card for pack in packs for card in read_deck(pack.read_bytes(), pack.name).cards]
    answers = [(answer.lower(), card) for card in cards for answer in card.answers]
    texts = [text for text, _ in answers]
    mistaken = []
    for card in cards:
        alike = process.extract(card.text.lower(), texts, scorer=OSA.distance, score_cutoff=4, limit=12)
        for other in {answers[index][1] for _, _, index in alike} - {card}:
            if judge(card.text, other.answers, reject=other.reject) is Verdict.RIGHT and not clash(
                card, other
            ):
                mistaken.append((other.text, card.text))
    assert len(cards) >= 1500
    assert mistaken == []
