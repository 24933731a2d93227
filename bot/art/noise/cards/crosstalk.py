"""Crosstalk: scribbles in the same ink are mixed into the sketch."""

from random import Random

from PIL import Image, ImageChops, ImageOps

from bot.art.noise import looking, shapes
from bot.art.noise.normalised import FILL, SIZE, Drawing, commonest
from bot.art.noise.shapes import Stencil
from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import paint


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    # The scribbles match the drawing's colour and line width. Otherwise they would be easy to ignore.
    width = min(drawing.stroke, 24)
    inked, painted = Stencil(), Stencil()
    coloured_in = drawing.cover > 0.25
    for number, path in enumerate(shapes.scribbles(rng, 15 if coloured_in else 11 if width < 14 else 7)):
        if number % 3:
            inked.line(path, width)
        else:
            painted.line(path, 34 if coloured_in else width)
    paint(drawing.picture, drawing.paint, painted.mask())
    paint(drawing.picture, drawing.ink, inked.mask())
    return drawing.picture


def look(picture: Image.Image) -> list[Image.Image]:
    """Ignores the margin, where only scribbles go, and then the scribbles' colour if the drawing has others.

    In a drawing of one even colour, nothing tells a scribble from a line.
    """
    ground, view = looking.ground_of(picture), ImageOps.crop(picture, round(SIZE * (1 - FILL) / 2) - 8)
    if looking.is_coloured_in(view, ground):
        return [view]
    inked = pixels.erode(pixels.above(pixels.distance(view, ground), 50), 1)
    stray = pixels.dilate(pixels.erode(pixels.near(view, commonest(view, inked), 12), 1), 3)
    if pixels.count(ImageChops.subtract(inked, stray)) < pixels.count(inked) / 12:
        return [view]
    return [looking.filled_in(view, stray), view]
