"""Tells a photo of the world from what may be a sketch."""

from PIL import Image, ImageChops

from bot.art.decoding.decode import decode
from bot.art.decoding.unusable import Fault, UnusableSketch
from bot.art.intake import paper
from bot.art.intake.prepare import SIDE
from bot.art.toolkit.pixels import above, below, share


def could_be_drawn(data: bytes) -> bool:
    """False for a file that is no picture, and for a photo that shows nothing like paper."""
    try:
        picture = decode(data, SIDE)
        if picture.mode == "RGBA" or paper.is_digital(picture) or _mostly_pale(picture):
            return True
        return paper.scan(picture) is not None
    except UnusableSketch as error:
        return error.code is not Fault.NOT_A_PICTURE


def _mostly_pale(photo: Image.Image) -> bool:
    """Paper can be too small or too unevenly lit to be scanned."""
    _, saturation, value = photo.resize((64, 64)).convert("HSV").split()
    return share(ImageChops.darker(below(saturation, 80), above(value, 110))) > 0.5
