"""Reads an uploaded file into a small upright picture, within bounds of time and memory."""

import re
import struct
from collections.abc import Callable
from contextlib import closing
from io import BytesIO
from math import ceil

from PIL import ExifTags, Image
from PIL.AvifImagePlugin import AvifImageFile
from PIL.BmpImagePlugin import BmpImageFile
from PIL.GifImagePlugin import GifImageFile
from PIL.ImageFile import ImageFile
from PIL.JpegImagePlugin import JpegImageFile
from PIL.PngImagePlugin import PngImageFile
from PIL.WebPImagePlugin import WebPImageFile

from bot.art import unusable
from bot.art.unusable import UnusableSketch

MAX_PIXELS = 25_000_000
MAX_BASELINE_JPEG_PIXELS = 110_000_000
"""Higher than the rest, because such a file can be decoded straight to an eighth of its size."""

_MAX_SIDE = 65_535  # Every row has a cost of its own, so a picture one pixel wide is not a cheap one.
_LARGE_PIXELS = 2_000_000
_BAND_PIXELS = 500_000

_JPEG_MARKER = re.compile(rb"\xff([\xc0-\xcf\xda-\xfe])")
_JPEG_FRAMES = frozenset(range(0xC0, 0xD0)) - {0xC4, 0xC8, 0xCC}
_JPEG_BASELINE = (0xC0, 0xC1)
_JPEG_PROGRESSIVE = 0xC2
_JPEG_SCAN = 0xDA
_HEIC_BRANDS = (b"heic", b"heix", b"heim", b"heis", b"hevc", b"hevx", b"mif1", b"msf1")
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


def is_heavy(data: bytes, side: int) -> bool:
    """By its header, whether decoding a file takes much memory. One that will be refused does not."""
    try:
        _check_declared_size(data)
        with closing(_reader(data)(BytesIO(data))) as file:
            return _plan(file, data, side) > _LARGE_PIXELS
    except Exception:
        return False


def decode(data: bytes, side: int) -> Image.Image:
    """The picture in `data`: upright, RGB or RGBA, without metadata and no larger than `side`."""
    reader = _reader(data)
    try:
        _check_declared_size(data)
        with closing(reader(BytesIO(data))) as file:
            _plan(file, data, side)
            file.load()
            turn = _turn(file)
            picture = _shrink(file, data, side)
    except UnusableSketch:
        raise
    except (Image.DecompressionBombError, Image.DecompressionBombWarning, MemoryError) as error:
        raise UnusableSketch(unusable.too_many_pixels(MAX_PIXELS)) from error
    except Exception as error:  # The decoders have no common exception for a damaged file.
        raise UnusableSketch(unusable.BROKEN) from error
    picture.info.clear()
    return picture if turn is None else picture.transpose(turn)


class _FirstFrameOnly(ImageFile):
    """Drops the decoder's own copies of the frame before Pillow makes one more."""

    _decoder: object

    def load_prepare(self) -> None:
        self._decoder = None
        super().load_prepare()


class _WebPStill(_FirstFrameOnly, WebPImageFile):
    pass


class _AvifStill(_FirstFrameOnly, AvifImageFile):
    pass


def _reader(data: bytes) -> Callable[[BytesIO], ImageFile]:
    # Not Image.open: its process-wide pixel limit warns of JPEGs that are safe here, and is not ours to lift.
    if data.startswith(b"\x89PNG"):
        return PngImageFile
    if data.startswith(b"\xff\xd8\xff"):
        return JpegImageFile
    if data.startswith((b"GIF87a", b"GIF89a")):
        return GifImageFile
    if data.startswith(b"BM"):
        return BmpImageFile
    if data.startswith(b"RIFF") and data[8:12] == b"WEBP":
        return _WebPStill
    if data[4:8] == b"ftyp":
        brands = data[8 : min(int.from_bytes(data[:4]), 256)]
        if b"avif" in brands or b"avis" in brands:
            return _AvifStill
        if brands.startswith(_HEIC_BRANDS):
            return _heic_reader()
    raise UnusableSketch(unusable.NOT_A_PICTURE)


def _heic_reader() -> Callable[[BytesIO], ImageFile]:
    try:
        from pillow_heif.as_plugin import HeifImageFile
    except ImportError:
        raise UnusableSketch(unusable.NO_HEIC) from None
    return HeifImageFile


def _check_declared_size(data: bytes) -> None:
    """Checks the formats for which merely opening an animation sets a whole frame aside."""
    if data.startswith(b"\x89PNG") and data[12:16] == b"IHDR":
        _check_pixels(struct.unpack_from(">II", data, 16), MAX_PIXELS)
    elif data.startswith(b"GIF"):
        _check_pixels(struct.unpack_from("<HH", data, 6), MAX_PIXELS)


