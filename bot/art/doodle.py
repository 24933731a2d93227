"""Stroke data drawn as if by hand, with a felt pen. `data/doodles/README.md` explains the notation."""

import math
import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from itertools import pairwise
from random import Random

from msgspec import Struct
from PIL import Image, ImageColor, ImageDraw

from bot.art.free_space import CELLS, Cells, find_room
from bot.art.toolkit import pixels

Point = complex
"""x + yj, so that moving, scaling and turning are plain arithmetic."""

SHEET = 1024
GRID = 100
MIDDLE = complex(GRID / 2, GRID / 2)
OVERSAMPLE = 2
"""Pillow's lines are jagged, so they are drawn large and scaled down."""
NIB = 11
"""The width of the ordinary pen, in pixels of the sheet."""
SKETCH_SIZE = 0.8
LAYER_SIZES = (0.5, 0.45, 0.4, 0.36)
"""Shares of the sheet's side. What a first sketch leaves free is room for the layer."""
LAYER_EDGE = 4
"""The white round a layer's marks, in pixels, by which they show on a painted sheet."""

INK = "#26242e"
LAYER_INK = "#1d4fd7"
COLOURS = {
    "red": "#ee4b42",
    "orange": "#f88d2b",
    "yellow": "#fcc926",
    "green": "#45b254",
    "blue": "#3ba2ea",
    "purple": "#9a66dd",
    "pink": "#f783b0",
    "brown": "#ab7040",
    "grey": "#98a2b1",
    "white": "#ffffff",
    "black": INK,
}
PENS = ("ink", *COLOURS)
# The canvas has a palette, which is much quicker than RGB: the paper, then three strengths of each pen.
STRENGTHS = (1.0, 0.7, 0.3)
PAPER = 0
LINE, STREAK, WASH = range(3)
IS_INK = [255 * (index == PAPER + 1) for index in range(256)]


class Stroke(Struct, frozen=True):
    points: tuple[Point, ...]
    pen: str | None
    fill: str | None
    hatched: bool = False
    """Coloured in hastily, so that the paper shows between the streaks."""


Drawing = tuple[Stroke, ...]


def parse(notation: str) -> Drawing:
    """Read a drawing. Raises ValueError, naming the line, if it is not in the notation."""
    strokes = []
    for line in filter(None, map(str.strip, notation.splitlines())):
        style, _, path = line.partition(" ")
        pen, _, fill = style.partition("/")
        try:
            if not {pen, fill} <= {"", *PENS}:
                raise ValueError("unknown colour")
            strokes += [Stroke(tuple(points), pen or None, fill or None) for points in _shapes(path)]
        except ValueError as error:
            raise ValueError(f"Cannot draw {line!r}: {error}") from error
    return tuple(strokes)


def _shapes(path: str) -> list[list[Point]]:
    shapes: list[list[Point]] = []
    for command, arguments in re.findall(r"([A-Za-z])([^A-Za-z]*)", path):
        numbers = [float(number) for number in arguments.replace(",", " ").split()]
        if command in "LQCZ" and not shapes:
            raise ValueError("a path starts with M")
        match command, numbers:
            case "M", [_, _, *_]:
                shapes.append(_points(numbers))
            case "L", [_, _, *_]:
                shapes[-1] += _points(numbers)
            case ("Q", [_, _, _, _]) | ("C", [_, _, _, _, _, _]):
                shapes[-1] += _bezier([shapes[-1][-1], *_points(numbers)])
            case "Z", []:
                shapes[-1].append(shapes[-1][0])
            case "R", [x, y, width, height]:
                shapes.append(_points([x, y, x + width, y, x + width, y + height, x, y + height, x, y]))
            case "O", [x, y, radius]:
                shapes.append(_ellipse(complex(x, y), radius, radius, 0))
            case "E", [x, y, across, down, degrees]:
                shapes.append(_ellipse(complex(x, y), across, down, degrees))
            case _:
                raise ValueError(f"{command} with {len(numbers)} numbers is no command")
    if not shapes:
        raise ValueError("no shape")
    return shapes


def _points(numbers: Sequence[float]) -> list[Point]:
    if len(numbers) % 2:
        raise ValueError("an x has no y")
    return [complex(x, y) for x, y in zip(numbers[::2], numbers[1::2], strict=True)]


