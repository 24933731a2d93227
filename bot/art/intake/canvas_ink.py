"""What the canvas draws: a PNG of a player's ink alone, which is posted exactly as the page shows it."""

import struct
import zlib
from io import BytesIO

from PIL import Image

from bot.art.decoding.decode import decode
from bot.art.decoding.scaling import fit
from bot.art.intake.prepare import SIDE

_AFTER_HEADER = 33
# An empty private chunk. It travels with the draft, so the draft is known for ink whoever sends it.
_LABEL = struct.pack(">I4sI", 0, b"viSl", zlib.crc32(b"viSl"))


def labelled(png: bytes) -> bytes:
    """The canvas's PNG, told apart from an upload: a sheet that is filled all over looks like a photo."""
    return png if is_ink(png) else png[:_AFTER_HEADER] + _LABEL + png[_AFTER_HEADER:]


def is_ink(data: bytes) -> bool:
    return data.startswith(_LABEL, _AFTER_HEADER)


def read_ink(png: bytes) -> Image.Image:
    """An RGBA layer of the sheet's size. Raises `UnusableSketch`."""
    layer = decode(png, SIDE)
    layer = fit(layer if layer.mode == "RGBA" else layer.convert("RGBA"), SIDE)
    return layer if layer.size == (SIDE, SIDE) else layer.crop((0, 0, SIDE, SIDE))


def stacked(lower: bytes, upper: bytes) -> bytes:
    """One PNG of both layers. Raises `UnusableSketch`."""
    file = BytesIO()
    Image.alpha_composite(read_ink(lower), read_ink(upper)).save(file, "PNG", compress_level=3)
    return file.getvalue()
