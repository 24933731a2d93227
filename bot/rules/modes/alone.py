"""The answers that every mode for one player gives to the shared rules."""

from bot.rules.model import actions
from bot.rules.model.events import Ending, HandDealt, Live
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import Phase, Presence
from bot.rules.play import timers, visibility
from bot.rules.play.move import Move


def ending(game: Game) -> Ending | None:
    """These modes end the game themselves."""
    return None


def up_next(game: Game) -> int:
    return game.opener


def live_post(game: Game) -> Live | None:
    """The player asks for their step, and nothing is posted."""
    return None


def hands(game: Game) -> list[Live]:
    return []


def my_cards(game: Game, user: int) -> HandDealt:
    require(game.phase is Phase.DRAWING, Reason.NO_HAND)
    return visibility.hand_dealt(game, game.live[0], user)


def recent_rounds(game: Game) -> list[Round]:
    return list(game.rounds[-1:])


def secret_turns(game: Game) -> set[int]:
    return set(game.turns)


def cue(move: Move) -> None:
    """These modes never set a cue."""


def come_back(move: Move, action: actions.ComeBack) -> None:
    """This also ends an absence, such as that of a member who was timed out."""
    player = move.game.player(action.by)
    require(move.game.traits.alone and player and player.presence is not Presence.LEFT, Reason.NOT_SEATED)
    move.set_player(action.by, presence=Presence.HERE)
    if move.game.halt:
        timers.go_on(move)
