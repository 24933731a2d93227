"""The cards of the three decks, upright or on their side, at any size."""

from collections.abc import Sequence
from math import cos, radians, sin

from PIL import Image, ImageDraw

from bot.art.pictures import labels
from bot.art.toolkit import drawable_text
from bot.art.toolkit.icons import drawings, icon, token
from bot.art.toolkit.image_cache import sprite
from bot.art.toolkit.lettering import fit_line, fit_lines
from bot.art.toolkit.surface import Box, Point, Surface, rounded_mask
from bot.art.toolkit.theme import BLUE, GOLD, GREEN, GREY, INK, ORANGE, PAPER, PENCIL, WHITE, Hue
from bot.language import _, pgettext
from bot.language.cards import receiver_label
from bot.rules.model.cards import Noise, NoiseKind, Receiver
from bot.rules.model.views import Person

RADIUS = 26

_MOST_NAMES = 3
_DIAGRAM_SEATS = 8
_NAMED_SEATS = {
    Receiver.LEFT: (1,),
    Receiver.RIGHT: (7,),
    Receiver.SECOND_LEFT: (2,),
    Receiver.SECOND_RIGHT: (6,),
    Receiver.ACROSS: (4,),
    Receiver.FEWEST_CARDS: (),
    Receiver.MOST_POINTS: (),
    Receiver.NEIGHBOURS: (1, 7),
    Receiver.TWO_LEFT: (1, 2),
    Receiver.TWO_RIGHT: (6, 7),
    Receiver.LEFT_HALF: (1, 2, 3),
    Receiver.RIGHT_HALF: (5, 6, 7),
    Receiver.ALL_BUT_RIGHT: (1, 2, 3, 4, 5, 6),
    Receiver.NEXT: (1, 2, 3, 4, 5, 6, 7),
}
"""The seats that each RECEIVER card names, counted clockwise from the sender at the bottom of the diagram."""
_EMBLEMS = {Receiver.FEWEST_CARDS: ("few-cards", GREEN.main), Receiver.MOST_POINTS: ("crown", GOLD)}


def message_card(surface: Surface, box: Box, message: str) -> None:
    face = _blank(surface, box, BLUE, pgettext("deck", "MESSAGE"))
    words = face.inset(14)
    if box.h > box.w:
        art, words = _split(face, detailed=True)
        _art_panel(surface, art, BLUE)
        surface.place(icon("envelope", _icon_size(art)), art.centre)
        _tab(surface, art, _("No letters or numbers"), BLUE)
        words = words.inset(6)
    if text := drawable_text.phrase(message):
        surface.paragraph(text, words, 88)
    else:
        surface.paragraph(labels.see_post(), words, 38, PENCIL, bold=False)


def message_back(surface: Surface, box: Box, caption: str) -> None:
    face = _blank(surface, box, BLUE, pgettext("deck", "MESSAGE"), BLUE.dark)
    art, words = _split(face, detailed=False)
    surface.stamp(_rays(art.w, art.h), art.centre, BLUE.main)
    surface.place(icon("envelope", _icon_size(art)), art.centre)
    surface.paragraph(caption, words, 38, WHITE)


def noise_card(surface: Surface, box: Box, noise: Noise | None, *, detailed: bool = False) -> None:
    """`detailed` adds the card's rule."""
    hue = ORANGE if noise else GREY
    face = _blank(surface, box, hue, pgettext("deck", "NOISE"))
    art, words = _split(face, detailed=detailed)
    _art_panel(surface, art, hue)
    surface.place(noise_icon(noise, _icon_size(art)), art.centre)
    _wording(surface, words, labels.noise_name(noise), labels.noise_rule(noise) if detailed else "")
    if noise and detailed:
        _tab(surface, art, labels.noise_kind(noise.kind), ORANGE)


def receiver_card(
    surface: Surface, box: Box, card: Receiver | None, detail: str | Sequence[Person] = ""
) -> None:
    """`detail` is the receivers, or a note to show instead. `card` is None if the sender also receives."""
    face = _blank(surface, box, GREEN, pgettext("deck", "RECEIVER"))
    art, words = _split(face, detailed=bool(detail))
    _art_panel(surface, art, GREEN)
    if card is None or card in _EMBLEMS:
        name, tint = _EMBLEMS[card] if card else ("glimpse", GREEN.main)
        surface.place(icon(name, _icon_size(art), tint), art.centre)
    else:
        _diagram(surface, art.centre, min(art.w, art.h) - 14, _NAMED_SEATS[card])
    # Translators: the RECEIVER card of a practice, where the player is their own receiver.
    title = receiver_label(card) if card else _("Just you")
    if isinstance(detail, str):
        _wording(surface, words, title, detail)
    else:
        _receivers(surface, _title(surface, words, title), detail)


def noise_icon(noise: Noise | None, size: int) -> Image.Image:
    if noise is None:
        return icon("clear", size, GREY.main)
    # Not every card has a drawing, and a stored game may hold one that a later version has dropped.
    plain = "bubble" if noise.kind is NoiseKind.MEANING else "noise"
    return icon(noise.key if noise.key in drawings() else plain, size, ORANGE.main)


