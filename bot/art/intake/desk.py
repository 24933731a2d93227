"""Finds the desk in a photo of paper.

A coloured-in ground or a tinted shadow can look much like a desk, and keeping some desk is better than losing
a stroke. So only what is plain, and ends at the straight edge of a sheet, counts.
"""

from itertools import pairwise
from math import dist

from PIL import Image, ImageChops, ImageFilter, ImageOps
from PIL.Image import Resampling, Transpose

from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import Colour, below, count, dilate, erode

_Point = tuple[int, int]

_WIDEST_SLIVER = 0.07
_PAPER_INK = 40  # How far from white the paper may be.
_FAINT_MARK, _BOLD_MARK = 7, 24  # What stands out on a smooth desk, and on a grained one.


def beyond(paper: Image.Image) -> Image.Image:
    """What lies beyond a mask of the paper, both along its row and along its column."""
    turn = Transpose.TRANSPOSE
    return ImageChops.darker(_beyond_rows(paper), _beyond_rows(paper.transpose(turn)).transpose(turn))


def round_sheet(
    photo: Image.Image, tint: Colour, ink: Image.Image, outside: Image.Image
) -> Image.Image | None:
    """A mask of the desk round a sheet of the colour `tint`, or None if it may be part of the drawing.

    `ink` is how far each pixel is from the paper, and `outside` a coarse mask of what lies beyond it.
    """
    if not (_surrounds_a_sheet(outside) and _is_one_material(photo, tint, outside)):
        return None
    desk = _traced(ink, outside)
    return None if _has_marks(photo, desk) else dilate(desk, 2)


def slivers(photo: Image.Image, tint: Colour) -> Image.Image:
    """A mask of thin, dark strips of desk along the photo's sides."""
    grey, desk = photo.convert("L"), Image.new("L", photo.size)
    dark = below(grey, 0.45 * pixels.percentile(grey.histogram(), 0.8))
    width, height = photo.size
    across, down = round(_WIDEST_SLIVER * width), round(_WIDEST_SLIVER * height)
    for box, mirror in (  # Each mirror swaps that side with the left one.
        ((0, 0, across, height), Transpose.FLIP_TOP_BOTTOM),
        ((width - across, 0, width, height), Transpose.FLIP_LEFT_RIGHT),
        ((0, 0, width, down), Transpose.TRANSPOSE),
        ((0, height - down, width, height), Transpose.TRANSVERSE),
    ):
        if sliver := _sliver(dark.crop(box).transpose(mirror)):
            sliver = sliver.transpose(mirror)
            colour = pixels.median_colour(photo.crop(box), sliver)
            if _is_desk_colour(colour, tint) and not _has_marks(photo.crop(box), sliver):
                desk.paste(255, box, dilate(sliver, 3))
    return desk


def _traced(ink: Image.Image, outside: Image.Image) -> Image.Image:
    """`outside` with the sheet's edge found to the pixel, so that a stroke may run right up to it."""
    depth = pixels.percentile(ink.resize(outside.size, Resampling.NEAREST).histogram(outside), 0.5)
    far = erode(outside, 2).resize(ink.size, Resampling.NEAREST)
    if depth < _PAPER_INK:  # A white desk shows no edge to trace, and what is left of it is not seen.
        return far
    return beyond(ImageChops.subtract(below(ink, depth / 2), far))


def _beyond_rows(paper: Image.Image) -> Image.Image:
    cells, width = paper.tobytes(), paper.width
    rest = bytearray(b"\xff" * len(cells))
    for row in range(0, len(cells), width):
        first, last = cells.find(255, row, row + width), cells.rfind(255, row, row + width)
        if first >= 0:
            rest[first : last + 1] = bytes(last + 1 - first)
    return Image.frombytes("L", paper.size, bytes(rest))


def _surrounds_a_sheet(outside: Image.Image) -> bool:
    """Whether it is on several sides of a shape with four straight edges, unlike a ground or a night sky."""
    right, bottom = outside.width - 1, outside.height - 1
    if sum(outside.getpixel((x, y)) == 255 for x in (0, right) for y in (0, bottom)) < 3:
        return False
    cells, width = outside.tobytes(), outside.width
    rows = [(y, row) for y in range(outside.height) if 0 in (row := cells[y * width : (y + 1) * width])]
    outline = [(row.find(0), y) for y, row in rows] + [(row.rfind(0), y) for y, row in reversed(rows)]
    if not outline:
        return False
    edges = sorted(
        dist(start, end)
        for start, end in pairwise(_simplified([*outline, outline[0]]))
        if not (start[0] == end[0] in (0, right) or start[1] == end[1] in (0, bottom))
    )
    return sum(edges[-4:]) >= 0.75 * sum(edges)


def _simplified(line: list[_Point]) -> list[_Point]:
    """The corners of a line, by the Douglas-Peucker algorithm."""
    (x0, y0), (x1, y1) = ends = [line[0], line[-1]]
    length = dist(*ends)
    strays = [
        abs((x - x0) * (y1 - y0) - (y - y0) * (x1 - x0)) / length if length else dist((x, y), line[0])
        for x, y in line
    ]
    if max(strays) <= 1.5:
        return ends
    corner = strays.index(max(strays))
    return _simplified(line[: corner + 1])[:-1] + _simplified(line[corner:])


def _is_one_material(photo: Image.Image, tint: Colour, outside: Image.Image) -> bool:
    """Whether it has one hue throughout: a desk's, or any if it goes all the way round like a tablecloth."""
    cells, core = photo.resize(outside.size, Resampling.NEAREST), erode(outside, 1)
    colour = pixels.median_colour(cells, outside)
    all_round = count(outside) - count(ImageOps.crop(outside, 1)) > 0.85 * 2 * sum(outside.size)
    if not (all_round or _is_desk_colour(colour, tint)):
        return False
    # That colour, in the light of each cell.
    curve = [value * channel // max(1, *colour) for channel in colour for value in range(256)]
    expected = pixels.max_channel(cells).convert("RGB").point(curve)
    return sum(pixels.distance(cells, expected).histogram(core)[24:]) <= 0.01 * count(core)


def _is_desk_colour(seen: Colour, tint: Colour) -> bool:
    red, green, blue = colour = [
        min(255, 255 * part // paper) for part, paper in zip(seen, tint, strict=True)
    ]
    wooden = red >= green >= blue and green < 200 and red - green < 80
    return max(colour) < 80 or max(colour) - min(colour) < 30 or wooden


def _has_marks(photo: Image.Image, desk: Image.Image) -> bool:
    """Whether anything stands out from the desk's own grain."""
    grey = photo.convert("L")
    relief = ImageChops.difference(grey, grey.filter(ImageFilter.BoxBlur(2)))
    heights = relief.histogram(erode(desk, 4))
    least = min(_BOLD_MARK, max(_FAINT_MARK, 3 * pixels.percentile(heights, 0.8)))
    return sum(heights[least:]) >= 6


def _sliver(dark: Image.Image) -> Image.Image | None:
    """What is dark from the left side inwards, if it is long and ends in a smooth edge."""
    width, cells = dark.width, dark.tobytes()
    if cells[::width].count(255) < 0.4 * dark.height:
        return None
    depths = [cells[row : row + width].find(0) for row in range(0, len(cells), width)]
    if -1 in depths or any(abs(one - other) > 3 for one, other in pairwise(depths)):
        return None
    return Image.frombytes(
        "L", dark.size, b"".join((b"\xff" * depth).ljust(width, b"\0") for depth in depths)
    )
