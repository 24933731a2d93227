"""Makes a photo of paper look like a scan.

A photo is the drawing multiplied by the light that fell on it. That light is estimated from the bare
paper, carried on under the drawing, and divided out.
"""

from collections.abc import Sequence

from PIL import Image, ImageChops, ImageFilter, ImageOps
from PIL.Image import Resampling

from bot.art.decoding.unusable import Fault, UnusableSketch
from bot.art.intake import desk
from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import WHITE, Colour, above, below, closed, count, dilate, erode, share

_LIGHT_SIDE = 200  # Fine enough to follow the edge of a hard shadow.
_CELL = 4  # Paper is told from colouring and from the desk in cells of this many pixels of light.
_STROKE_RADIUS = 6  # Marks up to twice this wide, in pixels of light, are never taken for shadow.
_DEEPEST_SHADOW, _LIGHTEST_SHADOW = 38, 104  # Where the lit paper has 128.
_PALE_TINT, _STRONG_TINT = 20, 42
_LEAST_GAIN, _MOST_GAIN = 1.1, 2.5
_FEWEST_LEVELS = 64  # With fewer between black and white, shading would show steps.
_FOURFOLD = [min(255, 4 * level) for level in range(256)]
_FAINT, _BOLD = 10, 60  # How far under the paper's grain a mark must be.


def scan(photo: Image.Image) -> Image.Image | None:
    """The drawing on white, or None if this is no photo of paper. Refuses paper with nothing on it."""
    if min(photo.size) < 64 or is_digital(photo):
        return None
    small = photo.reduce(max(1, round(max(photo.size) / _LIGHT_SIDE)))
    if _has_light_marks(small):
        return None
    unmarked = _without_strokes(small)
    cells = unmarked.reduce(_CELL)
    tint = _paper_colour(cells)
    if not _could_be_paper(tint):
        return None
    bare = _bare_paper(cells, tint)
    if share(bare) < 0.15 or not _is_smooth(small, unmarked, bare):
        return None

    outside = desk.beyond(dilate(erode(bare, 2), 2))
    half = photo.reduce(2)
    slivers = desk.slivers(half, tint)
    off_sheet = ImageChops.lighter(outside, slivers.resize(outside.size, Resampling.NEAREST))
    bare = ImageChops.subtract(bare, _shaded_areas(small, cells, bare, off_sheet))
    light = _light(unmarked, cells, bare, tint)
    # Grain is as strong in a shadow as out of it, so it is taken off the light and not off the result.
    grain = _grain(photo, unmarked, bare)
    even = _evenly_lit(photo, light.point([max(1, round(0.975 * value - grain)) for value in range(256)] * 3))
    ink = pixels.distance(even.reduce(2), WHITE)
    return _finished(even, ink, outside, desk.round_sheet(half, tint, ink, outside) or slivers)


