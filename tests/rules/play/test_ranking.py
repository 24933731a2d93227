"""Which games count toward the leaderboard."""

import pytest

from bot.rules.model import actions, events
from bot.rules.play.results import results
from tests.rules.party import Party
from tests.rules.table import Table


def ranked(table):
    (counts,) = {result.ranked for result in results(table.game)}
    assert table.last(events.GameEnded).ranked == counts
    return counts


@pytest.mark.parametrize(("cards", "counts"), [(1, False), (2, False), (3, True)])
def test_a_game_counts_if_it_is_played_to_three_cards(cards, counts):
    table = Table.started(3, cards_to_win=cards)
    while not table.over:
        table.succeed()
    assert ranked(table) == counts


@pytest.mark.parametrize(("waves", "counts"), [(2, False), (3, True)])
def test_a_game_that_is_ended_early_counts_only_if_somebody_holds_three_cards(waves, counts):
    party = Party.started(3)
    for _ in range(waves):
        party.play_wave()
    party.power(actions.End)
    assert ranked(party) == counts


def test_a_game_in_which_only_two_people_draw_does_not_count():
    table = Table.started(3)
    while not table.over:
        table.power(actions.Skip) if table.sender == 3 else table.succeed()
    assert table.last(events.GameEnded).ending is events.Ending.CARDS
    assert not ranked(table)
