"""An uploaded picture can be the wrong one, so its illustrator may take it back once and draw on."""

from bot.rules.model import actions
from bot.rules.model.moderation_events import TakenDown
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Round
from bot.rules.model.views import Phase
from bot.rules.play import checks, deadlines, timers
from bot.rules.play.move import Move


def offer(move: Move, key: int) -> None:
    """Let a sketch that was just uploaded be taken back. Call this before the drawing's timer is replaced."""
    round_, timer = move.game.round(key), move.game.timer
    assert timer is not None
    arrival = next(arrival for arrival in round_.arrivals if arrival.id == round_.sketch)
    if arrival.url and not round_.taken_back:
        left = max(deadlines.seconds_left(timer, arrival.at), timers.LEAST_AFTER_PAUSE)
        move.set_round(key, drawing_left=left)


def is_open(round_: Round) -> bool:
    seen = round_.guesses or any(round_.finders) or round_.reporters  # a report is about this picture
    return round_.drawing_left is not None and round_.outcome is None and not seen


def take_back(move: Move, action: actions.TakeBack) -> None:
    game, round_ = move.game, checks.check_round(move.game, action.round)
    require(action.by == round_.illustrator and game.is_here(action.by), Reason.NOT_YOUR_PICTURE)
    ends = deadlines.take_back_ends(game, round_)
    require(not round_.taken_back, Reason.TAKEN_BACK)
    require(is_open(round_) and (ends is None or move.now <= ends), Reason.NO_TAKING_BACK)
    # Whoever gave up on the wrong picture, or sealed a guess at it, gets another go at the right one.
    move.set_round(
        round_.key,
        taken_back=True,
        drawing_left=None,
        sent=False,
        sketch=0,
        hidden=False,
        gave_up=(),
        sealed=(),
    )
    move.set_player(action.by, sheets=game.players[game.seat(action.by)].sheets + 1)
    move.tell(TakenDown(game.person(action.by), (round_.key,), taken_back=True))
    timers.enter(move, Phase.DRAWING, left=round_.drawing_left)
