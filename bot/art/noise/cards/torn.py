"""Torn: nearly half of the sketch is torn off."""

from collections.abc import Iterator
from math import cos, sin, tau
from random import Random

from PIL import Image, ImageChops, ImageOps

from bot.art.noise import looking, shapes
from bot.art.noise.completion import completed
from bot.art.noise.normalised import MIDDLE, SIZE, Drawing, unfairness
from bot.art.noise.shapes import Stencil, towards
from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import lay, paint

_FIBRES = (230, 224, 210)


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    def depth(angle: float, x: float, y: float) -> float:
        return (x - SIZE / 2) * cos(angle) + (y - SIZE / 2) * sin(angle)

    def cut(angle: float) -> tuple[float, float, float]:
        depths = sorted(depth(angle, *spot) for spot in drawing.spots[::3])
        reach = depths[int(len(depths) * 0.58)]
        return unfairness(drawing.shown(lambda x, y: depth(angle, x, y) <= reach)), angle, reach

    start = rng.uniform(0, tau)
    angles = [start] if len(drawing.parts) == 1 else [start + tau * step / 24 for step in range(24)]
    _, away, reach = min(map(cut, angles))
    middle = towards(MIDDLE, away, reach)
    tear = shapes.wobble(rng, 8, 34, 0.68)
    tear = [offset - sum(tear[64:192]) / 128 for offset in tear]
    fibres = [
        offset + 9 + abs(extra) for offset, extra in zip(tear, shapes.wobble(rng, 8, 12, 0.78), strict=True)
    ]
    within = ImageOps.expand(Image.new("L", (SIZE - 40, SIZE - 40), 255), 20)

    def kept(offsets: list[float]) -> Image.Image:
        line = [towards(middle, away + tau / 4, 4.5 * (step - 128)) for step in range(len(offsets))]
        edge = [towards(point, away, offset) for point, offset in zip(line, offsets, strict=True)]
        behind = [towards(end, away, -2 * SIZE) for end in (edge[-1], edge[0])]
        return ImageChops.darker(Stencil().polygon(edge + behind).mask(), within)

    scene, core = shapes.desk(drawing), kept(fibres)
    paint(scene, shapes.SHADOW, core, (2, 5))
    paint(scene, _FIBRES, core)
    lay(scene, drawing.picture, kept(tear))
    return scene


def look(picture: Image.Image) -> Iterator[Image.Image]:
    """Closes the outlines that the tear has opened. The second view takes the drawing to be symmetrical."""
    gone = pixels.dilate(pixels.erode(looking.desk_in(picture), 5), 14)
    fibres = ImageChops.darker(pixels.near(picture, _FIBRES, 14), pixels.dilate(gone, 40))
    hidden = ImageChops.lighter(gone, pixels.dilate(pixels.erode(fibres, 2), 6))
    yield completed(picture, hidden, reach=500)
    mirrored = Image.composite(ImageOps.mirror(picture), picture, hidden)
    still_hidden = ImageChops.darker(hidden, ImageOps.mirror(hidden))
    yield completed(mirrored, still_hidden, reach=500)
