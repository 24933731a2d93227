"""Reads a doodle's shapes from the notation that `data/doodles/README.md` explains."""

import math
import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from msgspec import Struct

Point = complex
"""x + yj, so that moving, scaling and turning are plain arithmetic."""

GRID = 100
MIDDLE = complex(GRID / 2, GRID / 2)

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


def bounds(points: Sequence[Point]) -> tuple[Point, Point]:
    xs, ys = [point.real for point in points], [point.imag for point in points]
    return complex(min(xs), min(ys)), complex(max(xs), max(ys))
