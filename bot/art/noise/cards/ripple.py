"""Ripple: the sketch is seen through the rings that a pebble makes in water."""

from bisect import bisect_left
from cmath import polar, rect
from functools import cache
from itertools import accumulate
from math import cos, radians, sin, tau
from random import Random
from statistics import median

from PIL import Image, ImageChops, ImageDraw, ImageFilter
from PIL.Image import Resampling

from bot.art.noise import looking, shapes
from bot.art.noise.normalised import MIDDLE, SIZE, Drawing
from bot.art.noise.shapes import towards
from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import paint

_OFF_CENTRE = 190
_WAVELENGTH = 96
_WATER = (63, 167, 214)


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    pebble = complex(*towards(MIDDLE, rng.uniform(0, tau), _OFF_CENTRE))
    water = shapes.warp(drawing.picture, drawing.ground, lambda at: pebble + _moved(at - pebble), cell=16)
    paint(water, _WATER, _crests(pebble))
    return water


def look(picture: Image.Image) -> list[Image.Image]:
    """Finds the middle of the rings, takes their colour away, and bends the picture back."""
    pebble = _find_pebble(picture)
    half, crests = picture.reduce(2), _crests(pebble).reduce(2)
    tint = Image.merge("RGB", [crests.point([level * part / 255 for level in range(256)]) for part in _WATER])
    clear = pixels.divide(ImageChops.subtract(half, tint), ImageChops.invert(crests).convert("RGB"))
    ground = looking.ground_of(clear)
    clear.paste(ground, mask=pixels.near(clear, ground, 24))
    # The waves are alike in every direction, so one ray says how to undo them all.
    ray = [polar(_moved(complex(out))) for out in range(SIZE)]
    reached = list(accumulate((out for out, _ in ray), max))

    def source(place: complex) -> complex:
        distance, heading = polar(place - pebble)
        out = min(bisect_left(reached, distance), SIZE - 1)
        return pebble + rect(out, heading - ray[out][1])

    return [shapes.warp(shapes.enlarged(clear), ground, source, cell=16)]


def _moved(place: complex) -> complex:
    """Where a place takes its colour from. Both are measured from the pebble."""
    out, heading = polar(place)
    return place + rect(31 * sin(tau * out / _WAVELENGTH), heading + 1.1)


def _crests(pebble: complex) -> Image.Image:
    crests = Image.new("L", (SIZE // 4, SIZE // 4), 18)
    for radius in range(_WAVELENGTH // 2, SIZE, _WAVELENGTH):
        ImageDraw.Draw(crests).circle((pebble.real / 4, pebble.imag / 4), radius / 4, outline=70, width=7)
    return shapes.enlarged(crests.filter(ImageFilter.GaussianBlur(2)))


def _find_pebble(picture: Image.Image) -> complex:
    """The place round which the picture's blueness rises and falls most like the waves."""
    cell, across = 24, SIZE // 24
    red, _, blue = picture.resize((across, across), Resampling.NEAREST).split()
    blueness = ImageChops.subtract(blue, red, offset=128).tobytes()
    usual = median(blueness)
    spots = [
        (complex(at % across + 0.5, at // across + 0.5) * cell, max(-30, min(30, level - usual)))
        for at, level in enumerate(blueness)
    ]

    def pebble(degrees: float) -> complex:
        return complex(*towards(MIDDLE, radians(degrees), _OFF_CENTRE))

    @cache
    def likeness(degrees: float, skip: int = 1) -> float:
        middle, crest = pebble(degrees), _WAVELENGTH / 2 - 12
        return sum(
            level * cos(tau * (abs(spot - middle) - crest) / _WAVELENGTH) for spot, level in spots[::skip]
        )

    best: float = max(range(0, 360, 8), key=lambda degrees: likeness(degrees, 5))
    for step in 4, 2, 1, 0.5:
        best = max(best - step, best, best + step, key=likeness)
    return pebble(best)
