"""Fog: the sketch is blurred, and banks of mist lie over it."""

from random import Random

from PIL import Image, ImageChops, ImageFilter, ImageOps

from bot.art.noise import looking, shapes
from bot.art.noise.normalised import Drawing, strengthen_ink
from bot.art.toolkit import pixels


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    blur = ImageFilter.GaussianBlur(7 if len(drawing.parts) == 1 else 5)
    view = strengthen_ink(drawing.picture.reduce(4).filter(blur), drawing.ground, 170)
    broad, wisps = (shapes.grain(rng, size).resize(view.size) for size in ((4, 7), (9, 18)))
    banks = Image.blend(broad, wisps, 0.3)
    mist = "#6E7787" if drawing.on_dark else "#D3DAE3"
    view.paste(mist, mask=banks.point(lambda value: 1.1 * value - 30))
    return shapes.enlarged(view)


def look(picture: Image.Image) -> list[Image.Image]:
    """Lifts the mist, sharpens what is under it, and stands back."""
    view = picture.reduce(4)
    if not looking.is_coloured_in(view, ground := looking.ground_of(view)):
        if sum(ground) < 384:
            view = ImageChops.invert(view)
        # What is left when the lines are wiped out is the mist.
        mist = pixels.erode(pixels.dilate(view, 22), 14).filter(ImageFilter.GaussianBlur(8))
        view = pixels.divide(view, mist)
    sharp = view.filter(ImageFilter.UnsharpMask(6, 200, 0)).point(lambda level: 1.08 * level)
    sharp = ImageOps.autocontrast(sharp, preserve_tone=True)
    return [sharp.resize((256, 256)), looking.from_afar(sharp)]
