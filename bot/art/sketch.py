"""From an upload to the pictures that are stored and posted."""

from functools import cache
from io import BytesIO

from PIL import Image

from bot.art.intake import SIDE, prepare_sketch
from bot.art.picture import Sketch


def make_sketch(data: bytes, *, noise: str | None, seed: int, first: bytes | None = None) -> Sketch:
    """The clean sheet of an upload, and what the receivers see of it."""
    drawn = _encode(prepare_sketch(data))
    return Sketch(drawn=drawn, received=drawn)


@cache
def blank_sheet() -> bytes:
    """A white square PNG to mark up on a phone."""
    return _encode(Image.new("RGB", (SIDE, SIDE), "white"))


def _encode(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=1)
    return file.getvalue()
