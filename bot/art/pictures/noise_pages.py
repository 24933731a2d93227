"""The album's closing pages: what each NOISE card did.

A card that alters the picture has a sketch as drawn beside the same sketch as received, at the page's full
width. Any other card has a tile with one sketch, since its effect is in the drawing itself.
"""

from collections.abc import Sequence

from msgspec.structs import replace

from bot.art.picture import Sketch
from bot.art.pictures import guess_chips, labels, story_parts
from bot.art.pictures.album import PAGE_LIMIT, even_pages
from bot.art.pictures.backdrop import HEADER, backdrop, panel
from bot.art.pictures.round_panel import EDGE, INNER, PAD, PANEL
from bot.art.pictures.turn_tile import Sketches
from bot.art.toolkit.icons import icon
from bot.art.toolkit.surface import Box, Surface
from bot.art.toolkit.theme import CREASE, GREEN, ORANGE, WHITE
from bot.language import _
from bot.rules.model.noise_tally import NoiseTally
from bot.rules.model.views import Outcome, RoundStory

Row = Sequence[NoiseTally]
"""One card with pairs of pictures, or up to three cards' tiles. Each has only the examples that are shown."""

_PAGE_HEIGHT = 2550
"""The most height that a page's rows may take. It is about one phone screen."""
_GAP = 20
_HEADING = 112
_SHEET = (INNER - 12) // 2
_CAPTION = 76
_PAIR = 16 + _SHEET + 14 + _CAPTION + PAD
_COLUMNS = 3
_TILE = (PANEL - (_COLUMNS - 1) * 12) // _COLUMNS
_TILE_HEIGHT = _TILE + 264
_FEW_CARDS = 3
"""With no more cards that alter the picture than this, each shows two sketches."""


def noise_pages(tallies: Sequence[NoiseTally]) -> list[Sequence[Row]]:
    """Every card is on one of as few pages as will hold them, filled evenly."""
    paired = [tally for tally in tallies if _is_paired(tally)]
    tiled = [replace(tally, examples=tally.examples[:1]) for tally in tallies if not _is_paired(tally)]
    pairs = 2 if len(paired) <= _FEW_CARDS else 1
    rows: list[Row] = [[replace(tally, examples=tally.examples[:pairs])] for tally in paired]
    rows += [tiled[at : at + _COLUMNS] for at in range(0, len(tiled), _COLUMNS)]
    return even_pages(rows, _height, _PAGE_HEIGHT)


def draw_noise_page(rows: Sequence[Row], sketches: Sketches, *, page: int, pages: int) -> bytes:
    y = HEADER
    surface = backdrop(y + sum(map(_height, rows)), labels.what_noise_did(), labels.page(page, pages))
    for row in rows:
        box = Box(EDGE, y, PANEL, _height(row) - _GAP)
        if _is_paired(row[0]):
            _pairs(surface, box, row[0], sketches)
        else:
            left = box.cx - (len(row) * (_TILE + 12) - 12) // 2
            for column, tally in enumerate(row):
                _tile(surface, Box(left + column * (_TILE + 12), y, _TILE, box.h), tally, sketches)
        y += _height(row)
    return surface.encode(PAGE_LIMIT)


def _is_paired(tally: NoiseTally) -> bool:
    return tally.alters_picture and bool(tally.examples)


def _height(row: Row) -> int:
    return _GAP + (_HEADING + len(row[0].examples) * _PAIR if _is_paired(row[0]) else _TILE_HEIGHT)


def _pairs(surface: Surface, box: Box, tally: NoiseTally, sketches: Sketches) -> None:
    panel(surface, box)
    x, middle = box.x + PAD, box.y + _HEADING // 2
    story_parts.noise_medal(surface, (x + 44, middle), 42, tally.noise)
    name = Box(x + 100, box.y + 8, _SHEET - 100, _HEADING - 16)
    surface.paragraph(labels.noise_name(tally.noise), name, 60, ORANGE.dark, align="left")
    _count(surface, Box(x + INNER - _SHEET, box.y + 14, _SHEET, 72), tally, 38)
    for number, told in enumerate(tally.examples):
        drawn = Box(x, box.y + _HEADING + 16 + number * _PAIR, _SHEET, _SHEET)
        received = drawn.moved(INNER - _SHEET, 0)
        if sketch := _sketch(told, sketches):
            story_parts.sheet(surface, drawn, sketch.drawn)
            story_parts.sheet(surface, received, sketch.received)
            surface.place(icon("arrow-right", 54, ORANGE.main), (box.cx, drawn.cy))
        else:
            story_parts.notice(surface, drawn._replace(w=INNER), story_parts.why_no_sketch(told))
        story_parts.tab(surface, (drawn.x + 14, drawn.y), _("As drawn"), WHITE)
        story_parts.tab(surface, (received.x + 14, drawn.y), _("As received"), ORANGE.soft)
        caption = Box(x, drawn.bottom + 14, _SHEET, _CAPTION)
        story_parts.title(surface, Box(x + 6, caption.y - 6, _SHEET - 12, _CAPTION + 16), told.messages, 52)
        guess_chips.draw_block(surface, caption._replace(x=received.x), _answer(told))


def _tile(surface: Surface, box: Box, tally: NoiseTally, sketches: Sketches) -> None:
    panel(surface, box, radius=22)
    x, side = box.x + 10, box.w - 20
    story_parts.noise_medal(surface, (x + 30, box.y + 42), 30, tally.noise)
    name = Box(x + 68, box.y + 4, side - 68, 76)
    surface.paragraph(labels.noise_name(tally.noise), name, 38, ORANGE.dark, align="left")
    _count(surface, Box(x, name.bottom - 2, side, 52), tally, 30)
    frame = Box(x, name.bottom + 58, side, side)
    if not tally.examples:
        story_parts.notice(surface, frame, labels.noise_rule(tally.noise))
        return
    (told,) = tally.examples
    if sketch := _sketch(told, sketches):
        story_parts.sheet(surface, frame, sketch.drawn)
    else:
        story_parts.notice(surface, frame, story_parts.why_no_sketch(told))
    story_parts.title(surface, Box(x + 4, frame.bottom + 6, side - 8, 66), told.messages, 38)
    guess_chips.draw_block(surface, Box(x, frame.bottom + 74, side, 64), _answer(told))


def _count(surface: Surface, box: Box, tally: NoiseTally, size: int) -> None:
    """How many got through, in words, over a bar that has a piece for each sketch."""
    text = labels.got_through(tally.through, tally.sent)
    surface.text(text, (box.x + 2, box.y + size // 2), size, width=box.w - 4, smallest=24)
    thickness, gap = size // 2 - 2, 4 if tally.sent * 12 <= box.w else 0
    for number in range(tally.sent):
        left, right = ((box.w + gap) * each // tally.sent for each in (number, number + 1))
        piece = Box(box.x + left, box.y + size + 8, right - left - gap, thickness)
        surface.fill(piece, GREEN.main if number < tally.through else CREASE)


def _answer(told: RoundStory) -> guess_chips.Chip:
    """What the receivers made of a sketch."""
    if told.outcome is Outcome.MISSED and told.wrong:
        return guess_chips.chip(told.wrong[0].text, right=False)
    return guess_chips.Chip(labels.outcome(told), right=told.outcome is Outcome.RECEIVED)


def _sketch(told: RoundStory, sketches: Sketches) -> Sketch | None:
    return sketches.get((told.round.turn, told.round.number))
