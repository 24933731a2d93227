"""A party in every stage: the dealer's powers, people who come and go, and time that is nobody's fault."""

import pytest

from bot.rules.model import actions, events
from bot.rules.model.events import Ending, News
from bot.rules.model.refusals import Reason
from bot.rules.model.show_views import Control
from bot.rules.model.views import Halt, Outcome, Phase, Presence
from bot.rules.play.results import results
from tests.rules.party import STAGES, Party

in_every_stage = pytest.mark.parametrize("phase", STAGES)
while_playing = pytest.mark.parametrize("phase", STAGES[:2])
leaving_or_kicked = pytest.mark.parametrize(
    "remove", [Party.leave, lambda table, user: table.power(actions.Kick, user)], ids=["leaves", "kicked"]
)


def well_into(phase, **options):
    """A show's beat is too short to wait in, so the show is held."""
    table = Party.started(**options).reach(phase)
    if phase is Phase.SHOW:
        table.power(actions.Steer, 1, Control.HOLD)
    table.wait(10)
    return table


def ends_as_if_undisturbed(table):
    table.play_wave()
    assert sorted(table.shown()) == [1, 2, 3, 4, 5]
    assert [seat.total for seat in table.last(events.WaveEnded).scores.seats][:5] == [25] * 5
    assert (table.phase, table.game.party.wave) == (Phase.DRAWING, 2)


# The dealer's powers


@in_every_stage
def test_a_pause_holds_a_party_and_keeps_the_time_that_was_left(phase):
    table = well_into(phase)
    left, awaited = table.time_left, table.game.must_act
    table.power(actions.Pause)
    table.events.clear()
    table.wait(600)
    assert not table.events
    assert table.refuses(table.power, actions.Skip) is Reason.PAUSED
    if awaited:
        assert table.refuses(table.send if phase is Phase.DRAWING else table.find) is Reason.PAUSED
    table.power(actions.Resume)
    assert (table.phase, table.time_left) == (phase, left)
    assert {post.to for post in table.all(events.Live) if post.to} == set(awaited)
    table.play_wave()
    assert len(table.shown()) == 5


@in_every_stage
def test_an_idle_pause_ends_a_party(phase):
    table = Party.started().reach(phase)
    table.power(actions.Pause)
    table.wait(3600)
    assert table.last(events.GameEnded).ending is Ending.IDLE
    assert len(table.last(events.Album).stories) == 5


@while_playing
def test_a_stage_that_ends_in_a_pause_leaves_the_next_until_the_party_goes_on(phase):
    table = Party.started().reach(phase)
    (table.send if phase is Phase.DRAWING else table.find)(1, 2, 3, 4)
    table.power(actions.Pause)
    table.events.clear()
    table.leave(5)
    table.wait(600)
    assert not table.all(events.Live | events.Slide | events.WaveEnded)
    table.power(actions.Resume)
    assert table.phase is STAGES[STAGES.index(phase) + 1]
    table.play_wave()
    assert sorted(table.shown()) == [1, 2, 3, 4, 5]


def test_a_skip_ends_the_stage_with_what_is_there_and_is_nobodys_lapse():
    table = Party.started()
    table.send(1, 2)
    table.power(actions.Skip)
    assert (table.phase, table.game.must_act) == (Phase.GUESSING, (2, 3))
    table.find(2)
    table.power(actions.Skip)
    assert [round_.outcome for round_ in table.wave] == [
        Outcome.RECEIVED,
        Outcome.MISSED,
        *[Outcome.UNSENT] * 3,
    ]
    assert not any(player.lapses for player in table.game.players)
    table.power(actions.Skip)
    assert [round_.number for round_ in table.wave] == [1, 1, 2, 1, 1]


def test_a_wave_without_any_sketch_has_no_guessing():
    table = Party.started()
    table.power(actions.Skip)
    assert (table.phase, len(table.all(events.Slide))) == (Phase.SHOW, 1)


