"""Who sits where: counting places, the ring, and what a RECEIVER card names."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from bot.rules.model.cards import Receiver
from bot.rules.model.state import Game
from bot.rules.model.views import Presence
from bot.rules.play.scoring import seat_of

Ring = tuple[int, ...]


class _Reading(NamedTuple):
    copies: int
    smallest_ring: int
    names: Callable[[Ring, Game], Sequence[int]]


# 12 of the 30 cards name a group, which keeps a game to a dozen turns or so at any size of table.
_READINGS = {
    Receiver.LEFT: _Reading(3, 1, lambda ring, _: ring[:1]),
    Receiver.RIGHT: _Reading(3, 1, lambda ring, _: ring[-1:]),
    Receiver.SECOND_LEFT: _Reading(2, 2, lambda ring, _: [ring[1]]),
    Receiver.SECOND_RIGHT: _Reading(2, 2, lambda ring, _: [ring[-2]]),
    Receiver.ACROSS: _Reading(3, 1, lambda ring, _: [ring[(len(ring) - 1) // 2]]),
    Receiver.FEWEST_CARDS: _Reading(
        3, 1, lambda ring, game: [min(ring, key=lambda p: seat_of(game, p).cards)]
    ),
    Receiver.MOST_POINTS: _Reading(
        2, 1, lambda ring, game: [max(ring, key=lambda p: seat_of(game, p).total)]
    ),
    Receiver.NEIGHBOURS: _Reading(2, 2, lambda ring, _: [ring[0], ring[-1]]),
    Receiver.TWO_LEFT: _Reading(2, 2, lambda ring, _: ring[:2]),
    Receiver.TWO_RIGHT: _Reading(2, 2, lambda ring, _: ring[-2:]),
    Receiver.LEFT_HALF: _Reading(2, 3, lambda ring, _: ring[: (len(ring) + 1) // 2]),
    Receiver.RIGHT_HALF: _Reading(2, 3, lambda ring, _: ring[len(ring) // 2 :]),
    Receiver.ALL_BUT_RIGHT: _Reading(2, 3, lambda ring, _: ring[:-1]),
}

RECEIVER_DECK = tuple(card for card, reading in _READINGS.items() for _ in range(reading.copies))


def read_card(card: Receiver, ring: Ring, game: Game) -> tuple[int, ...]:
    """The players that a card names. Nobody, if the ring is too small for it."""
    reading = _READINGS[card]
    return tuple(reading.names(ring, game)) if len(ring) >= reading.smallest_ring else ()


def clockwise(game: Game, after: int, turn: int) -> Ring:
    """Those who play in a turn, from the left of seat `after` round to that seat itself."""
    players = game.players[after + 1 :] + game.players[: after + 1]
    return tuple(p.person.id for p in players if p.presence is Presence.HERE and p.first_turn <= turn)


def dealers_seat(game: Game) -> int:
    """A dealer who only deals sits to the right of the first seat."""
    return -1 if game.only_deals(game.dealer.id) else game.seat(game.dealer.id)


def ring(game: Game, sender: int, turn: int) -> Ring:
    return tuple(user for user in clockwise(game, game.seat(sender), turn) if user != sender)
