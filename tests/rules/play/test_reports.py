"""Reports, voids, and what a kick takes away."""

import json

import pytest

from bot.rules.apply import rematch
from bot.rules.model import actions, events
from bot.rules.model.cards import Receiver
from bot.rules.model.cases import Picture
from bot.rules.model.moderation_events import Redrawn, Reported
from bot.rules.model.refusals import Reason
from bot.rules.model.views import Cause, Outcome, Phase, Withheld
from bot.rules.modes import mode_of
from bot.rules.play import review
from bot.rules.play.record import record
from bot.rules.play.remains import remains
from bot.rules.play.results import results
from bot.rules.play.second_look import as_it_stands, is_dropped
from bot.rules.play.withholding import may_show
from tests.rules.party import Party
from tests.rules.table import Table, person


def report(table, by, key):
    return table.do(actions.Report(person(by), by=by, round=key))


def won_turns(count):
    table = Table.started(6, cards_to_win=9)
    for _ in range(count):
        table.succeed()
    return table


def picture_for(table, user, key):
    game = table.game
    return review.case(game, mode_of(game.settings), user, game.round(key)).picture


# Reports


def test_a_reported_sketch_is_held_until_it_is_let_through_and_its_points_stand():
    table = won_turns(1)
    report(table, 4, 11)
    assert (may_show(table.game, 11), table.seat(2).sender_points) == (False, 15)
    table.power(actions.LetThrough, 11)
    assert (may_show(table.game, 11), may_show(table.game, 11, 4)) == (True, False)


def test_a_sketch_is_reported_once_and_never_held_again_after_it_is_let_through():
    table = won_turns(1)
    for user in (4, 4, 5):
        report(table, user, 11)
    table.power(actions.LetThrough, 11)
    assert report(table, 6, 11) == [Redrawn((11,), only_for=6)]
    assert (len(table.all(Reported)), may_show(table.game, 11)) == (1, True)


def test_whoever_is_overruled_twice_holds_nothing_back():
    table = won_turns(4)
    for key in (11, 21, 31):
        report(table, 6, key)
    table.power(actions.LetThrough, 11)
    assert not may_show(table.game, 31)
    table.power(actions.LetThrough, 21)
    report(table, 6, 41)
    assert [may_show(table.game, key) for key in (31, 41)] == [True, True]
    assert (may_show(table.game, 41, 6), len(table.all(Reported))) == (False, 3)


def test_one_person_holds_the_sketches_of_three_players_at_most():
    table = won_turns(8)
    for key in (11, 21, 31, 41, 71):  # the last is by the artist of the first
        report(table, 50, key)
    assert [r.key for r in table.game.rounds if r.holders] == [11, 21, 31, 71]


def test_a_dealer_cannot_let_their_own_sketch_through_unless_they_moderate():
    table = won_turns(6)
    report(table, 4, 61)
    assert table.refuses(table.power, actions.LetThrough, 61) is Reason.OWN_SKETCH
    assert table.refuses(table.power, actions.LetThrough, 61, by=4) is Reason.NOT_DEALER
    table.power(actions.LetThrough, 61, moderator=True)
    assert may_show(table.game, 61)


@pytest.mark.parametrize("reported", [11, 12])
def test_a_round_2_and_the_sketch_under_it_are_held_together(reported):
    table = Table.started()
    table.miss()
    table.succeed()
    report(table, 5, reported)
    assert [may_show(table.game, key) for key in (11, 12)] == [False, False]
    table.power(actions.TakeDown, 12)
    assert may_show(table.game, 11) is (reported == 12)


def test_a_round_2_that_is_drawn_without_a_held_sketch_does_not_share_its_fate():
    table = Table.started()
    table.draw()
    report(table, 3, 11)
    table.play(actions.GiveUp, 3)
    assert table.last(events.HandDealt).first_withheld is Withheld.BY_VIEWER
    table.succeed()
    table.power(actions.TakeDown, 11)
    assert may_show(table.game, 12)


def test_a_picture_made_with_a_first_sketch_that_has_since_gone_is_refused():
    table = Table.started()
    table.miss()
    picture = table.arrive()
    table.power(actions.TakeDown, 11)
    assert table.refuses(table.play, actions.SketchReady, 3, picture, True) is Reason.NO_SUCH_SKETCH


def test_a_private_sketch_is_reported_only_by_those_who_have_it():
    table = Party.started().reach(Phase.GUESSING)
    assert table.refuses(report, table, 5, table.sent_by(2).key) is Reason.NOT_SHOWN_TO_YOU


def test_a_reported_picture_cannot_be_taken_back():
    table = Table.started()
    table.draw(url="file")
    report(table, 4, 11)
    assert table.refuses(table.play, actions.TakeBack, 2) is Reason.NO_TAKING_BACK


# What the dealer is shown


def test_a_playing_dealer_sees_no_sketch_that_could_come_to_them():
    table = Party.started().reach(Phase.GUESSING)
    keys = [table.sent_by(user).key for user in (1, 5, 3)]
    assert [picture_for(table, 1, key) for key in keys] == [Picture.DRAWN, Picture.RECEIVED, None]
    assert picture_for(table, 77, keys[2]) is Picture.DRAWN  # a moderator without a seat
    table.play_wave()
    assert picture_for(table, 1, keys[2]) is Picture.DRAWN


def test_the_round_2_of_a_sketch_that_a_report_showed_the_dealer_goes_to_someone_else():
    table = Party.started().reach(Phase.GUESSING)
    key = table.sent_to(5).key
    report(table, 5, key)
    assert picture_for(table, 1, key) is Picture.RECEIVED
    table.play_wave(missing=[5])  # the next RECEIVER card would bring it to the dealer
    assert (table.sent_by(5).number, table.sent_by(5).receivers != (1,)) == (2, True)


