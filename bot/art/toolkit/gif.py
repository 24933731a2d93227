"""Writes an animated GIF that keeps within a size.

Pillow's own writer cannot tell how large the file is until it is done, so this joins the frames itself.
"""

from collections.abc import Iterable

from PIL import GifImagePlugin, Image, ImageChops

from bot.art.toolkit import pixels

Frame = tuple[Image.Image, int]
"""An RGB picture, and the milliseconds for which it shows."""

_UNCHANGED = 255
"""The transparent entry of each frame's palette, through which the frame before shows."""
_KEEP = 1
"""The disposal method that leaves a frame in place."""
_IS_ZERO = [255] + [0] * 255
_GLIMPSE = 500


def looping(frames: Iterable[Frame], ending: Frame, *, count: int, limit: int) -> bytes:
    """Plays `frames`, of which there are at most `count`, and then `ending`. It holds one frame at a time.

    Frames that would pass `limit` bytes are left out, evenly. The ending also comes first for a moment,
    since previews and paused players show only the first frame.
    """
    last, hold = ending
    poster = pixels.paletted(last)
    header, _ = GifImagePlugin.getheader(poster.copy(), info={"loop": 0})
    start = b"".join(header) + _encoded(poster, (0, 0), _GLIMPSE)
    end = _encoded(poster, (0, 0), hold) + b";"
    room, middle, shown = limit - len(start) - len(end), bytearray(), last
    for number, (picture, duration) in enumerate(frames, 1):
        if len(middle) < room * number / count:
            change = _change(shown, picture, duration)
            if len(middle) + len(change) <= room:
                middle += change
                shown = picture
    return start + middle + end


def _change(before: Image.Image, after: Image.Image, duration: int) -> bytes:
    difference = ImageChops.difference(before, after)
    box = difference.getbbox() or (0, 0, 1, 1)
    part = pixels.paletted(after.crop(box), _UNCHANGED, sampled=32)
    same = difference.crop(box).convert("L").point(_IS_ZERO, "1")
    part.paste(_UNCHANGED, mask=same)
    return _encoded(part, box[:2], duration, transparency=_UNCHANGED)


def _encoded(part: Image.Image, corner: tuple[int, int], duration: int, **options: int) -> bytes:
    return b"".join(
        GifImagePlugin.getdata(
            part, corner, duration=duration, disposal=_KEEP, include_color_table=True, **options
        )
    )
