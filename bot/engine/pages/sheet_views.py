"""From a round to the `Sheet` that its page is sent."""

from bot.engine.pages.protocol import Sheet
from bot.language.cards import noise_card, receiver_label
from bot.rules.model.pen_rules import pen_rule
from bot.rules.model.state import Game
from bot.rules.model.views import round_key
from bot.rules.play import checks, visibility, withholding


def name(game: Game, key: int, user: int) -> str:
    return f"{game.id}_{key}_{user}_{int(game.players[game.seat(user)].swapped)}"


def of_round(game: Game, key: int, user: int) -> Sheet:
    """Refuses a player who does not hold the pencil."""
    round_ = checks.check_drawing(game, user, key)
    hand = visibility.hand(game, round_, user)
    return Sheet(
        name=name(game, key, user),
        round=key,
        messages=hand.messages,
        noise=round_.noise and noise_card(round_.noise),
        rule=pen_rule(round_.noise),
        receiver_card=receiver_label(round_.card),
        receivers=tuple(person.name for person in hand.round.receivers),
        paused=game.halt is not None,
        has_first_sketch=round_.number == 2 and withholding.may_show(game, round_key(round_.turn, 1), user),
        can_swap=visibility.can_swap(game, round_, user),
        sent=round_.sent,
        awaited=round_.is_drawn_on,
        goes=round_.canvas_goes,
        arriving=bool(round_.pending),
    )
