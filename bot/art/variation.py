"""One doodle, drawn another way each time."""

import math
from random import Random

from msgspec.structs import replace

from bot.art.doodle import GRID, MIDDLE, Drawing, Point, Stroke, bounds, turn
from bot.art.felt_pen import LAYER_SIZES, layer_marks, sketch_marks
from bot.art.free_space import is_crowded, taken_by
from bot.rules.model.marks import to_json

SIZES = (0.64, 0.86)
BOLD_SIZES = (0.58, 0.54, 0.5)
MARGIN = 0.05
"""Shares of the sheet's side."""
PEN_WIDTHS = (0.9, 1.35)
LAYER_PENS = (0.52, 0.7)
BOLD_PENS = (0.95, 1.1)
COARSE_NOISE = ("postage-stamp", "low-bandwidth", "fog", "static")
"""These lose a small drawing in thin lines. Under other noise it matters more that the two keep apart."""
MAX_TILT = math.radians(7)
MAX_STRETCH = 0.1
MAX_LEAN = 0.06
DETAIL = 22
"""On the grid, the diagonal of a shape that is too small to be coloured in hastily."""


def varied_sketch(drawing: Drawing, rng: Random, *, may_mirror: bool = True) -> bytes:
    """The JSON of a first sketch's marks."""
    drawing = _recolour(_reshape(drawing, rng, may_mirror=may_mirror), rng)
    size = rng.uniform(*SIZES)
    low, high = _extent(drawing)
    slack = (0.5 - MARGIN) * (1 + 1j) - (high - low) / GRID * size / 2
    shift = complex(slack.real * rng.uniform(-1, 1), slack.imag * rng.uniform(-1, 1))
    # A wide pen on a small drawing would close up its details.
    pen = rng.uniform(*PEN_WIDTHS) * size / SIZES[1]
    return to_json(sketch_marks(drawing, rng, pen, size, shift))


def varied_layer(
    drawing: Drawing, rng: Random, under: bytes, *, may_mirror: bool = True, noise: str | None = None
) -> bytes:
    """The JSON of round 2's marks. The doodle is small, so it keeps its full colours."""
    drawing = tuple(map(_kept_black, _reshape(drawing, rng, may_mirror=may_mirror)))
    taken = taken_by(under)
    bold = noise in COARSE_NOISE or is_crowded(taken[0])
    sizes, pens = (BOLD_SIZES, BOLD_PENS) if bold else (LAYER_SIZES, LAYER_PENS)
    return to_json(layer_marks(drawing, rng, taken, sizes, rng.uniform(*pens)))


def _kept_black(stroke: Stroke) -> Stroke:
    """A layer's lines are blue, but a panda's patches must not be."""
    return replace(stroke, pen="black", fill="black") if stroke.fill == "ink" else stroke


def _extent(drawing: Drawing) -> tuple[Point, Point]:
    return bounds([point for stroke in drawing for point in stroke.points])


def _reshape(drawing: Drawing, rng: Random, *, may_mirror: bool) -> Drawing:
    """Mirror, stretch, lean and tilt it, then fit it to the middle of the grid."""
    facing = rng.choice((-1, 1))
    across = (facing if may_mirror else 1) * (1 + rng.uniform(-MAX_STRETCH, MAX_STRETCH))
    down = rng.uniform(-MAX_LEAN, MAX_LEAN) + 1j
    tilt = turn(rng.uniform(-MAX_TILT, MAX_TILT))
    bent = tuple(
        replace(stroke, points=tuple((p.real * across + p.imag * down) * tilt for p in stroke.points))
        for stroke in drawing
    )
    low, high = _extent(bent)
    centre, scale = (low + high) / 2, GRID / max((high - low).real, (high - low).imag)
    return tuple(
        replace(stroke, points=tuple((p - centre) * scale + MIDDLE for p in stroke.points)) for stroke in bent
    )


def _recolour(drawing: Drawing, rng: Random) -> Drawing:
    """Colour it in, hatch some colours or all, or outline in colour. Hues stay, since they tell a lot."""
    colours = sorted({stroke.fill for stroke in drawing if stroke.fill and _is_coloured_in(stroke)})
    # White marks show only on a full colour.
    has_white = any(
        stroke.pen == "white" or (stroke.pen, stroke.fill) == (None, "white") for stroke in drawing
    )
    manner = rng.choice(("full", "full", "partly", "hatched", "outlined"))
    if manner == "full" or (has_white and manner != "partly"):
        return drawing
    chosen = rng.sample(colours, len(colours) // 2) if manner == "partly" else colours

    def recoloured(stroke: Stroke) -> Stroke:
        if stroke.fill not in chosen or not _is_coloured_in(stroke):
            return stroke
        # A yellow line is too faint to carry a shape.
        if manner == "outlined" and stroke.fill != "yellow":
            return replace(stroke, pen=stroke.fill, fill="white")
        return replace(stroke, hatched=True)

    return tuple(map(recoloured, drawing))


def _is_coloured_in(stroke: Stroke) -> bool:
    """Whether it is a large shape whose outline would tell it without the colour."""
    low, high = bounds(stroke.points)
    return (
        stroke.pen == "ink"
        and stroke.fill not in (None, "ink", "black", "white")
        and abs(high - low) > DETAIL
    )
