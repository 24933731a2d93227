"""What happens when time passes."""

from bot.rules.model.actions import Tick
from bot.rules.model.events import Ending, TimeRunningOut
from bot.rules.model.round_state import only_people
from bot.rules.model.views import Cause, Phase
from bot.rules.play import deadlines, lifecycle, live_posts, visibility
from bot.rules.play.move import Move


def tick(move: Move, _: Tick) -> None:
    def due(moment: float | None) -> bool:
        return moment is not None and move.now >= moment

    game, timer = move.game, move.game.timer
    if due(game.idle_until):
        lifecycle.end_game(move, Ending.IDLE)
    elif timer is None:
        return
    elif due(deadlines.expiry(game)):
        _note_lapses(move)
        move.mode.move_on(move, Cause.TIME)
    else:
        for round_ in game.live:
            if due(deadlines.glimpse_ends(game, round_)):
                move.set_round(round_.key, hidden=True)
                live_posts.rewrite(move)
            if due(deadlines.take_back_ends(game, round_)):
                move.set_round(round_.key, drawing_left=None)
                live_posts.rewrite(move)
        if due(deadlines.warning_at(timer)):
            move.set_timer(warned=True)
            if who := visibility.people(game, only_people(game.must_act)):
                view = visibility.round_view(game, game.live[0])
                move.tell(TimeRunningOut(view, game.phase, who, deadlines.seconds_left(timer, move.now)))
        if due(deadlines.cue_at(timer)):
            move.set_timer(cue=None)
            move.mode.cue(move)


def _note_lapses(move: Move) -> None:
    """Note who let their own timer run out. It is their own if they draw or are the only receiver."""
    game = move.game
    for round_ in game.live:
        awaited = game.awaited(round_)
        alone = len(game.here(round_.receivers) if game.phase is Phase.GUESSING else awaited) == 1
        drew = game.phase is Phase.DRAWING and (round_.sent or round_.pending)
        if only_people(awaited) and alone and not drew:
            lapses = game.players[game.seat(awaited[0])].lapses
            move.set_player(awaited[0], lapses=tuple(sorted({*lapses, game.cycle})))
