"""Which cards are dealt when only computers receive."""

import pytest
from msgspec.structs import replace

from bot.decks.packs import built_in_packs
from bot.rules.model import actions
from bot.rules.model.cards import Receiver
from bot.rules.model.computers import can_receive
from bot.rules.model.settings import GameMode
from tests.rules.computers import started
from tests.rules.table import DECK

STUMPING = [replace(card, stumps_computers=True) for card in DECK]
MIXED = STUMPING[:100] + DECK[100:]


def test_cards_that_stump_computers_wait_for_a_person_to_receive_them():
    table = started(1, 4, -1, 2, 3, deck=MIXED, doodles=DECK[150:], noise=["all-but-it"])
    assert (table.round.receivers, table.round.messages, table.round.noise) == ((-1,), (DECK[100],), None)
    table.power(actions.Skip)
    table.power(actions.Skip)
    assert (table.round.receivers, table.round.messages) == ((3,), (STUMPING[0],))
    assert table.round.noise.key == "all-but-it"


def test_one_person_among_the_receivers_is_enough_for_any_card():
    table = started(1, 2, -1, 3, 4, cards=[Receiver.TWO_LEFT], deck=MIXED, doodles=DECK[150:])
    assert (table.round.receivers, table.round.messages) == ((-1, 3), (STUMPING[0],))


def test_round_two_suits_its_own_receiver():
    table = started(1, 2, 3, -1, 4, deck=MIXED, doodles=DECK[150:], noise=["all-but-it"])
    table.miss()
    assert (table.round.receivers, table.round.noise) == ((-1,), None)
    assert table.round.messages == (STUMPING[0], DECK[100])


def test_at_a_party_each_hand_suits_its_receiver_and_so_does_a_swap():
    table = started(1, 2, -1, deck=MIXED, doodles=DECK[150:], noise=["all-but-it"], mode=GameMode.PARTY)
    to_person, to_computer = (next(r for r in table.game.rounds if r.receivers == (to,)) for to in (2, -1))
    assert not can_receive(to_person.messages[0])
    assert (to_person.noise.key, to_computer.noise) == ("all-but-it", None)
    table.do(actions.Swap(by=2, round=to_computer.key))
    swapped = table.game.round(to_computer.key)
    assert to_computer.messages + swapped.messages == (DECK[100], DECK[101])


def test_a_deck_of_nothing_but_such_cards_is_still_played():
    assert started(1, -1, -2, deck=STUMPING, doodles=STUMPING[150:]).round.messages == (STUMPING[0],)


@pytest.mark.parametrize("language", [None, "de"])
def test_the_built_in_packs_are_marked_in_every_language(language):
    packs = built_in_packs(language)
    assert not any(map(can_receive, packs["ideas"]))
    assert all(map(can_receive, packs["animals"]))