def test_at_a_party_of_three_the_dealer_waits_for_the_picture_and_the_turn_goes_on():
    table = Party.started(3).reach(Phase.GUESSING)
    key = table.sent_to(3).key
    report(table, 3, key)
    assert picture_for(table, 1, key) is None
    table.play_wave(missing=[3])
    assert (table.sent_by(3).number, table.sent_by(3).receivers) == (2, (1,))


# Kicks


@pytest.mark.parametrize("moment", ["guessing", "huddle", "drawing 2", "guessing 2"])
def test_a_turn_that_loses_its_sketch_to_a_kick_is_dead_and_skips_nobody(moment):
    table = Table.started(6, Receiver.TWO_LEFT)
    table.draw() if moment == "guessing" else table.miss()
    if moment.endswith("2"):
        table.play(actions.TakePencil, 3)
    if moment == "guessing 2":
        table.draw()
    table.power(actions.Kick, 2)
    assert not any(may_show(table.game, key) for key in (11, 12))
    assert (table.last(events.RoundEnded).cause, table.round.key, table.sender) == (Cause.TAKEN_DOWN, 21, 3)
    assert table.power(actions.TakeDown, 11) == []


@pytest.mark.parametrize("phase", [Phase.DRAWING, Phase.GUESSING, Phase.SHOW])
def test_a_kicked_players_party_sketch_wins_nothing_and_gets_no_round_2(phase):
    table = Party.started()
    table.send(3)
    table.reach(phase, missing=[4])
    table.power(actions.Kick, 3)
    table.play_wave()
    assert (table.seat(4).cards, table.sent_by(4).number, may_show(table.game, 31)) == (0, 1, False)


def test_a_kick_takes_their_words_out_of_the_events_that_wait():
    table = Table.started(6, Receiver.TWO_LEFT)
    table.draw()
    table.guess("marker", 3)
    table.play(actions.Seal, 50, person(50), "marker")
    table.play(actions.GiveUp, 3)
    table.play(actions.GiveUp, 4)
    table.play(actions.Talk, 3, "marker")
    table.play(actions.TakePencil, 4)
    table.succeed()
    waiting = list(table.events)
    assert sum("marker" in repr(event) for event in waiting) == 2
    table.power(actions.Kick, 3)
    table.power(actions.Kick, 50)
    posted = [as_it_stands(table.game, e) for e in waiting if not is_dropped(table.game, e)]
    assert "marker" not in repr((posted, table.game))


def test_a_kick_holds_for_the_rematch():
    table = won_turns(1)
    table.power(actions.Kick, 2)
    table.power(actions.End)
    again = Table(plan=rematch(table.game))
    assert again.refuses(again.join, 2) is Reason.KICKED


# Voids


def test_a_void_round_scores_nothing_and_its_record_adds_up():
    table = won_turns(2)
    table.power(actions.Void, 11)
    assert (table.seat(2).total, table.seat(3).total) == (0, 15)
    assert table.refuses(table.power, actions.Void, 11) is Reason.NOTHING_TO_VOID
    table.power(actions.End)
    (void,), (won,) = (turn["rounds"] for turn in json.loads(record(table.game))["turns"][:2])
    assert [void[key] for key in ("outcome", "cut_short", "found_by", "void")] == [
        "missed",
        True,
        [None],
        True,
    ]
    assert "void" not in won


def test_voiding_a_live_round_ends_its_turn_without_a_round_2():
    table = Table.started()
    table.draw()
    table.power(actions.Void, 11)
    assert (table.last(events.RoundEnded).cause, table.round.key, table.sender) == (Cause.VOID, 21, 3)


def test_voiding_a_round_1_takes_back_the_round_2_that_carried_its_card():
    table = Table.started()
    table.miss()
    table.succeed()
    table.power(actions.Void, 11)
    assert (table.seat(3).total, table.seat(4).total) == (0, 0)


def test_a_party_goes_on_if_the_round_that_would_end_it_is_voided_in_the_show():
    table = Party.started(3, cards_to_win=1).reach(Phase.SHOW, missing=[1, 2])
    table.power(actions.Void, table.sent_to(3).key)
    table.power(actions.Skip)
    assert (table.phase, table.game.party.wave) == (Phase.DRAWING, 2)


def test_a_found_sketch_that_is_voided_while_others_guess_is_dead():
    table = Party.started().reach(Phase.GUESSING)
    table.find(3)
    table.power(actions.Void, table.sent_to(3).key)
    assert (table.sent_to(3).outcome, table.seat(3).cards) == (Outcome.MISSED, 0)


def test_after_the_end_only_the_last_turn_can_be_voided_and_the_result_is_corrected():
    table = Table.started(3, cards_to_win=2)
    while not table.over:
        table.draw()
        table.guess("marker")
        table.name_all()
    report(table, 1, 11)
    assert results(remains(table.game)) == results(table.game)
    table.game = remains(table.game)
    assert "marker" not in repr(table.game)
    assert table.refuses(table.power, actions.Void, 11) is Reason.NOTHING_TO_VOID
    (told,) = table.power(actions.Void, table.round.key)
    assert (len(told.scores.winners), json.loads(told.record)["winners"]) == (3, ["1", "2", "3"])


def test_a_sketch_that_is_held_to_the_end_still_counts_toward_the_leaderboard():
    table = Table.started(3, cards_to_win=3)
    while not table.over:
        table.succeed()
    for round_ in table.game.rounds:
        report(table, 1, round_.key)
    assert all(result.ranked for result in results(remains(table.game)))
