"""Turns a doodle into the marks that a hand would make with felt pens."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

from msgspec.structs import replace
from PIL import Image, ImageColor, ImageDraw

from bot.art.doodle import COLOURS, GRID, INK, LAYER_INK, MIDDLE, Drawing, Point, bounds, turn
from bot.art.free_space import CELLS, Cells, find_room
from bot.rules.model.marks import SIDE, Fill, Mark, Stroke, Tool

NIB = 11
"""The width of the ordinary pen, in pixels of the sheet."""
SKETCH_SIZE = 0.8
LAYER_SIZES = (0.5, 0.45, 0.4, 0.36)
"""Shares of the sheet's side. What a first sketch leaves free is room for the layer."""

_LAYER_EDGE = 4
"""The white round a layer's marks, in pixels, by which they show on a painted sheet."""
_WHITE = COLOURS["white"]
_SHADE, _WASH = 0.7, 0.3
"""How strong a colour is where a shape is coloured in, and in the gaps that the pen left."""
_CELL = 16
"""Lines are remembered by the squares of so many pixels that they pass through."""


def sketch_marks(
    drawing: Drawing, rng: Random, pen: float = 1.0, size: float = SKETCH_SIZE, shift: Point = 0
) -> list[Mark]:
    """`pen` scales the lines' width. `size`, and `shift` off the middle, are shares of the sheet's side."""
    return _Hand(rng, size, 0.5 + 0.5j + shift, pen, INK).draw(drawing)


def layer_marks(
    drawing: Drawing,
    rng: Random,
    taken: Sequence[Cells],
    sizes: Sequence[float] = LAYER_SIZES,
    pen: float = 0.7,
) -> list[Mark]:
    """The drawing in blue ink with a white edge, where it covers least of what is `taken`.

    It gets the first of `sizes` for which there is room, or else the last.
    """
    size, centre = find_room({size: silhouette(drawing, size) for size in sizes}, taken, rng)
    marks = _Hand(rng, size, centre, pen, LAYER_INK).draw(drawing)
    return [*(edge for mark in marks for edge in _white_edge(mark)), *marks]


def silhouette(drawing: Drawing, size: float = SKETCH_SIZE) -> Cells:
    """The cells that the drawing covers, were it in the middle of the sheet."""
    cells = Image.new("1", (CELLS, CELLS))
    draw = ImageDraw.Draw(cells)
    for stroke in drawing:
        placed = (((point - MIDDLE) * size / GRID + 0.5 + 0.5j) * CELLS for point in stroke.points)
        points = [(point.real, point.imag) for point in placed]
        draw.line(points, 1, 2)
        if stroke.fill:
            draw.polygon(points, 1)
    return cells


