"""Ink blots: ink is spilt over much of the sketch."""

from collections.abc import Iterator
from math import dist, tau
from random import Random

from PIL import Image

from bot.art.noise import shapes
from bot.art.noise.completion import completed
from bot.art.noise.normalised import MIDDLE, Drawing
from bot.art.noise.shapes import Stencil, towards
from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import paint

_ON_LIGHT, _ON_DARK = (27, 31, 75), (143, 180, 255)


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    blots, showing = Stencil(), drawing.parts
    for _ in range(12):
        centre, radius = rng.choice(rng.choice(showing)), rng.uniform(48, 88)
        left = [[spot for spot in part if dist(spot, centre) > 1.05 * radius] for part in showing]
        if all(len(rest) >= 0.55 * len(part) for rest, part in zip(left, drawing.parts, strict=True)):
            shapes.splat(blots, rng, centre, radius)
            showing = left
    # The drawing is so small that any blot would cover it, so put one beside it.
    if showing is drawing.parts:
        shapes.splat(blots, rng, towards(MIDDLE, rng.uniform(0, tau), 260), 70)
    paint(drawing.picture, _ON_DARK if drawing.on_dark else _ON_LIGHT, blots.mask())
    return drawing.picture


def look(picture: Image.Image) -> Iterator[Image.Image]:
    """Paints the blots out, and joins the lines that run under them."""
    spilt = max((pixels.near(picture, colour, 13) for colour in (_ON_LIGHT, _ON_DARK)), key=pixels.count)
    hidden = pixels.dilate(pixels.erode(spilt, 1), 5)
    yield completed(picture, hidden, reach=330)
    yield completed(picture, hidden, reach=0)
