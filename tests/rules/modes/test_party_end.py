"""How a party ends, and what it leaves: the record, statistics and a rematch."""

import json

import pytest

from bot.rules.apply import rematch
from bot.rules.model import actions, events
from bot.rules.model.events import Ending
from bot.rules.model.settings import GameMode, Pace
from bot.rules.model.views import Outcome, Phase
from bot.rules.play.results import Result, results
from tests.rules.party import EVERYONE, Party
from tests.rules.table import Table


def test_a_party_ends_after_the_wave_that_leaves_someone_with_five_cards():
    table = Party.started(4)
    for _ in range(4):
        table.play_wave()
    table.reach(Phase.GUESSING).find(1)
    assert table.phase is Phase.GUESSING
    table.play_wave(missing=[3])
    assert table.last(events.GameEnded).ending is Ending.CARDS
    assert table.winners() == [1, 4]
    assert [told.outcome for told in table.story(18).rounds] == [Outcome.MISSED]
    assert [type(event) for event in table.events[-4:]] == [
        events.RoundTold,
        events.Album,
        events.AwardsGiven,
        events.GameEnded,
    ]


def test_three_waves_in_a_row_without_a_card_end_a_party():
    table = Party.started(4)
    for missing in (EVERYONE, EVERYONE, [1, 2, 3], EVERYONE, EVERYONE):
        table.play_wave(missing)
    assert not table.over
    table.play_wave(EVERYONE)
    assert table.last(events.GameEnded).ending is Ending.BARREN
    assert sorted(table.shown()) == list(table.game.turns)


@pytest.mark.parametrize("skipped", [False, True])
@pytest.mark.parametrize("limit_passes", [-10, 3, 24])
def test_turns_that_await_a_round_2_are_shown_as_dead_when_the_time_limit_ends_a_party(limit_passes, skipped):
    """The limit passes so many seconds into a show of three turns and the score card."""
    table = Party.started(4, minutes=1)
    table.wait(60 - limit_passes)
    table.reach(Phase.SHOW, missing=[2])
    if skipped:
        table.wait(max(0, limit_passes))
        if not table.over:
            table.power(actions.Skip)
    table.wait(45)
    assert table.last(events.GameEnded).ending is Ending.TIME_LIMIT
    assert sorted(table.shown()) == [1, 2, 3, 4]


def test_a_turn_that_loses_its_round_2_during_the_last_show_is_shown_too():
    table = Party.started(4, minutes=1)
    table.wait(55)
    table.reach(Phase.SHOW, missing=[2]).power(actions.Void, table.sent_to(2).key)
    table.wait(45)
    assert (table.over, sorted(table.shown())) == (True, [1, 2, 3, 4])


def two_waves():
    table = Party.started(3)
    table.play_wave(missing=[2])
    table.play_wave(missing=[1])
    table.reach(Phase.GUESSING).power(actions.End)
    return table


def test_a_partys_record_has_its_mode_and_each_rounds_wave():
    written = json.loads(two_waves().last(events.Album).record)
    assert written["mode"] == "party"
    waves = [[round_["wave"] for round_ in turn["rounds"]] for turn in written["turns"]]
    assert waves == [[1, 2], [1], [1], [2], [2, 3], [3], [3]]
    assert written["scores"]["2"] == {"cards": 1, "sender_points": 40, "total": 50}


def test_a_partys_statistics_leave_out_the_wave_that_its_end_cut_short():
    assert results(two_waves().game) == [
        Result(1, False, 1, 15, sketches=2, sketches_received=1, rounds_guessing=2, rounds_right=1),
        Result(2, True, 1, 40, sketches=2, sketches_received=2, rounds_guessing=2, rounds_right=1),
        Result(3, False, 3, 15, sketches=2, sketches_received=1, rounds_guessing=2, rounds_right=2),
    ]


def test_a_rematch_is_a_party_with_the_same_dealer_and_those_who_stayed():
    table = Party.started(4, pace=Pace.QUICK)
    table.play(actions.Swap, 1)
    table.leave(3)
    table.power(actions.End)
    again = Table(plan=rematch(table.game))
    assert (again.game.settings, again.last(events.Lobby).rematch) == (table.game.settings, True)
    again.power(actions.Start, by=1)
    assert [(dealt.to, dealt.can_swap) for dealt in again.all(events.HandDealt)] == [
        (1, True),
        (2, True),
        (4, True),
    ]


def test_when_a_partys_rematch_is_played_as_tabletop_the_dealers_left_sends_first():
    again = Table(plan=rematch(two_waves().game))
    again.power(actions.SwitchMode, GameMode.TABLETOP)
    again.power(actions.Start)
    assert again.sender == 2
