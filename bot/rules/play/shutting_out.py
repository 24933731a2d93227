"""What becomes of a member whom the server shuts out."""

from bot.rules.model import actions
from bot.rules.model.events import News
from bot.rules.model.refusals import Reason, require
from bot.rules.model.views import Presence
from bot.rules.play import presence, removals
from bot.rules.play.move import Move


def expel(move: Move, action: actions.Expel) -> None:
    removals.kick(move, actions.Kick(action.player, by=move.game.dealer))


def send_away(move: Move, action: actions.SendAway) -> None:
    """In a lobby they lose their seat, and a dealer who only deals passes the deal on."""
    require(move.game.is_here(action.player) or move.game.only_deals(action.player), Reason.NOT_SEATED)
    presence.remove(move, action.player, News.SILENCED, presence=Presence.AWAY)
