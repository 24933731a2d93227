"""Whirlpool: the sketch is twisted round its middle."""

from cmath import rect
from collections.abc import Callable
from math import hypot, tau
from random import Random

from PIL import Image, ImageChops, ImageFilter

from bot.art.noise import looking, shapes
from bot.art.noise.normalised import FILL, MIDDLE, SIZE, Drawing
from bot.art.noise.shapes import towards
from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import Colour

_OFF_CENTRE = 30
_TWISTS = (2.3, 2.6)
"""The least and the most that the eye of the whirl is turned, in radians."""


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    eye = complex(*towards(MIDDLE, rng.uniform(0, tau), _OFF_CENTRE))
    twist = rng.choice((-1, 1)) * rng.uniform(*_TWISTS)
    return shapes.warp(drawing.picture, drawing.ground, _whirl(eye, twist), cell=24)


def look(picture: Image.Image) -> list[Image.Image]:
    """Untwists it. The right whirl leaves the lines shortest, and the drawing in the middle of the sheet."""
    ground = looking.ground_of(picture)
    dashes = _dashes(picture, ground)

    def disorder(whirl: tuple[complex, float]) -> float:
        source = _whirl(*whirl)
        places = [source(start) for start, _ in dashes]
        length = sum(abs(source(end) - place) for place, (_, end) in zip(places, dashes, strict=True))
        xs, ys = [place.real for place in places], [place.imag for place in places]
        off_centre = hypot(min(xs) + max(xs) - SIZE, min(ys) + max(ys) - SIZE) / 2
        span = max(max(xs) - min(xs), max(ys) - min(ys))
        return length / len(dashes) + (off_centre + abs(span - FILL * SIZE) / 2) / 300

    if not dashes:
        return [picture]
    eyes = [complex(*towards(MIDDLE, tau * step / 12, _OFF_CENTRE)) for step in range(12)]
    best = [min(((eye, way * sum(_TWISTS) / 2) for eye in eyes), key=disorder) for way in (-1, 1)]
    eye, twist = min(best, key=disorder)
    return [shapes.warp(picture, ground, _whirl(eye, -twist), cell=24)]


def _whirl(eye: complex, twist: float) -> Callable[[complex], complex]:
    return lambda place: eye + (place - eye) * rect(1, twist * max(0, 1 - abs(place - eye) / 480) ** 1.6)


def _dashes(picture: Image.Image, ground: Colour) -> list[tuple[complex, complex]]:
    """Some hundreds of steps of one pixel along the outlines in a picture. A place is x + yj."""
    grey = pixels.distance(picture.reduce(4), ground).filter(ImageFilter.GaussianBlur(0.7))
    levels, width = grey.tobytes(), grey.width
    edges = pixels.above(ImageChops.difference(pixels.dilate(grey, 1), pixels.erode(grey, 1)), 50)
    found = [(x, y) for x, y in pixels.cells_of(edges) if 0 < x < width - 1 and 0 < y < width - 1]
    steps = []
    for x, y in found[:: 1 + len(found) // 300]:
        at = y * width + x
        along = complex(levels[at + width] - levels[at - width], levels[at - 1] - levels[at + 1])
        if abs(along) > 20:
            place = 4 * complex(x + 0.5, y + 0.5)
            steps.append((place, place + along / abs(along)))
    return steps
