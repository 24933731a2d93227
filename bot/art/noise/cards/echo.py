"""Echo: the sketch arrives several times over, each time a little fainter."""

from math import tau
from random import Random

from PIL import Image, ImageChops

from bot.art.noise import looking, shapes
from bot.art.noise.normalised import Drawing
from bot.art.noise.shapes import towards
from bot.art.toolkit import pixels

_FADING = 0.11


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    copies = 4 if drawing.stroke < 16 else 3  # More copies of thick lines would merge into one mass.
    mix = ImageChops.lighter if drawing.on_dark else ImageChops.darker
    scene = ground = shapes.plain(drawing.ground)
    start = rng.uniform(0, tau)
    for copy in range(copies):
        x, y = towards((0, 0), start + tau * copy / copies, rng.uniform(60, 95))
        repeat = drawing.picture.rotate(
            rng.uniform(-14, 14), translate=(int(x), int(y)), fillcolor=drawing.ground
        )
        scene = mix(scene, Image.blend(repeat, ground, _FADING * copy)) if copy else repeat
    return scene if drawing.ground == pixels.WHITE else mix(scene, ground)


def look(picture: Image.Image) -> list[Image.Image]:
    """Keeps to the boldest copy."""
    ground = looking.ground_of(picture)
    strength = pixels.distance(picture, ground)
    inked = [0] * 40 + strength.histogram()[40:]
    least = pixels.percentile(inked, 0.95) * (1 - _FADING / 2)
    # Pencil is uneven, so much of its boldest copy is fainter than parts of the others.
    even = sum(inked[round(least) :]) > 0.13 * sum(inked)
    bold = pixels.above(strength, least if even else pixels.percentile(inked, 0.72))
    boldest = Image.composite(picture, shapes.plain(ground), bold)
    return [boldest] if even and not looking.is_coloured_in(picture, ground) else [boldest, picture]
