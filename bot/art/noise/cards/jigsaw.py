"""Jigsaw: the sketch arrives as nine jumbled pieces."""

from functools import cache
from random import Random

from PIL import Image, ImageChops, ImageOps
from PIL.Image import Resampling

from bot.art.noise import looking, shapes
from bot.art.noise.normalised import SIZE, Box, Drawing
from bot.art.noise.shapes import SQUARE
from bot.art.toolkit import pixels
from bot.art.toolkit.pixels import Cell, lay, paint

_SIDE = 200
_REACH = 56
"""The room round a piece for its knobs."""
_PITCH = 238
_HOMES = [(column, row) for row in range(3) for column in range(3)]


def effect(drawing: Drawing, rng: Random) -> Image.Image:
    whole = shapes.plain(drawing.ground)
    box = (30, 30, SIZE - 30, SIZE - 30)
    whole.paste(pixels.scaled(drawing.picture, (3 * _SIDE,) * 2, box, Resampling.BICUBIC), (_REACH, _REACH))
    places = _HOMES.copy()
    # Exactly three pieces stay in place, to give the guessers a start.
    while sum(home == place for home, place in zip(_HOMES, places, strict=True)) != 3:
        rng.shuffle(places)
    scene = shapes.desk(drawing)
    for (column, row), place in zip(_HOMES, places, strict=True):
        knobs = _knobs(column, row)
        piece = whole.crop(
            (column * _SIDE, row * _SIDE, (column + 1) * _SIDE + 2 * _REACH, (row + 1) * _SIDE + 2 * _REACH)
        )
        shape = shapes.jigsaw_piece(_SIDE, _REACH, knobs)
        left, top = (index * _PITCH - 10 + rng.randint(-7, 7) for index in place)
        paint(scene, shapes.SHADOW, shapes.jigsaw_shadow(_SIDE, _REACH, knobs), (left, top))
        lay(scene, piece, shape, (left, top))
    return scene


def look(picture: Image.Image) -> list[Image.Image]:
    """Does the jigsaw. A piece's flat sides and knobs say where it belongs."""
    desk = looking.desk_in(picture)
    tiles = {place: _tile(desk, place) for place in _HOMES}
    small = {home: shapes.jigsaw_piece(_SIDE, _REACH, _knobs(*home)).reduce(4) for home in _HOMES}
    misfits = []
    for place, tile in tiles.items():
        filled = ImageChops.invert(desk.crop(tile).reduce(4))
        misfits += [
            (looking.total(ImageChops.difference(filled, small[home])), place, home) for home in _HOMES
        ]
    found: dict[Cell, Box] = {}
    for _, place, home in sorted(misfits):
        if place in tiles and home not in found:
            found[home] = tiles.pop(place)
    size = (3 * _SIDE + 2 * _REACH,) * 2
    whole, seams, covered = Image.new("RGB", size), Image.new("L", size, 255), Image.new("L", SQUARE)
    for home in reversed(_HOMES):  # From the top down, since a knob may lie over another piece.
        tile, corner = found[home], (home[0] * _SIDE, home[1] * _SIDE)
        showing = ImageChops.subtract(_outline(home, -3), covered.crop(tile))
        whole.paste(picture.crop(tile), corner, showing)
        seams.paste(0, corner, showing)
        covered.paste(255, tile[:2], _outline(home, 6))
    return [looking.filled_in(ImageOps.crop(whole, _REACH), ImageOps.crop(seams, _REACH))]


def _knobs(column: int, row: int) -> tuple[int, ...]:
    out = (-1) ** (column + row)
    return out * (row > 0), -out * (column < 2), out * (row < 2), -out * (column > 0)


@cache
def _outline(home: Cell, margin: int) -> Image.Image:
    piece = pixels.above(shapes.jigsaw_piece(_SIDE, _REACH, _knobs(*home)), 127)
    return pixels.dilate(piece, margin) if margin > 0 else pixels.erode(piece, -margin)


def _tile(desk: Image.Image, place: Cell) -> Box:
    """The box of the piece that lies at a place, found from the desk beside its top left corner."""
    x, y = (index * _PITCH - 10 + _REACH for index in place)
    left = x - 12 + round(pixels.count(desk.crop((x - 12, y + 12, x + 12, y + 20))) / 8) + 1 - _REACH
    top = y - 12 + round(pixels.count(desk.crop((x + 12, y - 12, x + 20, y + 12))) / 8) + 1 - _REACH
    return left, top, left + _SIDE + 2 * _REACH, top + _SIDE + 2 * _REACH
