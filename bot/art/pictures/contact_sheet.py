"""Numbered sketches side by side, to choose one from."""

from collections.abc import Sequence

from PIL import Image

from bot.art.pictures import story_parts
from bot.art.toolkit.surface import WIDTH, Box, Surface
from bot.art.toolkit.theme import GOLD, INK, MANILA, PAPER, PENCIL

PER_SHEET = 9
"""Three rows of three make a square, which a phone shows at its full width."""

_GAP = 20
_BADGE = 42


def draw_contact_sheet(tiles: Sequence[bytes | str], first: int) -> bytes:
    """A tile is a sketch, or the words that stand in for it. They are numbered from `first`."""
    columns = 2 if len(tiles) <= 4 else 3
    step = (WIDTH - _GAP) // columns
    surface = Surface(Image.new("RGB", (WIDTH, _GAP + -(-len(tiles) // columns) * step), PAPER))
    for index, tile in enumerate(tiles):
        row, column = divmod(index, columns)
        box = Box(_GAP + column * step, _GAP + row * step, step - _GAP, step - _GAP)
        if isinstance(tile, bytes):
            story_parts.sheet(surface, box, tile)
        else:
            surface.rounded(box, 18, MANILA)
            surface.paragraph(tile, box.inset(24), 48, PENCIL, bold=False)
        corner = (box.x + _BADGE - 14, box.y + _BADGE - 14)
        surface.disc(corner, _BADGE, INK)
        surface.disc(corner, _BADGE - 4, GOLD)
        surface.text(str(first + index), corner, 52, align="centre")
    return surface.encode()
