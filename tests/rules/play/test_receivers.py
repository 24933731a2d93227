"""RECEIVER cards and the ring that they are read against."""

import pytest

from bot.rules.model import actions
from bot.rules.model.cards import Receiver
from bot.rules.play.seating import RECEIVER_DECK, read_card
from tests.rules.table import Table

# Seven players, and 2 sends: the ring is 3 4 5 6 7 1.
NAMES = {
    Receiver.LEFT: (3,),
    Receiver.RIGHT: (1,),
    Receiver.SECOND_LEFT: (4,),
    Receiver.SECOND_RIGHT: (7,),
    Receiver.ACROSS: (5,),
    Receiver.FEWEST_CARDS: (3,),
    Receiver.MOST_POINTS: (3,),
    Receiver.NEIGHBOURS: (3, 1),
    Receiver.TWO_LEFT: (3, 4),
    Receiver.TWO_RIGHT: (7, 1),
    Receiver.LEFT_HALF: (3, 4, 5),
    Receiver.RIGHT_HALF: (6, 7, 1),
    Receiver.ALL_BUT_RIGHT: (3, 4, 5, 6, 7),
}


@pytest.mark.parametrize("card", sorted(set(RECEIVER_DECK)))
def test_each_card_is_read_clockwise_from_the_sender_and_ties_go_to_the_first(card):
    assert Table.started(7, card).round.receivers == NAMES[card]


def test_across_an_even_table_is_the_seat_opposite():
    assert Table.started(6, Receiver.ACROSS).round.receivers == (5,)


def test_the_middle_of_an_odd_ring_belongs_to_either_half():
    assert Table.started(6, Receiver.LEFT_HALF).round.receivers == (3, 4, 5)
    assert Table.started(6, Receiver.RIGHT_HALF).round.receivers == (5, 6, 1)


def test_fewest_cards_and_most_points_follow_the_score():
    table = Table.started(5, Receiver.SECOND_LEFT, Receiver.FEWEST_CARDS, Receiver.MOST_POINTS)
    table.succeed()
    assert (table.sender, table.round.receivers) == (3, (5,))
    table.power(actions.Skip)
    assert (table.sender, table.round.receivers) == (4, (2,))


def test_the_round_2_ring_leaves_out_everyone_who_has_seen_the_first_message():
    table = Table.started(7, Receiver.TWO_LEFT, Receiver.NEIGHBOURS)
    table.miss()
    table.play(actions.TakePencil, 3)
    assert table.round.receivers == (5, 1)


def test_the_round_2_card_is_read_once_the_illustrator_is_known():
    table = Table.started(7, Receiver.NEIGHBOURS, Receiver.SECOND_LEFT)
    table.miss()
    assert (table.round.card, table.round.receivers) == (Receiver.SECOND_LEFT, ())
    table.play(actions.TakePencil, 1)
    assert table.round.receivers == (5,)


def test_a_card_that_the_ring_is_too_small_for_is_passed_over():
    table = Table.started(3, Receiver.LEFT, Receiver.SECOND_LEFT, Receiver.TWO_LEFT, Receiver.RIGHT)
    table.miss()
    assert (table.round.card, table.round.receivers) == (Receiver.RIGHT, (1,))


def test_a_round_1_card_that_would_leave_nobody_for_round_2_is_passed_over():
    assert Table.started(3, Receiver.NEIGHBOURS, Receiver.RIGHT).round.card is Receiver.RIGHT


def test_a_card_is_drawn_again_if_the_ring_shrinks_below_it_during_the_huddle():
    table = Table.started(5, Receiver.TWO_LEFT, Receiver.TWO_RIGHT)
    table.miss()
    table.leave(5)
    table.play(actions.TakePencil, 3)
    assert (table.round.card, table.round.receivers) == (Receiver.LEFT, (1,))


def test_receivers_once_named_stay():
    table = Table.started(6, Receiver.TWO_LEFT, Receiver.RIGHT)
    table.miss()
    table.play(actions.TakePencil, 3)
    named = table.round.receivers
    table.leave(3)
    assert (table.sender, table.round.receivers) == (4, named)


def test_four_cards_in_ten_name_a_group():
    game = Table.started(7).game
    groups = [card for card in RECEIVER_DECK if len(read_card(card, (3, 4, 5, 6, 7, 1), game)) > 1]
    assert len(groups) / len(RECEIVER_DECK) == 0.4
    assert set(RECEIVER_DECK) == set(Receiver) - {Receiver.NEXT}


def test_the_same_seed_deals_the_same_cards_and_another_seed_others():
    def dealt(seed):
        table = Table(9, seed=seed)
        table.power(actions.Start)
        for _ in range(8):
            table.power(actions.Skip)
        return [round_.card for round_ in table.game.rounds]

    assert dealt(1) == dealt(1) != dealt(2)
