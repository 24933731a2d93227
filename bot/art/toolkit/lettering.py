"""Fits text into a space.

It tries smaller sizes first, then breaks words, and finally cuts the text short.
"""

import re
from bisect import bisect_right
from enum import Enum, auto
from functools import lru_cache
from math import ceil
from typing import Any, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.art.toolkit import line_breaks
from bot.art.toolkit.fonts import JAPANESE, SHAPING, Family, family_for, font, has
from bot.art.toolkit.icons import computer_mark
from bot.art.toolkit.image_cache import LETTERING
from bot.rules.model.computers import MARK
from bot.rules.model.names import tag_of

SIZES = (88, 72, 60, 52, 44, 38, 34, 30, 27, 24)
"""The only sizes used, which keeps few fonts in memory. A phone shows a picture at a third of its size."""

LEADING = 1.16
ELLIPSIS = "…"
_MARK_ADVANCE = 1.14
"""The width in ems of the computers' mark and the gap after it. No font has that mark, so we draw it."""


class _Breaks(Enum):
    WORDS = auto()
    LONG_WORDS = auto()
    """Break between words, and inside a word that is longer than a line."""
    LETTERS = auto()
    """Break as `LONG_WORDS` does, and between any two Japanese characters."""


class Line(NamedTuple):
    text: str
    size: int
    bold: bool
    family: Family

    @property
    def width(self) -> int:
        return _width(self)


def fit_line(text: str, width: int, size: int, smallest: int | None = None, *, bold: bool = True) -> Line:
    """One line no wider than `width`."""
    return fit_lines(text, width, 0, size, smallest or size, bold=bold)[0]


def fit_lines(
    text: str, width: int, height: int, size: int, smallest: int, *, bold: bool = True
) -> tuple[Line, ...]:
    """At least one line, at the largest size that holds the text without breaking a word."""
    return _fit(Line(text, size, bold, family_for(text.replace(MARK, ""))), width, height, smallest)


@lru_cache(maxsize=2048)
def _fit(whole: Line, width: int, height: int, smallest: int) -> tuple[Line, ...]:
    attempts = [(size, _Breaks.WORDS) for size in SIZES if smallest < size <= whole.size]
    for size, way in (*attempts, *((smallest, way) for way in _Breaks)):
        lines = _wrap(whole._replace(size=size), width, _room(height, size), way)
        if _fits(lines[-1], width):
            return tuple(lines)
    return (*lines[:-1], _shorten(lines[-1], width))