@while_playing
def test_a_live_sketch_that_is_taken_down_ends_its_turn_alone(phase):
    table = Party.started()
    table.send(1)
    table.reach(phase).power(actions.TakeDown, table.sent_by(1).key)
    assert table.phase is phase
    table.reach(Phase.GUESSING)
    assert 2 not in table.game.posts.holders + table.game.must_act
    table.play_wave()
    assert table.story(1).rounds[0].taken_down
    assert [table.seat(user).cards for user in range(1, 6)] == [1, 0, 1, 1, 1]
    assert table.sent_by(2).number == 1


@pytest.mark.parametrize("phase", STAGES[1:])
def test_a_sketch_that_is_taken_down_once_guessed_keeps_its_points_and_is_not_shown(phase):
    table = Party.started().reach(Phase.GUESSING)
    table.find(1)
    table.reach(phase).power(actions.TakeDown, table.sent_to(1).key)
    ends_as_if_undisturbed(table)
    assert table.story(5).rounds[0].taken_down


def test_taking_down_a_round_1_takes_the_round_2_that_is_drawn_on_it():
    table = Party.started()
    first = table.sent_by(1)
    table.play_wave(missing=[2])
    table.reach(Phase.GUESSING).power(actions.TakeDown, first.key)
    table.play_wave()
    assert [told.taken_down for told in table.story(first.turn).rounds] == [True, True]


@in_every_stage
def test_a_party_that_is_ended_is_scored_as_it_stands(phase):
    table = Party.started().reach(phase)
    if phase is Phase.GUESSING:
        table.find(2)
    table.power(actions.End)
    totals = {Phase.DRAWING: [0] * 5, Phase.GUESSING: [15, 10, 0, 0, 0], Phase.SHOW: [25] * 5}
    assert [seat.total for seat in table.last(events.GameEnded).scores.seats] == totals[phase]
    assert all(result.rounds_guessing == result.rounds_right for result in results(table.game))
    assert (len(table.last(events.Album).stories), table.game.posts.holders) == (5, ())


# Coming and going


@while_playing
@leaving_or_kicked
def test_when_a_receiver_leaves_that_turn_is_dead_and_nobody_waits_for_them(phase, remove):
    table = Party.started()
    table.send(2)
    remove(table.reach(phase), 3)
    assert table.notices(News.NO_RECEIVER) == [(3, 2)]
    assert 3 not in table.game.posts.holders + table.game.must_act
    began = table.now
    table.reach(Phase.SHOW)
    assert table.now == began
    table.time_out()
    assert table.story(2).rounds[0].cut_short
    assert (table.seat(2).sender_points, results(table.game)[1].sketches) == (0, 0)
    assert table.route == {1: 2, 2: 4, 4: 5, 5: 1}


def test_the_sketch_of_a_sender_who_leaves_after_sending_is_still_guessed():
    table = Party.started()
    table.send(3)
    table.leave(3)
    table.play_wave()
    assert (table.seat(3).sender_points, table.seat(4).cards) == (15, 1)


@leaving_or_kicked
def test_a_round_2_whose_sender_leaves_in_the_show_is_dead_and_in_the_next_show(remove):
    table = Party.started().reach(Phase.SHOW, missing=[3])
    remove(table, 3)
    table.time_out()
    assert {round_.number for round_ in table.wave} == {1}
    table.play_wave()
    assert sorted(table.shown()) == list(range(1, 10))


@in_every_stage
def test_one_who_is_kicked_from_a_party_cannot_return_or_win(phase):
    table = Party.started()
    table.play_wave()
    table.reach(phase).power(actions.Kick, 3)
    assert table.refuses(table.join, 3) is Reason.KICKED
    table.power(actions.End)
    assert table.winners() == [1, 2, 4, 5]


@in_every_stage
def test_when_a_partys_dealer_leaves_the_powers_pass_to_the_left(phase):
    table = Party.started().reach(phase)
    table.leave(1)
    table.power(actions.Skip, by=2)
    assert table.phase is not phase