def _white_edge(mark: Mark) -> Iterator[Stroke]:
    if isinstance(mark, Fill):
        ring = mark.outline[0] + mark.outline[0][:2]
        yield Stroke(Tool.PEN, _WHITE, 2 * _LAYER_EDGE + 2, ring, (50,) * (len(ring) // 2))
    elif isinstance(mark, Stroke) and mark.tool is Tool.PEN:  # A straight line is a streak inside a shape.
        yield replace(mark, colour=_WHITE, size=mark.size + 2 * _LAYER_EDGE)


class _Hand:
    """Draws one doodle. `size` and `centre` are in shares of the sheet's side."""

    def __init__(self, rng: Random, size: float, centre: Point, pen: float, ink: str) -> None:
        self._rng, self._centre = rng, centre * SIDE
        self._unit, self._nib = size * SIDE / GRID, NIB * pen
        self._colours = {"ink": ink, **COLOURS}
        self._tilt = turn(rng.uniform(-0.04, 0.04))
        # One gentle warp of the whole sheet bends the lines and still lets them meet.
        self._warp = [
            (turn(rng.uniform(0, math.tau)) * pitch, rng.uniform(0, math.tau)) for pitch in (0.08, 0.13)
        ]
        self._inked: set[tuple[float, float]] = set()

    def draw(self, drawing: Drawing) -> list[Mark]:
        marks: list[Mark] = []
        for stroke in drawing:
            points = [self._place(point) for point in _tremble(stroke.points, self._rng)]
            if stroke.fill and len(points) > 2:
                colour = self._colours[stroke.fill]
                if stroke.fill in (stroke.pen, "white"):
                    marks.append(_fill(colour, points))
                else:
                    # Paper peeping out beside an outline looks drawn by hand. Elsewhere it looks like a seam.
                    outlined = stroke.pen and abs(stroke.points[0] - stroke.points[-1]) < 1
                    marks.append(_fill(_WHITE if outlined else _pale(colour, _SHADE), points))
                    marks += self._colour_in(points, colour, hatched=stroke.hatched)
            if stroke.pen:
                marks.append(self._trace(points, self._colours[stroke.pen]))
        return marks

    def _place(self, point: Point) -> Point:
        x, y = (math.sin((point * direction).real + phase) for direction, phase in self._warp)
        return ((point - MIDDLE) * self._tilt + complex(x, y) * 0.7) * self._unit + self._centre

    def _trace(self, points: Sequence[Point], colour: str) -> Stroke:
        """A line that swells and thins with the pressure on the pen."""
        phase = self._rng.uniform(0, math.tau)
        pressure = tuple(round(50 + 11 * math.sin(phase + step * 0.3)) for step in range(len(points)))
        self._inked.update(_cell(point + _CELL / 2 * 1j**side) for point in points for side in range(4))
        return Stroke(Tool.PEN, colour, max(1, round(self._nib)), _flat(points), pressure)

    def _colour_in(self, outline: Sequence[Point], colour: str, *, hatched: bool) -> Iterator[Mark]:
        """Scribbles over the shape, a little off its outline but clear of the lines that are there."""
        rng, unit = self._rng, self._unit
        low, high = bounds(outline)
        slip = turn(rng.uniform(0.2, 1.4)) * min(1.6 * unit, abs(high - low) / 32)
        patch = [point if _cell(point + slip) in self._inked else point + slip for point in outline]
        if not hatched:
            yield _fill(_pale(colour, _SHADE), patch)
        along = turn(rng.uniform(-1.0, -0.6))
        lying = [point / along for point in patch]
        low, high = bounds(lying)
        level, lean = low.imag, unit / abs(high - low + unit)
        while (level := level + rng.uniform(1.6, 2.7) * unit) < high.imag:
            lean = -lean
            pivot, heading = complex((low + high).real / 2, level) * along, along * turn(lean)
            width = max(1, round(unit * (1.2 if hatched else rng.uniform(0.25, 0.75))))
            for start, end in _chords(patch, pivot, heading, inset=width / 2):
                if hatched:
                    yield Stroke(Tool.LINE, colour, width, _flat((start, end)))
                elif rng.random() < 0.6:
                    start, end = (start, end) if lean > 0 else (end, start)
                    tip = start + (end - start) * rng.uniform(0.4, 1)
                    yield Stroke(Tool.LINE, _pale(colour, _WASH), width, _flat((start, tip)))


def _chords(
    outline: Sequence[Point], pivot: Point, heading: Point, inset: float
) -> list[tuple[Point, Point]]:
    """The stretches of a straight line that lie inside an outline, each made shorter at both ends."""
    lying = [(point - pivot) / heading for point in (*outline, outline[0])]
    crossings = sorted(
        a.real + (b - a).real * a.imag / (a - b).imag
        for a, b in pairwise(lying)
        if (a.imag < 0) != (b.imag < 0)
    )
    return [
        (pivot + (start + inset) * heading, pivot + (end - inset) * heading)
        for start, end in zip(crossings[::2], crossings[1::2], strict=True)
        if end - start > 2 * inset
    ]


def _tremble(points: Sequence[Point], rng: Random) -> Iterator[Point]:
    """The same line in short steps, with the drift of a hand. Small details are drawn more carefully."""
    low, high = bounds(points)
    reach = min(0.26, abs(high - low) / 70)
    across, down = rng.uniform(0, math.tau), rng.uniform(0, math.tau)
    travelled = 0.0
    for start, end in pairwise([points[0], *points]):
        steps = 1 + int(abs(end - start) / 2.5)
        for step in range(1, steps + 1):
            travelled += abs(end - start) / steps
            drift = complex(math.sin(travelled * 0.31 + across), math.sin(travelled * 0.23 + down))
            yield start + (end - start) * step / steps + drift * reach


def _fill(colour: str, outline: Sequence[Point]) -> Fill:
    return Fill(colour, (_flat(outline),))


def _flat(points: Sequence[Point]) -> tuple[int, ...]:
    return tuple(round(number) for point in points for number in (point.real, point.imag))


def _cell(point: Point) -> tuple[float, float]:
    return point.real // _CELL, point.imag // _CELL


def _pale(colour: str, strength: float) -> str:
    return "#" + bytes(round(255 - (255 - channel) * strength) for channel in ImageColor.getrgb(colour)).hex()