def turn(radians: float) -> Point:
    return complex(math.cos(radians), math.sin(radians))


def _bezier(controls: list[Point]) -> Iterator[Point]:
    steps = 4 + int(sum(abs(b - a) for a, b in pairwise(controls)) / 2.5)
    for step in range(1, steps + 1):
        points = controls
        while len(points) > 1:
            points = [a + (b - a) * step / steps for a, b in pairwise(points)]
        yield points[0]


def _ellipse(centre: Point, across: float, down: float, degrees: float) -> list[Point]:
    steps = 12 + int(across + down)
    circle = (turn(math.tau * step / steps - 2) for step in range(steps + 1))
    tilt = turn(math.radians(degrees))
    return [centre + complex(point.real * across, point.imag * down) * tilt for point in circle]


def draw_sketch(
    drawing: Drawing, rng: Random, pen: float = 1.0, size: float = SKETCH_SIZE, shift: Point = 0
) -> bytes:
    """The drawing on a white sheet, as a PNG. `pen` scales the width of its lines.

    `size` and `shift`, which moves it off the middle, are shares of the sheet's side.
    """
    picture = _paint(drawing, rng, round(SHEET * size), NIB * pen)
    picture.putpalette(_palette(INK), "RGBA")
    sheet = Image.new("RGB", (SHEET, SHEET), "white")
    margin = (SHEET - picture.width // OVERSAMPLE) // 2
    corner = (margin + round(shift.real * SHEET), margin + round(shift.imag * SHEET))
    sheet.paste(picture.convert("RGB").reduce(OVERSAMPLE), corner)
    return _png(sheet)


def draw_layer(
    drawing: Drawing,
    rng: Random,
    taken: Sequence[Cells],
    sizes: Sequence[float] = LAYER_SIZES,
    pen: float = 0.7,
) -> bytes:
    """The drawing in blue ink on a transparent sheet, where it covers least of what is `taken`.

    It gets the first of `sizes` for which there is room, or else the last.
    """
    size, centre = find_room({size: silhouette(drawing, size) for size in sizes}, taken, rng)
    picture = _paint(drawing, rng, round(SHEET * size), NIB * pen)
    picture.putpalette(_palette(LAYER_INK), "RGBA")
    marks = picture.convert("RGBA").reduce(OVERSAMPLE)
    picture = Image.new("RGBA", marks.size, "white")
    picture.putalpha(pixels.dilate(marks.getchannel("A"), LAYER_EDGE))
    picture.alpha_composite(marks)
    sheet = Image.new("RGBA", (SHEET, SHEET))
    corner = centre * SHEET - complex(picture.width, picture.height) / 2
    sheet.paste(picture, (round(corner.real), round(corner.imag)))
    return _png(sheet)


def _png(sheet: Image.Image) -> bytes:
    file = BytesIO()
    sheet.save(file, "PNG", compress_level=1)
    return file.getvalue()


def _palette(ink: str) -> list[int]:
    """Only the paper is see-through: a pale colour that let a dark sheet through would turn muddy."""
    palette = [255, 255, 255, 0]
    for colour in (ink, *COLOURS.values()):
        channels = ImageColor.getrgb(colour)
        for strength in STRENGTHS:
            palette += [*(round(255 - (255 - channel) * strength) for channel in channels), 255]
    return palette


def _shade(pen: str, strength: int) -> int:
    return 1 + PENS.index(pen) * len(STRENGTHS) + strength


def _xy(points: Sequence[Point], origin: Point = 0) -> list[tuple[float, float]]:
    return [(point.real - origin.real, point.imag - origin.imag) for point in points]


def bounds(points: Sequence[Point]) -> tuple[Point, Point]:
    xs, ys = zip(*_xy(points), strict=True)
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))