def _check_pixels(size: tuple[int, int], limit: int) -> None:
    if size[0] * size[1] > limit:
        raise UnusableSketch(unusable.too_many_pixels(limit))
    if max(size) > _MAX_SIDE:
        raise UnusableSketch(unusable.TOO_LONG)


def _plan(file: ImageFile, data: bytes, side: int) -> int:
    """Checks the size and asks for the cheapest decode. Returns how many pixels that will hold at once."""
    whole = file.width * file.height
    frame, interleaved = _jpeg_layout(data) if file.format == "JPEG" else (None, False)
    streams = frame in _JPEG_BASELINE and interleaved
    _check_pixels(file.size, MAX_BASELINE_JPEG_PIXELS if streams else MAX_PIXELS)
    if frame in (*_JPEG_BASELINE, _JPEG_PROGRESSIVE):
        # A quarter of a 12-megapixel photo is just short of the sheet, and far cheaper than a half.
        file.draft(None, _scaled(file.size, 0.9 * side))
    return file.width * file.height if streams else whole


def _jpeg_layout(data: bytes) -> tuple[int | None, bool]:
    """A JPEG's kind of frame, and whether its first scan has every channel. Pillow reports neither."""
    frame, channels, position = None, 0, 2
    while found := _JPEG_MARKER.search(data, position):
        marker, position = found[1][0], found.end()
        if marker == _JPEG_SCAN:
            return frame, data[position + 2] == channels
        if marker in _JPEG_FRAMES:
            frame, channels = marker, data[position + 7]
        position += int.from_bytes(data[position : position + 2])
    return None, False


def _turn(file: ImageFile) -> Image.Transpose | None:
    try:
        return _TURNS.get(file.getexif().get(ExifTags.Base.Orientation, 1))
    except Exception:  # Damaged metadata is no reason to refuse a sound picture.
        return None


def _scaled(size: tuple[int, int], side: float) -> tuple[int, int]:
    scale = side / max(size)
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def fit(picture: Image.Image, side: int) -> Image.Image:
    """The picture, in its own proportions, with a longer side of `side`."""
    if max(picture.size) == side:
        return picture
    growth = side / max(picture.size)
    resample = Image.Resampling.BICUBIC
    if 1 < growth < 1.03:  # Repeating the odd row does not show, and saves a tenth of a phone photo's time.
        resample = Image.Resampling.NEAREST
    elif 1 < growth < 1.5:
        resample = Image.Resampling.BILINEAR
    return picture.resize(_scaled(picture.size, side), resample)


def _shrink(file: ImageFile, data: bytes, side: int) -> Image.Image:
    """Converts and reduces band by band, since either would otherwise copy the picture at full size."""
    if file.format == "PNG":
        _rescale_colour_key(file, depth=data[24])
    mode = "RGBA" if file.has_transparency_data else "RGB"
    factor = max(1, int(max(file.size) / (0.9 * side)))
    rows = factor * ceil(_BAND_PIXELS / file.width / factor)
    small = Image.new(mode, (ceil(file.width / factor), ceil(file.height / factor)))
    for top in range(0, file.height, rows):
        band = file.crop((0, top, file.width, min(top + rows, file.height)))
        if band.mode.startswith("I"):
            band = _eight_bit_grey(band)
        if band.mode != mode:
            band = band.convert(mode)
        small.paste(band.reduce(factor) if factor > 1 else band, (0, top // factor))
    return fit(small, side) if max(small.size) > side else small


def _rescale_colour_key(file: ImageFile, depth: int) -> None:
    """Pillow brings a PNG's pixels to 8 bits, but leaves its transparent colour at the file's depth."""
    key = file.info.get("transparency")
    if key is None:
        return
    if file.mode == "L" and key < 2**depth:
        file.info["transparency"] = key * 255 // (2**depth - 1)
    elif file.mode == "RGB" and depth == 16:
        file.info["transparency"] = tuple(channel >> 8 for channel in key)


def _eight_bit_grey(band: Image.Image) -> Image.Image:
    """Scales 16-bit greys, which `convert` would clip to white."""
    key = band.info.pop("transparency", None)
    wide = band.convert("I")
    grey = wide.point(lambda value: value / 257 + 0.5).convert("L")
    if key is not None:
        opacity = [255] * 65536
        opacity[key] = 0
        grey.putalpha(wide.point(opacity, "L"))
    return grey
