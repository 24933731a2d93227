"""The third stage of a party's wave."""

import msgspec
import pytest
from msgspec.structs import replace

from bot.rules.model import actions, events
from bot.rules.model.events import CHANNEL
from bot.rules.model.mode_state import Party as PartyState
from bot.rules.model.refusals import Reason
from bot.rules.model.round_state import Clap
from bot.rules.model.settings import Pace
from bot.rules.model.show_views import BeatKind, Control
from bot.rules.model.state import Timer
from bot.rules.model.views import Outcome, Phase
from bot.rules.modes import party_show_view
from bot.rules.modes.party_show import HOLD_SECONDS
from tests.rules.party import EVERYONE, Party
from tests.rules.table import person

RECEIVED, GUESSES, DRAWING, MESSAGE, REST, SCORES = BeatKind


def watch(table):
    """How long the show lasts."""
    began = table.now
    table.time_out()
    assert table.phase is not Phase.SHOW
    return table.now - began


def with_wrong_guesses(table, *texts, missing=()):
    table.reach(Phase.GUESSING)
    for user in table.game.must_act:
        for text in texts:
            table.guess(text, user)
    return table.reach(Phase.SHOW, missing)


def beat(table):
    return table.game.party.beat


def steer(table, control, **options):
    return table.power(actions.Steer, table.game.party.wave, control, table.game.party.at, **options)


def elapsed(table):
    return party_show_view.elapsed(table.game, table.now)


@pytest.mark.parametrize("size", [3, 4, 5, 8, 12, 13, 25, 40])
def test_a_show_reveals_every_turn_that_is_over_once_in_at_most_60_seconds(size):
    table = with_wrong_guesses(Party.started(size), "hat", "moon", "boat", "cat", missing=range(2, size, 2))
    assert watch(table) <= 60
    assert watch(with_wrong_guesses(table, "hat", "moon", "boat", "cat")) <= 60
    assert sorted(table.shown()) == sorted({round_.turn for round_ in table.game.rounds if round_.wave < 3})


def test_the_fullest_show_takes_no_longer():
    """Thirty-seven turns lose their round 2 to players who leave, and as many newcomers start their own."""
    table = Party.started(40).reach(Phase.SHOW, missing=EVERYONE)
    table.leave(*range(4, 41))
    for user in range(41, 78):
        table.join(user)
    table.time_out()
    assert watch(table.reach(Phase.SHOW)) <= 60
    assert sorted(table.shown()) == list(range(1, 78))


def test_a_turn_is_told_in_the_order_of_a_joke_and_nothing_comes_long_before_it_is_due():
    table = with_wrong_guesses(Party.started(3), "hat", "moon")
    first, second = dict.fromkeys(each.round for each in table.game.party.beats[:5])
    secret, seen = table.game.round(first).messages[0].text, []
    for _ in range(4):
        moment = party_show_view.moment(table.game, CHANNEL)
        pictures = [(first, True), (first, False), (second, True), (second, False)]
        seen.append(
            (
                beat(table).kind,
                len(moment.turn.rounds[0].guesses),
                secret in repr((moment, party_show_view.browse(table.game, CHANNEL, latest=False))),
                [party_show_view.may_see(table.game, CHANNEL, key, noisy=noisy) for key, noisy in pictures],
                table.last(events.RoundTold).due,
            )
        )
        table.next_beat()
    assert seen == [
        (RECEIVED, 0, False, [True, False, False, False], False),
        (GUESSES, 2, False, [True, True, False, False], False),
        (DRAWING, 2, False, [True, True, False, False], False),
        (MESSAGE, 2, True, [True, True, True, False], True),
    ]


def test_a_turn_of_two_rounds_keeps_its_second_message_for_last():
    table = Party.started(3)
    table.play_wave(missing=EVERYONE)
    table.reach(Phase.SHOW)
    first, new = (m.text for m in table.game.round(beat(table).round + 1).messages)
    known = []
    for _ in range(6):
        said = repr(party_show_view.moment(table.game, 1))
        known.append((first in said, new in said))
        table.next_beat()
    assert known == [(False, False)] * 2 + [(True, False)] * 3 + [(True, True)]


def test_the_channel_gets_a_post_and_one_edit_for_each_round_and_the_scores_last():
    table = with_wrong_guesses(Party.started(3), "hat")
    table.events.clear()
    while beat(table).kind is not SCORES:
        assert not table.all(events.WaveEnded)
        table.next_beat()
    assert [event.due for event in table.all(events.RoundTold)] == [True, False, True, False, True]
    assert len({event.post for event in table.all(events.RoundTold)}) == 3
    assert [seat.total for seat in table.last(events.WaveEnded).scores.seats] == [25] * 3


