"""What the dealer or a moderator is shown of a sketch that they are to decide on."""

from bot.rules.model.cases import Case, Picture
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.rules.play import removals, reports, visibility
from bot.rules.play.move import Mode


def case(game: Game, mode: Mode, user: int, round_: Round) -> Case:
    assert round_.illustrator is not None
    return Case(
        visibility.round_view(game, round_),
        game.person(round_.illustrator),
        _picture(game, mode, user, round_),
        bool(round_.holders),
        removals.can_void(game, round_),
    )


def _picture(game: Game, mode: Mode, user: int, round_: Round) -> Picture | None:
    """Until its turn is told, a player sees no more of a sketch than the game would show them anyway."""
    turn = game.rounds_of(round_.turn)
    plays = game.player(user) and game.at_table(user)
    if game.phase is Phase.OVER or not plays or round_.turn not in mode.secret_turns(game):
        return Picture.DRAWN
    if game.phase is Phase.DRAWING and round_.outcome is None:
        return None
    if any(user in each.senders for each in turn):
        return Picture.DRAWN
    if round_.noise and round_.noise.glimpse:
        return None
    last = turn[-1]
    passes_them_by = user == round_.reviewer or (last.number == 2 and user not in last.receivers)
    return Picture.RECEIVED if passes_them_by or reports.has_seen(game, mode, user, round_) else None
