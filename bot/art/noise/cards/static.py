"""Static: the sketch arrives among specks."""

from random import Random

from PIL import Image, ImageChops, ImageFilter
from PIL.Image import Resampling

from bot.art.noise import looking, shapes
from bot.art.noise.normalised import SIZE, Drawing, strengthen_ink
from bot.art.noise.shapes import SQUARE
from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import Colour


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    # The drawing is made as coarse as the specks. Otherwise its smooth lines would stand out at once.
    cells = 96 if drawing.stroke < 12 and drawing.cover < 0.25 else 64
    screen = strengthen_ink(drawing.picture.reduce(SIZE // cells), drawing.ground, 190, part=0.6)
    for row in range(cells):
        line = screen.crop((0, row, cells, row + 1))
        screen.paste(ImageChops.offset(line, rng.choice((-1, 0, 0, 0, 0, 0, 1)), 0), (0, row))
    storm = min(0.17, 0.04 + 0.36 * drawing.cover)
    for colour, part in ((drawing.ground, 1.8 * storm), (drawing.paint, storm), (drawing.ink, storm)):
        screen.paste(colour, mask=pixels.below(shapes.grain(rng, screen.size), 256 * part))
    return screen.resize(SQUARE, Resampling.NEAREST)


def look(picture: Image.Image) -> list[Image.Image]:
    """Drops the specks that stand alone, and smooths what is left."""
    ground, screen = looking.ground_of(picture), looking.big_pixels(picture, 96, 64)
    areas = screen.filter(ImageFilter.MedianFilter()).filter(ImageFilter.MedianFilter())
    if looking.is_coloured_in(areas, ground):  # Its storm is so thick that the specks touch.
        return [_smooth(_without_specks(areas, ground)), looking.from_afar(screen)]
    return [_smooth(_without_specks(screen, ground))]


def _without_specks(screen: Image.Image, ground: Colour) -> Image.Image:
    marked = pixels.above(pixels.distance(screen, ground), 60)
    specks = (cell for blob in pixels.blobs(marked) if len(blob) < 9 for cell in blob)
    return Image.composite(Image.new("RGB", screen.size, ground), screen, pixels.mask_of(specks, screen.size))


def _smooth(screen: Image.Image) -> Image.Image:
    return screen.resize((256, 256), Resampling.BICUBIC).filter(ImageFilter.GaussianBlur(2))
