"""A posted picture as a computer player's model takes it."""

from PIL import Image, ImageOps
from PIL.Image import Resampling

from bot.art.noise.normalised import strengthen_ink
from bot.art.toolkit import pixels, theme

View = Image.Image
"""A picture of a drawing. The model's code passes these on without knowing Pillow."""

_FILL = 0.78
_PEN = 1 / 60
"""Shares of the side: what the drawing spans, and the width that thinner lines are brought to."""
_MOST_ZOOM = 8
_FAINTEST = 200
_SURVEY = 256
_DETAIL = 2
"""Lines are widened on a picture that is this many times too large."""


class Unreadable(Exception):
    """The bytes are not a picture that this package would post."""


def sheets(picture: bytes) -> list[Image.Image]:
    """The one sheet, or both if round 1's sketch stands beside round 2's. Raises `Unreadable`."""
    try:
        whole = pixels.opened(picture)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        raise Unreadable from error
    side = whole.height
    small, gap = -(-side // 3), side // 32
    corner = pixels.distance(whole.crop((0, 0, 1, 1)), Image.new("RGB", (1, 1), theme.INK))
    if whole.width != side + small + 2 * gap or pixels.count(pixels.above(corner, 16)):
        return [whole]
    top = (side - small) // 2
    # The frame bleeds into a JPEG, so the outermost pixels are replaced by their neighbours.
    first = whole.crop((gap, top, gap + small, top + small))
    inner = ImageOps.crop(first, 2)
    first = inner.resize(first.size, Resampling.NEAREST)
    first.paste(inner, (2, 2))
    return [first, whole.crop((whole.width - side, 0, whole.width, side))]


def model_input(sheet: Image.Image, side: int) -> bytes:
    """RGB bytes of a square with the drawing in its middle, at a standard size and weight.

    A sheet that is smaller than the square is not enlarged, so that a blurred view can be seen from afar.
    """
    factor = max(1, max(sheet.size) // _SURVEY)
    small = sheet.reduce(factor)
    rim = Image.new("L", small.size, 255)
    rim.paste(0, (2, 2, small.width - 2, small.height - 2))
    ground = pixels.median_colour(small, rim)
    left, top, right, bottom = _ink(small, ground, 5).getbbox() or (0, 0, *small.size)
    part = sheet.crop(
        (left * factor, top * factor, min(right * factor, sheet.width), min(bottom * factor, sheet.height))
    )

    large = _DETAIL * side
    scale = large / max(max(part.size) / _FILL, max(sheet.size) / _MOST_ZOOM)
    if max(sheet.size) < side:
        scale = _DETAIL
    width, height = (max(1, round(length * scale)) for length in part.size)
    view = Image.new("RGB", (large, large), ground)
    view.paste(
        part.resize((width, height), Resampling.BOX if scale < 1 else Resampling.BILINEAR),
        ((large - width) // 2, (large - height) // 2),
    )
    if (radius := round((_PEN * large - pixels.line_width(_ink(view, ground, 3))) / 2)) > 0:
        view = (pixels.erode if sum(ground) > 3 * 96 else pixels.dilate)(view, radius)
    return strengthen_ink(view.reduce(_DETAIL), ground, _FAINTEST, part=0.98).tobytes()


def _ink(picture: Image.Image, ground: pixels.Colour, fraction: int) -> Image.Image:
    """What is further from the ground than a `fraction`th of the boldest mark."""
    strength = pixels.distance(picture, ground)
    return pixels.above(strength, max(4, pixels.percentile(strength.histogram(), 1) / fraction))
