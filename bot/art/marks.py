"""Paints a drawing's marks, as `bot/rules/model/marks.py` describes them.

Pillow's edges are jagged, so everything is drawn large and then scaled down. The large canvas has a palette,
which makes it a quarter of the size and far quicker to fill.
"""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import groupby, pairwise
from typing import Literal

from PIL import Image, ImageColor, ImageDraw

from bot.rules.model.marks import SIDE, Clear, Fill, Mark, Stroke, Tool, count_points, length, showing

_CLEAR = 0
_IS_INK = [0] + [255] * 255
_BAND = 32
"""So many rows of the sheet are scaled down at a time."""
_BUSY = 1_200_000
_MOST_SMOOTHED = 3_000_000
"""A drawing that takes more effort than this is not drawn large, so that it is done in time."""
_ROUGH = 9
"""The tolerance of a curve that is not drawn large."""


def paint(marks: Sequence[Mark], mode: Literal["RGBA", "RGB"] = "RGBA") -> Image.Image:
    """The marks on a clear layer, or in RGB on white paper."""
    drawn = visible(marks)
    effort = sum(map(_effort, drawn))
    if effort > _MOST_SMOOTHED:
        layer = Layer(drawn, scale=1)
    else:
        layer = Layer(drawn, scale=2, tolerance=4 if effort > _BUSY else 0.25)
    layer.add(drawn)
    return layer.whole(mode)


def visible(marks: Sequence[Mark]) -> list[Stroke | Fill]:
    return [mark for mark in showing(marks) if not isinstance(mark, Clear)]


def is_busy(marks: Sequence[Stroke | Fill]) -> bool:
    """Whether a drawing has far more in it than is usual."""
    return sum(map(_effort, marks)) > _BUSY


def topmost(marks: Sequence[Stroke | Fill]) -> Image.Image:
    """For each pixel of the sheet, the number from 1 of the last mark to touch it, an eraser included."""
    canvas = _Canvas(1, _ROUGH, "I")
    for number, mark in enumerate(marks, 1):
        if isinstance(mark, Fill):
            canvas.area(mark, number)
        else:
            canvas.stroke(mark, number)
    return canvas.picture


class Layer:
    """A clear layer at `scale` times the sheet's size, which takes marks in the colours of `marks`."""

    def __init__(self, marks: Sequence[Stroke | Fill], scale: int, tolerance: float = _ROUGH) -> None:
        self._palette, self._shades = _palette(marks)
        self._blank = partial(_Canvas, scale, tolerance)
        self._scale, self._ink = scale, self._blank()
        self._behind: _Canvas | None = None
        """The edges of the fills, once there are any."""

    def add(self, marks: Sequence[Stroke | Fill]) -> None:
        ink, shades = self._ink, self._shades
        for erasing, group in groupby(
            marks, lambda mark: isinstance(mark, Stroke) and mark.tool is Tool.ERASER
        ):
            fills = []
            for mark in group:
                if isinstance(mark, Fill):
                    ink.area(mark, shades[mark.colour])
                    fills.append(mark)
                else:
                    ink.stroke(mark, _CLEAR if erasing else shades[mark.colour])
                    if erasing and self._behind:
                        self._behind.stroke(mark, _CLEAR)
            for fill in reversed(fills):  # Each edge goes behind the earlier ones.
                self._behind = self._behind or self._blank()
                self._behind.edge(fill, shades[fill.colour])

    def part(self, box: tuple[int, int, int, int]) -> Image.Image:
        """What is in a box of the large layer, as a picture with an RGBA palette."""
        part = self._ink.picture.crop(box)
        if self._behind and (edged := (edges := self._behind.picture.crop(box)).getbbox()):
            over, edges = part.crop(edged), edges.crop(edged)
            edges.paste(over, mask=over.point(_IS_INK, "1"))
            part.paste(edges, edged)
        part.putpalette(self._palette, "RGBA")
        return part

    def whole(self, mode: str) -> Image.Image:
        """The layer scaled down to the sheet's size."""
        scale, sheet = self._scale, Image.new(mode, (SIDE, SIDE), "white" if mode == "RGB" else 0)
        for top in range(0, SIDE, _BAND):
            band = self.part((0, top * scale, SIDE * scale, (top + _BAND) * scale))
            if inked := band.getbbox():
                left, right = inked[0] // scale, math.ceil(inked[2] / scale)
                band = band.crop((left * scale, 0, right * scale, band.height))
                sheet.paste(_reduced(band, mode, scale), (left, top))
        return sheet


def _reduced(part: Image.Image, mode: str, factor: int) -> Image.Image:
    """A part of a `Layer` scaled down: in RGB on white paper, or in RGBA."""
    if mode == "RGB":
        return part.convert(mode).reduce(factor)
    # Ink on black is already multiplied by its opacity. Pillow would spend most of its time on doing that.
    on_black = part.copy()
    on_black.putpalette([0, 0, 0, *(part.getpalette() or ())[3:]])
    opacity = part.point(_IS_INK, "L").reduce(factor)
    return Image.merge("RGBa", (*on_black.convert("RGB").reduce(factor).split(), opacity)).convert(mode)


def _effort(mark: Stroke | Fill) -> int:
    """About how many rows of pixels it takes to draw."""
    if isinstance(mark, Fill):
        return 2 * length(mark)
    return (length(mark) + mark.size * count_points(mark)) * (2 if mark.tool is Tool.ERASER else 1)


