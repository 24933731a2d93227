"""Time that the bot loses, through an outage or a change of the clock, is charged to no player."""

from msgspec.structs import replace

from bot.rules.model.actions import ClockSetBack, Outage
from bot.rules.model.events import TimerTurned
from bot.rules.model.round_state import only_people
from bot.rules.model.settings import Pace
from bot.rules.model.state import Game
from bot.rules.model.views import Halt, Phase
from bot.rules.play import live_posts, timers, visibility
from bot.rules.play.move import Move

LONG_OUTAGE = 10 * 60
"""After an outage of more seconds than this, a game comes back paused, unless it is by post."""
FAR_OFF = 3600
"""Discord shows a deadline that is further off than this in hours."""


def outage(move: Move, action: Outage) -> None:
    """An outage of a few seconds is added to the timer, and a longer one restarts it."""
    game = move.game
    if not game.halt:
        timers.extend_time_limit(move, action.seconds)
    if _goes_unnoticed(move, action.seconds):
        _shift_deadline(move, action.seconds)
        move.set_posts(drift=game.posts.drift + action.seconds)
    elif action.seconds > LONG_OUTAGE and _comes_back_paused(game):
        _pause_after_outage(move, action.seconds)
    elif action.seconds <= timers.BLIP or game.idle_until is not None or game.phase is Phase.SHOW:
        _move_deadline(move, action.seconds)
    elif game.timer and game.timer.deadline is not None:
        timers.turn_again(move)
        awaited = only_people(game.must_act)
        if awaited and game.timer.deadline < move.now:  # they watched it run out, and will not see an edit
            move.tell(TimerTurned(visibility.people(game, awaited)))


def _comes_back_paused(game: Game) -> bool:
    """Someone who plays alone loses nothing if a computer's move goes on without them."""
    computers_move = game.traits.alone and not only_people(game.must_act)
    return game.idle_until is None and game.settings.pace is not Pace.BY_POST and not computers_move


def _goes_unnoticed(move: Move, seconds: float) -> bool:
    """In a game by post, a short outage does not change a countdown of hours, so no edit is needed."""
    game = move.game
    deadline = game.idle_until or (game.timer and game.timer.deadline) or 0
    by_post = game.settings.pace is Pace.BY_POST
    return by_post and game.posts.drift + seconds <= LONG_OUTAGE and deadline - move.now > FAR_OFF


def _pause_after_outage(move: Move, seconds: float) -> None:
    if move.game.phase is Phase.SHOW:
        _move_deadline(move, seconds)
    else:
        timers.refill(move, running=False)
    timers.halt(move, Halt.OUTAGE)


def clock_set_back(move: Move, action: ClockSetBack) -> None:
    """Move every stored moment back with the clock, so that as much time is left as before."""
    game, seconds = move.game, action.seconds
    timers.extend_time_limit(move, -seconds)
    if game.halt:
        move.set(halted_at=game.halted_at - seconds)
    for round_ in game.live:
        move.set_round(round_.key, arrivals=tuple(replace(a, at=a.at - seconds) for a in round_.arrivals))
    _move_deadline(move, -seconds)


def _move_deadline(move: Move, seconds: float) -> None:
    if _shift_deadline(move, seconds) and abs(seconds) > timers.BLIP:
        live_posts.show_deadline(move)


def _shift_deadline(move: Move, seconds: float) -> bool:
    """Returns whether there was a deadline to move."""
    game = move.game
    if game.idle_until is not None:
        move.set(idle_until=game.idle_until + seconds)
    elif game.timer and game.timer.deadline is not None:
        move.set_timer(deadline=game.timer.deadline + seconds)
    return move.game is not game
