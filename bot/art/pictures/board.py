"""The table from above: the decks, the seats, and the way that the sketch will travel."""

from typing import NamedTuple

from bot.art.pictures import labels
from bot.art.pictures.backdrop import backdrop, panel
from bot.art.pictures.card_faces import RADIUS, message_back, noise_card, receiver_card
from bot.art.pictures.seating_plan import Place, Plan, plan
from bot.art.toolkit import drawable_text
from bot.art.toolkit.icons import icon, token
from bot.art.toolkit.surface import Box, Point, Surface, heading
from bot.art.toolkit.theme import (
    BLUE,
    CREASE,
    DUSK,
    FAINT_CREASE,
    GOLD,
    GREEN,
    GREY,
    INK,
    MANILA,
    MOONLIGHT,
    NIGHT_SHADOW,
    NOISE,
    ORANGE,
    PENCIL,
    WHITE,
    YELLOW,
)
from bot.language import pgettext
from bot.rules.model.settings import MAX_PLAYERS
from bot.rules.model.views import Board, Presence, RoundView, Seat

_WIRE = 10
_IDLE_WIRE = 6


class _Look(NamedTuple):
    icon: str | None
    plate: str
    edge: str
    name: str
    detail: str


_ILLUSTRATOR = _Look("pencil", BLUE.main, WHITE, WHITE, WHITE)
_SENDER = _Look("envelope", BLUE.pale, BLUE.main, INK, BLUE.dark)
_RECEIVER = _Look("bubble", GREEN.dark, WHITE, WHITE, WHITE)
_AWAY = _Look("moon", DUSK, DUSK, MOONLIGHT, MOONLIGHT)
_LEFT = _AWAY._replace(icon="door")
_ONLOOKER = _Look(None, WHITE, CREASE, INK, PENCIL)


def draw_board(board: Board) -> bytes:
    view, seats = board.round, board.scores.within(MAX_PLAYERS)
    layout = plan(len(seats))
    dealer = labels.dealer(drawable_text.name(board.dealer))
    surface = backdrop(layout.height, labels.turn_and_round(view), dealer)
    _table(surface, layout)
    places = {seat.person.id: place for seat, place in zip(seats, layout.places, strict=True)}
    _wires(surface, layout, view, places)
    _decks(surface, layout, view)
    for seat in seats:
        plate = places[seat.person.id].plate
        _seat(surface, plate, seat, *_role(seat, view))
        if seat.person.id == board.dealer.id:
            _dealer_button(surface, (plate.right - 14, plate.y + 2))
    return surface.encode()


def _table(surface: Surface, layout: Plan) -> None:
    panel(surface, layout.table, YELLOW.dark, 110)
    surface.rounded(layout.table._replace(h=layout.table.h - 6), 110, GOLD)
    surface.outlined(layout.table.inset(20), 90, MANILA, YELLOW.dark)
    for route in layout.idle_routes():
        surface.wire(route, _IDLE_WIRE, FAINT_CREASE)
    for at, towards in layout.clockwise:
        for step in (-16, 0, 16) if 0 in towards else (-12, 0, 12):
            surface.arrowhead((at[0] + towards[0] * step, at[1] + towards[1] * step), towards, 16, INK)


def _wires(surface: Surface, layout: Plan, view: RoundView, places: dict[int, Place]) -> None:
    drawing = (view.illustrator,) if view.illustrator else view.senders
    inward = [layout.route_in(places[person.id]) for person in drawing if person.id in places]
    outward = [layout.route_out(places[person.id]) for person in view.receivers if person.id in places]
    for routes, colour in ((outward, GREEN.main), (inward, BLUE.main)):
        # Each wire has a border in the table's colour, so that at a crossing it seems to pass over the other.
        for route in routes:
            surface.wire(route, _WIRE + 8, MANILA)
        for route in routes:
            (x, y), (dx, dy) = route[-1], heading(route[-2], route[-1])
            surface.wire([*route[:-1], (x - 8 * dx, y - 8 * dy)], _WIRE, colour)
            surface.arrowhead((x - 10 * dx, y - 10 * dy), (dx, dy), 30, colour)


def _decks(surface: Surface, layout: Plan, view: RoundView) -> None:
    message, noise, receiver = layout.decks
    for box, hue in ((message, BLUE), (noise, ORANGE if view.noise else GREY), (receiver, GREEN)):
        surface.rounded(box.moved(0, 14), RADIUS, CREASE)
        surface.rounded(box.moved(0, 10), RADIUS, hue.dark)
        surface.rounded(box.moved(0, 7), RADIUS, WHITE)
        surface.rounded(box.moved(0, 3), RADIUS, hue.dark)
    caption = (
        pgettext("card's back", "Secret") if view.number == 1 else pgettext("card's back", "Two secrets")
    )
    message_back(surface, message, caption)
    noise_card(surface, noise, view.noise)
    receiver_card(surface, receiver, view.receiver_card)
    for before, after, colour in (
        (message, noise, BLUE.main),
        (noise, receiver, NOISE if view.noise else BLUE.main),
    ):
        if before.y == after.y:
            surface.place(icon("arrow-right", 62, colour), ((before.cx + after.cx) // 2, before.cy))
        else:
            surface.place(
                icon("arrow-down", 62, colour), (before.right - 60, (before.cy + after.cy) // 2 + 6)
            )


def _role(seat: Seat, view: RoundView) -> tuple[str, _Look]:
    player = seat.person.id
    if seat.presence is Presence.LEFT:
        return labels.has_left(), _LEFT
    if view.illustrator and view.illustrator.id == player:
        label = pgettext("role", "Illustrator") if len(view.senders) > 1 else pgettext("role", "Sender")
        return label, _ILLUSTRATOR
    if any(sender.id == player for sender in view.senders):
        return pgettext("role", "Sender"), _SENDER
    if any(receiver.id == player for receiver in view.receivers):
        return pgettext("role", "Receiver"), _RECEIVER
    if seat.presence is Presence.AWAY:
        return labels.away(), _AWAY
    return labels.points(seat.total), _ONLOOKER


def _seat(surface: Surface, plate: Box, seat: Seat, label: str, look: _Look) -> None:
    surface.rounded(plate.moved(0, 5), 24, NIGHT_SHADOW)
    surface.outlined(plate, 24, look.plate, look.edge, 4)
    roomy = plate.w >= 250
    x = plate.x + 16
    if roomy:
        surface.disc((plate.x + 48, plate.cy), 36, look.plate if look.icon is None else WHITE)
        surface.place(token(seat.person, 60), (plate.x + 48, plate.cy - 1))
        x = plate.x + 92
    width = plate.right - 12 - x
    name = drawable_text.name(seat.person)
    surface.text(name, (x, plate.cy - 17), 38 if roomy else 34, look.name, width=width, smallest=27)
    y = plate.cy + 21
    if look.icon or not roomy:
        surface.place(icon(look.icon, 30) if look.icon else token(seat.person, 30), (x + 15, y))
        x += 36
    surface.text(label, (x, y), 27, look.detail, width=plate.right - 12 - x, smallest=24, bold=False)


def _dealer_button(surface: Surface, centre: Point) -> None:
    surface.disc(centre, 20, INK)
    surface.disc(centre, 17, GOLD)
    # Translators: one letter, the initial of "dealer".
    surface.text(pgettext("dealer's button", "D"), centre, 24, align="centre")
