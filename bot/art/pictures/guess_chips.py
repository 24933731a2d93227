"""Draws guesses as chips, which are small rounded labels with text large enough to read on a phone."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.art.pictures import labels
from bot.art.toolkit import drawable_text
from bot.art.toolkit.icons import icon
from bot.art.toolkit.lettering import Line, fit_line
from bot.art.toolkit.surface import Box, Surface
from bot.art.toolkit.theme import CREASE, GREEN, GREY, INK, PENCIL, WHITE
from bot.rules.model.views import Outcome, RoundStory

HEIGHT = 66
GAP = 10
ROW = HEIGHT + GAP

_MARK = 58
_PAD = 18


class Chip(NamedTuple):
    text: str
    """The guess, with only characters that the fonts can draw."""
    right: bool
    note: str = ""
    """Who said it, or who counted it."""


Rows = list[list[Chip]]


def chip(guess: str, *, right: bool, note: str = "") -> Chip:
    return Chip(drawable_text.phrase(guess) or labels.see_post(), right, note)


def of_round(told: RoundStory) -> list[Chip]:
    """Returns a round's chips, the most important first.

    If a single receiver got the round right, the rest of the picture already shows that, so only their wrong
    guesses are returned, if they made any.
    """
    several = len(told.round.receivers) > 1
    counted = [
        chip(said.text, right=True, note=labels.counted_by(drawable_text.name(said.by)))
        for said in told.counted
        if said.text
    ]
    wrong = [
        chip(said.text, right=False, note=drawable_text.name(said.by) if several else "")
        for said in told.wrong
    ]
    finds = [
        chip(message, right=True, note=drawable_text.name(finder) if several else "")
        for finder, message in zip(told.finders, told.messages, strict=False)
        if finder
    ]
    if counted:
        return [*counted, *wrong]
    if several or told.outcome is not Outcome.RECEIVED:
        return [*finds[:1], *wrong[:1], *finds[1:], *wrong[1:]]
    return wrong or finds


def arrange(chips: Sequence[Chip], width: int, most_rows: int) -> Rows:
    """Puts each chip in the first row that has room for it. A chip that fits nowhere is dropped."""
    rows: Rows = [[] for _ in range(most_rows)]
    for each in chips:
        for row in rows:
            if sum(_width(other, width) + GAP for other in (*row, each)) <= width + GAP:
                row.append(each)
                break
    return [row for row in rows if row]


def draw_rows(surface: Surface, area: Box, rows: Rows) -> None:
    """Draws the chips. Right guesses go at the end of their row, because they were made last."""
    for number, row in enumerate(rows):
        x = area.x
        for each in sorted(row, key=lambda each: each.right):
            box = Box(x, area.y + number * ROW, _width(each, area.w), HEIGHT)
            text, note = _lines(each, area.w)
            _blank(surface, box, each)
            written = surface.write(text, (box.x + _MARK, box.cy), INK)
            if note:
                surface.write(note, (written.right + 12, box.cy + 4), PENCIL)
            x = box.right + GAP


def draw_block(surface: Surface, box: Box, each: Chip) -> None:
    """A chip that fills a narrow box, on several lines if need be."""
    _blank(surface, box, each)
    words = Box(box.x + _MARK, box.y + 3, box.w - _MARK - 10, box.h - 6)
    if each.note:
        words = words._replace(h=words.h - 32)
        surface.text(each.note, (words.x, words.bottom + 12), 27, PENCIL, width=words.w, bold=False)
    surface.paragraph(each.text, words, 44, align="left")


def draw_slim(surface: Surface, box: Box, each: Chip) -> None:
    """A chip in smaller type, with its note at the right end."""
    edge, colour, mark = _look(each, 30)
    surface.outlined(box, 18, colour, edge, 2)
    surface.place(mark, (box.x + 26, box.cy))
    x, end = box.x + 50, box.right - 14
    note = surface.text(each.note, (end, box.cy), 24, PENCIL, width=(end - x) // 3, align="right", bold=False)
    surface.text(each.text, (x, box.cy), 30, width=note.x - 10 - x, smallest=24)


def _blank(surface: Surface, box: Box, each: Chip) -> None:
    edge, colour, mark = _look(each, 36)
    surface.outlined(box, 22, colour, edge)
    surface.place(mark, (box.x + 31, box.cy))


def _look(each: Chip, size: int) -> tuple[str, str, Image.Image]:
    """The colours of its edge and its inside, and its tick or cross."""
    if each.right:
        return GREEN.main, GREEN.pale, icon("tick", size, GREEN.main)
    return CREASE, WHITE, icon("cross", size, GREY.main)


def _lines(each: Chip, room: int) -> tuple[Line, Line | None]:
    note = fit_line(each.note, room // 3, 30, 27, bold=False) if each.note else None
    return fit_line(each.text, room - _MARK - _PAD - (note.width + 12 if note else 0), 44, 30), note


def _width(each: Chip, room: int) -> int:
    text, note = _lines(each, room)
    return _MARK + text.width + (note.width + 12 if note else 0) + _PAD
