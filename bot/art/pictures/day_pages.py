"""The turns of the daily's post. Each sketch is told as in the show: received, guessed at, drawn and named.

The first few turns have a picture each, and the others are strips, several to a picture.
"""

from collections.abc import Sequence

from bot.art.picture import Sketch
from bot.art.pictures import guess_chips, labels, story_parts
from bot.art.pictures.backdrop import doodled, panel
from bot.art.pictures.guess_chips import Chip
from bot.art.pictures.round_panel import EDGE, INNER, PAD, PANEL
from bot.art.pictures.turn_tile import Sketches
from bot.art.toolkit import drawable_text
from bot.art.toolkit.icons import icon, token
from bot.art.toolkit.lettering import fit_line
from bot.art.toolkit.surface import WIDTH, Box, Point, Surface
from bot.art.toolkit.theme import CREASE, GOLD, GREEN, INK, ORANGE, PENCIL, YELLOW
from bot.language import number
from bot.rules.model.cards import Noise
from bot.rules.model.daily_views import Fate, Tale

LARGE = 3
"""How many turns have a picture of their own."""
MOST_PAGES = 8
"""A message holds ten pictures, and the post needs two for the standings and a month's winner."""

_LEFT, _RIGHT = EDGE + PAD, EDGE + PAD + INNER
_GAP = 20
_SHEET, _SMALL_SHEET = 520, 300
_CAPTION = 72
_FOOT = 2 * guess_chips.ROW + 14
_LARGE_ROUND = _CAPTION + _SHEET + _FOOT
_STRIP = _SMALL_SHEET + 2 * PAD + 6
_QUALITY = 70


def day_pages(tales: Sequence[Tale]) -> list[list[Tale]]:
    """Discord shrinks a picture that is taller than it is wide, so one has four strips only if it must."""
    pages = _paged(tales, 3)
    return pages if len(pages) <= MOST_PAGES else _paged(tales, 4)


def _paged(tales: Sequence[Tale], strips: int) -> list[list[Tale]]:
    pages = [[tale] for tale in tales[:LARGE]]
    room = 0
    for tale in tales[LARGE:]:
        if room < len(tale.sketches):
            pages.append([])
            room = strips
        pages[-1].append(tale)
        room -= len(tale.sketches)
    return pages


def draw_day_page(tales: Sequence[Tale], sketches: Sketches, *, large: bool) -> bytes:
    """On a `large` page, it is the turn's last sketch that is large."""
    heights = [_STRIP * (len(tale.sketches) - 1) + (_LARGE_ROUND if large else _STRIP) for tale in tales]
    surface, y = doodled(WIDTH, sum(heights) + _GAP * len(tales) + EDGE), EDGE
    for tale, height in zip(tales, heights, strict=True):
        panel(surface, Box(EDGE, y, PANEL, height))
        for place, fate in enumerate(tale.sketches):
            draw = _large_round if large and fate is tale.sketches[-1] else _strip
            view = fate.told.round
            draw(surface, y + place * _STRIP, fate, sketches[view.turn, view.number])
        if len(tale.sketches) > 1:
            _added(surface, (_RIGHT - _SMALL_SHEET + 90, y + _STRIP + (30 if large else -2)))
        y += height + _GAP
    return surface.encode(best=_QUALITY)