def _evenly_lit(photo: Image.Image, light: Image.Image) -> Image.Image:
    """The photo divided by a smaller picture of its light."""

    def enlarged(small: Image.Image) -> Image.Image:
        half = small.resize((photo.width // 2, photo.height // 2), Resampling.BILINEAR)
        return half.resize(photo.size, Resampling.NEAREST)

    dimmest = [pixels.percentile(channel.histogram(), 0) for channel in light.split()]
    if min(dimmest) < _FEWEST_LEVELS:
        return pixels.divide(photo, enlarged(light))
    # Twice as quick: dim all of it to the deepest shadow, and then brighten that to white.
    dimming = [min(255, -(-255 * least // max(1, value))) for least in dimmest for value in range(256)]
    dimmed = ImageChops.multiply(photo, enlarged(light.point(dimming)))
    return dimmed.point(_scaling(dimmest, 255))


def _scaling(levels: Sequence[int], to: int) -> bytes:
    """A table that multiplies each channel so that its level becomes `to`."""
    ramps = (bytes(product // level for product in range(0, 256 * min(to, level), to)) for level in levels)
    return b"".join(ramp.ljust(256, b"\xff") for ramp in ramps)


def _finished(
    even: Image.Image, ink: Image.Image, outside: Image.Image, unwanted: Image.Image
) -> Image.Image:
    """An evenly lit photo without the `unwanted` desk, and with its faint lines deepened."""
    rim = dilate(unwanted.resize(outside.size, Resampling.NEAREST), 2)  # The sheet's own edge is no drawing.
    bold = sum(ImageChops.subtract(ink, unwanted).histogram()[_BOLD:])
    if bold < 12 and sum(_depths(ink, without=rim)[_FAINT:]) < 200:  # No more than the specks in any paper.
        raise UnusableSketch.of(Fault.BLANK)

    gain = _gain(_depths(ink, without=ImageChops.lighter(dilate(outside, 2), rim)))
    sheet = even.point(_tone_curve(gain))
    ground = ImageChops.subtract(outside, rim)
    if gain > _LEAST_GAIN and ground.getbbox():  # Deepening a dark ground would drown what is drawn on it.
        ground = dilate(ground, 1).resize((256, 256), Resampling.BILINEAR)
        sheet.paste(even, mask=ground.resize(even.size, Resampling.NEAREST))
    if not unwanted.getbbox():
        return sheet
    unwanted = unwanted.resize(sheet.size, Resampling.NEAREST)
    sheet.paste(WHITE, mask=unwanted)
    return sheet.crop(ImageChops.invert(unwanted).getbbox())


def _depths(ink: Image.Image, without: Image.Image) -> list[int]:
    return ink.histogram(ImageChops.invert(without).resize(ink.size, Resampling.NEAREST))


def is_digital(picture: Image.Image) -> bool:
    """Whether the quiet parts are a few exact colours. No camera sees paper so evenly."""
    samples = picture.resize((192, 192), Resampling.NEAREST)
    change = pixels.distance(samples, ImageChops.offset(samples, 1, 1))
    quiet = below(above(change, 12).reduce(4), 1)
    flat = below(above(change, 0).reduce(4), 1)
    blocks = samples.resize(flat.size, Resampling.NEAREST)
    colours = ImageChops.multiply(blocks, flat.convert("RGB"))
    colours.putalpha(flat)
    areas = sorted(
        area for area, colour in colours.getcolors(flat.width * flat.height) or [] if colour != (0, 0, 0, 0)
    )
    return sum(areas[-8:]) >= 0.7 * count(quiet)


def _has_light_marks(small: Image.Image) -> bool:
    """Whether the marks are lighter than what they are on, like chalk on a board."""
    grey = small.convert("L")
    around = grey.filter(ImageFilter.BoxBlur(4))
    lighter = count(above(ImageChops.subtract(grey, around), 20))
    darker = count(above(ImageChops.subtract(around, grey), 20))
    return lighter > 2 * darker + 20


def _without_strokes(small: Image.Image) -> Image.Image:
    unmarked, finely = closed(small, _STROKE_RADIUS), closed(small, 2)
    for _ in range(2):  # Closing also blunts the corners of a shadow, so they are grown back.
        unmarked = ImageChops.lighter(erode(unmarked, 2), finely)
    return unmarked


def _paper_colour(cells: Image.Image) -> Colour:
    cells = ImageOps.crop(cells, min(cells.size) // 7)  # The desk may be whiter than the paper.
    # Ranked by their weakest channel, so that bright yellow crayon does not pass for the paper.
    whiteness = ImageChops.invert(pixels.max_channel(ImageChops.invert(cells)))
    return pixels.median_colour(cells, above(whiteness, pixels.percentile(whiteness.histogram(), 0.8) - 1))


def _could_be_paper(tint: Colour) -> bool:
    red, green, blue = tint
    lamplit = red >= green >= blue
    return max(tint) >= 60 and min(tint) / max(tint) > (0.5 if lamplit else 0.7)


def _against(tint: Colour, picture: Image.Image) -> tuple[Image.Image, Image.Image]:
    """Saturation and brightness, in which the paper has 0 and 128."""
    # Halved, so that what is brighter than the paper keeps its hue instead of clipping.
    balanced = picture.point(_scaling(tint, 128))
    _, saturation, brightness = balanced.convert("HSV").split()
    return saturation, brightness


def _bare_paper(cells: Image.Image, tint: Colour) -> Image.Image:
    """The cells that have the paper's own hue, in light or in shadow."""
    saturation, brightness = _against(tint, cells)
    bare = ImageChops.darker(below(saturation, _STRONG_TINT), above(brightness, _DEEPEST_SHADOW))
    # Light changes its hue gradually, or else in a shadow. A bright tint with a sharp edge is pale colouring.
    tinted = ImageChops.darker(above(saturation, _PALE_TINT), above(brightness, _LIGHTEST_SHADOW))
    tinted = dilate(erode(ImageChops.darker(tinted, bare), 1), 1)
    edge = ImageChops.darker(ImageChops.subtract(dilate(tinted, 1), tinted), bare)
    steps = ImageChops.subtract(dilate(saturation, 1), erode(saturation, 1))
    return ImageChops.subtract(bare, tinted) if pixels.percentile(steps.histogram(edge), 0.5) > 12 else bare


def _is_smooth(small: Image.Image, unmarked: Image.Image, bare: Image.Image) -> bool:
    """Whether much of the supposed paper is plain and smoothly lit, as rocks and clouds are not."""
    light, bare = unmarked.convert("L"), bare.resize(small.size, Resampling.NEAREST)
    even = pixels.divide(small.convert("L"), light)
    billows = ImageChops.difference(light, light.filter(ImageFilter.BoxBlur(3)))
    plain = pixels.percentile(even.histogram(bare), 0.6) >= 240
    return plain and pixels.percentile(billows.histogram(bare), 0.55) <= 1


def _shaded_areas(
    small: Image.Image, cells: Image.Image, bare: Image.Image, outside: Image.Image
) -> Image.Image:
    """Patches that were drawn, though they have the paper's hue.

    A hard shadow reaches in from the side, so it has no sharp edge all round. Nor has it lighter marks in it.
    """
    edges = above(pixels.distance(pixels.divide(erode(cells, 1), dilate(cells, 1)), WHITE), 28)
    enclosed = pixels.enclosed(ImageChops.subtract(edges, dilate(outside, 3)))
    if share(enclosed) > 0.35:  # That is the sheet itself, on a pale desk.
        enclosed = Image.new("L", cells.size)
    return dilate(ImageChops.lighter(enclosed, _round_light_marks(small, bare, edges)), 2)


def _round_light_marks(small: Image.Image, bare: Image.Image, edges: Image.Image) -> Image.Image:
    """Dim areas, out to their `edges`, that have something light on them, like the lines on a road."""
    grey = closed(small.convert("L"), 2).reduce(_CELL)
    ground = dilate(erode(grey, 4), 4)
    level = 0.7 * pixels.percentile(grey.histogram(), 0.7)
    dim = below(grey, level)
    marks = ImageChops.subtract(below(pixels.divide(ground, grey), 190), dim)
    marks = ImageChops.darker(marks, erode(ImageChops.lighter(bare, marks), 3))  # Not a corner of the sheet.
    if not marks.getbbox():
        return marks
    # A gap between two dark shapes is light too, but it opens onto the rest of the paper.
    marks = ImageChops.subtract(marks, pixels.flood_fill(erode(above(ground, level), 1), dim))
    area = pixels.flood_fill(ImageChops.darker(dilate(marks, 3), dim), edges)
    return ImageChops.lighter(area, marks) if 0 < share(area) < 0.35 else Image.new("L", grey.size)


def _light(unmarked: Image.Image, cells: Image.Image, bare: Image.Image, tint: Colour) -> Image.Image:
    """The colour that blank paper would have at each place."""
    core = erode(bare, 1)
    known = cells.copy()
    known.putalpha(core)
    guess = Image.new("RGB", cells.size, tint)
    for radius in (24, 10, 4, 2, 0):  # The nearest bare paper counts most, shadow and all.
        level = known.convert("RGBa").filter(ImageFilter.BoxBlur(radius)).convert("RGBA")
        guess.paste(level.convert("RGB"), mask=level.getchannel("A").point(_FOURFOLD))
    guess = ImageChops.lighter(guess.resize(unmarked.size, Resampling.BILINEAR), unmarked)
    # Cells are too coarse where the bare paper ends, so there each pixel is judged by its own hue.
    saturation, brightness = _against(tint, unmarked)
    fringe = ImageChops.darker(below(saturation, _PALE_TINT), above(brightness, _DEEPEST_SHADOW))
    fringe = ImageChops.darker(erode(fringe, 1), dilate(bare, 1).resize(fringe.size, Resampling.NEAREST))
    seen = ImageChops.lighter(core.resize(fringe.size, Resampling.BILINEAR), fringe)
    return Image.composite(unmarked, guess, seen)


def _grain(photo: Image.Image, unmarked: Image.Image, bare: Image.Image) -> float:
    """How many levels the paper's darkest grain lies under `unmarked`."""
    samples = photo.resize(unmarked.size, Resampling.NEAREST)
    dips = ImageChops.subtract(unmarked.convert("L"), samples.convert("L"), offset=128)
    histogram = dips.histogram(bare.resize(dips.size, Resampling.NEAREST))
    # The spread is read on the light side, since the dark side holds the ink as well.
    light, usual = pixels.percentile(histogram, 0.05), pixels.percentile(histogram, 0.45)
    return min(24, max(3, usual - 128 + 1.5 * (usual - light)))


def _gain(depths: list[int]) -> float:
    """How much to deepen faint lines. Pale colouring is meant to be pale."""
    depth = _FAINT + pixels.percentile(depths[_FAINT:], 0.95)
    coloured_in = sum(depths[_FAINT:]) > 0.1 * sum(depths)
    return _LEAST_GAIN if coloured_in else min(_MOST_GAIN, max(_LEAST_GAIN, 190 / depth))


def _tone_curve(gain: float) -> list[int]:
    return [max(0, round(255 - (255 - value) * gain)) for value in range(256)] * 3
