"""At a party, a player who draws on after sending is awaited again, and the newer picture goes."""

import pytest

from bot.rules.model import actions, events
from bot.rules.model.refusals import Reason
from bot.rules.model.views import Phase, Presence
from tests.rules.party import Party


@pytest.fixture
def table():
    table = Party.started(4)
    table.send(1)
    return table


WAYS = pytest.mark.parametrize(
    "draw_on",
    [lambda table: table.play(actions.DrawOn, 1), lambda table: table.use_canvas(1)],
    ids=["the button", "a stroke"],
)


@WAYS
@pytest.mark.parametrize("then", ["sends", "keeps", "leaves"])
def test_the_stage_waits_until_they_are_done_again(table, draw_on, then):
    draw_on(table)
    table.send(2, 3, 4)
    assert (table.phase, table.game.must_act) == (Phase.DRAWING, (1,))
    if then == "keeps":
        table.play(actions.KeepSketch, 1)
    else:
        (table.send if then == "sends" else table.leave)(1)
    assert table.phase is Phase.GUESSING
    assert table.sent_by(1).sent


@WAYS
def test_one_who_has_sent_is_never_away_for_drawing_on_past_the_timer(table, draw_on):
    draw_on(table)
    table.time_out()
    assert (table.game.player(1).lapses, table.game.player(1).presence) == ((), Presence.HERE)


def test_only_a_stroke_makes_the_canvas_newer_than_the_sketch(table):
    table.play(actions.DrawOn, 1)
    assert not table.sent_by(1).canvas_goes
    table.use_canvas(1)
    assert table.sent_by(1).canvas_goes
    table.send(1)
    assert not table.sent_by(1).canvas_goes


def test_a_stroke_while_an_upload_is_read_is_newer_than_the_upload(table):
    table.arrive(2)
    table.use_canvas(2)
    table.play(actions.SketchReady, 2, table.sent_by(2).pending[0].id)
    assert table.sent_by(2).canvas_goes
    assert table.last(events.HandClosed).to == 2


def test_an_upload_that_is_refused_leaves_the_canvas_the_newer(table):
    table.use_canvas(1)
    table.arrive(1)
    table.do(actions.SketchRefused(table.sent_by(1).pending[0].id, table.sent_by(1).key))
    assert table.sent_by(1).canvas_goes


def test_a_pause_is_not_ended_by_keeping_a_sketch(table):
    table.play(actions.DrawOn, 1)
    table.send(2, 3, 4)
    table.power(actions.Pause)
    assert table.refuses(table.play, actions.KeepSketch, 1) is Reason.PAUSED


def test_a_stroke_from_before_a_swap_is_refused(table):
    table.play(actions.Swap, 2)
    stale = actions.SaveDraft(2, table.sent_by(2).key, swapped=False)
    assert table.refuses(table.do, stale) is Reason.ROUND_OVER
