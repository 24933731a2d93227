"""Imagines the hidden part of a drawing, by carrying its lines and colours on from where they vanish."""

from itertools import combinations
from math import dist
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw
from PIL.Image import Resampling

from bot.art.noise import looking, shapes
from bot.art.noise.normalised import commonest, lines_in
from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import WHITE, Cell, Colour

_CELL = 3
"""Ends are looked for on a picture that is this many times smaller."""
_RUN_UP = 7
"""A line's heading is judged from this many of its last cells."""
_WORST = 2.2
"""Two ends are left apart if joining them costs more than this, in bending and in length."""


class _End(NamedTuple):
    place: complex
    heading: complex
    """The way in which the line was going when it vanished. Its length is 1."""


def completed(picture: Image.Image, hidden: Image.Image, reach: int) -> Image.Image:
    """Paints out what is `hidden`, and joins lines across gaps of up to `reach` pixels."""
    showing = ImageChops.invert(hidden)
    # Little of the paper may show round a drawing that is coloured in.
    white = pixels.count(ImageChops.darker(pixels.near(picture, WHITE, 6), showing))
    ground = WHITE if white > pixels.count(showing) / 12 else commonest(picture, showing)
    view = picture.copy()
    view.paste(ground, mask=hidden)
    half = view.reduce(2)
    lines = lines_in(half, ground)
    _spread_colours(view, ground, hidden, lines)
    if not reach or not lines:
        return view
    ink, width = commonest(half, lines), round(2 * pixels.line_width(lines))
    size = picture.width // _CELL, picture.height // _CELL
    covered = pixels.above(hidden.resize(size, Resampling.BOX), 0)
    ends = _ends(pixels.above(lines.resize(size, Resampling.BOX), 60), covered)
    pen = ImageDraw.Draw(view)
    for curve in _joins(ends, pixels.dilate(covered, 3), reach / _CELL):
        pen.line([((at.real + 0.5) * _CELL, (at.imag + 0.5) * _CELL) for at in curve], ink, width, "curve")
    return view


def _spread_colours(
    view: Image.Image, ground: Colour, hidden: Image.Image, lines: Image.Image | None
) -> None:
    """Colours in the gaps between the parts that show. Carried outwards, colours would only smear."""
    unknown = pixels.above(hidden.reduce(4), 0)
    gaps = pixels.erode(pixels.dilate(ImageChops.invert(unknown), 24), 24)
    if lines:
        unknown = ImageChops.lighter(unknown, pixels.dilate(pixels.above(lines.reduce(2), 0), 1))
    colours = looking.filled_in(view.reduce(4), unknown)
    if looking.is_coloured_in(colours, ground):
        view.paste(shapes.enlarged(colours), mask=ImageChops.darker(hidden, shapes.enlarged(gaps)))


def _ends(lines: Image.Image, covered: Image.Image) -> list[_End]:
    inked = set(pixels.cells_of(ImageChops.subtract(lines, covered)))
    brink = ImageChops.subtract(pixels.dilate(covered, 2), covered)
    ends = []
    for touching in pixels.blobs(ImageChops.darker(lines, brink)):
        for tip in _tips(touching):
            run = front = set(tip)
            for _ in range(_RUN_UP):
                front = {near for cell in front for near in pixels.neighbours(cell)} & inked - run
                run = run | front
            if abs(way := pixels.middle(tip) - pixels.middle(run)) > 0.7:
                ends.append(_End(pixels.middle(tip), way / abs(way)))
    return ends


def _tips(touching: list[Cell]) -> list[list[Cell]]:
    """A line that runs along the brink, and not straight over it, may vanish at either end."""
    middle = pixels.middle(touching)
    one = max(touching, key=lambda cell: abs(complex(*cell) - middle))
    if abs(complex(*one) - middle) <= _RUN_UP:
        return [touching]
    other = max(touching, key=lambda cell: dist(cell, one))
    return [[cell for cell in touching if dist(cell, end) < 2.5] for end in (one, other)]


def _joins(ends: list[_End], covered: Image.Image, reach: float) -> list[list[complex]]:
    """Curves between pairs of ends, the shortest and smoothest first. Each must stay out of sight."""
    cells, (width, height) = covered.tobytes(), covered.size

    def shows(at: complex) -> bool:
        x, y = round(at.real), round(at.imag)
        return 0 <= x < width and 0 <= y < height and not cells[y * width + x]

    pairs = []
    for one, other in combinations(ends, 2):
        if 0 < (gap := abs(other.place - one.place)) <= reach:
            way = (other.place - one.place) / gap
            bends = 2 - (one.heading / way).real + (other.heading / way).real
            if (cost := bends / 2 + 1.5 * gap / reach) < _WORST:
                pairs.append((cost, one, other))
    free, curves = set(ends), []
    for _, one, other in sorted(pairs, key=lambda pair: pair[0]):
        if {one, other} <= free and sum(map(shows, curve := _curve(one, other))) <= 1:
            free -= {one, other}
            curves.append(curve)
    return curves


def _curve(one: _End, other: _End) -> list[complex]:
    pull = 0.4 * abs(other.place - one.place)
    a, b, c, d = one.place, one.place + pull * one.heading, other.place + pull * other.heading, other.place
    steps = (step / 12 for step in range(13))
    return [a * (1 - t) ** 3 + 3 * b * t * (1 - t) ** 2 + 3 * c * t**2 * (1 - t) + d * t**3 for t in steps]
