"""The feedback score card."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from PIL import Image

from bot.art.pictures import labels
from bot.art.pictures.backdrop import HEADER, MARGIN, backdrop, panel
from bot.art.toolkit import drawable_text
from bot.art.toolkit.icons import icon, token
from bot.art.toolkit.image_cache import sprite
from bot.art.toolkit.lettering import fit_line
from bot.art.toolkit.surface import WIDTH, Box, Point, Surface
from bot.art.toolkit.theme import BLUE, CREASE, GOLD, GREEN, INK, MANILA, NOISE, PAPER, PENCIL, WHITE, YELLOW
from bot.language import _, pgettext
from bot.rules.model.views import Person, Presence, ScoreCard, Seat

BANNER = 190
"""The height of the winners' banner."""

_ONE_COLUMN_SEATS = 8
_TWO_COLUMN_SEATS = 20
_MOST_SEATS = 40
_CROWD_ROW = 74
_HEADINGS = 64
_FOOTER = 66
_MOST_SLOTS = 10
_MOST_NAMED_WINNERS = 3


class _Grid(NamedTuple):
    """The measurements of a row. Horizontal positions are measured from its left edge."""

    height: int
    token: int
    name_end: int
    slots: int
    """The room for the row of little cards, after the name."""
    cards: int
    sender: int
    total: int
    text: int


_WIDE = _Grid(height=100, token=72, name_end=390, slots=230, cards=690, sender=822, total=942, text=38)
_NARROW = _Grid(height=80, token=48, name_end=240, slots=0, cards=288, sender=374, total=456, text=27)


