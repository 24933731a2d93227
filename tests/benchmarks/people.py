"""People's drawings from the Quick, Draw! Dataset, made into sketches for `tests.benchmarks.eyes`."""

import json
import zlib
from cmath import rect
from collections.abc import Callable, Sequence
from io import BytesIO
from itertools import groupby, pairwise
from math import tau
from pathlib import Path
from random import Random
from typing import NamedTuple

from PIL import Image, ImageChops, ImageDraw

from bot.art.doodle import COLOURS, INK
from bot.art.intake import SIDE
from bot.art.marks import paint
from bot.art.noise.shapes import grain
from bot.art.toolkit import pixels
from bot.rules.model.marks import Stroke, Tool, from_json, to_json
from tests.art.uploads import photograph, saved

PENS = (6, 13)
"""The canvas's fine and medium."""
BOLD_COLOURS = tuple(COLOURS[name] for name in ("red", "orange", "green", "blue", "purple", "brown"))

Lines = list[list[complex]]
"""A drawing's strokes in a square of 255. A point is x + yj."""


class Sample(NamedTuple):
    key: str
    lines: Lines

    @property
    def held_out(self) -> bool:
        return zlib.crc32(self.key.casefold().encode()) % 2 == 1


def read_samples(folder: Path) -> list[Sample]:
    lines = (
        line for path in sorted(folder.glob("*.ndjson")) for line in path.read_text("utf-8").splitlines()
    )
    rows = (json.loads(line) for line in lines if line)
    return [Sample(row["word"], [list(map(complex, *stroke)) for stroke in row["drawing"]]) for row in rows]


