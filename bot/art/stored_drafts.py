"""Reads the drafts of database version 6, in which a fill has only the point that was tapped."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Literal

from msgspec import DecodeError, Struct, convert, json, to_builtins
from PIL import Image, ImageChops

from bot.art.marks import paint
from bot.art.toolkit import pixels
from bot.rules.model.marks import (
    MAX_LENGTH,
    MAX_MARKS,
    MAX_POINTS,
    SIDE,
    Fill,
    Mark,
    Stroke,
    Tool,
    count_points,
    length,
    to_json,
)

_TOLERANCE = 36
"""A fill spreads over the colours that are this near to the one that was tapped."""
_TOOLS = {"eraser": Tool.ERASER, "line": Tool.LINE, "circle": Tool.CIRCLE}


class _Saved(Struct):
    id: str
    order: float
    kind: Literal["pen", "marker", "dot", "line", "circle", "fill", "eraser", "clear"]
    points: list[list[float]]
    """Each is x and y, and from a stylus a pressure of up to 1."""
    revision: int = 0
    undone: bool = False
    colour: str = ""
    size: float = 0


def marks_of(strokes: bytes, first: bytes | None) -> bytes:
    """The JSON of what a draft showed. `first` is round 1's sketch, if the draft was drawn over one.

    A mark that is damaged, or that would pass a drawing's bounds, is left out.
    """
    ground = pixels.opened(first) if first else Image.new("RGB", (SIDE, SIDE), "white")
    marks: list[Mark] = []
    ink, painted = paint(marks), 0
    points = distance = 0
    for saved in _standing(strokes)[:MAX_MARKS]:
        if saved.kind == "fill":
            fresh = marks[painted:]
            erased = any(isinstance(mark, Stroke) and mark.tool is Tool.ERASER for mark in fresh)
            ink, painted = paint(marks) if erased else Image.alpha_composite(ink, paint(fresh)), len(marks)
        with suppress(ValueError, IndexError, DecodeError):
            mark = _fill(saved, ground, ink) if saved.kind == "fill" else _stroke(saved)
            convert(to_builtins(mark), type(mark))  # This checks its colour and its numbers.
            if points + count_points(mark) <= MAX_POINTS and distance + length(mark) <= MAX_LENGTH:
                marks.append(mark)
                points, distance = points + count_points(mark), distance + length(mark)
    return to_json(marks)


def _standing(strokes: bytes) -> list[_Saved]:
    """The last revision of each mark, in order, without those that were undone or cleared."""
    readable = []
    for text in re.findall(rb"\{[^{}]*\}", strokes):
        with suppress(DecodeError, UnicodeDecodeError):
            readable.append(json.decode(text, type=_Saved))
    latest = {saved.id: saved for saved in sorted(readable, key=lambda saved: saved.revision)}
    standing: list[_Saved] = []
    for saved in sorted(latest.values(), key=lambda saved: (saved.order, saved.id)):
        if saved.undone:
            continue
        if saved.kind == "clear":
            standing.clear()
        else:
            standing.append(saved)
    return standing


def _stroke(saved: _Saved) -> Stroke:
    places = [
        (_within(point[0], -SIDE, 2 * SIDE), _within(point[1], -SIDE, 2 * SIDE)) for point in saved.points
    ]
    tool, pressure = _TOOLS.get(saved.kind, Tool.PEN), []
    if tool in (Tool.LINE, Tool.CIRCLE):
        places = [places[0], places[-1]]
    elif saved.kind == "pen" and len(set(places)) > 1 and len(saved.points[0]) > 2:
        pressure = [_within(100 * point[2], 0, 100) if point[2:] else 50 for point in saved.points]
    numbers = tuple(number for place in places for number in place)
    return Stroke(tool, saved.colour, round(saved.size), numbers, tuple(pressure))


def _within(number: float, least: int, most: int) -> int:
    return round(min(most, max(least, number)))


def _fill(saved: _Saved, ground: Image.Image, ink: Image.Image) -> Fill:
    """It takes paper and the player's own ink, and none of the first sketch's."""
    x, y = (_within(number // 1, 0, SIDE - 1) for number in saved.points[0][:2])
    sheet, seed = Image.composite(ink.convert("RGB"), ground, ink), Image.new("L", ink.size)
    seed.putpixel((x, y), 255)
    tapped = pixels.median_colour(sheet.crop((x, y, x + 1, y + 1)))
    own = pixels.above(ink.getchannel("A"), 0)
    free = ImageChops.lighter(pixels.near(ground, pixels.WHITE, _TOLERANCE), own)
    walls = ImageChops.invert(ImageChops.darker(pixels.near(sheet, tapped, _TOLERANCE), free))
    area = pixels.flood_fill(seed, walls)
    if min(tapped) < 255 - _TOLERANCE:  # The soft edge of the earlier colour would stay as a fringe.
        area = pixels.dilate(area, 1)
    return Fill(saved.colour, tuple(_outline(area)))


def _outline(area: Image.Image) -> Iterator[tuple[int, ...]]:
    """The polygons round a mask's pixels. Along each row and column, the corners pair off into sides."""
    cells, above = area.tobytes(), set[int]()
    rows, columns = defaultdict(list), defaultdict(list)
    for y in range(SIDE + 1):
        ends = {x for run in re.finditer(rb"\xff+", cells[y * SIDE : (y + 1) * SIDE]) for x in run.span()}
        for x in sorted(ends ^ above):
            rows[y].append((x, y))
            columns[x].append((x, y))
        above = ends
    across, down = _partners([*rows.values()]), _partners([*columns.values()])
    while across:
        corner, ring = next(iter(across)), list[int]()
        while corner in across:
            other = across.pop(corner)
            del across[other]
            ring += (*corner, *other)
            corner = down[other]
        yield tuple(ring)


def _partners(lines: Sequence[Sequence[tuple[int, int]]]) -> dict[tuple[int, int], tuple[int, int]]:
    return {corner: line[place ^ 1] for line in lines for place, corner in enumerate(line)}
