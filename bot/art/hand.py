"""The senders' hand."""

from bot.art.plain import draw_lines
from bot.rules.views import Hand


def draw_hand(hand: Hand) -> bytes:
    return draw_lines([*hand.messages, hand.round.receiver_card.label])