@in_every_stage
def test_a_late_joiner_takes_the_last_seat_from_the_next_wave_on(phase):
    table = Party.started().reach(phase)
    table.join(6)
    assert 6 not in table.game.must_act
    ends_as_if_undisturbed(table)
    assert table.route == {1: 2, 2: 3, 3: 4, 4: 5, 5: 6, 6: 1}


@in_every_stage
def test_one_who_returns_to_a_party_has_their_seat_and_points(phase):
    table = Party.started()
    table.play_wave()
    table.reach(phase).leave(3)
    table.join(3)
    table.play_wave()
    assert table.seat(3).total >= 25
    assert table.route == {1: 2, 2: 3, 3: 4, 4: 5, 5: 1}


def sleep_through_a_wave(table, sleeper):
    for done in (table.send, table.find):
        done(*(user for user in table.game.must_act if user != sleeper))
        if sleeper in table.game.must_act:
            table.time_out()
    table.time_out()


def test_a_player_who_lets_their_timer_run_out_in_two_waves_is_away_until_they_are_back():
    table = Party.started()
    sleep_through_a_wave(table, 3)
    assert table.game.is_here(3)  # both of a wave's timers are one lapse
    sleep_through_a_wave(table, 3)
    assert table.seat(3).presence is Presence.AWAY
    assert table.route == {1: 2, 2: 4, 4: 5, 5: 1}
    assert sorted(table.shown()) == list(range(1, 10))
    table.join(3)
    table.play_wave()
    assert 3 in table.route


def test_anything_done_between_two_lapses_keeps_a_player_at_the_party():
    table = Party.started()
    sleep_through_a_wave(table, 3)
    table.play(actions.Swap, 3)
    sleep_through_a_wave(table, 3)
    assert table.game.is_here(3)


@in_every_stage
def test_with_fewer_than_three_a_party_pauses_before_the_next_wave_until_there_are_three(phase):
    table = Party.started(3).reach(phase)
    table.leave(3)
    table.play_wave(missing=[2])
    assert table.game.halt is Halt.TOO_FEW
    table.join(4)
    assert (table.phase, sorted(table.route)) == (Phase.DRAWING, [1, 2, 4])


@in_every_stage
def test_a_party_that_everyone_leaves_is_over(phase):
    table = Party.started().reach(phase)
    table.leave(1, 2, 3, 4, 5)
    assert table.last(events.GameEnded).ending is Ending.DESERTED


# Time that is nobody's fault


@in_every_stage
@pytest.mark.parametrize("seconds", [3, 300])
def test_an_outage_costs_a_party_no_time(phase, seconds):
    table = well_into(phase)
    full = table.time_left + 10
    table.now += seconds
    table.do(actions.Outage(seconds))
    turned_again = seconds == 300 and phase is not Phase.SHOW
    assert table.time_left == (full if turned_again else full - 10)
    if turned_again:
        latest = {post.to: post.deadline for post in table.all(events.Live)}
        assert latest == dict.fromkeys(range(6), table.now + full)
    ends_as_if_undisturbed(table)


def test_an_outage_turns_the_last_call_again_and_not_the_whole_timer():
    table = Party.started(4)
    table.send(1, 2, 3)
    table.now += 100
    table.do(actions.Outage(100))
    assert (table.time_left, [who.id for who in table.last(events.TimerTurned).who]) == (60, [4])


@in_every_stage
@pytest.mark.parametrize("paused", [False, True])
def test_a_clock_that_is_set_back_leaves_a_party_as_much_time_as_before(phase, paused):
    table = well_into(phase, minutes=10)
    left = table.time_left
    if paused:
        table.power(actions.Pause)
    table.now -= 900
    table.do(actions.ClockSetBack(900))
    if paused:
        table.power(actions.Resume)
    assert (table.time_left, table.game.time_limit - table.now) == (left, 590)
    ends_as_if_undisturbed(table)
