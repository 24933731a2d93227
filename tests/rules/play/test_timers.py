"""Timers, pauses, outages and the NOISE cards that are on the clock."""

import pytest

from bot.rules.model import actions, events
from bot.rules.model.cards import Receiver
from bot.rules.model.events import Ending
from bot.rules.model.refusals import Reason
from bot.rules.model.settings import Pace
from bot.rules.model.views import Cause, Phase
from bot.rules.play import deadlines
from tests.rules.table import Table, person

HOUR = 3600


def lengths(table):
    """Drawing, guessing, huddle, drawing and guessing."""
    seen = [table.time_left]
    table.draw()
    for _ in range(2):
        seen.append(table.time_left)
        table.time_out()
    seen.append(table.time_left)
    table.draw()
    return [*seen, table.time_left]


@pytest.mark.parametrize(
    ("pace", "seconds"),
    [
        (Pace.QUICK, [60, 40, 20, 90, 60]),
        (Pace.NORMAL, [120, 60, 45, 150, 90]),
        (Pace.BY_POST, [36 * HOUR, 36 * HOUR, 12 * HOUR, 36 * HOUR, 36 * HOUR]),
    ],
)
def test_each_pace_has_its_timers(pace, seconds):
    assert lengths(Table.started(5, Receiver.TWO_LEFT, pace=pace)) == seconds


def test_without_the_canvas_drawing_gets_30_seconds_more():
    assert lengths(Table.started(5, Receiver.TWO_LEFT, canvas=False)) == [150, 60, 45, 180, 90]


def test_rush_halves_the_drawing_time():
    assert lengths(Table.started(5, Receiver.TWO_LEFT, noise=["rush"])) == [60, 60, 45, 75, 90]


def test_short_fuse_halves_the_guessing_time():
    assert lengths(Table.started(5, Receiver.TWO_LEFT, noise=["short-fuse"])) == [120, 30, 45, 150, 45]


def test_three_guesses_are_for_the_receivers_together_and_six_in_round_2():
    table = Table.started(5, Receiver.TWO_LEFT, noise=["three-guesses"])
    table.draw()
    assert [table.guess(*said).guesses_left for said in (("cat", 3), ("dog", 4), ("hen", 3))] == [2, 1, 0]
    assert table.last(events.RoundEnded).cause is Cause.NO_GUESSES
    table.time_out()
    table.draw()
    assert [table.guess(f"{n} cats").guesses_left for n in range(6)] == [5, 4, 3, 2, 1, 0]
    assert table.game.turn == 2


def test_the_last_of_three_guesses_can_win_and_typed_chat_does_not_count():
    table = Table.started(noise=["three-guesses"])
    table.draw()
    assert table.refuses(table.guess, "thing 100", typed=True) is Reason.TYPING_OFF
    for text in ("cat", "dog", "thing 100"):
        table.guess(text)
    assert table.seat(3).cards == 1


def test_a_glimpse_is_taken_away_after_ten_seconds_and_stays_away():
    table = Table.started(noise=["glimpse"])
    table.draw()
    table.wait(9.9)
    assert not table.last(events.SketchShown).hidden
    table.wait(0.2)
    assert table.last(events.SketchShown).hidden
    table.power(actions.Pause)
    table.power(actions.Resume)
    table.do(actions.Repost())
    assert table.last(events.SketchShown).hidden


def test_by_post_leaves_out_glimpse():
    assert Table.started(noise=["glimpse"], pace=Pace.BY_POST).round.noise is None


def test_a_timer_starts_when_its_post_is_on_screen():
    table = Table()
    table.do(actions.Start(by=person(1)), deliver=False)
    post = table.last(events.RoundOpen)
    assert deadlines.next_alarm(table.game) is None
    table.now += 500
    table.do(actions.TurnTimer(post.timer, shown=1120))
    assert table.time_left == 120
    rewritten = table.last(events.RoundOpen)
    assert (rewritten.post, rewritten.deadline) == (post.post, 1620)


def test_the_post_of_an_earlier_timer_does_not_turn_this_one():
    table = Table.started()
    old = table.game.timer.serial
    table.do(actions.Skip(by=person(1)), deliver=False)
    table.do(actions.TurnTimer(old, shown=2000), deliver=False)
    assert table.game.timer.deadline is None


@pytest.mark.parametrize(("pace", "lead"), [(Pace.NORMAL, 15), (Pace.BY_POST, 3 * HOUR)])
def test_those_who_must_act_are_warned_once_shortly_before_the_end(pace, lead):
    table = Table.started(5, Receiver.TWO_LEFT, pace=pace)
    table.draw()
    table.play(actions.GiveUp, 3)
    table.wait(table.time_left - 1)
    (warning,) = [event for event in table.events if isinstance(event, events.TimeRunningOut)]
    assert (warning.who, warning.seconds) == ((person(4),), lead)


