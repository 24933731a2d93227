"""The tabletop game's pause for breath after a reveal."""

import pytest

from bot.rules.model import actions, events
from bot.rules.model.events import Ending
from bot.rules.model.refusals import Reason
from bot.rules.model.settings import Pace
from bot.rules.model.show_views import Control
from bot.rules.model.views import Halt, Phase
from bot.rules.play import deadlines
from tests.rules.table import Table, person


class Unhurried(Table):
    hurries = False


def after_a_reveal(size=5, **options):
    table = Unhurried.started(size, **options)
    table.succeed()
    return table


def test_after_a_reveal_the_table_gets_8_seconds_before_the_next_turn():
    table = after_a_reveal()
    table.wait(7.9)
    assert isinstance(table.events[-1], events.RoundEnded)
    table.wait(0.2)
    assert (table.game.turn, table.sender, table.game.phase) == (2, 3, Phase.DRAWING)
    assert not table.all(events.TimeRunningOut)


def test_the_breather_starts_when_the_reveal_is_on_screen():
    table = Unhurried.started()
    table.do(actions.Skip(by=person(1)), deliver=False)
    assert deadlines.next_alarm(table.game) is None
    table.now += 20
    table.do(actions.TurnTimer(table.last(events.RoundEnded).starts, shown=0))
    assert table.time_left == 8


def test_there_is_no_breather_by_post_before_a_round_2_or_at_the_end():
    assert after_a_reveal(pace=Pace.BY_POST).game.turn == 2
    assert after_a_reveal(cards_to_win=1).over
    table = Unhurried.started()
    table.miss()
    assert (table.round.number, table.game.phase) == (2, Phase.DRAWING)


def test_the_dealer_can_skip_the_breather_and_a_second_press_skips_nobody():
    table = after_a_reveal()
    assert table.refuses(table.power, actions.Skip, 1, by=2) is Reason.NOT_DEALER
    table.power(actions.Skip, 1)
    assert table.refuses(table.power, actions.Skip, 1) is Reason.SHOW_OVER
    assert (table.game.turn, table.sender) == (2, 3)


def test_a_pause_holds_the_breather():
    table = after_a_reveal()
    table.wait(2)
    table.power(actions.Pause)
    table.wait(600)
    table.power(actions.Resume)
    assert (table.game.turn, table.time_left) == (1, 6)
    table.wait(6)
    assert table.sender == 3


def test_who_leaves_or_joins_in_the_breather_counts_for_the_next_turn():
    table = after_a_reveal(3)
    table.leave(3)
    table.join(4)
    table.wait(8)
    assert (table.sender, table.game.turn) == (4, 2)


def test_too_few_after_the_breather_pause_the_game():
    table = after_a_reveal(3)
    table.leave(3)
    table.wait(8)
    assert table.game.halt is Halt.TOO_FEW


def test_a_time_limit_that_passes_in_the_breather_ends_the_game():
    table = Unhurried.started(minutes=1)
    table.wait(55)
    table.succeed()
    table.wait(8)
    assert (table.last(events.GameEnded).ending, table.game.turn) == (Ending.TIME_LIMIT, 1)


@pytest.mark.parametrize(("jump", "action"), [(300, actions.Outage), (-300, actions.ClockSetBack)])
def test_an_outage_or_a_clock_set_back_leaves_the_breather_as_it_was(jump, action):
    table = after_a_reveal()
    table.wait(2)
    table.now += jump
    table.do(action(abs(jump)))
    assert table.time_left == 6


def test_the_breather_cannot_be_steered_like_a_partys_show():
    table = after_a_reveal()
    assert table.refuses(table.power, actions.Steer, 0, Control.FORTH) is Reason.SHOW_OVER
