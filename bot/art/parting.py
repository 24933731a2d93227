"""Tells round 2's two drawings apart as far as the picture shows it: by their pens, or by a gap."""

from cmath import rect
from collections.abc import Iterator, Sequence
from itertools import accumulate
from math import sqrt, tau
from typing import NamedTuple

from PIL import Image, ImageChops, ImageFilter
from PIL.Image import Resampling

from bot.art.noise import looking
from bot.art.noise.normalised import commonest
from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import Cell, Colour

_SIDE = 512
_GRID = (128, 128)
"""The ink is measured at the first size, and shared out in the cells of the second."""
_HEADINGS = [rect(1, tau * step / 16) for step in range(8)]
_OTHER_PEN = 0.6
"""What is taken off the cost of a split between two pens."""
_SMALLEST = 0.3
"""A part that spans less of the whole is more likely a detail than a drawing."""
_WORST = 1.25
"""A split that costs more is not believed."""

Extent = tuple[int, ...]
"""How far some ink reaches in each of eight directions."""


class _Split(NamedTuple):
    cost: float
    part: Sequence[Cell]


def parted(picture: Image.Image) -> list[Image.Image] | None:
    """Each of two line drawings by itself, the larger first. None if the picture does not show two."""
    view = picture.resize((_SIDE, _SIDE), Resampling.BOX)
    ground = looking.ground_of(view)
    if looking.is_coloured_in(view, ground):
        return None
    strength = pixels.distance(view, ground)
    ink = pixels.above(strength, max(24, pixels.percentile(strength.histogram(), 0.999) / 2.5))
    pieces = pixels.blobs(_coarse(ink))
    cells = [cell for piece in pieces for cell in piece]
    if not 40 < len(cells) < _GRID[0] * _GRID[1] / 3:
        return None
    splits = [*_by_pen([*_thick_lines(ink), *_one_colour(view, ink)], cells), *_by_gap(pieces)]
    best = min(splits, key=lambda split: split.cost, default=None)
    if best is None or best.cost > _WORST:
        return None
    parts = sorted((best.part, list(set(cells) - set(best.part))), key=lambda part: -_span(_extent(part)))
    return [_only(view, part, ground) for part in parts]


def _thick_lines(ink: Image.Image) -> Iterator[Image.Image]:
    """Masks of the cells with thick lines, if the others are clearly thinner."""
    # A blurred line is as strong as it was wide. Thin lines are strong only in the spots where they cross.
    blurred = ink.filter(ImageFilter.GaussianBlur(0.8 * pixels.line_width(ink)))
    for level in 105, 125:
        cores = (core for core in pixels.blobs(_coarse(pixels.above(blurred, level))) if len(core) > 24)
        thick = pixels.dilate(pixels.mask_of((cell for core in cores for cell in core), _GRID), 1)
        under = thick.resize(ink.size, Resampling.NEAREST)
        thinner = pixels.line_width(ImageChops.subtract(ink, under))
        if pixels.line_width(ImageChops.darker(ink, under)) > 1.75 * thinner:
            yield thick


def _one_colour(view: Image.Image, ink: Image.Image) -> Iterator[Image.Image]:
    """A mask of the cells with the commonest colour, if much of the ink has another."""
    cores = pixels.above(ink.filter(ImageFilter.BoxBlur(1)), 160)
    usual = ImageChops.darker(pixels.near(view, commonest(view, cores), 70), cores)
    if pixels.count(usual) < 0.88 * pixels.count(cores):
        yield pixels.dilate(_coarse(usual), 1)


def _by_pen(pens: list[Image.Image], cells: list[Cell]) -> Iterator[_Split]:
    for mask in pens:
        inside = set(pixels.cells_of(mask))
        part, rest = [c for c in cells if c in inside], [c for c in cells if c not in inside]
        if min(len(part), len(rest)) > len(cells) / 10:
            yield _Split(_cost(_extent(part), _extent(rest)) - _OTHER_PEN, part)


def _by_gap(pieces: list[list[Cell]]) -> Iterator[_Split]:
    """Splits that leave every line whole."""
    middles = list(map(pixels.middle, pieces))
    extents = list(map(_extent, pieces))
    indexes = range(len(pieces))
    # The pieces are lined up across the sheet in each direction, and outwards from each of the largest.
    orders = [sorted(indexes, key=lambda i: (middles[i] / heading).real) for heading in _HEADINGS]
    for large in sorted(indexes, key=lambda i: -len(pieces[i]))[:4]:
        orders.append(sorted(indexes, key=lambda i: _span(_union(extents[i], extents[large])) + (i != large)))
    for order in orders:
        costs = _costs([extents[index] for index in order])
        if costs:
            count = costs.index(min(costs)) + 1
            yield _Split(min(costs), [cell for index in order[:count] for cell in pieces[index]])


def _costs(extents: list[Extent]) -> list[float]:
    """The cost of splitting after each piece but the last."""
    before, after = list(accumulate(extents, _union)), list(accumulate(extents[::-1], _union))[::-1]
    return list(map(_cost, before, after[1:]))


def _cost(one: Extent, other: Extent) -> float:
    """It is low if the parts take little room between them, and neither is too small to be a drawing."""
    whole = _union(one, other)
    smaller = min(_span(one), _span(other)) / _span(whole)
    return (_area(one) + _area(other)) / _area(whole) + 3 * max(0, _SMALLEST - smaller)


def _extent(cells: Sequence[Cell]) -> Extent:
    axes = zip(*((x, y, x + y, x - y) for x, y in cells), strict=True)
    return tuple(reach for axis in axes for reach in (max(axis) + 1, -min(axis)))


def _union(one: Extent, other: Extent) -> Extent:
    return tuple(map(max, one, other))


def _span(extent: Extent) -> int:
    return max(extent[0] + extent[1], extent[2] + extent[3])


def _area(extent: Extent) -> float:
    """Between that of an upright box round the ink and that of a slanting one."""
    width, height, up, down = (extent[at] + extent[at + 1] + 6 for at in range(0, 8, 2))
    return sqrt(width * height * up * down / 2)


def _coarse(mask: Image.Image) -> Image.Image:
    return pixels.above(mask.resize(_GRID, Resampling.BOX), 20)


def _only(view: Image.Image, part: Sequence[Cell], ground: Colour) -> Image.Image:
    alone = Image.new("RGB", view.size, ground)
    alone.paste(
        view, mask=pixels.dilate(pixels.mask_of(part, _GRID).resize(view.size, Resampling.NEAREST), 1)
    )
    return alone
