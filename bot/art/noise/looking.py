"""Ways of looking that several NOISE cards share."""

from operator import mul

from PIL import Image, ImageChops
from PIL.Image import Resampling

from bot.art.noise import shapes
from bot.art.noise.normalised import SIZE, commonest
from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import Colour


def desk_in(picture: Image.Image) -> Image.Image:
    """A mask of where the desk shows between pieces of paper."""
    edge = picture.crop((0, 0, 12, SIZE))
    desk = max(shapes.DESKS, key=lambda colour: pixels.count(pixels.near(edge, colour, 20)))
    return pixels.near(picture, desk, 20)


def ground_of(picture: Image.Image) -> Colour:
    """The colour of the paper, which shows round the drawing."""
    rim, width = Image.new("L", picture.size, 255), picture.width // 12
    rim.paste(0, (width, width, picture.width - width, picture.height - width))
    return commonest(picture, rim)


def is_coloured_in(picture: Image.Image, ground: Colour) -> bool:
    """Whether the drawing has broad areas of colour, and not only lines."""
    small = picture.resize((48, 48), Resampling.BOX)
    red, green, blue = small.split()
    colourful = pixels.above(
        ImageChops.lighter(ImageChops.difference(red, green), ImageChops.difference(green, blue)), 28
    )
    marked = pixels.above(pixels.distance(small, ground), 40)
    return pixels.share(pixels.erode(ImageChops.darker(colourful, marked), 1)) > 0.02


def from_afar(picture: Image.Image) -> Image.Image:
    """A picture so small that its blur does not show."""
    return picture.resize((104, 104), Resampling.LANCZOS)


def total(grey: Image.Image) -> int:
    return sum(map(mul, range(256), grey.histogram()))


def big_pixels(picture: Image.Image, *counts: int) -> Image.Image:
    """Shrinks a picture of plain squares to one pixel for each. `counts` are how many there may be across."""
    grey = picture.convert("L")

    def misfit(cells: int) -> int:
        squares = grey.reduce(SIZE // cells).resize(grey.size, Resampling.NEAREST)
        return total(ImageChops.difference(grey, squares))

    return picture.reduce(SIZE // min(counts, key=misfit))


def filled_in(picture: Image.Image, hidden: Image.Image) -> Image.Image:
    """Replaces what is `hidden` with the colours round it."""
    if min(picture.size) < 4 or not hidden.getbbox():
        return picture
    seen = picture.convert("RGBA")
    seen.putalpha(ImageChops.invert(hidden))
    half = seen.reduce(2)
    coarse = filled_in(half.convert("RGB"), pixels.below(half.getchannel("A"), 1))
    return Image.composite(coarse.resize(picture.size, Resampling.BILINEAR), picture, hidden)
