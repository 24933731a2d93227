"""Whether a round's sketch may be shown. Every post, picture, page and file goes by `may_show`."""

from bot.rules.model.events import CHANNEL
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.views import Withheld


def may_show(game: Game, key: int, viewer: int = CHANNEL) -> bool:
    """Whether the round has a sketch that is not taken down, held by a report, or reported by the viewer.

    This holds for its marks too. Whether it is the right moment to show it is for the mode to say.
    """
    round_ = game.find_round(key)
    return round_ is not None and round_.sent and withheld(game, round_, viewer) is None


def withheld(game: Game, round_: Round, viewer: int = CHANNEL) -> Withheld | None:
    """Why a sketch that was sent may not be shown."""
    if round_.taken_down:
        return Withheld.DOWN
    together = _layers(game, round_) if round_.sent else ()
    if any(viewer in each.reporters for each in together):
        return Withheld.BY_VIEWER
    return Withheld.REPORTED if any(each.holders for each in together) else None


def _layers(game: Game, round_: Round) -> tuple[Round, ...]:
    """The round, together with the other of its turn if one is drawn on the other.

    A report of either holds both, since round 2's picture contains round 1's.
    """
    turn = game.rounds_of(round_.turn)
    return turn if len(turn) == 2 and turn[1].contains_first else (round_,)
