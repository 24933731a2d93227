"""A sketch is two actions: a picture arrives, and later it is ready or refused."""

from msgspec.structs import replace

from bot.rules.model import actions
from bot.rules.model.events import News, Notice
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Arrival, Round, only_people
from bot.rules.play import deadlines, timers
from bot.rules.play.checks import check_drawing
from bot.rules.play.move import Move

KEPT_ARRIVALS = 20
"""A round keeps only its latest arrivals, so that a flood cannot make a game grow without end."""


def save_draft(move: Move, action: actions.SaveDraft) -> None:
    game, round_ = move.game, check_drawing(move.game, action.by, action.round)
    require(action.swapped == game.players[game.seat(action.by)].swapped, Reason.ROUND_OVER)
    require(deadlines.in_time(move, deadlines.GRACE), Reason.TOO_LATE)
    if game.traits.last_call and not round_.on_canvas:  # it leaves more time to those who draw on paper
        move.set_round(round_.key, on_canvas=True)
    if game.traits.replaceable_sketches and round_.arrivals and round_.drawn_after != round_.arrivals[-1].id:
        move.set_round(round_.key, drawn_after=round_.arrivals[-1].id)
        move.mode.mend(move)


def draw_on(move: Move, action: actions.DrawOn) -> None:
    round_ = check_drawing(move.game, action.by, action.round)
    move.set_round(round_.key, reopened=round_.sent, on_canvas=True)
    move.mode.mend(move)


def keep(move: Move, action: actions.KeepSketch) -> None:
    round_ = check_drawing(move.game, action.by, action.round)
    require(not move.game.halt, Reason.PAUSED)
    move.set_round(round_.key, reopened=False, drawn_after=0)
    move.mode.mend(move)


def arrive(move: Move, action: actions.SketchArrives) -> None:
    round_ = check_drawing(move.game, action.by, action.round)
    require(not move.game.halt, Reason.PAUSED)
    require(all(arrival.id != action.id for arrival in round_.arrivals), Reason.REPEATED)
    require(action.is_draft or deadlines.in_time(move, deadlines.GRACE), Reason.TOO_LATE)
    arrivals = (*round_.arrivals, Arrival(action.id, move.now, action.url))
    move.set_round(round_.key, arrivals=arrivals[-KEPT_ARRIVALS:])


def ready(move: Move, action: actions.SketchReady) -> None:
    game, round_ = move.game, check_drawing(move.game, action.by, action.round)
    require(any(arrival.id == action.id for arrival in round_.pending), Reason.TOO_LATE)
    require(not (action.on_first and game.rounds_of(round_.turn)[0].taken_down), Reason.NO_SUCH_SKETCH)
    # Pictures that arrived before this one are dropped. A later one may still replace it.
    later = [arrival.id for arrival in round_.arrivals].index(action.id) + 1
    settled = tuple(replace(arrival, pending=False) for arrival in round_.arrivals[:later])
    arrivals = (*settled, *round_.arrivals[later:])
    move.set_round(round_.key, sent=True, sketch=action.id, arrivals=arrivals, reopened=False)
    move.set_round(round_.key, fresh_paper=round_.number == 2 and not action.on_first)
    if not round_.sent:
        move.set_player(action.by, sheets=game.players[game.seat(action.by)].sheets - 1)
    move.mode.sketch_sent(move, round_.key)


def tried(move: Move, action: actions.SketchTried) -> None:
    _set_arrival(move, action, tries=action.tries)


def refused(move: Move, action: actions.SketchRefused) -> None:
    if _set_arrival(move, action, pending=False):
        move.mode.mend(move)


def lost(move: Move, action: actions.SketchLost) -> None:
    """Ask the illustrator for another picture, unless one is already on its way or they are a computer."""
    round_ = _set_arrival(move, action, pending=False)
    if round_ and not round_.pending and only_people(round_.senders):
        assert round_.illustrator is not None
        if move.game.timer:
            timers.turn_again(move)
        move.tell(Notice(News.SKETCH_LOST, move.game.person(round_.illustrator)))


def _set_arrival(move: Move, action: actions.AboutArrival, **changes: int) -> Round | None:
    """Returns the changed round, or None if it is not waiting for this picture."""
    for round_ in move.game.live:
        if round_.key == action.round and any(arrival.id == action.id for arrival in round_.pending):
            arrivals = tuple(replace(a, **changes) if a.id == action.id else a for a in round_.arrivals)
            return move.set_round(round_.key, arrivals=arrivals)
    return None
