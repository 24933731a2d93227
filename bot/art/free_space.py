"""Where a first sketch leaves room for a second drawing."""

from collections.abc import Mapping, Sequence
from random import Random

from PIL import Image, ImageChops, ImageOps

from bot.art.toolkit import pixels

CELLS = 64
"""Room is judged on a coarse copy of the sheet, this many cells wide."""
TOLERATED_OVERLAP = 0.02
CROWDED = 0.5
"""The share of the cells that have marks, on a sheet with no room left."""
DETAIL = 8
"""Marks are looked for at this many pixels a cell, where a pencil line still shows."""
FAINTEST_MARK = 24
"""How far a mark must differ from the paper, out of 255."""

Cells = Image.Image
"""A one-bit picture with a pixel for each cell."""


def taken_by(sketch: bytes) -> tuple[Cells, Cells]:
    """The cells at a stored sketch's marks, and those together with all that they enclose.

    A mark is in both, so covering a line counts double: the inside of an outline is the second choice.
    """
    sheet = pixels.opened(sketch).resize((CELLS * DETAIL, CELLS * DETAIL), Image.Resampling.BOX)
    # The rim tells the paper's colour even when most of the sheet is painted.
    rim = ImageOps.expand(Image.new("1", (sheet.width - 2 * DETAIL,) * 2), DETAIL, 1)
    contrast = pixels.distance(sheet, pixels.median_colour(sheet, rim))
    density = pixels.above(contrast, FAINTEST_MARK - 1).reduce(DETAIL)
    # A speck or two in a cell is the grain of a photo. Widening the rest closes the gaps in outlines.
    marks = pixels.dilate(pixels.above(density, 10), 1)
    return marks.convert("1"), ImageChops.lighter(marks, pixels.enclosed(marks)).convert("1")


def is_crowded(marks: Cells) -> bool:
    return pixels.share(marks.convert("L")) > CROWDED


def find_room(shapes: Mapping[float, Cells], taken: Sequence[Cells], rng: Random) -> tuple[float, complex]:
    """The first size whose shape keeps clear of what is taken, or else the last, and the best centre for it.

    Each shape is given in the middle of the sheet. The centre is in shares of the sheet's side.
    """
    # As one integer, a bit a cell, a shape is moved by a shift and compared by an AND.
    masks = [int.from_bytes(cells.tobytes()) for cells in taken]

    def overlap(bits: int) -> int:
        return sum((bits & mask).bit_count() for mask in masks)

    for size, shape in shapes.items():
        left, top, right, bottom = shape.getbbox() or (0, 0, 0, 0)
        bits = int.from_bytes(shape.tobytes()) << (top * CELLS + left)
        least, _, x, y = min(
            (overlap(bits >> (y * CELLS + x)), rng.random(), x, y)
            for y in range(2, CELLS - (bottom - top) - 1)
            for x in range(2, CELLS - (right - left) - 1)
        )
        room = size, complex(x - left, y - top) / CELLS + 0.5 + 0.5j
        if least <= TOLERATED_OVERLAP * bits.bit_count() * len(masks):
            break
    return room
