"""Blinds: the sketch is seen between slats."""

from collections.abc import Iterator
from random import Random

from PIL import Image, ImageDraw
from PIL.Image import Resampling

from bot.art.noise import looking, shapes
from bot.art.noise.completion import completed
from bot.art.noise.normalised import SIZE, Drawing, unfairness
from bot.art.noise.shapes import SQUARE
from bot.art.toolkit import pixels

_PITCH, _SLAT = 96, 54
_CORDS = (90, SIZE - 90)


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    slat = shapes.slat(_SLAT)

    def hiding(top: int) -> float:
        return unfairness(drawing.shown(lambda x, y: (y - top) % _PITCH >= slat.height))

    # A drawing that lies along one slat would vanish, and one between two would be untouched.
    start = rng.choice(sorted(range(0, _PITCH, 4), key=hiding)[:3])
    pen = ImageDraw.Draw(drawing.picture, "RGBA")
    for top in range(start - _PITCH, SIZE, _PITCH):
        pen.rectangle((0, top, SIZE, top + slat.height + 2), "#00000030")
        drawing.picture.paste(slat, (0, top))
    for x in _CORDS:
        pen.line((x, 0, x, SIZE), "#8C7650", 5)
    return drawing.picture


def look(picture: Image.Image) -> Iterator[Image.Image]:
    """Finds the slats, leaves them out, and joins the lines that run behind them."""
    column, slat = picture.resize((1, SIZE), Resampling.BOX), shapes.slat(_SLAT).crop((0, 0, 1, _SLAT))

    def misfit(top: int) -> float:
        rows = range(top, top + 6 * _PITCH, _PITCH)
        return sum(looking.total(pixels.distance(column.crop((0, y, 1, y + _SLAT)), slat)) for y in rows)

    hidden = Image.new("L", SQUARE)
    for top in range(min(range(0, _PITCH, 4), key=misfit) - _PITCH, SIZE, _PITCH):
        hidden.paste(255, (0, top - 2, SIZE, top + _SLAT + 5))
    for x in _CORDS:
        hidden.paste(255, (x - 5, 0, x + 6, SIZE))
    yield completed(picture, hidden, reach=220)
    yield completed(picture, hidden, reach=0)