def _large_round(surface: Surface, y: int, fate: Fate, sketch: Sketch) -> None:
    """Guesses go under the received sketch, and the message under the drawn one."""
    left = Box(_LEFT, y + _CAPTION, _SHEET, _SHEET)
    right = left._replace(x=_RIGHT - _SHEET)
    _sheets(surface, left, right, fate, sketch)
    if len(fate.told.messages) > 1:
        surface.fill(Box(_LEFT, y, INNER, 2), CREASE)
    _byline(surface, Box(_LEFT, y + 4, INNER * 2 // 3, _CAPTION - 4), fate, 44)
    _applause(surface, (_RIGHT, y + _CAPTION // 2), fate.applause)
    guesses = Box(left.x, left.bottom + 16, left.w, _FOOT - 30)
    guess_chips.draw_rows(surface, guesses, guess_chips.arrange(_wrong(fate), guesses.w, 2))
    words = guesses._replace(x=right.x + 8, w=right.w - 8) if fate.told.wrong else guesses._replace(w=INNER)
    story_parts.title(surface, words._replace(h=86), fate.told.messages, 72)
    _outcome(surface, words._replace(y=words.y + 90, h=48), fate, 38)


def _strip(surface: Surface, y: int, fate: Fate, sketch: Sketch) -> None:
    """The words are between the two sheets."""
    left = Box(_LEFT, y + PAD, _SMALL_SHEET, _SMALL_SHEET)
    right = left._replace(x=_RIGHT - _SMALL_SHEET)
    _sheets(surface, left, right, fate, sketch)
    _applause(surface, (right.right + 6, right.bottom - 18), fate.applause)
    words = Box(left.right + PAD, left.y, right.x - left.right - 2 * PAD, left.h)
    _byline(surface, words._replace(h=40), fate, 34)
    rows = guess_chips.arrange(_wrong(fate), words.w, 2 if len(fate.told.messages) == 1 else 1)
    guess_chips.draw_rows(surface, words.moved(0, 48), rows)
    top = words.y + 42 + len(rows) * guess_chips.ROW
    story_parts.title(surface, words._replace(y=top, h=words.bottom - 42 - top), fate.told.messages, 60)
    _outcome(surface, words._replace(y=words.bottom - 38, h=40), fate, 34)


def _sheets(surface: Surface, left: Box, right: Box, fate: Fate, sketch: Sketch) -> None:
    noise = fate.told.round.noise
    if noise and story_parts.altered(fate.told, sketch):
        story_parts.sheet(surface, left, sketch.received)
        _noise_tag(surface, left, noise)
    else:
        _noise_card(surface, left, noise)
    story_parts.sheet(surface, right, sketch.drawn)


def _noise_tag(surface: Surface, sheet: Box, noise: Noise) -> None:
    line = fit_line(labels.noise_name(noise), sheet.w - 76, 34 if sheet.w == _SHEET else 30, 24)
    tag = Box(sheet.x - 4, sheet.bottom - 42, line.width + 78, 48)
    surface.outlined(tag, 24, ORANGE.pale, ORANGE.main)
    story_parts.noise_medal(surface, (tag.x + 26, tag.cy), 28, noise)
    surface.write(line, (tag.x + 62, tag.cy), ORANGE.dark)


def _noise_card(surface: Surface, box: Box, noise: Noise | None) -> None:
    """Stands in for the received sketch if that is the same as the drawn one."""
    large, unit = box.w == _SHEET, box.h // 10
    surface.rounded(box, 22, ORANGE.pale if noise else YELLOW.pale)
    story_parts.noise_medal(surface, (box.cx, box.y + unit * 5 // 2), unit * 9 // 5, noise)
    name = Box(box.x + 12, box.y + unit * 9 // 2, box.w - 24, 2 * unit)
    surface.paragraph(labels.noise_name(noise), name, 60 if large else 38, ORANGE.dark if noise else PENCIL)
    rule = name._replace(y=name.bottom, h=box.bottom - name.bottom - unit // 4)
    surface.paragraph(labels.noise_rule(noise), rule, 38 if large else 24, bold=False)


def _wrong(fate: Fate) -> list[Chip]:
    """A guess that the fonts cannot draw is left to the post's words."""
    return [Chip(text, right=False) for said in fate.told.wrong if (text := drawable_text.phrase(said.text))]


def _byline(surface: Surface, box: Box, fate: Fate, size: int) -> None:
    side = size + 8
    surface.place(token(fate.told.round.senders[0], side), (box.x + side // 2, box.cy))
    at, room = (box.x + side + 10, box.cy), box.w - side - 10
    surface.text(story_parts.byline(fate.told), at, size, width=room, smallest=27, bold=False)


def _outcome(surface: Surface, box: Box, fate: Fate, size: int) -> None:
    """Those who found it, or else those who missed it."""
    mark, hue = ("tick", GREEN) if fate.found_by else ("cross", ORANGE)
    people, room = drawable_text.names(fate.found_by or fate.told.round.receivers), box.w - size - 12
    say = labels.found_by if fate.found_by else labels.missed_by
    if fit_line(text := say(people), room, 27).text != text:
        text = labels.listed([fit_line(name, (room - 40) // len(people), 27).text for name in people])
    surface.place(icon(mark, size + 4, hue.main), (box.x + size // 2 + 2, box.cy))
    surface.text(text, (box.x + size + 12, box.cy), size, hue.dark, width=room, smallest=27)


def _applause(surface: Surface, right_middle: Point, count: int) -> None:
    if count:
        line = fit_line(number(count), 100, 38)
        box = Box(right_middle[0] - line.width - 88, right_middle[1] - 27, line.width + 88, 54)
        surface.outlined(box, 27, YELLOW.pale, GOLD)
        surface.place(icon("applause", 48, GOLD), (box.x + 36, box.cy))
        surface.write(line, (box.x + 68, box.cy))


def _added(surface: Surface, centre: Point) -> None:
    """Leads from a turn's first sketch to its second."""
    surface.disc(centre, 34, INK)
    surface.disc(centre, 30, GOLD)
    surface.rounded(Box.around(centre, 36, 10), 4, INK)
    surface.rounded(Box.around(centre, 10, 36), 4, INK)
