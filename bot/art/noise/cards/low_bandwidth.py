"""Low bandwidth: the sketch arrives in big pixels."""

from random import Random

from PIL import Image, ImageChops
from PIL.Image import Resampling

from bot.art.noise import looking
from bot.art.noise.normalised import SIZE, Drawing, strengthen_ink
from bot.art.noise.shapes import SQUARE


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    shifted = ImageChops.offset(drawing.picture, rng.randint(-16, 16), rng.randint(-16, 16))
    cells = 16 if len(drawing.parts) == 1 else 24  # Two drawings share the sheet, so each is smaller.
    return strengthen_ink(shifted.reduce(SIZE // cells), drawing.ground, 210).resize(
        SQUARE, Resampling.NEAREST
    )


def look(picture: Image.Image) -> list[Image.Image]:
    """Squints and stands back, so that the pixels run together."""
    screen = looking.big_pixels(picture, 16, 24)
    return [screen.resize((256, 256), Resampling.LANCZOS), looking.from_afar(screen)]
