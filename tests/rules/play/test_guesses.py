"""What a guess costs, and what is kept of the wrong ones."""

import pytest

from bot.rules.model import events
from bot.rules.model.cards import Message, Receiver
from bot.rules.model.refusals import Reason
from tests.rules.table import DECK, Table


def rationed(*cards, **options):
    table = Table.started(5, *cards, noise=["three-guesses"], **options)
    table.draw()
    return table


@pytest.mark.parametrize(
    ("first", "again"), [("cat", "cat"), ("cats", "A Cat!"), ("???", "???"), ("🐳", "🐳")]
)
def test_the_same_wrong_guess_costs_one_of_three_whoever_repeats_it(first, again):
    table = rationed(Receiver.TWO_LEFT)
    table.guess(first)
    for receiver in table.round.receivers:
        assert table.refuses(table.guess, again, receiver) is Reason.ALREADY_GUESSED
    assert table.guess("car").guesses_left == 1


def test_a_guess_that_mends_an_earlier_one_is_no_repeat():
    table = rationed(deck=[Message("piñata", language="es", exact=True), *DECK])
    assert table.guess("pinata").more_to_find
    assert not table.guess("piñata").more_to_find


def test_naming_a_found_message_again_costs_nothing():
    table = Table.started(noise=["three-guesses"])
    table.miss()
    table.draw()
    found = table.round.messages[0].text
    table.guess(found)
    assert table.refuses(table.guess, found) is Reason.ALREADY_GUESSED


def test_a_slip_that_is_a_card_of_an_earlier_turn_is_not_right():
    table = Table.started(deck=[Message("Tigger"), Message("tiger"), *DECK])
    table.succeed()
    table.draw()
    assert table.guess("tigger").more_to_find
    assert not table.guess("tgier").more_to_find


@pytest.mark.parametrize(("different", "more"), [(6, 0), (7, 1), (40, 34)])
def test_a_story_counts_the_wrong_guesses_that_it_leaves_out(different, more):
    table = Table.started()
    table.draw()
    for number in (*range(different), 0):
        table.guess(f"wrong {number}")
    table.name_all()
    (told,) = table.last(events.RoundEnded).story.rounds
    assert (len(told.wrong), told.more_wrong) == (6, more)
