"""Paints a drawing's marks, as `bot/rules/model/marks.py` describes them."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

from PIL import Image, ImageChops, ImageColor, ImageDraw

from bot.rules.model.marks import SIDE, Fill, Mark, Stroke, Tool, showing

Disc = tuple[complex, float]
"""A centre, as x + yj, and a radius."""
Box = tuple[int, int, int, int]

_SCALE = 4
"""Pillow's edges are jagged, so each mark is drawn large and scaled down."""


def paint(marks: Sequence[Mark]) -> Image.Image:
    """An RGBA layer of the sheet's size."""
    layer = Image.new("RGBa", (SIDE, SIDE))
    for mark in showing(marks):
        if isinstance(mark, Stroke):
            discs = _discs(mark)
            if box := _box(discs):
                colour = (0, 0, 0, 0) if mark.tool is Tool.ERASER else _opaque(mark.colour)
                mask = _trail(discs, box)
                layer.paste(Image.new("RGBa", mask.size, colour), box, mask)
        elif isinstance(mark, Fill):
            _fill(layer, mark)
    return layer.convert("RGBA")


def _opaque(colour: str) -> tuple[int, ...]:
    return (*ImageColor.getrgb(colour), 255)


def _points(numbers: Sequence[int]) -> list[complex]:
    return list(map(complex, numbers[::2], numbers[1::2]))


def _discs(stroke: Stroke) -> list[Disc]:
    points, radius = _points(stroke.points), stroke.size / 2
    if stroke.pressure:
        return [
            (at, radius * (0.4 + 0.012 * force)) for at, force in zip(points, stroke.pressure, strict=True)
        ]
    if stroke.tool is Tool.CIRCLE:
        reach = abs(points[1] - points[0])
        steps = 8 + int(8 * math.sqrt(reach))
        return [(points[0] + reach * 1j ** (4 * step / steps), radius) for step in range(steps + 1)]
    return [(at, radius) for at in _rounded(points)]


def _rounded(points: list[complex]) -> Iterator[complex]:
    yield (start := points[0])
    for control, following in pairwise(points[1:]):
        end = (control + following) / 2
        steps = 1 + int(math.sqrt(abs(start - 2 * control + end)))
        for step in range(1, steps + 1):
            t = step / steps
            yield (1 - t) ** 2 * start + 2 * t * (1 - t) * control + t * t * end
        start = end
    yield points[-1]


def _box(discs: Sequence[Disc]) -> Box | None:
    xs, ys = [at.real for at, _ in discs], [at.imag for at, _ in discs]
    reach = max(radius for _, radius in discs) + 1
    left, top = max(0, int(min(xs) - reach)), max(0, int(min(ys) - reach))
    right, bottom = min(SIDE, int(max(xs) + reach)), min(SIDE, int(max(ys) + reach))
    return (left, top, right, bottom) if left < right and top < bottom else None


def _large(box: Box) -> Image.Image:
    return Image.new("L", ((box[2] - box[0]) * _SCALE, (box[3] - box[1]) * _SCALE))


def _trail(discs: Sequence[Disc], box: Box) -> Image.Image:
    mask = _large(box)
    draw, corner = ImageDraw.Draw(mask), complex(*box[:2])
    discs = [((at - corner) * _SCALE, radius * _SCALE - 0.5) for at, radius in discs]
    for at, radius in discs:
        draw.circle((at.real, at.imag), radius, 255)
    for (start, first), (end, last) in pairwise(discs):
        if start != end:
            side = (end - start) / abs(end - start) * 1j
            band = start + side * first, end + side * last, end - side * last, start - side * first
            draw.polygon([(at.real, at.imag) for at in band], 255)
    return mask.reduce(_SCALE)


def _fill(layer: Image.Image, fill: Fill) -> None:
    rings = [[(at, 1.0) for at in _points(ring + ring[:2])] for ring in fill.outline]
    if not (box := _box([disc for ring in rings for disc in ring])):
        return
    inside, patch = _large(box), layer.crop(box)
    edge = Image.new("L", patch.size)
    for ring in rings:
        one = _large(box)
        corners = [((at.real - box[0]) * _SCALE, (at.imag - box[1]) * _SCALE) for at, _ in ring]
        ImageDraw.Draw(one).polygon(corners, 255)
        inside, edge = ImageChops.difference(inside, one), ImageChops.lighter(edge, _trail(ring, box))
    colour, behind = Image.new("RGBa", patch.size, _opaque(fill.colour)), Image.new("RGBa", patch.size)
    patch.paste(colour, mask=inside.reduce(_SCALE))
    behind.paste(colour, mask=ImageChops.multiply(edge, ImageChops.invert(patch.getchannel(3))))
    layer.paste(ImageChops.add(patch, behind), box)
