"""Finds the lines of a first sketch, which stay on top of whatever round 2 draws."""

from PIL import Image, ImageChops

from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import above, below

_INK = 28  # Of 255. A smaller difference is the grain of a photograph.
_WIDEST_LINE = 32  # Anything wider is an area, which may be drawn on up to its outline.
_STREAK = 110  # A thin line that is paler than its ground by less than this is part of the colouring.
_HALO = 3
_HALO_OPACITY = 150
_LEAST_PAPER = 0.1
_BUSY = 0.4


def lines_of(sketch: Image.Image) -> Image.Image:
    """How opaque each pixel of `sketch` is when it is laid on the new ink again.

    Round each line a little of its ground comes with it, so that it still shows on ink of its own colour.
    """
    ink = above(pixels.distance(sketch, pixels.WHITE), _INK)
    if pixels.share(ink) > 1 - _LEAST_PAPER:
        ink = above(pixels.distance(sketch, pixels.median_colour(sketch)), _INK)
    lines = ImageChops.subtract(ink, _areas(sketch))
    if pixels.share(lines) > _BUSY:  # On top at full strength, it would leave nowhere to draw.
        return lines.point([value // 2 for value in range(256)])
    halo = pixels.dilate(lines, _HALO).point([min(value, _HALO_OPACITY) for value in range(256)])
    return ImageChops.lighter(lines, halo)


def _areas(sketch: Image.Image) -> Image.Image:
    """The insides of the wide patches of one colour. At half the size, which is four times as quick."""
    small, radius = sketch.reduce(2), _WIDEST_LINE // 4
    even = pixels.dilate(pixels.erode(small, 2), 2)
    small.paste(even, mask=below(pixels.distance(small, even), _STREAK))
    flat = below(pixels.distance(pixels.dilate(small, 1), pixels.erode(small, 1)), _INK)
    return pixels.dilate(pixels.erode(flat, radius), radius).resize(sketch.size, Image.Resampling.NEAREST)