@LETTERING.keep
def stencil(line: Line) -> Image.Image:
    """The line as a mask. Its capitals are centred vertically, and its sides have equal margins."""
    margin = line.size // 4
    mask = Image.new("L", (line.width + 2 * margin, line.size * 3 // 2))
    draw = ImageDraw.Draw(mask)
    baseline = round(line.size * 1.1)
    x: float = margin
    runs = _runs(line)
    for run, typeface in runs:
        if run == MARK:
            mark = computer_mark(line.size)
            mask.paste(mark, (round(x), baseline + line.size // 10 - mark.height))
        elif typeface.size != line.size:
            scaled = _scaled(run, typeface, line.size, mask.height, baseline)
            mask.paste(255, (round(x), 0), scaled)
        else:
            draw.text((x, baseline), run, 255, typeface, anchor="ls", **_shaping(run, line))
        if len(runs) > 1:  # Measuring costs half as much as drawing.
            x += _advance(run, typeface, line)
    return mask


def _scaled(run: str, typeface: ImageFont.FreeTypeFont, size: int, height: int, baseline: int) -> Image.Image:
    """Draws a run of text at its font's size, and returns it as a mask scaled to `size`."""
    ratio = typeface.size / size
    large = Image.new("L", (max(1, ceil(typeface.getlength(run))), round(height * ratio)))
    ImageDraw.Draw(large).text((0, baseline * ratio), run, 255, typeface, anchor="ls")
    return large.resize((max(1, round(large.width / ratio)), height), Image.Resampling.HAMMING)


def _room(height: int, size: int) -> int:
    return max(1, int(height / (size * LEADING)))


def _wrap(whole: Line, width: int, room: int, way: _Breaks) -> list[Line]:
    """At most `room` lines. The last holds all that is left over, however long."""
    lines: list[Line] = []
    rest, text = whole, whole.text
    while len(lines) < room - 1 and not _fits(rest, width):
        start = len(text) - len(rest.text)
        end = start + _fitting(rest, width)
        end += text[end : end + 1] == " "
        places = [*line_breaks.between_words(text)]
        if way is _Breaks.LETTERS:
            places += (
                at for at in line_breaks.between_letters(text) if line_breaks.beside_japanese(text, at)
            )
        if cut := max((at - start for at in places if start < at <= end), default=0):
            first = rest.text[:cut].rstrip()
        elif way is _Breaks.WORDS:
            break
        else:
            cut, first = _break_word(rest, width)
        lines.append(rest._replace(text=first))
        rest = rest._replace(text=rest.text[cut:].lstrip())
    return [*lines, rest]


def _break_word(line: Line, width: int) -> tuple[int, str]:
    """Splits a long word, leaving at least three characters for the next line.

    Returns the number of characters taken, and the first line.
    """
    hyphen = "" if JAPANESE.search(line.text) else "-"
    most = min(_fitting(line, width, hyphen), len(line.text.partition(" ")[0]) - 3)
    cut = max(line_breaks.between_letters(line.text[: max(most, 0) + 1]), default=0)
    return (cut, line.text[:cut] + hyphen) if cut else (1, line.text[0])


def _shorten(line: Line, width: int) -> Line:
    if _fits(line, width):
        return line
    ending = ELLIPSIS + tag_of(line.text)
    return line._replace(text=line.text[: _fitting(line, width, ending)].rstrip(" ,") + ending)


def _fits(line: Line, width: int) -> bool:
    return len(line.text) <= _most_characters(line, width) and line.width <= width


def _fitting(line: Line, width: int, ending: str = "") -> int:
    """How many of the line's first characters fit."""
    counts = range(1, min(len(line.text), _most_characters(line, width)) + 1)
    return bisect_right(counts, width, key=lambda count: line._replace(text=line.text[:count] + ending).width)


def _most_characters(line: Line, width: int) -> int:
    """No letter is narrower than a fifth of its size, so a long guess is never measured whole."""
    return width * 5 // line.size


@lru_cache(maxsize=4096)
def _width(line: Line) -> int:
    return ceil(sum(_advance(run, typeface, line) for run, typeface in _runs(line)))


def _advance(run: str, typeface: ImageFont.FreeTypeFont, line: Line) -> float:
    if run == MARK:
        return line.size * _MARK_ADVANCE
    return typeface.getlength(run, **_shaping(run, line)) * line.size / typeface.size


def _shaping(run: str, line: Line) -> dict[str, Any]:
    if not SHAPING or JAPANESE.match(run):
        return {}
    latin = MARK in line.text or any(char.isascii() and char.isalpha() for char in run)
    return {
        # Fredoka kerns capitals until they touch.
        "features": ["-kern"] if run.isupper() else None,
        # A label that starts with a Hebrew name still reads from the left.
        "direction": "ltr" if latin else None,
    }


def _runs(line: Line) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """Splits a line into runs of one font each. A computer's mark is a separate run."""
    return [
        (part, typeface)
        for run, typeface in _runs_by_typeface(line)
        for part in re.split(f"({MARK})", run)
        if part
    ]


def _runs_by_typeface(line: Line) -> list[tuple[str, ImageFont.FreeTypeFont]]:
    """One run, unless the line mixes scripts that no typeface has all of."""
    if line.family is Family.FREDOKA and not JAPANESE.search(line.text):
        return [(line.text, font(line.family, line.size, line.bold))]
    runs: list[tuple[str, ImageFont.FreeTypeFont]] = []
    family = line.family
    for char in line.text:
        # A space stays in the run before it, so that right-to-left words keep their order.
        if char != " ":
            family = next((each for each in (line.family, *Family) if has(each, char)), line.family)
        typeface = font(family, line.size, line.bold)
        run = runs.pop()[0] if runs and runs[-1][1] is typeface else ""
        runs.append((run + char, typeface))
    return runs
