"""A drawing is a list of marks, in order. The page, the store and the computers' doodles all use these types.

`bot/art/marks.py` paints them for a post, and `bot/canvas/static/paint.js` paints them in the same way on the
page. Marks are painted on a clear layer, which lies over the paper or over the first sketch.
"""

from collections.abc import Sequence
from enum import StrEnum
from operator import sub
from typing import Annotated

from msgspec import Meta, Struct, json

SIDE = 1024
"""The sheet's width and height in pixels. (0, 0) is its top left corner."""
MAX_MARKS = 2000
MAX_POINTS = 60_000
"""In all the marks of one drawing, the outlines of its fills included."""
MAX_LENGTH = 2_000_000
"""Of all the marks of one drawing, in pixels. A drawing within these bounds is always painted in time."""

Colour = Annotated[str, Meta(pattern=r"\A#[0-9A-Fa-f]{6}\Z")]
Points = Annotated[tuple[Annotated[int, Meta(ge=-SIDE, le=2 * SIDE)], ...], Meta(min_length=2)]
"""x, y, x, y and so on, in whole pixels. A stroke may stray beyond the sheet."""
Pressures = tuple[Annotated[int, Meta(ge=0, le=100)], ...]


class Tool(StrEnum):
    PEN = "pen"
    """A line through all the points, with round ends and joins. One point makes a dot."""
    ERASER = "eraser"
    """The same, but it clears the layer."""
    LINE = "line"
    """A straight line between two points."""
    CIRCLE = "circle"
    """A ring around the first of two points, through the second."""


class Stroke(Struct, frozen=True, omit_defaults=True, tag="stroke", tag_field="kind"):
    """A pen or an eraser rounds its corners: each inner point is the control point of a quadratic curve
    that ends halfway to the next point, and a straight line leads on to the last point.

    A stroke with pressure is not rounded. It is a disc at each point, whose width is
    `size * (0.4 + 1.2 * pressure / 100)`, and a tapering band between each two discs.
    """

    tool: Tool
    colour: Colour
    size: Annotated[int, Meta(ge=1, le=200)]
    """The line's width."""
    points: Points
    pressure: Pressures = ()
    """From a stylus: one for each point. Only the pen has it."""

    def __post_init__(self) -> None:
        count, odd = divmod(len(self.points), 2)
        if odd or (self.tool in (Tool.LINE, Tool.CIRCLE) and count != 2):
            raise ValueError("the stroke has the wrong number of points")
        if self.pressure and (self.tool is not Tool.PEN or len(self.pressure) != count):
            raise ValueError("only a pen has pressure, and one for each point")


class Fill(Struct, frozen=True, tag="fill", tag_field="kind"):
    """An area of one colour. Its edge is also painted two pixels wide behind the ink, so no seam shows."""

    colour: Colour
    outline: Annotated[tuple[Points, ...], Meta(min_length=1)]
    """Closed polygons. A point is in the area if it lies inside an odd number of them."""

    def __post_init__(self) -> None:
        if any(len(ring) % 2 or len(ring) < 6 for ring in self.outline):
            raise ValueError("a polygon takes at least three points")


class Clear(Struct, frozen=True, tag="clear", tag_field="kind"):
    """Empties the layer. The marks before it are kept, so that it can be undone."""


Mark = Stroke | Fill | Clear
Drawing = tuple[Mark, ...]


def showing(marks: Sequence[Mark]) -> Drawing:
    """The marks since the last Clear."""
    cleared = (place for place in reversed(range(len(marks))) if isinstance(marks[place], Clear))
    return tuple(marks[next(cleared, -1) + 1 :])


def count_points(mark: Mark) -> int:
    if isinstance(mark, Fill):
        return sum(map(len, mark.outline)) // 2
    return len(mark.points) // 2 if isinstance(mark, Stroke) else 0


def length(mark: Mark) -> int:
    """How far the pen travels, or the way round a fill's outline."""
    if isinstance(mark, Fill):
        return sum(_distance(ring + ring[:2]) for ring in mark.outline)
    if isinstance(mark, Stroke):
        return _distance(mark.points) * (6 if mark.tool is Tool.CIRCLE else 1)
    return 0


def _distance(points: Sequence[int]) -> int:
    """Across plus down, so that it is a whole number on which the page and the bot agree."""
    return sum(map(abs, map(sub, points[2:], points)))


def to_json(marks: Sequence[Mark]) -> bytes:
    """A drawing is stored, and goes to and from the picture workers, in this form."""
    return json.encode(marks)


def from_json(drawing: bytes) -> Drawing:
    return json.decode(drawing, type=Drawing)