def test_the_last_show_keeps_the_scores_for_the_end_and_leaves_time_to_applaud():
    beats = Party.started(3, cards_to_win=1).reach(Phase.SHOW).game.party.beats
    assert (beats[-1].kind, beats[-1].seconds) == (MESSAGE, 6.5)


def test_late_ticks_do_not_add_up():
    table = Party.started(4).reach(Phase.SHOW)
    end = table.now + sum(each.seconds for each in table.game.party.beats)
    while table.phase is Phase.SHOW:
        table.now = table.game.timer.deadline + 0.2
        table.do(actions.Tick())
    assert table.now == pytest.approx(end + 0.2)


def test_a_missed_round_1_stays_secret_until_its_round_2_is_over():
    table = Party.started(4)
    secret = table.sent_to(2).messages[0].text
    table.play_wave(missing=[2])
    table.reach(Phase.GUESSING)
    assert {event.to for event in table.events if secret in repr(event)} == {1, 2}
    assert sorted(table.shown()) == party_show_view.shown_turns(table.game) == [2, 3, 4]
    table.play_wave(missing=[3])
    assert [(told.messages[0], told.outcome) for told in table.story(1).rounds] == [
        (secret, Outcome.MISSED)
    ] * 2


def test_a_show_with_no_turn_over_is_the_score_card():
    table = Party.started(4).reach(Phase.SHOW, missing=EVERYONE)
    assert len(table.last(events.WaveEnded).second) == 4
    assert watch(table) <= 10
    assert not table.shown()


def test_without_applause_the_turn_with_most_to_laugh_at_is_staged_last():
    table = Party.started(40).reach(Phase.GUESSING)
    for text in ("potato", "angry potato"):
        table.guess(text, 8)
    table.play_wave()
    assert {quip.said.text for quip in table.last(events.RoundTold).guesses} == {"potato", "angry potato"}


def test_the_next_show_stages_other_artists():
    table = Party.started(20)
    table.play_wave()
    table.play_wave()
    artists = [event.told.round.senders[0] for event in table.all(events.RoundTold) if event.due]
    assert len(set(artists)) == len(artists) >= 10


def test_favourites_who_are_applauded_in_every_wave_leave_everyone_else_a_turn_on_stage():
    table = Party.started(8)
    for _ in range(4):
        table.reach(Phase.GUESSING)
        rounds = (
            replace(each, applause=(Clap(each.receivers[0], None),)) if each.senders[0] <= 4 else each
            for each in table.game.rounds
        )
        table.game = replace(table.game, rounds=tuple(rounds))
        table.play_wave()
    assert {event.told.round.senders[0].id for event in table.all(events.RoundTold)} == set(range(1, 9))


@pytest.mark.parametrize("size", [4, 40])
@pytest.mark.parametrize("after", [0, 10, 33])
def test_the_dealer_can_cut_the_show_short_and_nothing_of_it_is_lost(size, after):
    table = Party.started(size).reach(Phase.SHOW)
    table.wait(after)
    assert table.refuses(table.power, actions.Skip, 1, by=2) is Reason.NOT_DEALER
    table.power(actions.Skip, 1)
    assert (table.phase, table.game.party.wave) == (Phase.DRAWING, 2)
    assert sorted(table.shown()) == list(range(1, size + 1))
    assert len(table.all(events.WaveEnded)) == 1


@pytest.mark.parametrize("action", [(actions.Skip, 1), (actions.Steer, 1, Control.HOLD)])
def test_the_buttons_of_an_earlier_show_do_nothing(action):
    table = Party.started()
    table.play_wave()
    assert table.refuses(table.power, *action) is Reason.SHOW_OVER
    table.reach(Phase.SHOW)
    assert table.refuses(table.power, *action) is Reason.SHOW_OVER


@pytest.mark.parametrize("pace", [Pace.NORMAL, Pace.BY_POST])
def test_a_held_show_stays_on_its_beat_until_the_hold_runs_out(pace):
    table = Party.started(pace=pace).reach(Phase.SHOW)
    table.wait(1)
    assert table.refuses(steer, table, Control.HOLD, by=2) is Reason.NOT_DEALER
    steer(table, Control.HOLD)
    assert table.last(events.RoundTold).held
    table.wait(HOLD_SECONDS - 1)
    assert (table.game.party.at, elapsed(table)) == (0, HOLD_SECONDS)
    table.wait(1)
    assert (table.game.party.at, table.last(events.RoundTold).held) == (1, False)
    assert watch(table) <= 60


