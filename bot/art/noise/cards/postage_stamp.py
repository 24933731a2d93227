"""Postage stamp: the sketch shrinks to a stamp on an envelope."""

from random import Random

from PIL import Image, ImageColor
from PIL.Image import Resampling

from bot.art.noise import looking, shapes
from bot.art.noise.normalised import SIZE, Drawing, strengthen_ink
from bot.art.toolkit import pixels, theme


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    # The stamp has few pixels, so that zooming in reveals little more.
    cells = 32 if len(drawing.parts) == 1 else 48  # Two drawings share the stamp, so each is smaller.
    printed = strengthen_ink(drawing.picture.reduce(SIZE // cells), drawing.ground, 220).resize((80, 80))
    left, top = rng.randint(550, 580), rng.randint(60, 90)
    scene, stamp = shapes.envelope(), shapes.perforated(132)
    scene.paste("#B9A783", (left + 1, top + 3), stamp)
    scene.paste("white", (left, top), stamp)
    scene.paste(theme.NOISE, (left + 14, top + 14, left + 118, top + 118))
    scene.paste(drawing.ground, (left + 20, top + 20, left + 112, top + 112))
    scene.paste(printed, (left + 26, top + 26))
    scene.paste(theme.INK, (left - 260, top + 58), shapes.postmark())
    return scene


def look(picture: Image.Image) -> list[Image.Image]:
    """Leans in to the stamp, and paints out the postmark."""
    corner = picture.crop((540, 50, 720, 230))
    frame = pixels.erode(pixels.near(corner, ImageColor.getrgb(theme.NOISE)[:3], 60), 1)
    left, top, right, bottom = frame.getbbox() or (0, 0, *corner.size)
    x, y = (left + right) // 2, (top + bottom) // 2
    postmark = Image.new("L", corner.size)
    postmark.paste(shapes.postmark(), (x - 66 - 260, y - 66 + 58))
    clear = looking.filled_in(corner, pixels.above(postmark, 10))
    return [clear.crop((x - 42, y - 42, x + 42, y + 42)).resize((256, 256), Resampling.LANCZOS)]
