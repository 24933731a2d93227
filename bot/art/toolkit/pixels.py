"""Measurements and filters that Pillow lacks, or does slowly."""

import re
from bisect import bisect_left
from collections.abc import Callable, Collection, Iterable, Sequence
from io import BytesIO
from itertools import accumulate
from math import ceil, floor
from typing import cast

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps

Colour = tuple[int, int, int]
Cell = tuple[int, int]
WHITE: Colour = (255, 255, 255)


def opened(picture: bytes) -> Image.Image:
    """A sketch that this package encoded, in RGB."""
    return Image.open(BytesIO(picture), formats=("PNG", "JPEG")).convert("RGB")


def jpeg(picture: Image.Image, quality: int) -> bytes:
    file = BytesIO()
    picture.save(file, "JPEG", quality=quality)
    return file.getvalue()


def png(picture: Image.Image) -> bytes:
    file = BytesIO()
    picture.save(file, "PNG", compress_level=3)
    return file.getvalue()


def paletted(picture: Image.Image, colours: int = 256, *, sampled: int = 128) -> Image.Image:
    """Its palette has 256 entries, of which the first `colours` may be used.

    Pillow merges near colours. This puts back the commonest of each, so that white stays white.
    """
    if few := picture.getcolors(colours):  # Nearly every drawing. This way takes a third of the time.
        own = Image.new("P", (1, 1))
        own.putpalette(b"".join(bytes(cast(Colour, colour)) for _, colour in few))
        result = picture.quantize(palette=own, dither=Image.Dither.NONE)
    else:
        result = picture.quantize(colours, Image.Quantize.FASTOCTREE)
    palette = result.getpalette() or []
    samples, entries = (
        each.resize((sampled, sampled), Image.Resampling.NEAREST) for each in (picture, result)
    )
    keyed = Image.merge("RGBA", (*samples.split(), Image.frombytes("L", entries.size, entries.tobytes())))
    for _, colour in sorted(keyed.getcolors(sampled * sampled) or []):
        assert isinstance(colour, tuple)
        palette[3 * colour[3] : 3 * colour[3] + 3] = colour[:3]
    result.putpalette(bytes(palette).ljust(3 * 256, b"\0"))  # A short one is slower to write.
    return result


def paint(
    picture: Image.Image, colour: Colour | str, mask: Image.Image, corner: tuple[int, int] = (0, 0)
) -> None:
    """Colours a picture through a mask. Pillow pastes a picture over twice as quickly as a colour."""
    if box := mask.getbbox():
        mask = mask.crop(box)
        picture.paste(
            Image.new(picture.mode, mask.size, colour), (corner[0] + box[0], corner[1] + box[1]), mask
        )


def lay(picture: Image.Image, over: Image.Image, mask: Image.Image, corner: tuple[int, int] = (0, 0)) -> None:
    """Pastes through a mask. Pillow would blend every pixel, even outside the mask's box."""
    if box := mask.getbbox():
        picture.paste(over.crop(box), (corner[0] + box[0], corner[1] + box[1]), mask.crop(box))


def scaled(
    picture: Image.Image, size: tuple[int, int], box: tuple[int, int, int, int], resample: Image.Resampling
) -> Image.Image:
    """Like `Image.resize`, but a small change of size averages two samples, which is three times as fast."""
    left, top, right, bottom = box
    step = max((right - left) / size[0], (bottom - top) / size[1])
    if not 0.75 <= step <= 1.7:  # When shrinking more, a thin line could fall between the two samples.
        return picture.resize(size, resample, box, reducing_gap=1.0)
    apart = max(1, step) / 2
    boxes = (left, top, right - apart, bottom - apart), (left + apart, top + apart, right, bottom)
    one, other = (picture.resize(size, Image.Resampling.NEAREST, each) for each in boxes)
    return Image.blend(one, other, 0.5)


def above(grey: Image.Image, level: float) -> Image.Image:
    """A mask of the pixels that are lighter than `level`."""
    return grey.point(bytes(min(256, max(0, floor(level) + 1))).ljust(256, b"\xff"))


def below(grey: Image.Image, level: float) -> Image.Image:
    """A mask of the pixels that are darker than `level`."""
    return grey.point((b"\xff" * min(256, ceil(level))).ljust(256, b"\0"))


def near(picture: Image.Image, colour: Colour, tolerance: int) -> Image.Image:
    """A mask of the pixels that are within `tolerance` of a colour in every channel."""
    spans = ((max(0, channel - tolerance), min(256, channel + tolerance + 1)) for channel in colour)
    close = b"".join(bytes(low).ljust(high, b"\xff").ljust(256, b"\0") for low, high in spans)
    return above(picture.point(close).convert("L"), 254)


def count(mask: Image.Image) -> int:
    """How many pixels of a mask are set."""
    return sum(mask.histogram()[128:])


def share(mask: Image.Image) -> float:
    """The part of a mask that is set, from 0 to 1."""
    return count(mask) / (mask.width * mask.height)


def line_width(mask: Image.Image) -> float:
    """Estimates the width of lines.

    A line's area is its width times its length, and its outline is twice its length.
    """
    moved = (mask.crop((x, y, mask.width + x, mask.height + y)) for x, y in ((1, 0), (0, 1)))
    steps = (ImageChops.difference(mask, each) for each in moved)
    # The factor is 2.5 and not 2, because counting pixels makes a sloping outline about a quarter longer.
    return 2.5 * count(mask) / max(1, sum(map(count, steps)))


def percentile(histogram: Sequence[int], part: float) -> int:
    """The level at or below which `part` of one channel's pixels lie."""
    seen = list(accumulate(histogram))
    return bisect_left(seen, max(1, part * seen[-1])) if seen[-1] else 0


