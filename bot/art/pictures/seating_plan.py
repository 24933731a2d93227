"""Where the seats, the decks and the wires between them go on the board."""

from enum import Enum, auto
from typing import NamedTuple

from bot.art.toolkit.surface import WIDTH, Box, Point

_LONG_TABLE_SEATS = 10
"""Up to this many players sit along the top and bottom, which leaves the table's whole width to the decks."""
_LANE_GAP = 18


class Side(Enum):
    TOP = auto()
    RIGHT = auto()
    BOTTOM = auto()
    LEFT = auto()


class Place(NamedTuple):
    plate: Box
    side: Side

    @property
    def edge(self) -> Point:
        """The middle of the edge that faces the decks."""
        plate = self.plate
        return {
            Side.TOP: (plate.cx, plate.bottom + 5),
            Side.RIGHT: (plate.x, plate.cy),
            Side.BOTTOM: (plate.cx, plate.y),
            Side.LEFT: (plate.right, plate.cy),
        }[self.side]


class Plan(NamedTuple):
    height: int
    table: Box
    lane: Box
    """The loop that wires follow to the receivers. Wires from the senders run just inside it."""
    decks: tuple[Box, Box, Box]
    places: tuple[Place, ...]
    """The seats, in clockwise order."""
    clockwise: tuple[tuple[Point, Point], ...]
    """The position and direction of each arrow on the table's rim."""

    def route_in(self, place: Place) -> list[Point]:
        """From a seat to the MESSAGE deck."""
        deck = self.decks[0]
        return _route((deck.x, deck.cy), self.lane.inset(_LANE_GAP), Side.LEFT, place)[::-1]

    def route_out(self, place: Place) -> list[Point]:
        """From the RECEIVER deck to a seat."""
        deck = self.decks[2]
        return _route((deck.right, deck.cy), self.lane, Side.RIGHT, place)

    def idle_routes(self) -> list[list[Point]]:
        """Returns the wires that are always drawn: the whole loop, and a branch from it to each seat."""
        lane = self.lane
        corners = [(lane.right, lane.y), (lane.right, lane.bottom), (lane.x, lane.bottom), (lane.x, lane.y)]
        loop = [(lane.cx, lane.y), *corners, (lane.cx, lane.y)]
        return [loop, *(self.route_out(place)[-2:] for place in self.places)]


def plan(seats: int) -> Plan:
    return _long_table(seats) if seats <= _LONG_TABLE_SEATS else _square_table(seats)


def _long_table(seats: int) -> Plan:
    top = (seats + 1) // 2
    width = {4: 256, 5: 204}.get(top, 284)
    places = [
        *(Place(Box.around((x, 144), width, 96), Side.TOP) for x in _row(top, width)),
        *(Place(Box.around((x, 704), width, 96), Side.BOTTOM) for x in _row(seats - top, width)[::-1]),
    ]
    message, noise, receiver = (Box.around((WIDTH // 2 + step, 422), 256, 300) for step in (-282, 0, 282))
    return Plan(
        height=776,
        table=Box(20, 140, WIDTH - 40, 570),
        lane=Box(68, 232, WIDTH - 136, 388),
        decks=(message, noise, receiver),
        places=tuple(places),
        clockwise=(((31, 425), (0, -1)), ((WIDTH - 31, 425), (0, 1))),
    )


def _square_table(seats: int) -> Plan:
    size = (208, 88)
    across = _spread(3, WIDTH // 2, 218)
    right, left = (seats - 5) // 2, (seats - 6) // 2
    places = [
        *(Place(Box.around((x, 140), *size), Side.TOP) for x in across),
        *(Place(Box.around((WIDTH - 114, y), *size), Side.RIGHT) for y in _column(right)),
        *(Place(Box.around((x, 940), *size), Side.BOTTOM) for x in across[::-1]),
        *(Place(Box.around((114, y), *size), Side.LEFT) for y in _column(left)[::-1]),
    ]
    message, noise, receiver = (Box.around((WIDTH // 2 + 8, y), 460, 168) for y in (346, 538, 730))
    return Plan(
        height=1008,
        table=Box(100, 130, WIDTH - 200, 820),
        lane=Box(258, 222, WIDTH - 516, 640),
        decks=(message, noise, receiver),
        places=tuple(places),
        clockwise=(
            ((141, 171), (1, -1)),
            ((959, 171), (1, 1)),
            ((959, 906), (-1, 1)),
            ((141, 906), (-1, -1)),
        ),
    )


def _row(count: int, width: int) -> list[int]:
    return _spread(
        count, WIDTH // 2, min(420 if count == 2 else 306, (WIDTH - 24 - width) // max(count - 1, 1))
    )


def _column(count: int) -> list[int]:
    return _spread(count, 540, min(190, 600 // (count - 1)))


def _spread(count: int, middle: int, step: int) -> list[int]:
    return [middle + step * (2 * place + 1 - count) // 2 for place in range(count)]


def _route(deck: Point, lane: Box, exit_side: Side, place: Place) -> list[Point]:
    """Returns a path that leaves the side of a deck, follows the lane the shorter way, and ends at a seat."""
    near, far = (lane.x, lane.right) if exit_side is Side.LEFT else (lane.right, lane.x)
    x, y = place.edge
    if place.side is exit_side:
        way = [(near, y)]
    elif place.side in (Side.TOP, Side.BOTTOM):
        level = lane.y if place.side is Side.TOP else lane.bottom
        way = [(near, level), (x, level)]
    else:
        level = lane.y if deck[1] + y < 2 * lane.cy else lane.bottom
        way = [(near, level), (far, level), (far, y)]
    return [deck, (near, deck[1]), *way, (x, y)]
