"""The parts that every picture shares: the background of doodles, the title and the game's logo."""

from PIL import Image, ImageChops

from bot.art.pictures import labels
from bot.art.toolkit.icons import icon
from bot.art.toolkit.image_cache import sprite
from bot.art.toolkit.surface import WIDTH, Box, Surface
from bot.art.toolkit.theme import (
    GOLD,
    INK,
    MESSAGE,
    MOONLIGHT,
    NIGHT,
    NIGHT_DOODLE,
    NIGHT_SHADOW,
    NOISE,
    PAPER,
    RECEIVER,
    WHITE,
)

MARGIN = 30
HEADER = 92

_MARK = 260
_ASIDE = 200
"""The least width that a title leaves for the subtitle beside it."""
_TILE = (440, 330)
_DOODLES = ("pencil", "one-line", "envelope", "cat", "bubble", "glimpse", "jigsaw", "frog", "fog", "crown")


def doodled(width: int, height: int) -> Surface:
    surface = Surface(Image.new("RGB", (width, height), None))
    for y in range(0, height, _TILE[1]):
        for x in range(0, width, _TILE[0]):
            surface.image.paste(_tile(), (x, y))
    return surface


def backdrop(height: int, title: str, aside: str = "", *, width: int = WIDTH) -> Surface:
    surface = doodled(width, height)
    middle = HEADER // 2 + 2
    room = width - 2 * MARGIN - (_ASIDE if aside else 0) - _MARK
    heading = surface.text(title, (MARGIN + 4, middle), 44, PAPER, width=room, smallest=30)
    mark = surface.text(labels.GAME, (width - MARGIN - 4, middle), 38, GOLD, align="right")
    surface.place(_three_cards(), (mark.x - 46, middle))
    if aside:
        x = heading.right + 22
        surface.text(aside, (x, middle + 4), 30, MOONLIGHT, width=mark.x - 100 - x, smallest=24, bold=False)
    return surface


def panel(surface: Surface, box: Box, colour: str = PAPER, radius: int = 28) -> None:
    """Draws a rounded panel with a shadow."""
    shadow(surface, box, radius)
    surface.rounded(box, radius, colour)


def shadow(surface: Surface, box: Box, radius: int) -> None:
    """Draws only the bottom of the shadow, since the card will cover the rest."""
    height = min(box.h, 2 * radius + 8)
    surface.rounded(Box(box.x, box.bottom + 8 - height, box.w, height), radius, NIGHT_SHADOW)


@sprite
def _tile() -> Image.Image:
    tile = Surface(Image.new("RGB", _TILE, NIGHT))
    for row in range(3):
        for column in range(4):
            doodle = _outline(_DOODLES[(column + row * 4) % len(_DOODLES)])
            tilt = (column * 37 + row * 23) % 60 - 30
            centre = (column * 110 + 32 + row % 2 * 44, row * 110 + 40 + column % 2 * 28)
            tile.stamp(doodle.rotate(tilt, Image.Resampling.BICUBIC, expand=True), centre, NIGHT_DOODLE)
    return tile.image


def _outline(name: str) -> Image.Image:
    """The inked lines of an icon, as a mask."""
    drawing = icon(name, 54, WHITE)
    lines = drawing.convert("L").point(lambda grey: max(0, 255 - 2 * grey))
    return ImageChops.multiply(lines, drawing.getchannel("A"))


@sprite
def _three_cards() -> Image.Image:
    fan = Image.new("RGBA", (76, 60))
    for colour, tilt, x, y in ((MESSAGE, 18, 0, 6), (NOISE, 0, 23, 6), (RECEIVER, -18, 33, 6)):
        card = Surface(Image.new("RGBA", (30, 42), INK + "00"))
        card.outlined(Box(0, 0, 30, 42), 7, colour, PAPER)
        fan.alpha_composite(card.image.rotate(tilt, Image.Resampling.BICUBIC, expand=True), (x, y))
    return fan
