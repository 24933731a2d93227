"""When things fall due in a game. Nothing here changes it."""

from bot.rules.model.round_state import Round
from bot.rules.model.state import Game, Timer
from bot.rules.model.views import Phase
from bot.rules.play.move import Move

GRACE = 10
"""How long after the deadline an upload still counts."""
INTAKE_WAIT = 10 * 60
"""The timer waits while a picture that arrived in time is read. This limit only guards against a bug."""
TAKE_BACK = 15
"""How long an upload can be taken back, once its post is on screen."""


def warning_lead(timer: Timer) -> float:
    """How early the warning comes: 15 seconds, less for a very short timer, and hours by post."""
    return max(min(15, timer.length // 3), timer.length // 12)


def warning_at(timer: Timer) -> float | None:
    return None if timer.warned or timer.deadline is None else timer.deadline - warning_lead(timer)


def cue_at(timer: Timer) -> float | None:
    return None if timer.cue is None or timer.deadline is None else timer.deadline - timer.cue


def seconds_left(timer: Timer, now: float) -> float:
    return timer.left if timer.deadline is None else max(0, timer.deadline - now)


def glimpse_ends(game: Game, round_: Round) -> float | None:
    noise, timer = round_.noise, game.timer
    if game.phase is not Phase.GUESSING or not noise or not noise.glimpse or round_.hidden:
        return None
    return timer.deadline - timer.length + noise.glimpse if timer and timer.deadline is not None else None


def take_back_ends(game: Game, round_: Round) -> float | None:
    timer = game.timer
    if round_.drawing_left is None or timer is None or timer.deadline is None:
        return None
    return timer.deadline - timer.length + TAKE_BACK


def expiry(game: Game) -> float | None:
    """When the game moves on if nobody does anything."""
    if game.timer is None or game.timer.deadline is None:
        return None
    if game.phase is not Phase.DRAWING:
        return game.timer.deadline
    waits = [arrival.at + INTAKE_WAIT for round_ in game.live for arrival in round_.pending]
    return max([game.timer.deadline + GRACE, *waits])


def next_alarm(game: Game) -> float | None:
    """When the game next needs a `Tick`. None while its timer waits for its post, and once it is over."""
    if game.idle_until is not None or game.timer is None:
        return game.idle_until
    glimpses = (glimpse_ends(game, round_) for round_ in game.live)
    take_backs = (take_back_ends(game, round_) for round_ in game.live)
    moments = (*glimpses, *take_backs, warning_at(game.timer), cue_at(game.timer), expiry(game))
    return min((moment for moment in moments if moment is not None), default=None)


def in_time(move: Move, grace: float = 0) -> bool:
    timer = move.game.timer
    return timer is None or timer.deadline is None or move.now <= timer.deadline + grace