def draw_score_card(card: ScoreCard) -> bytes:
    seats = _ranked(card)
    if len(seats) > _TWO_COLUMN_SEATS:
        return _draw_crowd(card, seats)
    grid, columns = (_WIDE, 1) if len(seats) <= _ONE_COLUMN_SEATS else (_NARROW, 2)
    rows = -(-len(seats) // columns)
    surface, sheet = _blank(card, _HEADINGS + rows * grid.height + _FOOTER)
    width = (sheet.w - 16) // columns - 12
    for column in range(columns):
        x = sheet.x + 14 + column * (width + 12)
        _headings(surface, (x, sheet.y + _HEADINGS // 2 + 4), grid)
        for number, seat in enumerate(seats[column * rows : (column + 1) * rows]):
            row = Box(x, sheet.y + _HEADINGS + number * grid.height, width, grid.height - 6)
            _row(surface, row, grid, seat, card)
    _footer(surface, Box(sheet.x + 34, sheet.bottom - _FOOTER - 4, sheet.w - 68, _FOOTER), card)
    return surface.encode()


def _blank(card: ScoreCard, height: int) -> tuple[Surface, Box]:
    sheet = Box(MARGIN, HEADER + (BANNER + 26 if card.final else 0), WIDTH - 2 * MARGIN, height)
    title = _("Final scores") if card.final else _("Feedback score card")
    when = labels.wave(card.turn) if card.in_waves else labels.turn(card.turn)
    surface = backdrop(sheet.bottom + MARGIN + 4, title, when if card.turn else "")
    if card.final:
        winners_banner(surface, Box(MARGIN, HEADER, sheet.w, BANNER), card)
    panel(surface, sheet)
    return surface, sheet


def _draw_crowd(card: ScoreCard, seats: Sequence[Seat]) -> bytes:
    """Draws a large party's scores in three columns.

    Two columns would be so tall that Discord shrank the picture. The guessed cards appear only in the post's
    text.
    """
    rows = -(-len(seats) // 3)
    surface, sheet = _blank(card, 14 + rows * _CROWD_ROW + _FOOTER)
    width = (sheet.w - 20) // 3
    for number, seat in enumerate(seats):
        column, row = divmod(number, rows)
        box = Box(sheet.x + 14 + column * width, sheet.y + 14 + row * _CROWD_ROW, width - 8, _CROWD_ROW - 6)
        won = _row_and_piece(surface, box, 48, seat, card)
        x, room = box.x + 68, box.w - 154
        colour = PENCIL if seat.presence is Presence.LEFT else INK
        surface.text(drawable_text.name(seat.person), (x, box.y + 21), 34, colour, width=room, smallest=27)
        held, sent, _total = labels.score_terms(seat.cards, seat.sender_points, seat.total, spaced=True)
        surface.text(f"{held} {sent}", (x, box.y + 52), 27, BLUE.dark, width=room, smallest=24, bold=False)
        badge = Box.around((box.right - 44, box.cy), 74, 50)
        surface.rounded(badge, 14, INK)
        shade = GOLD if won else PAPER
        surface.text(str(seat.total), badge.centre, 34, shade, width=68, smallest=24, align="centre")
    y, room = sheet.bottom - _FOOTER // 2 - 4, sheet.w // 2 - 30
    surface.text(labels.score_formula(), (sheet.x + 34, y), 27, PENCIL, width=room, smallest=24, bold=False)
    if not card.final:
        goal = labels.goal(card.cards_to_win)
        surface.write(fit_line(goal, room - 20, 27, 24, bold=False), (sheet.right - 34, y), PENCIL, "right")
    return surface.encode()


def _ranked(card: ScoreCard) -> list[Seat]:
    """Best first, with ties in seat order. Whoever has left cannot win, and comes last."""
    return sorted(card.within(_MOST_SEATS), key=lambda seat: (seat.presence is Presence.LEFT, -seat.total))


def winners_banner(surface: Surface, box: Box, card: ScoreCard) -> None:
    if winners := card.crowned:
        crowning(surface, box, winners, next(seat.total for seat in card.seats if seat.person in winners))
    else:
        panel(surface, box, MANILA)
        surface.paragraph(_("No winner this time"), box.inset(20), 60, PENCIL)


def crowning(surface: Surface, box: Box, winners: Sequence[Person], points: int) -> None:
    panel(surface, box, GOLD)
    surface.place(_confetti(box.w - 40, box.h - 16), box.centre)
    shown = winners[:_MOST_NAMED_WINNERS]
    pieces = 104 * len(shown) + 44
    room = box.w - pieces - 240
    if len(winners) > len(shown):
        headline = labels.tie(len(winners))
    else:
        share = (room - 110) * 2 // (len(winners) + 1)
        headline = labels.wins([fit_line(name, share, 44).text for name in drawable_text.names(winners)])
    line = fit_line(headline, room, 88, 24)
    score = fit_line(labels.with_points(points, each=len(winners) > 1), room, 34)
    x = box.cx - (pieces + max(line.width, score.width)) // 2
    for place, winner in enumerate(shown):
        centre = (x + 60 + 104 * place, box.cy + 22)
        surface.disc(centre, 60, INK)
        surface.disc(centre, 56, PAPER)
        surface.place(token(winner, 88), centre)
        surface.place(icon("crown", 72, YELLOW.pale), (centre[0], centre[1] - 72))
    surface.write(line, (x + pieces, box.cy - 22))
    surface.write(score, (x + pieces, box.cy + 48))


def _headings(surface: Surface, at: Point, grid: _Grid) -> None:
    x, y = at
    size = 27 if grid.slots else 24
    surface.text(pgettext("column", "Player"), (x + 20, y), size, PENCIL)
    cards = (grid.name_end + grid.cards + 50) // 2 if grid.slots else grid.cards
    # Translators: the points earned as a sender. Room for about 10 letters, or 7 in the short form.
    sender = pgettext("column", "Sender pts") if grid.slots else pgettext("column", "Sender")
    columns = (
        (pgettext("column", "Cards"), cards),
        (sender, grid.sender),
        (pgettext("column", "Total"), grid.total),
    )
    end = WIDTH
    for heading, across in reversed(columns):
        # A long heading pushes the earlier headings to the left.
        line = fit_line(heading, 200, size, 24)
        end = surface.write(line, (min(x + across - line.width // 2, end - line.width), y), PENCIL).x - 10


def _row_and_piece(surface: Surface, row: Box, size: int, seat: Seat, card: ScoreCard) -> bool:
    """Draws a row's background and the player's piece. Returns whether the player won."""
    won = any(winner.id == seat.person.id for winner in card.crowned)
    surface.rounded(row, 20, YELLOW.soft if won else MANILA)
    piece = (row.x + size // 2 + 12, row.cy)
    if seat.presence is Presence.HERE:
        surface.place(token(seat.person, size), piece)
    else:
        surface.place(icon("moon" if seat.presence is Presence.AWAY else "door", size - 12, CREASE), piece)
    if won:
        surface.place(icon("crown", size * 5 // 8), (row.x + 10, row.y + 12))
    return won


def _row(surface: Surface, row: Box, grid: _Grid, seat: Seat, card: ScoreCard) -> None:
    won = _row_and_piece(surface, row, grid.token, seat, card)
    x = row.x + grid.token + 22
    has_note = bool(seat.guessed) or seat.presence is not Presence.HERE
    y = row.y + row.h * 35 // 100 if has_note else row.cy
    colour = PENCIL if seat.presence is Presence.LEFT else INK
    name, room = drawable_text.name(seat.person), row.x + grid.name_end - x
    surface.text(name, (x, y), max(grid.text, 30), colour, width=room, smallest=30 if grid.slots else 27)
    if has_note:
        _note(
            surface, Box(x, row.bottom - row.h * 42 // 100, row.right - 12 - x, row.h * 40 // 100), seat, grid
        )
    if grid.slots:
        _slots(surface, Box(row.x + grid.name_end + 14, y - 22, grid.slots - 14, 44), seat, card.cards_to_win)

    if card.final:
        sums = labels.score_terms(seat.cards, seat.sender_points, seat.total, spaced=bool(grid.slots))
    else:
        sums = (labels.out_of(seat.cards, card.cards_to_win), str(seat.sender_points), str(seat.total))
    cell = grid.total - grid.sender + 6
    for text, across, shade in ((sums[0], grid.cards, BLUE.dark), (sums[1], grid.sender, colour)):
        surface.text(text, (row.x + across, y), grid.text, shade, width=cell, smallest=24, align="centre")
    if grid.slots:
        badge = Box.around((row.x + grid.total, y), 122, 52)
        surface.rounded(badge, 16, INK)
        surface.text(
            sums[2], badge.centre, 38, GOLD if won else PAPER, width=108, smallest=27, align="centre"
        )
    else:
        badge = Box.around((row.x + grid.total, y), 78, 38)
        surface.rounded(badge, 12, INK)
        surface.text(sums[2], badge.centre, 30, GOLD if won else PAPER, width=72, smallest=24, align="centre")


def _note(surface: Surface, box: Box, seat: Seat, grid: _Grid) -> None:
    """Draws the line under a name: whether the player is away or has left, and the cards they guessed."""
    x, size = box.x, 27 if grid.slots else 24
    if seat.presence is not Presence.HERE:
        absence = labels.away() if seat.presence is Presence.AWAY else labels.has_left()
        x = surface.text(absence, (x, box.cy), size, PENCIL).right + 14
    if seat.guessed:
        surface.place(icon("tick", 22, GREEN.main), (x + 11, box.cy))
        room = box.right - x - 28
        surface.text(
            _listed(seat.guessed, room, size), (x + 28, box.cy), size, GREEN.dark, width=room, bold=False
        )


def _listed(cards: Sequence[str], width: int, size: int) -> str:
    """As many of the cards as fit, and a count of the rest."""
    room = width - fit_line(labels.first_of([""] * len(cards), 1), width, size, bold=False).width - 4
    texts = [
        fit_line(drawable_text.phrase(card) or labels.see_post(), room, size, bold=False).text
        for card in cards
    ]
    for count in range(len(texts), 1, -1):
        listing = labels.first_of(texts, count)
        if fit_line(listing, width, size, bold=False).text == listing:
            return listing
    return labels.first_of(texts, 1)


def _slots(surface: Surface, box: Box, seat: Seat, cards_to_win: int) -> None:
    """Draws a small card for each one won, and an empty slot for each still needed.

    They overlap if crowded.
    """
    count = min(max(seat.cards, cards_to_win), _MOST_SLOTS)
    step = min(42, (box.w - 34) // max(count - 1, 1))
    for place in reversed(range(count)):
        slot = Box(box.x + place * step, box.y, 34, box.h)
        if place < seat.cards:
            surface.outlined(slot, 8, BLUE.main, WHITE, 2)
            surface.place(icon("envelope", 24), slot.centre)
        else:
            surface.outlined(slot, 8, PAPER, CREASE, 2)


def _footer(surface: Surface, box: Box, card: ScoreCard) -> None:
    note = labels.score_formula() if card.final else labels.goal(card.cards_to_win)
    surface.text(note, (box.right, box.cy), 27, PENCIL, align="right", bold=False)
    if any(seat.guessed for seat in card.seats):
        surface.place(icon("tick", 22, GREEN.main), (box.x + 11, box.cy))
        # Translators: explains the tick before the cards under a player's name.
        surface.text(_("guessed by this player"), (box.x + 28, box.cy), 27, GREEN.dark, bold=False)


@sprite
def _confetti(width: int, height: int) -> Image.Image:
    """Draws confetti at both ends of the banner, and leaves the middle clear for the names."""
    strip = Surface(Image.new("RGB", (width, height), GOLD))
    chance = Random(3)
    for column, across in enumerate((18, 52, 84)):
        for row in range(3):
            for x in (across, width - across):
                at = (x + chance.randint(-6, 6), (row * 2 + 1) * height // 6 + (column % 2 * 2 - 1) * 12)
                colour = chance.choice((WHITE, WHITE, BLUE.main, NOISE, GREEN.main))
                if chance.random() < 0.5:
                    strip.disc(at, chance.randint(4, 7), colour)
                else:
                    star = icon("star", chance.choice((20, 28))).getchannel("A")
                    strip.stamp(star.rotate(chance.randrange(72), Image.Resampling.BICUBIC), at, colour)
    return strip.image
