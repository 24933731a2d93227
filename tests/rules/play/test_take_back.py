"""An uploaded picture can be taken back once, within 15 seconds and before any guess."""

import pytest

from bot.rules.model import actions
from bot.rules.model.cards import Receiver
from bot.rules.model.events import HandDealt, SketchShown
from bot.rules.model.refusals import Reason
from bot.rules.model.views import Phase
from tests.rules.table import Table, person


def upload(table, *, takes=0):
    picture = table.arrive(url="a picture's address")
    table.wait(takes)
    table.play(actions.SketchReady, table.sender, picture)


def take_back(table, by=None):
    table.play(actions.TakeBack, by or table.sender)


def in_round(number):
    table = Table.started(5)
    if number == 2:
        table.draw()
        table.play(actions.GiveUp, table.round.receivers[0])
    return table


@pytest.mark.parametrize("number", [1, 2])
def test_the_illustrator_goes_on_with_the_sheet_and_the_time_that_was_left(number):
    table = in_round(number)
    table.wait(40)
    players, left, hand = table.game.players, table.time_left, table.last(HandDealt)
    upload(table, takes=3)
    table.wait(14)
    take_back(table)
    assert (table.game.phase, table.game.players, table.time_left) == (Phase.DRAWING, players, left)
    assert table.last(HandDealt).hand == hand.hand
    assert table.last(HandDealt).post != hand.post
    table.time_out()
    assert table.game.rounds[number - 1].outcome == "unsent"


def test_a_picture_is_taken_back_once_in_a_round():
    table = in_round(1)
    upload(table)
    take_back(table)
    assert table.refuses(take_back, table) is Reason.TAKEN_BACK
    upload(table)
    assert not table.last(SketchShown).can_take_back
    assert table.refuses(take_back, table) is Reason.TAKEN_BACK
    table.play(actions.GiveUp, table.round.receivers[0])
    upload(table)
    take_back(table)


def test_after_15_seconds_it_is_too_late_and_the_post_loses_its_button():
    table = in_round(1)
    upload(table)
    shown = table.last(SketchShown)
    table.now += 15.1
    assert table.refuses(take_back, table) is Reason.NO_TAKING_BACK
    table.wait(0)
    assert (shown.can_take_back, table.last(SketchShown).can_take_back) == (True, False)
    assert table.last(SketchShown).post == shown.post
    table.do(actions.Outage(60))
    assert table.refuses(take_back, table) is Reason.NO_TAKING_BACK


def test_after_a_guess_it_is_too_late():
    table = in_round(1)
    upload(table)
    table.guess("zzz")
    assert table.refuses(take_back, table) is Reason.NO_TAKING_BACK


def test_after_a_guess_that_was_said_aloud_and_counted_it_is_too_late():
    table = in_round(2)
    upload(table)
    table.play(actions.Count, table.sender, 0, speaker=table.round.receivers[0])
    assert table.refuses(take_back, table) is Reason.NO_TAKING_BACK


def test_only_the_illustrator_takes_back_and_only_an_upload():
    table = in_round(1)
    upload(table)
    assert table.refuses(take_back, table, by=1) is Reason.NOT_YOUR_PICTURE
    table = in_round(1)
    table.draw()
    assert table.refuses(take_back, table) is Reason.NO_TAKING_BACK


def test_giving_up_and_sealed_guesses_go_with_the_wrong_picture():
    table = Table.started(5, Receiver.NEIGHBOURS)
    upload(table)
    table.play(actions.GiveUp, 1)
    table.play(actions.Seal, 5, person(5), "a beach")
    take_back(table)
    upload(table)
    assert (table.round.guessers, table.round.sealed) == (table.round.receivers, ())


def test_a_picture_of_the_last_moment_leaves_a_few_seconds():
    table = in_round(1)
    table.wait(table.time_left + 5)
    upload(table)
    take_back(table)
    assert table.time_left == 5


def test_a_pause_uses_up_none_of_the_15_seconds_and_does_not_prevent_it():
    table = in_round(1)
    left = table.time_left
    upload(table)
    table.power(actions.Pause)
    table.wait(100)
    take_back(table)
    table.power(actions.Resume)
    assert (table.game.phase, table.time_left) == (Phase.DRAWING, left)