def _palette(marks: Sequence[Stroke | Fill]) -> tuple[list[int], dict[str, int]]:
    """An RGBA palette, and each colour's place in it. Beyond 255 colours, the nearest stands in."""
    colours = {mark.colour: ImageColor.getrgb(mark.colour) for mark in marks}
    kept = list(dict.fromkeys(colours.values()))[:255]
    shades = {
        name: 1 + kept.index(colour if colour in kept else min(kept, key=lambda one: math.dist(one, colour)))
        for name, colour in colours.items()
    }
    return [255, 255, 255, 0, *(channel for colour in kept for channel in (*colour, 255))], shades


class _Canvas:
    """The sheet at `scale` times its size. A point on it is x + yj."""

    def __init__(self, scale: int, tolerance: float, mode: str = "L") -> None:
        """A curve strays from its course by at most `tolerance` pixels. The less, the longer it takes."""
        self._tolerance = tolerance
        self.picture = Image.new(mode, (SIDE * scale, SIDE * scale), _CLEAR)
        self._draw, self._scale = ImageDraw.Draw(self.picture), scale

    def stroke(self, stroke: Stroke, shade: int) -> None:
        points, radius = self._points(stroke.points), stroke.size * self._scale / 2
        if stroke.tool is Tool.CIRCLE:
            outer = abs(points[1] - points[0]) + radius
            self._draw.ellipse(_square(points[0], outer), outline=shade, width=round(2 * radius))
        elif stroke.pressure:
            self._trace(points, [radius * (0.4 + 1.2 * force / 100) for force in stroke.pressure], shade)
        else:
            points = list(_rounded(points, self._tolerance))
            self._trace(points, [radius] * len(points), shade)

    def area(self, fill: Fill, shade: int) -> None:
        """Pillow fills only one polygon at a time, so this goes down the rows and fills between crossings."""
        crossings: set[int] = set()
        changes = self._changes(fill)
        for top, bottom in pairwise(sorted(changes)):
            crossings ^= changes[top]
            ordered = iter(sorted(crossings))
            for left, right in zip(ordered, ordered, strict=True):
                self._draw.rectangle((left, top, right - 1, bottom - 1), shade)

    def edge(self, fill: Fill, shade: int) -> None:
        for ring in fill.outline:
            self._draw.line([number * self._scale for number in ring + ring[:2]], shade, 2 * self._scale)

    def _points(self, numbers: Sequence[int]) -> list[complex]:
        return [point * self._scale for point in map(complex, numbers[::2], numbers[1::2])]

    def _trace(self, points: Sequence[complex], radii: Sequence[float], shade: int) -> None:
        """A disc at each point, and a band between each two."""
        ellipse, polygon = self._draw.ellipse, self._draw.polygon
        start, first = points[0], radii[0]
        for end, last in zip(points, radii, strict=True):
            ellipse(_square(end, last), shade)
            if step := end - start:
                # Pillow also paints every pixel that a polygon's corners and sides touch.
                side = step / abs(step) * 1j
                near, far = side * (first - 0.5), side * (last - 0.5)
                a, b, c, d = start + near, end + far, end - far, start - near
                polygon((a.real, a.imag, b.real, b.imag, c.real, c.imag, d.real, d.imag), shade)
            start, first = end, last

    def _changes(self, fill: Fill) -> dict[int, set[int]]:
        """For each row, the columns where the outline starts or stops crossing. Two in one place cancel."""
        changes: dict[int, set[int]] = defaultdict(set)
        for ring in fill.outline:
            numbers = [number * self._scale for number in ring + ring[:2]]
            for (x, top), (end, bottom) in pairwise(zip(numbers[::2], numbers[1::2], strict=True)):
                if top > bottom:
                    x, top, end, bottom = end, bottom, x, top
                across, down = end - x, bottom - top
                stairs = min(abs(across) or 1, down)
                for stair in range(stairs):
                    column = {x + (across * (2 * stair + 1) + stairs) // (2 * stairs)}
                    changes[top + down * stair // stairs] ^= column
                    changes[top + down * (stair + 1) // stairs] ^= column
        return changes


def _square(centre: complex, radius: float) -> tuple[int, int, int, int]:
    """The first and last pixels of a disc."""
    left, top = round(centre.real - radius), round(centre.imag - radius)
    across = round(2 * radius - 1) if radius > 0.5 else 0
    return left, top, left + across, top + across


def path(stroke: Stroke) -> Iterator[tuple[complex, int]]:
    """The points that the pen passes, each with the line's width there."""
    points = list(map(complex, stroke.points[::2], stroke.points[1::2]))
    if stroke.tool is Tool.CIRCLE:
        centre, spoke = points[0], points[1] - points[0]
        return ((centre + spoke * 1j ** (step / 12), stroke.size) for step in range(49))
    if stroke.pressure:
        widths = (math.ceil(stroke.size * (0.4 + 1.2 * force / 100)) for force in stroke.pressure)
        return zip(points, widths, strict=True)
    return ((point, stroke.size) for point in _rounded(points, tolerance=2))


def _rounded(points: Sequence[complex], tolerance: float) -> Iterator[complex]:
    """A pen's curves as straight steps, none of which strays further from them than `tolerance`."""
    yield (start := points[0])
    for control, following in pairwise(points[1:]):
        end = (control + following) / 2
        bend = start - 2 * control + end
        steps = 1 + int(math.sqrt(abs(bend) / (4 * tolerance)))
        for step in range(1, steps):
            along = step / steps
            yield start + along * (2 * (control - start) + along * bend)
        yield (start := end)
    yield points[-1]
