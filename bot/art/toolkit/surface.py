"""A picture being put together.

Pillow's own shapes have jagged edges, and drawing a whole picture oversized is slow. So every shape here
is flat fills plus small smooth masks, which are made once.
"""

from collections.abc import Sequence
from itertools import pairwise
from math import hypot
from typing import Literal, NamedTuple, Self

from PIL import Image, ImageDraw

from bot.art.toolkit.image_cache import sprite
from bot.art.toolkit.lettering import LEADING, Line, fit_line, fit_lines, stencil
from bot.art.toolkit.pixels import jpeg, paint
from bot.art.toolkit.theme import INK, WHITE

Point = tuple[int, int]
Align = Literal["left", "centre", "right"]

WIDTH = 1100
"""Twice what Discord shows on a desktop, and about the real pixels of a phone."""

_OVERSAMPLE = 4
_QUALITIES = (82, 65, 45, 25, 10)
_BEND = 30
_SMALL_AREA = 8_000
"""Up to this many pixels, one mask is quicker than three fills and four corners."""


class Box(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @classmethod
    def around(cls, centre: Point, w: int, h: int) -> Self:
        return cls(centre[0] - w // 2, centre[1] - h // 2, w, h)

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def cx(self) -> int:
        return self.x + self.w // 2

    @property
    def cy(self) -> int:
        return self.y + self.h // 2

    @property
    def centre(self) -> Point:
        return self.cx, self.cy

    def inset(self, by: int) -> "Box":
        return Box(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)

    def moved(self, dx: int, dy: int) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)


class Surface:
    def __init__(self, image: Image.Image) -> None:
        self.image = image

    def fill(self, box: Box, colour: str) -> None:
        self.image.paste(colour, (box.x, box.y, box.right, box.bottom))

    def rounded(self, box: Box, radius: int, colour: str) -> None:
        if box.w * box.h <= _SMALL_AREA:
            self.stamp(rounded_mask(box.w, box.h, radius), box.centre, colour)
        else:
            self._rounded_in_pieces(box, radius, colour)

    def outlined(self, box: Box, radius: int, colour: str, edge: str, thickness: int = 3) -> None:
        self.rounded(box, radius, edge)
        self.rounded(box.inset(thickness), radius - thickness, colour)

    def disc(self, centre: Point, radius: int, colour: str) -> None:
        self.stamp(_disc(radius), centre, colour)

    def place(self, image: Image.Image, centre: Point) -> None:
        corner = Box.around(centre, *image.size)[:2]
        self.image.paste(image, corner, image if image.mode == "RGBA" else None)

    def stamp(self, mask: Image.Image, centre: Point, colour: str) -> None:
        paint(self.image, colour, mask, Box.around(centre, *mask.size)[:2])

    def arrowhead(self, centre: Point, heading: Point, size: int, colour: str) -> None:
        """`heading` is one step along an axis or a diagonal, such as (0, -1) for up."""
        self.stamp(_arrowhead(size, heading), centre, colour)

    def wire(self, points: Sequence[Point], thickness: int, colour: str) -> None:
        """Draws a line of horizontal and vertical segments, with rounded bends. `thickness` must be even."""
        half = thickness // 2
        start = points[0]
        for before, (x, y), after in zip(points, points[1:], points[2:], strict=False):
            (ax, ay), (bx, by) = heading(before, (x, y)), heading((x, y), after)
            shortest = min(abs(p - x) + abs(q - y) for p, q in (before, after))
            bend = min(_BEND, shortest // 2)
            if bend < half or ax * bx + ay * by:
                self._stretch(start, (x, y), half, colour)
                self.disc((x, y), half, colour)
                start = (x, y)
                continue
            self._stretch(start, (x - ax * bend, y - ay * bend), half, colour)
            cx, cy, reach = x + (bx - ax) * bend, y + (by - ay) * bend, bend + half
            corner = (cx if x > cx else cx - reach, cy if y > cy else cy - reach)
            self.image.paste(colour, corner, _quarter(reach, thickness, x > cx, y > cy))
            start = (x + bx * bend, y + by * bend)
        self._stretch(start, points[-1], half, colour)

    def write(self, line: Line, at: Point, colour: str = INK, align: Align = "left") -> Box:
        """Draws a line of text, centred vertically on `at`, and returns the box that it fills."""
        x = at[0] - {"left": 0, "centre": line.width // 2, "right": line.width}[align]
        box = Box(x, at[1] - line.size // 2, line.width, line.size)
        self.stamp(stencil(line), box.centre, colour)
        return box

    def text(
        self,
        text: str,
        at: Point,
        size: int,
        colour: str = INK,
        *,
        width: int = WIDTH,
        smallest: int | None = None,
        align: Align = "left",
        bold: bool = True,
    ) -> Box:
        return self.write(fit_line(text, width, size, smallest, bold=bold), at, colour, align)

    def paragraph(
        self,
        text: str,
        box: Box,
        size: int,
        colour: str = INK,
        *,
        smallest: int = 24,
        align: Align = "centre",
        bold: bool = True,
    ) -> None:
        """Draws wrapped text at the largest size that fits, centred vertically in the box."""
        lines = fit_lines(text, box.w, box.h, size, smallest, bold=bold)
        step = int(lines[0].size * LEADING)
        x = {"left": box.x, "centre": box.cx, "right": box.right}[align]
        for number, line in enumerate(lines):
            self.write(line, (x, box.cy + step * (2 * number + 1 - len(lines)) // 2), colour, align)

    def encode(self, limit: int = 900_000, *, best: int = _QUALITIES[0]) -> bytes:
        """A JPEG of under `limit` bytes, of quality `best` or less. A PNG takes several times as long."""
        for quality in (best, *(lower for lower in _QUALITIES if lower < best)):
            encoded = jpeg(self.image, quality)
            if len(encoded) < limit:
                return encoded
        return Surface(self.image.reduce(2)).encode(limit, best=best) if self.image.width > WIDTH else encoded

    def _rounded_in_pieces(self, box: Box, radius: int, colour: str) -> None:
        radius = min(radius, box.w // 2, box.h // 2)
        self.fill(Box(box.x, box.y + radius, box.w, box.h - 2 * radius), colour)
        for y, lower in ((box.y, False), (box.bottom - radius, True)):
            self.fill(Box(box.x + radius, y, box.w - 2 * radius, radius), colour)
            for x, right in ((box.x, False), (box.right - radius, True)):
                self.image.paste(colour, (x, y), _quarter(radius, radius, right, lower))

    def _stretch(self, start: Point, end: Point, half: int, colour: str) -> None:
        (left, right), (top, bottom) = sorted((start[0], end[0])), sorted((start[1], end[1]))
        if top == bottom:
            self.fill(Box(left, top - half, right - left, 2 * half), colour)
        else:
            self.fill(Box(left - half, top, 2 * half, bottom - top), colour)


def heading(start: Point, end: Point) -> Point:
    return (end[0] > start[0]) - (end[0] < start[0]), (end[1] > start[1]) - (end[1] < start[1])


@sprite
def rounded_mask(width: int, height: int, radius: int) -> Image.Image:
    mask = Surface(Image.new("L", (width, height)))
    mask._rounded_in_pieces(Box(0, 0, width, height), radius, WHITE)
    return mask.image


@sprite
def _disc(radius: int) -> Image.Image:
    return _ring(radius, radius)


@sprite
def _quarter(radius: int, thickness: int, right: bool, lower: bool) -> Image.Image:
    x, y = radius * right, radius * lower
    return _ring(radius, thickness).crop((x, y, x + radius, y + radius))


def _ring(radius: int, thickness: int) -> Image.Image:
    side = 2 * radius * _OVERSAMPLE
    mask = Image.new("L", (side, side))
    ImageDraw.Draw(mask).ellipse((0, 0, side - 1, side - 1), outline=255, width=thickness * _OVERSAMPLE)
    return mask.reduce(_OVERSAMPLE)


@sprite
def _arrowhead(size: int, towards: Point) -> Image.Image:
    side = size * _OVERSAMPLE
    mask = Image.new("L", (side, side))
    draw = ImageDraw.Draw(mask)
    dx, dy = (step / hypot(*towards) for step in towards)
    corners = [
        (side * (0.5 + along * dx - across * dy), side * (0.5 + along * dy + across * dx))
        for along, across in ((0.28, 0), (-0.26, 0.38), (-0.26, -0.38))
    ]
    draw.polygon(corners, 255)
    for edge in pairwise([*corners, corners[0]]):
        draw.line(edge, 255, side // 6)
        draw.circle(edge[0], side // 12, 255)
    return mask.reduce(_OVERSAMPLE)
