"""Makes a photo of paper look like a scan.

A photo is the drawing multiplied by the light that fell on it. That light is estimated from the bare
paper, carried on under the drawing, and divided out.
"""

from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageOps
from PIL.Image import Resampling

from bot.art import pixels, unusable
from bot.art.pixels import WHITE, Colour, above, below, count, dilate, erode, share
from bot.art.unusable import UnusableSketch

_LIGHT_SIDE = 256  # Fine enough to follow the edge of a hard shadow.
_CELL = 4  # Paper is told from colouring and from the desk in cells of this many pixels of light.
_STROKE_RADIUS = 8  # Marks up to twice this wide, in pixels of light, are never taken for shadow.
_DEEPEST_SHADOW = 0.3
_MOST_GAIN = 2.5
_LEAST_INK = 12  # Pixels, at half size. Fewer are dust.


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
    even = pixels.divide(photo, light.resize(photo.size, Resampling.BILINEAR))
    desk = _desk(balanced, outside)
    if desk.getbbox():
        even.paste(WHITE, mask=desk.resize(even.size, Resampling.NEAREST))

    half = even.reduce(2)
    whites = _white_points(half, bare.resize(half.size, Resampling.NEAREST))
    ink = pixels.strongest(ImageChops.subtract(Image.new("RGB", half.size, whites), half))
    inside = ImageOps.invert(dilate(outside, 2)).resize(half.size, Resampling.NEAREST)
    if sum(ink.histogram(inside)[10:]) < _LEAST_INK:
        raise UnusableSketch(unusable.BLANK)
    return _crop_desk(even, desk).point(_tone_curves(whites, ink))


def _is_digital(picture: Image.Image) -> bool:
    """Whether the quiet parts are a few exact colours. No camera sees paper so evenly."""
    samples = picture.resize((256, 256), Resampling.NEAREST)
    change = pixels.distance(samples, ImageChops.offset(samples, 1, 1))
    quiet = below(above(change, 12).reduce(4), 1)
    flat = below(above(change, 0).reduce(4), 1)
    blocks = samples.resize(flat.size, Resampling.NEAREST)
    colours = ImageChops.multiply(blocks, flat.convert("RGB"))
    colours.putalpha(flat)
    areas = sorted(area for area, colour in colours.getcolors(64 * 64) or [] if colour != (0, 0, 0, 0))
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
    padded = ImageOps.expand(small, _STROKE_RADIUS)
    return ImageOps.crop(erode(dilate(padded, _STROKE_RADIUS), _STROKE_RADIUS), _STROKE_RADIUS)


def _paper_colour(cells: Image.Image) -> Colour:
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
    """Whether much of the supposed paper is plain, as clouds and rocks are not."""
    even = pixels.divide(small.convert("L"), unmarked.convert("L"))
    return pixels.percentile(even.histogram(bare.resize(even.size, Resampling.NEAREST)), 0.6) >= 240


def _outside(bare: Image.Image) -> Image.Image:
    """The cells that lie beyond the paper, both along their row and along their column."""
    paper = dilate(erode(bare, 2), 2)
    turn = Image.Transpose.TRANSPOSE
    return ImageChops.darker(_beyond_rows(paper), _beyond_rows(paper.transpose(turn)).transpose(turn))


def _beyond_rows(paper: Image.Image) -> Image.Image:
    beyond = Image.new("L", paper.size, 255)
    for row in range(paper.height):
        if span := paper.crop((0, row, paper.width, row + 1)).getbbox():
            beyond.paste(0, (span[0], row, span[2], row + 1))
    return beyond


def _shaded_areas(cells: Image.Image, outside: Image.Image) -> Image.Image:
    """Patches with a sharp edge all round. They were drawn: a hard shadow reaches in from the side."""
    edges = above(pixels.distance(pixels.divide(erode(cells, 1), dilate(cells, 1)), WHITE), 28)
    walls = ImageChops.subtract(edges, dilate(outside, 3))
    flooded = ImageOps.expand(walls, 1)
    ImageDraw.floodfill(flooded, (0, 0), 255)
    enclosed = ImageOps.invert(ImageOps.crop(flooded, 1))
    if share(enclosed) > 0.35:  # That is the sheet itself, on a pale desk.
        return Image.new("L", cells.size)
    return dilate(enclosed, 2)


def _light(unmarked: Image.Image, cells: Image.Image, bare: Image.Image, tint: Colour) -> Image.Image:
    """The colour that blank paper would have at each place."""
    known = cells.copy()
    known.putalpha(bare)
    guess = Image.new("RGB", (1, 1), tint)
    for factor in (32, 16, 8, 4, 2, 1):
        level = known.reduce(factor)
        guess = guess.resize(level.size, Resampling.BILINEAR)
        guess.paste(level.convert("RGB"), mask=above(level.getchannel("A"), 48))
    guess = ImageChops.lighter(guess.resize(unmarked.size, Resampling.BILINEAR), unmarked)
    return Image.composite(unmarked, guess, bare.resize(unmarked.size, Resampling.BILINEAR))


def _desk(balanced: Image.Image, outside: Image.Image) -> Image.Image:
    """What lies round the paper, if it is dark, grey or wooden. Anything else may be a sky or a lawn."""
    red, green, blue = pixels.median_colour(balanced, outside)
    brightest, dimmest = max(red, green, blue), min(red, green, blue)
    wooden = red >= green >= blue and green < 200 and red - green < 80
    if brightest < 80 or brightest - dimmest < 30 or wooden:
        return dilate(outside, 2)
    return Image.new("L", outside.size)


def _crop_desk(even: Image.Image, desk: Image.Image) -> Image.Image:
    left, top, right, bottom = ImageOps.invert(desk).getbbox() or (0, 0, *desk.size)
    across, down = even.width / desk.width, even.height / desk.height
    return even.crop((left * across, top * down, right * across, bottom * down))


def _white_points(even: Image.Image, bare: Image.Image) -> Colour:
    """For each channel, the level just under the paper's own grain."""
    histogram = even.histogram(bare)
    points = []
    for start in (0, 256, 512):
        channel = histogram[start : start + 256]
        middle = pixels.percentile(channel, 0.55)
        grain = pixels.percentile(channel, 0.9) - middle
        points.append(max(200, middle - 7 - 2 * grain))
    return points[0], points[1], points[2]


def _tone_curves(whites: Colour, ink: Image.Image) -> list[int]:
    """Takes the grain to white, and deepens the ink the more the fainter it is."""
    depth = pixels.percentile([0] * 10 + ink.histogram()[10:], 0.95)
    gain = min(_MOST_GAIN, max(1.1, 190 / max(depth, 1)))
    return [min(255, max(0, round(255 - (white - value) * gain))) for white in whites for value in range(256)]
