"""Makes a photo of paper look like a scan.

A photo is the drawing multiplied by the light that fell on it. That light is estimated from the bare
paper, carried on under the drawing, and divided out.
"""

from PIL import Image, ImageChops, ImageFilter, ImageOps
from PIL.Image import Resampling

from bot.art import pixels, unusable
from bot.art.pixels import WHITE, Colour, above, below, count, dilate, erode, share
from bot.art.unusable import UnusableSketch

_LIGHT_SIDE = 200  # Fine enough to follow the edge of a hard shadow.
_CELL = 4  # Paper is told from colouring and from the desk in cells of this many pixels of light.
_STROKE_RADIUS = 6  # Marks up to twice this wide, in pixels of light, are never taken for shadow.
_DEEPEST_SHADOW = 0.3
_MOST_GAIN = 2.5
_FAINT, _BOLD = 10, 60  # How far under the paper's grain a mark must be.


def scan(photo: Image.Image) -> Image.Image | None:
    """The drawing on white, or None if this is no photo of paper. Refuses paper with nothing on it."""
    if min(photo.size) < 64 or _is_digital(photo):
        return None
    photo = _without_rim(photo)
    small = photo.reduce(max(1, round(max(photo.size) / _LIGHT_SIDE)))
    if _has_light_marks(small):
        return None
    unmarked = _without_strokes(small)
    cells = unmarked.reduce(_CELL)
    tint = _paper_colour(cells)
    if not _could_be_paper(tint):
        return None
    balanced = pixels.divide(cells, Image.new("RGB", cells.size, tint))
    bare = _bare_paper(cells, tint)
    if share(bare) < 0.15 or not _is_smooth(small, unmarked, bare):
        return None

    outside = _outside(bare)
    bare = ImageChops.subtract(bare, _shaded_areas(cells, outside))
    light = _light(unmarked, cells, erode(bare, 1), tint)
    # Grain is as strong in a shadow as out of it, so it is taken off the light and not off the result.
    grain = _grain(photo, unmarked, bare)
    light = light.point([max(1, round(0.975 * value - grain)) for value in range(256)] * 3)
    light = light.resize((photo.width // 2, photo.height // 2), Resampling.BILINEAR)
    even = pixels.divide(photo, light.resize(photo.size, Resampling.NEAREST))
    desk = _desk(balanced, outside)
    if desk.getbbox():
        even.paste(WHITE, mask=desk.resize(even.size, Resampling.NEAREST))

    ink = pixels.distance(even.reduce(2), WHITE)
    depths = ink.histogram(ImageOps.invert(dilate(outside, 2)).resize(ink.size, Resampling.NEAREST))
    if sum(depths[_BOLD:]) < 12 and sum(depths[_FAINT:]) < 200:  # No more than the specks in any paper.
        raise UnusableSketch(unusable.BLANK)
    return _crop_desk(even, desk).point(_tone_curve(depths) * 3)


def _is_digital(picture: Image.Image) -> bool:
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


def _without_rim(photo: Image.Image) -> Image.Image:
    """Cuts off slivers of desk along the sides, which are too thin to be told from strokes later."""
    grey = photo.resize((200, 200), Resampling.NEAREST).convert("L")
    dark = below(grey, 0.45 * pixels.percentile(grey.histogram(), 0.8))
    columns = dark.resize((200, 1), Resampling.BOX).tobytes()
    rows = dark.resize((1, 200), Resampling.BOX).tobytes()

    def rim(darkness: bytes) -> float:
        if darkness[0] < darkness[14] + 100:
            return 0
        return next((depth + 1 for depth in range(14) if darkness[depth] < darkness[14] + 8), 0) / 200

    width, height = photo.size
    left, right, top, bottom = rim(columns), rim(columns[::-1]), rim(rows), rim(rows[::-1])
    return photo.crop((left * width, top * height, (1 - right) * width, (1 - bottom) * height))


def _has_light_marks(small: Image.Image) -> bool:
    """Whether the marks are lighter than what they are on, like chalk on a board."""
    grey = small.convert("L")
    around = grey.filter(ImageFilter.BoxBlur(4))
    lighter = count(above(ImageChops.subtract(grey, around), 20))
    darker = count(above(ImageChops.subtract(around, grey), 20))
    return lighter > 2 * darker + 20


def _without_strokes(small: Image.Image) -> Image.Image:
    """A morphological closing, which removes lines but, unlike a blur, leaves a shadow's edge in place."""
    unmarked, finely = _closed(small, _STROKE_RADIUS), _closed(small, 2)
    for _ in range(2):  # The closing also blunts the corners of a shadow, so they are grown back.
        unmarked = ImageChops.lighter(erode(unmarked, 2), finely)
    return unmarked


def _closed(picture: Image.Image, radius: int) -> Image.Image:
    return ImageOps.crop(erode(dilate(ImageOps.expand(picture, radius), radius), radius), radius)


def _paper_colour(cells: Image.Image) -> Colour:
    cells = ImageOps.crop(cells, min(cells.size) // 7)  # The desk may be whiter than the paper.
    # Ranked by their weakest channel, so that bright yellow crayon does not pass for the paper.
    whiteness = ImageOps.invert(pixels.strongest(ImageOps.invert(cells)))
    return pixels.median_colour(cells, above(whiteness, pixels.percentile(whiteness.histogram(), 0.8) - 1))


def _could_be_paper(tint: Colour) -> bool:
    red, green, blue = tint
    lamplit = red >= green >= blue
    return max(tint) >= 60 and min(tint) / max(tint) > (0.5 if lamplit else 0.7)


def _bare_paper(cells: Image.Image, tint: Colour) -> Image.Image:
    """The cells that have the paper's own hue, in light or in shadow."""
    # Halved, so that what is brighter than the paper keeps its hue instead of clipping.
    balanced = cells.point([min(255, 128 * value // channel) for channel in tint for value in range(256)])
    _, saturation, brightness = balanced.convert("HSV").split()
    return ImageChops.darker(below(saturation, 42), above(brightness, 128 * _DEEPEST_SHADOW))


def _is_smooth(small: Image.Image, unmarked: Image.Image, bare: Image.Image) -> bool:
    """Whether much of the supposed paper is plain and smoothly lit, as rocks and clouds are not."""
    light, bare = unmarked.convert("L"), bare.resize(small.size, Resampling.NEAREST)
    even = pixels.divide(small.convert("L"), light)
    billows = ImageChops.difference(light, light.filter(ImageFilter.BoxBlur(3)))
    plain = pixels.percentile(even.histogram(bare), 0.6) >= 240
    return plain and pixels.percentile(billows.histogram(bare), 0.55) <= 1


def _outside(bare: Image.Image) -> Image.Image:
    """The cells that lie beyond the paper, both along their row and along their column."""
    paper = dilate(erode(bare, 2), 2)
    turn = Image.Transpose.TRANSPOSE
    return ImageChops.darker(_beyond_rows(paper), _beyond_rows(paper.transpose(turn)).transpose(turn))


def _beyond_rows(paper: Image.Image) -> Image.Image:
    cells, width = paper.tobytes(), paper.width
    beyond = bytearray(b"\xff" * len(cells))
    for row in range(0, len(cells), width):
        first, last = cells.find(255, row, row + width), cells.rfind(255, row, row + width)
        if first >= 0:
            beyond[first : last + 1] = bytes(last + 1 - first)
    return Image.frombytes("L", paper.size, bytes(beyond))


def _shaded_areas(cells: Image.Image, outside: Image.Image) -> Image.Image:
    """Patches with a sharp edge all round. They were drawn: a hard shadow reaches in from the side."""
    edges = above(pixels.distance(pixels.divide(erode(cells, 1), dilate(cells, 1)), WHITE), 28)
    enclosed = pixels.enclosed(ImageChops.subtract(edges, dilate(outside, 3)))
    if share(enclosed) > 0.35:  # That is the sheet itself, on a pale desk.
        return Image.new("L", cells.size)
    return dilate(enclosed, 2)


def _light(unmarked: Image.Image, cells: Image.Image, bare: Image.Image, tint: Colour) -> Image.Image:
    """The colour that blank paper would have at each place."""
    known = cells.copy()
    known.putalpha(bare)
    guess = Image.new("RGB", (1, 1), tint)
    for factor in (16, 8, 4, 2, 1):
        level = known.reduce(factor)
        guess = guess.resize(level.size, Resampling.BILINEAR)
        guess.paste(level.convert("RGB"), mask=above(level.getchannel("A"), 48))
    guess = ImageChops.lighter(guess.resize(unmarked.size, Resampling.BILINEAR), unmarked)
    return Image.composite(unmarked, guess, bare.resize(unmarked.size, Resampling.BILINEAR))


def _desk(balanced: Image.Image, outside: Image.Image) -> Image.Image:
    """What lies round the paper, unless it is colourful and on some sides only, like a sky or a lawn."""
    red, green, blue = pixels.median_colour(balanced, outside)
    brightest, dimmest = max(red, green, blue), min(red, green, blue)
    wooden = red >= green >= blue and green < 200 and red - green < 80
    all_round = count(outside) - count(ImageOps.crop(outside, 1)) > 0.85 * 2 * sum(outside.size)
    if all_round or brightest < 80 or brightest - dimmest < 30 or wooden:
        return dilate(outside, 1)
    return Image.new("L", outside.size)


def _crop_desk(even: Image.Image, desk: Image.Image) -> Image.Image:
    left, top, right, bottom = ImageOps.invert(desk).getbbox() or (0, 0, *desk.size)
    across, down = even.width / desk.width, even.height / desk.height
    return even.crop((left * across, top * down, right * across, bottom * down))


def _grain(photo: Image.Image, unmarked: Image.Image, bare: Image.Image) -> float:
    """How many levels the paper's darkest grain lies under `unmarked`."""
    samples = photo.resize(unmarked.size, Resampling.NEAREST)
    dips = ImageChops.subtract(unmarked.convert("L"), samples.convert("L"), offset=128)
    histogram = dips.histogram(bare.resize(dips.size, Resampling.NEAREST))
    # The spread is read on the light side, since the dark side holds the ink as well.
    light, usual = pixels.percentile(histogram, 0.05), pixels.percentile(histogram, 0.45)
    return min(24, max(3, usual - 128 + 1.5 * (usual - light)))


def _tone_curve(depths: list[int]) -> list[int]:
    """Deepens faint lines. Pale colouring is meant to be pale."""
    depth = _FAINT + pixels.percentile(depths[_FAINT:], 0.95)
    coloured_in = sum(depths[_FAINT:]) > 0.1 * sum(depths)
    gain = 1.1 if coloured_in else min(_MOST_GAIN, max(1.1, 190 / depth))
    return [max(0, round(255 - (255 - value) * gain)) for value in range(256)]
