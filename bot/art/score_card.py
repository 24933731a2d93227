"""The feedback score card."""

from bot.art.plain import draw_lines
from bot.rules.views import ScoreCard


def draw_score_card(card: ScoreCard) -> bytes:
    return draw_lines(f"{seat.person.username} {seat.total}" for seat in card.seats)
