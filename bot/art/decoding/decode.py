"""Reads an uploaded file into a small upright picture. A decoder only ever runs in a worker process."""

from PIL import Image

from bot.art.decoding import reader
from bot.art.workers import inside


def decode(data: bytes, side: int) -> Image.Image:
    """The picture in `data`: upright, RGB or RGBA, without metadata and no larger than `side`."""
    if inside.is_worker:
        return reader.read(data, side)
    # Imported here, since the code that starts and watches workers would cost each of them 2 MB.
    from bot.art.decoding.isolation import read_in_worker

    return read_in_worker(data, side)
