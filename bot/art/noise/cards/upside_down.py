"""Upside down: the sketch arrives on its head."""

from random import Random

from PIL import Image

from bot.art.noise import looking
from bot.art.noise.normalised import Drawing


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    # It is tilted too, so that players see it as the card's effect and not as a wrongly rotated photo.
    angle = 180 + rng.choice((-1, 1)) * rng.uniform(4, 7)
    return drawing.picture.rotate(angle, fillcolor=drawing.ground)


def look(picture: Image.Image) -> list[Image.Image]:
    """Turns it round, and tries it tilted each way."""
    ground = looking.ground_of(picture)
    return [picture.rotate(180 + tilt, fillcolor=ground) for tilt in (-5, 5)]
