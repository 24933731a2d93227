"""What happens when time passes."""

from msgspec.structs import replace

from bot.rules import playing, powers, showing, timing, turns
from bot.rules.actions import Tick
from bot.rules.events import Cause, Ending, TimeRunningOut
from bot.rules.move import Move
from bot.rules.state import Game, Phase


def must_act(game: Game) -> tuple[int, ...]:
    if game.phase is Phase.GUESSING:
        return playing.still_guessing(game)
    illustrator = game.round.illustrator
    return game.here(game.round.senders) if illustrator is None else (illustrator,)


def tick(move: Move, _: Tick) -> None:
    def due(moment: float | None) -> bool:
        return moment is not None and move.now >= moment

    game, timer = move.game, move.game.timer
    if due(game.idle_until):
        turns.end_game(move, Ending.IDLE)
    elif timer is None:
        return
    elif due(timing.expiry(game)):
        _note_lapse(move)
        powers.move_on(move, Cause.TIME)
    else:
        if due(timing.glimpse_ends(game)):
            move.set_round(hidden=True)
            timing.rewrite(move)
        if due(timing.warning_at(timer)):
            assert timer.deadline is not None
            move.set(timer=replace(timer, warned=True))
            view, who = showing.round_view(game, game.round), showing.people(game, must_act(game))
            move.tell(TimeRunningOut(view, game.phase, who, max(0, timer.deadline - move.now)))


def _note_lapse(move: Move) -> None:
    """A timer is a player's own when they draw, or are the only receiver."""
    game = move.game
    waited_for = game.here(game.round.receivers) if game.phase is Phase.GUESSING else must_act(game)
    if len(waited_for) == 1:
        lapses = game.players[game.seat(waited_for[0])].lapses
        move.set_player(waited_for[0], lapses=tuple(sorted({*lapses, game.turn})))
