"""A sketch is two actions: a picture arrives, and later it is ready or refused."""

from msgspec.structs import replace

from bot.rules.model import actions
from bot.rules.model.events import News, Notice
from bot.rules.model.refusals import Reason, require
from bot.rules.model.state import Arrival, Round, only_people
from bot.rules.play import timers
from bot.rules.play.checks import check_drawing
from bot.rules.play.move import Move

KEPT_ARRIVALS = 20
"""For each round, so that a flood cannot make a game grow without end."""


def save_draft(move: Move, action: actions.SaveDraft) -> None:
    round_ = check_drawing(move.game, action.by, action.round)
    if round_.wave:
        move.set_round(round_.key, on_canvas=True)


def arrive(move: Move, action: actions.SketchArrives) -> None:
    round_ = check_drawing(move.game, action.by, action.round)
    require(not move.game.halt, Reason.PAUSED)
    require(all(arrival.id != action.id for arrival in round_.arrivals), Reason.REPEATED)
    require(action.is_draft or timers.in_time(move, timers.GRACE), Reason.TOO_LATE)
    arrivals = (*round_.arrivals, Arrival(action.id, move.now, action.url))
    move.set_round(round_.key, arrivals=arrivals[-KEPT_ARRIVALS:])


def ready(move: Move, action: actions.SketchReady) -> None:
    game, round_ = move.game, check_drawing(move.game, action.by, action.round)
    require(any(arrival.id == action.id for arrival in round_.pending), Reason.TOO_LATE)
    # A picture that arrived before this one has lost to it. At a party, a later one replaces it.
    later = [arrival.id for arrival in round_.arrivals].index(action.id) + 1
    settled = tuple(replace(arrival, pending=False) for arrival in round_.arrivals[:later])
    move.set_round(round_.key, sent=True, sketch=action.id, arrivals=(*settled, *round_.arrivals[later:]))
    if not round_.sent:
        move.set_player(action.by, sheets=game.players[game.seat(action.by)].sheets - 1)
    move.mode.sketch_sent(move, round_.key)


def tried(move: Move, action: actions.SketchTried) -> None:
    _set_arrival(move, action, tries=action.tries)


def refused(move: Move, action: actions.SketchRefused) -> None:
    if _set_arrival(move, action, pending=False):
        move.mode.mend(move)


def lost(move: Move, action: actions.SketchLost) -> None:
    """Nothing is said while another picture may yet be the sketch. A computer just draws it again."""
    round_ = _set_arrival(move, action, pending=False)
    if round_ and not round_.pending and only_people(round_.senders):
        assert round_.illustrator is not None
        timers.turn_again(move)
        move.tell(Notice(News.SKETCH_LOST, move.game.person(round_.illustrator)))


def _set_arrival(move: Move, action: actions.AboutArrival, **changes: int) -> Round | None:
    """None if the picture is no longer waited for."""
    for round_ in move.game.live:
        if round_.key == action.round and any(arrival.id == action.id for arrival in round_.pending):
            arrivals = tuple(replace(a, **changes) if a.id == action.id else a for a in round_.arrivals)
            return move.set_round(round_.key, arrivals=arrivals)
    return None