@pytest.mark.parametrize(("held_for", "moment"), [(0.5, (0, 1.5)), (30, (1, 0))])
def test_a_show_goes_on_from_where_its_beat_has_got_to(held_for, moment):
    table = Party.started().reach(Phase.SHOW)
    table.wait(1)
    steer(table, Control.HOLD)
    table.wait(held_for)
    steer(table, Control.GO_ON)
    assert (table.game.party.at, elapsed(table)) == moment


def test_a_held_show_is_stepped_through_and_a_repeated_step_counts_once():
    table = Party.started(3).reach(Phase.SHOW)
    steer(table, Control.HOLD)
    for _ in range(2):
        table.power(actions.Steer, 1, Control.FORTH, 0)
    table.wait(100)
    places = [table.game.party.at]
    for control in [Control.FORTH] * 3 + [Control.BACK] * 3:
        steer(table, control)
        places.append(table.game.party.at)
    assert places == [1, 2, 3, 4, 3, 0, 0]
    assert not party_show_view.moment(table.game, 1).turn.rounds[0].story
    while table.phase is Phase.SHOW:
        steer(table, Control.FORTH)
    assert (set(table.shown()), len(table.all(events.WaveEnded))) == ({1, 2, 3}, 1)
    table.reach(Phase.SHOW)
    assert not table.game.party.held


def test_each_step_in_the_channel_changes_what_the_channel_shows():
    table = with_wrong_guesses(Party.started(3), "hat")
    steps = [table.power(actions.Steer, 1, Control.FORTH) for _ in range(3)]
    assert [[event.due for event in told] for told in steps] == [[True], [False], [True]]


def test_a_pause_stops_a_held_show_and_the_channel_is_told_where_it_stands_afterwards():
    table = Party.started().reach(Phase.SHOW)
    steer(table, Control.HOLD)
    table.wait(10)
    table.power(actions.Pause)
    before = table.last(events.RoundTold)
    table.wait(1000)
    assert table.refuses(steer, table, Control.FORTH) is Reason.PAUSED
    table.power(actions.Resume)
    table.wait(0)
    after = table.last(events.RoundTold)
    assert (after.told, after.held, elapsed(table)) == (before.told, True, 10)
    assert after.post != before.post


def test_an_outage_costs_the_show_nothing():
    table = Party.started().reach(Phase.SHOW)
    table.wait(1)
    table.now += 100
    table.do(actions.Outage(100))
    assert (table.game.party.at, elapsed(table)) == (0, 1)


@pytest.mark.parametrize("how", ["report", "kick"])
def test_a_sketch_that_is_withdrawn_on_stage_goes_straight_to_its_message(how):
    table = with_wrong_guesses(Party.started(), "hat")
    round_ = table.game.round(beat(table).round)
    (artist,) = round_.senders
    if how == "kick":
        table.power(actions.Kick, artist, moderator=True)
    else:
        onlooker = next(user for user in range(1, 6) if user not in round_.senders + round_.receivers)
        table.do(actions.Report(person(onlooker), by=onlooker, round=round_.key))
    assert party_show_view.moment(table.game, CHANNEL).turn.rounds[0].withheld
    assert not party_show_view.may_see(table.game, CHANNEL, round_.key, noisy=True)
    table.next_beat()
    assert (beat(table).kind, beat(table).round) == (MESSAGE, round_.key)


@pytest.mark.parametrize(("told", "cue"), [(1, 26), (4, 5), (5, None)])
def test_a_show_that_version_11_stored_goes_on(told, cue):
    table = Party.started(4).reach(Phase.SHOW)
    stored = msgspec.convert({"wave": 1, "slides": [[1], [2], [3], [4]], "told": told}, PartyState)
    timer = Timer(9, 33, 33, table.now + (cue or 0) + 3, warned=True, cue=cue)
    table.game, table.events = replace(table.game, party=stored, timer=timer), []
    assert party_show_view.moment(table.game, 1).beats[0].kind is (REST if cue else SCORES)
    table.time_out()
    assert sorted(table.shown()) == [1, 2, 3, 4][told:]
    assert (len(table.all(events.WaveEnded)), table.game.party.wave) == (bool(cue), 2)