def inked(
    lines: Lines,
    rng: Random,
    under: bytes | None = None,
    *,
    pens: Sequence[int] = PENS,
    colours: Sequence[str] = (INK,),
) -> bytes:
    """As the canvas would send it. An addition is smaller, and goes where it crosses least of `under`."""
    side = round(SIDE * (rng.uniform(0.35, 0.5) if under else rng.uniform(0.5, 0.85)))
    corners = [(rng.randint(8, SIDE - side - 8), rng.randint(8, SIDE - side - 8)) for _ in range(20)]
    if under:
        first = Image.open(BytesIO(under)).convert("L")
        corners.sort(key=lambda at: sum(first.crop((*at, at[0] + side, at[1] + side)).histogram()[:128]))
    (left, top), width = corners[0], rng.choice(pens)
    marks = []
    for number, line in enumerate(lines):
        points = ((left + int(at.real * side / 255), top + int(at.imag * side / 255)) for at in line)
        # With pressure a stroke keeps its corners, which are all that is left of a simplified line.
        colour = colours[number * len(colours) // len(lines)]
        marks.append(Stroke(Tool.PEN, colour, width, sum(points, ()), (50,) * len(line)))
    return to_json(marks)


def photographed(lines: Lines, rng: Random) -> bytes:
    """A made-up photo of the drawing in pencil or ballpoint of uneven strength, on unevenly lit paper."""
    sheet = paint(
        from_json(inked(lines, rng, pens=(4, 6), colours=[rng.choice(("#404048", "#24307c"))])), "RGB"
    )
    fading = grain(rng, (12, 12)).resize(sheet.size, Image.Resampling.BICUBIC).point(lambda level: level // 3)
    return saved(photograph(ImageChops.screen(sheet, fading.convert("RGB"))), "JPEG")


def _fitted(lines: Lines, side: float = 255, middle: complex = 127.5 + 127.5j) -> Lines:
    xs, ys = [at.real for line in lines for at in line], [at.imag for line in lines for at in line]
    centre = complex(min(xs) + max(xs), min(ys) + max(ys)) / 2
    scale = side / max(max(xs) - min(xs), max(ys) - min(ys), 1)
    return [[middle + (at - centre) * scale for at in line] for line in lines]


def composed(recipe: str, samples: Sequence[Sample], rng: Random) -> Lines:
    """Several people's drawings in one. `recipes.toml` says how a recipe is written."""
    lines, top = [], 0.0
    for row in recipe.split("/"):
        things = [rng.choice([one.lines for one in samples if one.key == word]) for word in row.split("+")]
        height = max(at.imag for thing in things for line in thing for at in line)
        for place, thing in enumerate(things):
            lines += _fitted(thing, 255, complex(270 * (place - (len(things) - 1) / 2), top + height / 2))
        top += height
    return _fitted(lines)


def _length(line: Sequence[complex]) -> float:
    return sum(abs(b - a) for a, b in pairwise(line))


def _along(line: Sequence[complex], step: float) -> list[complex]:
    """Points at even steps along a line."""
    points, owed = [], 0.0
    for a, b in pairwise(line):
        while owed < abs(b - a):
            points.append(a + (b - a) * owed / abs(b - a))
            owed += step
        owed -= abs(b - a)
    return points or [line[0]]


def _ring(middle: complex, radius: float) -> list[complex]:
    return [middle + rect(radius, tau * step / 24) for step in range(25)]


def _straightened(line: Sequence[complex]) -> list[complex]:
    first, last = line[0], line[-1]
    detours = [abs(at - first) + abs(at - last) - abs(last - first) for at in line]
    if max(detours) < 5:
        return [first, last]
    corner = detours.index(max(detours))
    return _straightened(line[: corner + 1]) + _straightened(line[corner:])[1:]


def _circles(line: Sequence[complex]) -> Lines:
    """One circle for a stroke that is about round, and a chain of small ones for any other."""
    points = _along(line, 4)
    middle = sum(points) / len(points)
    reaches = [abs(at - middle) for at in points]
    if min(reaches) > 0.5 * max(reaches) or max(reaches) < 12:
        return [_ring(middle, sum(reaches) / len(reaches))]
    return [_ring(at, 8) for at in _along(line, 16)]


def _drifting(lines: Lines, rng: Random) -> Lines:
    def slip(size: float) -> complex:
        return complex(rng.gauss(0, size), rng.gauss(0, size))

    moves = [(slip(18), slip(12)) for _ in lines]
    return [
        [at + start + drift * index / len(line) for index, at in enumerate(line)]
        for line, (start, drift) in zip(lines, moves, strict=True)
    ]


def _running_dry(lines: Lines) -> Lines:
    kept, left = [], 4 * 255 / 0.7
    for line in lines:
        if left > 4:
            kept.append(_along(line, 4)[: int(left / 4)])
        left -= _length(line)
    return kept


def _close_ups(lines: Lines, rng: Random) -> Lines:
    """Three round details, each half as wide as the drawing, that lie apart on the sheet."""
    strokes, details = [_along(line, 3) for line in _fitted(lines)], []
    for place, eye in enumerate(rng.choices([at for stroke in strokes for at in stroke], k=3)):
        shift = rect(85, tau * place / 3) - eye
        for stroke in strokes:
            runs = groupby(stroke, lambda at, eye=eye: abs(at - eye) < 64)
            details += [[at + shift for at in run] for inside, run in runs if inside]
    return details


def _shadow(lines: Lines) -> Lines:
    """Rows of ink over the lines and all that they enclose. A small gap in an outline counts as closed."""
    grid = Image.new("L", (152, 152))
    for line in lines:
        ImageDraw.Draw(grid).line([(12 + at.real / 2, 12 + at.imag / 2) for at in line], 255, 3)
    grid = pixels.dilate(grid, 7)
    ImageDraw.floodfill(grid, (0, 0), 1)
    solid, rows = pixels.erode(grid.point(lambda level: 255 * (level != 1)), 7), []
    for y in range(solid.height):
        runs = groupby(range(solid.width), lambda x, y=y: solid.getpixel((x, y)))
        spans = [list(run) for inside, run in runs if inside]
        rows += [[complex(span[0], y), complex(span[-1], y)] for span in spans]
    return rows


IMITATIONS: dict[str, Callable[[Lines, Random], Lines]] = {
    "one-line": lambda lines, _: [[at for line in lines for at in line]],
    "five-strokes": lambda lines, _: sorted(lines, key=_length)[-5:],
    "straight-lines": lambda lines, _: list(map(_straightened, lines)),
    "circles": lambda lines, _: [ring for line in lines for ring in _circles(line)],
    "dots": lambda lines, _: [[at] for line in lines for at in _along(line, 12)],
    "eyes-closed": _drifting,
    "shaky-hand": lambda lines, rng: [
        [at + rect(rng.uniform(0, 6), rng.uniform(0, tau)) for at in _along(line, 7)] for line in lines
    ],
    "running-dry": lambda lines, _: _running_dry(lines),
    "fat-marker": lambda lines, _: lines,
    "road-sign": lambda lines, _: [*_fitted(lines, 160), _ring(127.5 + 127.5j, 127)],
    "close-up": _close_ups,
    "shadow-play": lambda lines, _: _shadow(lines),
}
"""What some NOISE cards that are not on the line would roughly make of a drawing."""


def obeying(card: str, lines: Lines, rng: Random) -> bytes:
    pens = {"fat-marker": (72,), "dots": (13,), "shadow-play": (13,)}.get(card, PENS)
    return inked(_fitted(IMITATIONS[card](lines, rng)), rng, pens=pens)
