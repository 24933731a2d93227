"""Shredded: the sketch is cut into strips, which slip up and down and swap places."""

from functools import cache
from itertools import pairwise, product
from random import Random

from PIL import Image, ImageChops, ImageFilter
from PIL.Image import Resampling

from bot.art.noise import looking, shapes
from bot.art.noise.normalised import SIZE, Drawing
from bot.art.toolkit import pixels

_STRIPS = 12
_WIDTH = SIZE // _STRIPS
_LENGTH = SIZE - 60
_SWAPS = ((1, 2, 3), (6, 7, 8, 9))
"""One strip of each group changes places with the strip to its right."""


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    order = _swapped(tuple(map(rng.choice, _SWAPS)))
    scene, sign = shapes.desk(drawing), rng.choice((-1, 1))
    for place, strip in enumerate(order):
        piece = drawing.picture.crop((strip * _WIDTH + 3, 30, (strip + 1) * _WIDTH - 3, SIZE - 30))
        left, top = place * _WIDTH + 3, 30 + sign * (-1) ** place * rng.randint(16, 84)
        scene.paste(shapes.SHADOW, (left + 2, top + 4, left + piece.width + 2, top + piece.height + 4))
        scene.paste(piece, (left, top))
    return scene


def look(picture: Image.Image) -> list[Image.Image]:
    """Lines the strips up, and puts them in the order in which their edges match best."""
    paper = ImageChops.invert(looking.desk_in(picture))
    opaque, strips = picture.convert("RGBA"), []
    for left in range(0, SIZE, _WIDTH):
        column = paper.crop((left + 12, 0, left + _WIDTH - 12, SIZE)).resize((1, SIZE), Resampling.BOX)
        _, top, _, bottom = pixels.above(column, 127).getbbox() or (0, 0, 0, SIZE)
        # One end may be off the picture. The lower end has a shadow.
        top = top if top > SIZE - bottom else bottom - 4 - _LENGTH
        box = left + 4, top + 4, left + _WIDTH - 4, top + _LENGTH - 4
        strips.append(opaque.crop(box).resize((_WIDTH, _LENGTH)))

    # The first strip has next to no ink. Its colour stands in for the ends that are off the picture.
    ground = Image.new("RGBA", (_WIDTH, _LENGTH), pixels.median_colour(strips[0]))
    strips = [Image.alpha_composite(ground, strip).convert("RGB") for strip in strips]

    def edge(strip: int, x: int) -> Image.Image:
        return strips[strip].crop((x, 0, x + 1, _LENGTH)).filter(ImageFilter.GaussianBlur(6))

    @cache
    def mismatch(left: int, right: int) -> float:
        return looking.total(pixels.distance(edge(left, _WIDTH - 1), edge(right, 0)))

    order = min(map(_swapped, product(*_SWAPS)), key=lambda order: sum(mismatch(*p) for p in pairwise(order)))
    whole = Image.new("RGB", (SIZE, _LENGTH))
    for place, index in enumerate(order):
        whole.paste(strips[index], (place * _WIDTH, 0))
    return [whole]


def _swapped(lefts: tuple[int, ...]) -> list[int]:
    order = list(range(_STRIPS))
    for left in lefts:
        order[left], order[left + 1] = order[left + 1], order[left]
    return order
