"""The illustrations of `data/icons.toml`, which explains their notation."""

import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import pairwise
from math import cos, radians, sin

from PIL import Image, ImageChops, ImageDraw

from bot.art.toolkit.image_cache import sprite
from bot.art.toolkit.theme import GOLD, INK, TOKENS, WHITE
from bot.rules.model.computers import COMPUTERS
from bot.rules.model.views import Person

Point = tuple[float, float]

ANIMALS = ("cat", "bear", "rabbit", "frog", "owl", "pig", "dog")
_ROBOTS = {
    computer.id: (computer.username.lower(), TOKENS[tint])
    for computer, tint in zip(COMPUTERS, (3, 2, 7, 5, 0, 6, 8, 4), strict=True)
}
"""A face and a colour for each computer player. Yellow is not used, since it would hide their gold parts."""

_GRID = 100
_OVERSAMPLE = 3
_CURVE_STEPS = 10
_PEN = 4.6


@cache
def drawings() -> Mapping[str, Sequence[str]]:
    return tomllib.loads(files("data").joinpath("icons.toml").read_text("utf-8"))


@sprite
def icon(name: str, size: int, tint: str = GOLD, ink: str = INK) -> Image.Image:
    side = size * _OVERSAMPLE
    scale = side / _GRID
    image = Image.new("RGBA", (side, side))
    draw = ImageDraw.Draw(image)
    paints = {"ink": ink, "tint": tint, "white": WHITE, "gold": GOLD, "none": None}
    for shape in drawings()[name]:
        style, path = shape.split(" ", 1)
        fill, stroke, *weight = style.split("/")
        pen = scale * (float(weight[0]) if weight else _PEN)
        for outline in _outlines(path):
            points = [(x * scale, y * scale) for x, y in outline]
            if paints[fill]:
                draw.polygon(points, paints[fill])
            if paints[stroke]:
                for segment in pairwise(points):
                    draw.line(segment, paints[stroke], round(pen))
                for point in points:
                    draw.circle(point, pen / 2 - 0.5, paints[stroke])
    return image.reduce(_OVERSAMPLE)


def token(person: Person, size: int) -> Image.Image:
    """A player's piece: the same animal or robot, in the same colour, in every picture and every game."""
    if person.computer:
        face, tint = _ROBOTS[person.id]
        return icon(face, size, tint)
    return icon(ANIMALS[person.id % len(ANIMALS)], size, TOKENS[person.id % len(TOKENS)])


@sprite
def computer_mark(size: int) -> Image.Image:
    """Returns the robot that marks a computer's name. It is a mask, so that it takes the text's colour."""
    drawn = icon("computer", size, ink="#000000")
    return ImageChops.subtract(drawn.getchannel("A"), drawn.convert("RGBa").getchannel("R"))


def _outlines(path: str) -> Iterator[list[Point]]:
    points: list[Point] = []
    for command, arguments in re.findall(r"([A-Z])([^A-Z]*)", path):
        numbers = [float(number) for number in arguments.split()]
        pairs = list(zip(numbers[::2], numbers[1::2], strict=False))
        if command in "MOR" and points:
            yield points
            points = []
        match command:
            case "M" | "L":
                points += pairs
            case "Q" | "C":
                points += [_bezier([points[-1], *pairs], step) for step in range(1, _CURVE_STEPS + 1)]
            case "A":
                points += _arc(*numbers)
            case "O":
                points += _arc(numbers[0], numbers[1], numbers[2], 0, 360)
            case "R":
                points += _rectangle(*numbers)
            case "Z":
                points.append(points[0])
            case _:
                raise ValueError(f"Unknown command {command} in the path {path!r}")
    yield points


def _bezier(controls: list[Point], step: int) -> Point:
    t = step / _CURVE_STEPS
    while len(controls) > 1:
        controls = [(ax + (bx - ax) * t, ay + (by - ay) * t) for (ax, ay), (bx, by) in pairwise(controls)]
    return controls[0]


def _arc(x: float, y: float, radius: float, start: float, end: float) -> list[Point]:
    steps = max(2, round(abs(end - start) / (10 if radius > 10 else 24)))
    angles = (radians(start + (end - start) * step / steps) for step in range(steps + 1))
    return [(x + radius * cos(angle), y + radius * sin(angle)) for angle in angles]


def _rectangle(x: float, y: float, width: float, height: float, radius: float = 0) -> list[Point]:
    left, top, right, bottom = x + radius, y + radius, x + width - radius, y + height - radius
    corners = ((right, bottom, 0), (left, bottom, 90), (left, top, 180), (right, top, 270))
    points = [point for cx, cy, angle in corners for point in _arc(cx, cy, radius, angle, angle + 90)]
    return [*points, points[0]]