def median_colour(picture: Image.Image, mask: Image.Image | None = None) -> Colour:
    histogram = picture.histogram(mask)
    red, green, blue = (percentile(histogram[start : start + 256], 0.5) for start in (0, 256, 512))
    return red, green, blue


def max_channel(picture: Image.Image) -> Image.Image:
    """The highest of each pixel's channels."""
    red, green, blue = picture.split()
    return ImageChops.lighter(ImageChops.lighter(red, green), blue)


def distance(picture: Image.Image, other: Image.Image | Colour) -> Image.Image:
    """How far each pixel is from another picture's or from a colour, in the channel that differs most."""
    if other == WHITE:
        return max_channel(ImageChops.invert(picture))
    if not isinstance(other, Image.Image):
        other = Image.new("RGB", picture.size, other)
    return max_channel(ImageChops.difference(picture, other))


def divide(picture: Image.Image, by: Image.Image) -> Image.Image:
    """255 * picture / by, channel by channel, and no more than 255."""
    # Pillow can divide 8-bit pixels only by undoing premultiplied alpha, so `by` is passed as the alpha.
    pairs = zip(picture.split(), by.split(), strict=True)
    return Image.merge(picture.mode, [Image.merge("La", pair).convert("LA").getchannel(0) for pair in pairs])


def enclosed(walls: Image.Image) -> Image.Image:
    """Returns the areas of a small mask that are completely surrounded by `walls`."""
    ringed = ImageOps.expand(walls, 1, 0)
    border = ImageOps.expand(Image.new("L", walls.size), 1, 255)
    return ImageChops.invert(ImageChops.lighter(ImageOps.crop(flood_fill(border, ringed), 1), walls))


def flood_fill(seeds: Image.Image, walls: Image.Image) -> Image.Image:
    """Returns the area that can be reached from `seeds` without crossing `walls`. Both are small masks."""
    # A scanline fill is many times faster than ImageDraw.floodfill. The added border keeps it in bounds.
    ringed = ImageOps.expand(walls, 1, 255)
    cells, width = bytearray(ringed.tobytes()), ringed.width
    waiting = [run.span() for run in re.finditer(rb"\xff+", ImageOps.expand(seeds, 1).tobytes())]
    while waiting:
        start, end = waiting.pop()
        while (at := cells.find(0, start, end)) >= 0:
            left, right = cells.rfind(255, 0, at) + 1, cells.find(255, at)
            cells[left:right] = b"\xff" * (right - left)
            waiting += (left - width, right - width), (left + width, right + width)
    return ImageChops.subtract(ImageOps.crop(Image.frombytes("L", ringed.size, bytes(cells)), 1), walls)


def cells_of(mask: Image.Image) -> list[Cell]:
    """The x and y of each pixel that is set in a small mask."""
    width = mask.width
    return [(hit.start() % width, hit.start() // width) for hit in re.finditer(rb"\xff", mask.tobytes())]


def mask_of(cells: Iterable[Cell], size: tuple[int, int]) -> Image.Image:
    mask = Image.new("L", size)
    ImageDraw.Draw(mask).point(list(cells), 255)
    return mask


def middle(cells: Collection[Cell]) -> complex:
    """Their mean, as x + yj."""
    return sum(complex(*cell) for cell in cells) / len(cells)


def neighbours(cell: Cell) -> tuple[Cell, ...]:
    x, y = cell
    return (
        (x - 1, y - 1),
        (x, y - 1),
        (x + 1, y - 1),
        (x - 1, y),
        (x + 1, y),
        (x - 1, y + 1),
        (x, y + 1),
        (x + 1, y + 1),
    )


def blobs(mask: Image.Image) -> list[list[Cell]]:
    """The groups of touching pixels in a small mask."""
    cells = cells_of(mask)
    free, found = set(cells), []
    for start in cells:
        if start in free:
            free.remove(start)
            blob = [start]
            for cell in blob:
                touching = free.intersection(neighbours(cell))
                free -= touching
                blob += touching
            found.append(blob)
    return found


def dilate(picture: Image.Image, radius: int) -> Image.Image:
    """Spreads what is light by `radius` pixels."""
    if _can_blur(picture, radius):
        return above(picture.filter(ImageFilter.BoxBlur(radius)), 0)
    return _spread(ImageOps.expand(picture, radius, "black"), radius, ImageChops.lighter)


def erode(picture: Image.Image, radius: int) -> Image.Image:
    """Spreads what is dark by `radius` pixels."""
    if _can_blur(picture, radius):
        return above(picture.filter(ImageFilter.BoxBlur(radius)), 254)
    return _spread(ImageOps.expand(picture, radius, "white"), radius, ImageChops.darker)


def closed(picture: Image.Image, radius: int) -> Image.Image:
    """Removes dark marks of up to twice `radius` in width. Unlike a blur, it leaves a wide one's edge."""
    dilated = _spread(ImageOps.expand(picture, 2 * radius), radius, ImageChops.lighter)
    return _spread(dilated, radius, ImageChops.darker)


def _can_blur(picture: Image.Image, radius: int) -> bool:
    """A small mask is spread three times as quickly by a blur, if one pixel still shows after that."""
    small = picture.mode == "L" and picture.width * picture.height <= 4096
    return small and radius <= 7 and not any(picture.histogram()[1:255])


def _spread(
    picture: Image.Image, radius: int, pick: Callable[[Image.Image, Image.Image], Image.Image]
) -> Image.Image:
    """The result is smaller by `radius` on each side."""
    # MaxFilter and MinFilter sort the whole window for every pixel. Doubling it step by step is faster.
    for across, down in ((1, 0), (0, 1)):
        window = 1
        while step := min(window, 2 * radius + 1 - window):
            picture = pick(picture, picture.crop((step * across, step * down, *picture.size)))
            window += step
    return picture