def _paint(drawing: Drawing, rng: Random, side: int, nib: float) -> Image.Image:
    """An oversampled palette picture of the grid, `side` pixels of the sheet wide, with a border to spare."""
    unit = side * OVERSAMPLE / GRID
    width = round(side * 1.08 + nib + 2 * LAYER_EDGE) * OVERSAMPLE
    canvas = Image.new("P", (width, width), PAPER)
    tilt = turn(rng.uniform(-0.04, 0.04))
    # One gentle warp of the whole sheet bends the lines and still lets them meet.
    warp = [(turn(rng.uniform(0, math.tau)) * pitch, rng.uniform(0, math.tau)) for pitch in (0.08, 0.13)]

    def place(point: Point) -> Point:
        x, y = (math.sin((point * direction).real + phase) for direction, phase in warp)
        return ((point - MIDDLE) * tilt + complex(x, y) * 0.7) * unit + complex(width, width) / 2

    for stroke in drawing:
        points = [place(point) for point in _tremble(stroke.points, rng)]
        if stroke.fill and stroke.fill == stroke.pen:
            ImageDraw.Draw(canvas).polygon(_xy(points), _shade(stroke.fill, LINE))
        elif stroke.fill:
            # Paper peeping out beside an outline looks drawn by hand; anywhere else it looks like a seam.
            outlined = stroke.pen and abs(stroke.points[0] - stroke.points[-1]) < 1
            ground = _shade("white" if outlined else stroke.fill, STREAK)
            ImageDraw.Draw(canvas).polygon(_xy(points), ground)
            if stroke.fill != "white":
                _colour_in(canvas, points, stroke.fill, unit, rng, hatched=stroke.hatched)
        if stroke.pen:
            _trace(canvas, points, _shade(stroke.pen, LINE), nib * OVERSAMPLE, rng)
    return canvas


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


def _trace(canvas: Image.Image, points: Sequence[Point], shade: int, nib: float, rng: Random) -> None:
    """A round-ended line that swells and thins with the pressure on the pen."""
    draw = ImageDraw.Draw(canvas)
    phase = rng.uniform(0, math.tau)
    radii = [nib / 2 * (1 + 0.13 * math.sin(phase + step * 0.3)) for step in range(len(points))]
    dabs = list(zip(points, radii, strict=True))
    for point, radius in dabs:
        # Pillow's circles come out a little larger than its polygons, which would bead the line.
        draw.circle((point.real, point.imag), max(radius - 0.6, 0), shade)
    for (start, first), (end, last) in pairwise(dabs):
        if start != end:
            side = (end - start) / abs(end - start) * 1j
            corners = [start + side * first, end + side * last, end - side * last, start - side * first]
            draw.polygon(_xy(corners), shade)


def _colour_in(
    canvas: Image.Image, outline: Sequence[Point], pen: str, unit: float, rng: Random, *, hatched: bool
) -> None:
    """Scribble over the shape, a little off its outline."""
    low, high = bounds(outline)
    span = abs(high - low)
    size = (int(high.real - low.real) + 1, int(high.imag - low.imag) + 1)
    patch = Image.new("P", size, PAPER if hatched else _shade(pen, WASH))
    draw = ImageDraw.Draw(patch)
    along = turn(rng.uniform(-1.0, -0.6))
    offset, end = -span / 2, 1
    zigzag = []
    while offset < span / 2 + 4 * unit:
        zigzag.append((high - low) / 2 + complex(end * span * 0.6, offset) * along)
        offset, end = offset + rng.uniform(1.6, 2.7) * unit, -end
    shade, width = (_shade(pen, LINE), 1.2) if hatched else (_shade(pen, STREAK), 2.1)
    draw.line(_xy(zigzag), shade, round(width * unit))
    mask = Image.new("1", size)
    ImageDraw.Draw(mask).polygon(_xy(outline, low), 1)
    corner = low + turn(rng.uniform(0.2, 1.4)) * min(1.6 * unit, span / 32)
    x, y = round(corner.real), round(corner.imag)
    # Colour that strays outside the shape must not rub out the lines that are already there.
    inked = canvas.crop((x, y, x + size[0], y + size[1])).point(IS_INK, "1")
    mask.paste(0, mask=inked)
    canvas.paste(patch, (x, y), mask)


def silhouette(drawing: Drawing, size: float = SKETCH_SIZE) -> Cells:
    """The cells that the drawing covers, were it in the middle of the sheet."""
    cells = Image.new("1", (CELLS, CELLS))
    draw = ImageDraw.Draw(cells)
    for stroke in drawing:
        points = _xy([((point - MIDDLE) * size / GRID + 0.5 + 0.5j) * CELLS for point in stroke.points])
        draw.line(points, 1, 2)
        if stroke.fill:
            draw.polygon(points, 1)
    return cells
