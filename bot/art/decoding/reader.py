"""Opens an upload with Pillow. This runs in a worker, which bounds its time and memory."""

import math
import re
import time
from collections.abc import Callable
from contextlib import closing, suppress
from contextvars import ContextVar
from functools import cache
from importlib import import_module
from io import BytesIO
from itertools import islice
from typing import TypeVar

from PIL import ExifTags, Image, ImageFile, ImageOps, PngImagePlugin

from bot.art.decoding.scaling import scaled, shrink
from bot.art.decoding.unusable import Fault, UnusableSketch

T = TypeVar("T")

MAX_PIXELS = 25_000_000
MAX_BASELINE_JPEG_PIXELS = 110_000_000
"""Higher than the rest, because such a file can be decoded straight to an eighth of its size."""
_MAX_SIDE = 65_535  # Every row has a cost of its own, so a picture one pixel wide is not a cheap one.

_LIGHT_PIXELS = 4_000_000
_LIGHT_SECONDS = 0.2
_LIGHT_SCANS = 100
_JPEG_SCAN = re.compile(b"\xff\xda")
_HEIC_BRANDS = (b"ftyphei", b"ftyphev", b"ftypmif1", b"ftypmsf1")
_PNG_DEPTH_AT = 24

_light_only = ContextVar("light only", default=False)


class Heavy(Exception):
    """The file takes too much time or memory for a worker that other sketches are waiting for."""


def unless_heavy(job: Callable[[], T]) -> T:
    """Runs a job that reads an upload, and raises `Heavy` as soon as the file turns out to be so."""
    token = _light_only.set(True)
    try:
        return job()
    finally:
        _light_only.reset(token)


def read(data: bytes, side: int) -> Image.Image:
    try:
        with closing(_open(data)) as file:
            _load(file, data, side)
            picture = shrink(file, side)
            picture.info.clear()
            with suppress(Exception):  # Damaged metadata is no reason to refuse a sound picture.
                picture.getexif()[ExifTags.Base.Orientation] = file.getexif()[ExifTags.Base.Orientation]
    except (UnusableSketch, Heavy):
        raise
    except MemoryError as error:
        raise UnusableSketch.of(Fault.TOO_MUCH_MEMORY) from error
    except Exception as error:  # The decoders have no common exception for a damaged file.
        raise UnusableSketch.of(Fault.BROKEN) from error
    ImageOps.exif_transpose(picture, in_place=True)
    return picture


class _TimedFile(BytesIO):
    """Pillow reads a file piece by piece, so a slow one can be left without killing the worker."""

    def __init__(self, data: bytes, seconds: float) -> None:
        super().__init__(data)
        self._deadline = time.process_time() + seconds

    def read(self, size: int | None = -1, /) -> bytes:
        if time.process_time() > self._deadline:
            raise Heavy
        return super().read(size)


@cache
def _formats() -> list[str]:
    """Sets Pillow up for this process, and names the formats that it may read."""
    Image.MAX_IMAGE_PIXELS = None  # `_load` has limits of its own.
    # Some editors keep a long history in a PNG.
    PngImagePlugin.MAX_TEXT_CHUNK = PngImagePlugin.MAX_TEXT_MEMORY = 100 << 20
    for plugin in ("Jpeg", "Gif", "Bmp", "WebP", "Avif"):  # `Image.init` would load forty more.
        import_module(f"PIL.{plugin}ImagePlugin")
    with suppress(ImportError):
        from pillow_heif import register_heif_opener

        register_heif_opener(thumbnails=False, depth_images=False, aux_images=False)
    return [name for name in ("PNG", "JPEG", "GIF", "BMP", "WEBP", "AVIF", "HEIF") if name in Image.OPEN]


def _open(data: bytes) -> ImageFile.ImageFile:
    formats = [name for name in _formats() if (accepts := Image.OPEN[name][1]) and accepts(data[:16])]
    if not formats and data.startswith(_HEIC_BRANDS, 4):
        raise UnusableSketch.of(Fault.NO_HEIC)
    if not formats:
        raise UnusableSketch.of(Fault.NOT_A_PICTURE)
    ImageFile.LOAD_TRUNCATED_IMAGES = True  # Damaged metadata is forgiven here, but not damaged pixels later.
    try:
        stream = _TimedFile(data, _LIGHT_SECONDS) if _light_only.get() else BytesIO(data)
        return Image.open(stream, formats=formats)
    finally:
        ImageFile.LOAD_TRUNCATED_IMAGES = False


def _load(file: ImageFile.ImageFile, data: bytes, side: int) -> None:
    jpeg = file.format in ("JPEG", "MPO")
    baseline = jpeg and not file.info.get("progressive")
    pixels, limit = math.prod(file.size), MAX_BASELINE_JPEG_PIXELS if baseline else MAX_PIXELS
    if pixels > limit:
        raise UnusableSketch.of(Fault.TOO_MANY_PIXELS, megapixels=limit // 10**6)
    if max(file.size) > _MAX_SIDE:
        raise UnusableSketch.of(Fault.TOO_LONG)
    if _light_only.get() and ((pixels > _LIGHT_PIXELS and not baseline) or (jpeg and _has_many_scans(data))):
        raise Heavy
    if jpeg:
        # A quarter of a 12-megapixel photo is just short of the sheet, and far cheaper than a half.
        file.draft(None, scaled(file.size, 0.9 * side))
    file.load()
    if file.format == "PNG":
        _rescale_colour_key(file, data[_PNG_DEPTH_AT])


def _has_many_scans(jpeg: bytes) -> bool:
    """Each scan is a pass over the whole picture, however few bytes it has."""
    return any(islice(_JPEG_SCAN.finditer(jpeg), _LIGHT_SCANS, None))


def _rescale_colour_key(file: Image.Image, depth: int) -> None:
    """Pillow brings a PNG's pixels to 8 bits, but leaves its transparent colour at the file's depth."""
    key = file.info.get("transparency")
    if key is None:
        return
    if file.mode == "L" and key < 2**depth:
        file.info["transparency"] = key * 255 // (2**depth - 1)
    elif file.mode == "RGB" and depth == 16:
        file.info["transparency"] = tuple(channel >> 8 for channel in key)
