"""The table."""

from bot.art.plain import draw_lines
from bot.rules.views import Board


def draw_board(board: Board) -> bytes:
    return draw_lines(seat.person.username for seat in board.scores.seats)
