"""Brings a decoded picture to the size of a sheet, and to 8 bits a channel."""

from math import ceil

from PIL import Image

_BAND_PIXELS = 500_000


def scaled(size: tuple[int, int], side: float) -> tuple[int, int]:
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
    return picture.resize(scaled(picture.size, side), resample)


def shrink(picture: Image.Image, side: int) -> Image.Image:
    """A new RGB or RGBA picture that is no larger than `side`.

    It is converted and reduced band by band, since either would otherwise copy the picture at full size.
    """
    mode = "RGBA" if picture.has_transparency_data else "RGB"
    if picture.mode == mode and max(picture.size) <= side:
        return picture.copy()
    width, height = picture.size
    factor = max(1, int(max(picture.size) / (0.9 * side)))
    rows = factor * ceil(_BAND_PIXELS / width / factor)
    small = Image.new(mode, (ceil(width / factor), ceil(height / factor)))
    for top in range(0, height, rows):
        band = picture.crop((0, top, width, min(top + rows, height)))
        if band.mode.startswith("I"):
            band = _eight_bit_grey(band)
        if band.mode != mode:
            band = band.convert(mode)
        small.paste(band.reduce(factor) if factor > 1 else band, (0, top // factor))
    return fit(small, side) if max(small.size) > side else small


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