def _blank(surface: Surface, box: Box, hue: Hue, deck: str, colour: str = PAPER) -> Box:
    """Draws the border and the deck's name, and returns the face inside them."""
    large = box.h > 400
    edge, band = (7, 62) if large else (5, 46)
    surface.outlined(box, RADIUS, hue.main, WHITE, edge)
    heading = fit_line(deck, box.w - 50, 38 if large else 30, 24)
    surface.write(heading, (box.cx, box.y + edge + band // 2), WHITE, "centre")
    face = Box(box.x + edge + 8, box.y + edge + band, box.w - 2 * edge - 16, box.h - 2 * edge - band - 8)
    surface.rounded(face, 14, colour)
    return face


def _split(face: Box, *, detailed: bool) -> tuple[Box, Box]:
    """Divides a card's face into a box for the illustration and a box for the words."""
    if face.w > face.h * 3 // 2:
        art = Box(face.x, face.y, face.h + 30, face.h)
        return art, Box(art.right + 10, face.y + 4, face.right - art.right - 20, face.h - 8)
    art = Box(face.x, face.y, face.w, face.h * (46 if detailed else 58) // 100)
    top = art.bottom + (22 if detailed else 4)
    return art, Box(face.x + 10, top, face.w - 20, face.bottom - top - 6)


def _wording(surface: Surface, box: Box, title: str, detail: str) -> None:
    if detail:
        surface.paragraph(detail, _title(surface, box, title), 30, bold=False)
    else:
        surface.paragraph(title, box, 38)


def _title(surface: Surface, box: Box, title: str) -> Box:
    """Draws the title, and returns the box that is left beneath it."""
    surface.paragraph(title, box._replace(h=80), 44)
    return Box(box.x, box.y + 80, box.w, box.h - 86)


def _receivers(surface: Surface, box: Box, people: Sequence[Person]) -> None:
    named = people if len(people) <= _MOST_NAMES else people[: _MOST_NAMES - 1]
    rows = min(len(people), _MOST_NAMES)
    piece, size = {1: (60, 44), 2: (48, 38)}.get(rows, (30, 30))
    step = piece + 8
    lines = [fit_line(name, box.w - step - 6, size, 27) for name in drawable_text.names(named)]
    x = box.cx - (max(line.width for line in lines) + step + 4) // 2
    y = box.cy - (rows - 1) * step // 2
    for person, line in zip(named, lines, strict=True):
        surface.place(token(person, piece), (x + step // 2, y))
        surface.write(line, (x + step + 4, y), GREEN.dark)
        y += step
    if others := len(people) - len(named):
        more = fit_line(labels.more(others), box.w, size, 24, bold=False)
        surface.write(more, (box.cx, y), GREEN.dark, "centre")


def _tab(surface: Surface, art: Box, text: str, hue: Hue) -> None:
    """Draws a label on the illustration's lower edge. If it needs two lines, it grows upwards."""
    lines = fit_lines(text, art.w - 20, 60, 24, 24)
    width, height = max(line.width for line in lines) + 30, 10 + 26 * len(lines)
    tab = Box(art.cx - width // 2, art.bottom + 18 - height, width, height)
    surface.rounded(tab, 18, hue.dark)
    for number, line in enumerate(lines):
        surface.write(line, (tab.cx, tab.y + 18 + 26 * number), WHITE, "centre")


def _art_panel(surface: Surface, art: Box, hue: Hue) -> None:
    surface.rounded(art, 14, hue.pale)
    surface.stamp(_rays(art.w, art.h), art.centre, hue.soft)


def _icon_size(art: Box) -> int:
    return min(art.w, art.h) * 3 // 4


def _diagram(surface: Surface, centre: Point, size: int, named: Sequence[int]) -> None:
    seat = size // 9
    reach = size // 2 - seat - 1
    surface.disc(centre, reach - seat // 2, INK)
    surface.disc(centre, reach - seat // 2 - 3, PAPER)
    for place in range(_DIAGRAM_SEATS):
        angle = radians(90 + 360 * place / _DIAGRAM_SEATS)
        at = (centre[0] + round(reach * cos(angle)), centre[1] + round(reach * sin(angle)))
        radius = seat + 2 if place == 0 or place in named else seat * 2 // 3
        surface.disc(at, radius, INK)
        if place in named:
            surface.place(icon("tick", 2 * radius - 5, GREEN.main), at)
        else:
            surface.disc(at, radius - 3, BLUE.soft if place == 0 else WHITE)
        if place == 0:
            surface.place(icon("pencil", radius * 3 // 2, GOLD), at)


@sprite
def _rays(width: int, height: int) -> Image.Image:
    """A sunburst, cut to a panel with rounded corners."""
    burst = Image.new("L", (width * 2, height * 2))
    draw = ImageDraw.Draw(burst)
    reach = 2 * (width + height)
    for angle in range(8, 360, 30):
        draw.pieslice((width - reach, height - reach, width + reach, height + reach), angle, angle + 14, 255)
    shape = rounded_mask(width, height, 14)
    return Image.composite(burst.reduce(2), shape, shape)