def test_a_guess_counts_by_when_it_reached_the_bot():
    table = Table.started()
    table.draw()
    table.now += 60.5
    assert table.refuses(table.guess, "thing 100") is Reason.TOO_LATE
    table.now -= 0.5
    table.guess("thing 100")
    assert table.seat(3).cards == 1


def test_uploads_get_ten_seconds_of_grace():
    table = Table.started()
    table.wait(129.9)
    table.draw()
    assert table.game.phase is Phase.GUESSING
    late = Table.started()
    late.now += 130.1
    assert late.refuses(late.draw) is Reason.TOO_LATE


def test_the_timer_waits_for_a_picture_that_arrived_in_time():
    for delay, turn in ((599, 1), (601, 2)):
        table = Table.started()
        table.wait(125)
        table.arrive()
        table.wait(delay)
        assert table.game.turn == turn


def test_a_refused_upload_never_moves_a_deadline():
    table = Table.started()
    ends = deadlines.expiry(table.game)
    table.wait(125)
    table.do(actions.SketchRefused(table.arrive(), table.round.key))
    assert deadlines.expiry(table.game) == ends


def test_after_an_outage_the_timer_is_turned_again_on_the_same_post():
    table = Table.started()
    post = table.last(events.RoundOpen).post
    table.wait(110)
    table.now += 600
    *told, _ = table.do(actions.Outage(600))
    assert table.time_left == 120
    assert [(type(event), event.deadline) for event in told] == [
        (events.RoundOpen, table.now + 120),
        (events.HandDealt, table.now + 120),
    ]
    assert told[0].post == post


def test_a_blip_is_added_to_the_timer_without_a_word():
    table = Table.started()
    table.wait(100)
    table.now += 2
    assert table.do(actions.Outage(2)) == []
    assert table.time_left == 20


def test_a_pause_keeps_the_time_left():
    table = Table.started()
    table.wait(50)
    table.power(actions.Pause)
    table.wait(600)
    table.power(actions.Resume)
    assert (table.sender, table.time_left) == (2, 70)
    assert table.refuses(table.power, actions.Resume) is Reason.NOT_PAUSED


def test_a_pause_takes_no_sketches_or_guesses():
    table = Table.started()
    table.power(actions.Pause)
    assert table.refuses(table.draw) is Reason.PAUSED
    table.power(actions.Resume)
    table.draw()
    table.power(actions.Pause)
    assert table.refuses(table.guess, "thing 100") is Reason.PAUSED
    assert table.refuses(table.power, actions.Skip) is Reason.PAUSED


def test_a_picture_that_arrived_before_a_pause_is_shown_after_it():
    table = Table.started()
    picture = table.arrive()
    table.power(actions.Pause)
    assert table.play(actions.SketchReady, 2, picture) == []
    table.power(actions.Resume)
    assert (table.game.phase, table.time_left) == (Phase.GUESSING, 60)


def test_pauses_and_outages_do_not_use_up_a_time_limit():
    table = Table.started(minutes=2)
    table.power(actions.Pause)
    table.wait(600)
    table.power(actions.Resume)
    table.now += 600
    table.do(actions.Outage(600))
    table.succeed()
    assert not table.over


@pytest.mark.parametrize(("pace", "idle"), [(Pace.NORMAL, 15 * 60), (Pace.BY_POST, 72 * HOUR)])
def test_an_idle_lobby_closes(pace, idle):
    table = Table(2, pace=pace)
    table.wait(idle - 1)
    table.join(3)
    table.wait(idle - 1)
    assert not table.over
    table.wait(1)
    assert table.last(events.LobbyClosed).ending is Ending.IDLE


@pytest.mark.parametrize(("pace", "hours"), [(Pace.QUICK, 1), (Pace.NORMAL, 1), (Pace.BY_POST, 72)])
def test_an_idle_pause_ends_the_game_scored_as_it_stands(pace, hours):
    table = Table.started(pace=pace)
    table.succeed()
    table.power(actions.Pause)
    table.wait(hours * HOUR - 1)
    assert not table.over
    table.wait(1)
    assert (table.last(events.GameEnded).ending, table.winners()) == (Ending.IDLE, [2])


def test_whoever_saw_their_timer_run_out_during_an_outage_is_told_that_it_is_turned_again():
    table = Table.started()
    table.now += 60
    assert not any(isinstance(event, events.TimerTurned) for event in table.do(actions.Outage(60)))
    table.now += 600
    assert table.do(actions.Outage(600))[-1] == events.TimerTurned((person(2),))


def test_a_game_that_loses_the_canvas_gets_the_time_and_the_cards_for_paper():
    table = Table.started(noise=["mirror-pen"])
    table.do(actions.SwitchCanvas(on=False))
    table.succeed()
    assert (table.round.noise, table.time_left) == (None, 150)
