"""A picture of several turns from a party's show, in two columns."""

from collections.abc import Sequence

from bot.art.pictures.backdrop import doodled
from bot.art.pictures.reveal import LIMIT
from bot.art.pictures.round_panel import EDGE, PANEL
from bot.art.pictures.turn_tile import Sketches, draw_tile, tile_height
from bot.art.toolkit.surface import WIDTH, Box
from bot.rules.model.views import Story

PER_PICTURE = 4
"""A third row would make the picture so tall that Discord shrank it."""

_GAP = 16
_TILE = (PANEL - _GAP) // 2
_FOOT = 150


def best_last(stories: Sequence[Story]) -> Sequence[Story]:
    """Reverses a slide's turns, so that the best one is at the end of the post, which stays on screen."""
    return stories[::-1]


def gallery_pages(stories: Sequence[Story]) -> list[Sequence[Story]]:
    ordered = best_last(stories)
    return [ordered[at : at + PER_PICTURE] for at in range(0, len(ordered), PER_PICTURE)]


def draw_gallery(stories: Sequence[Story], sketches: Sketches) -> bytes:
    step = tile_height(_TILE, _FOOT) + _GAP
    surface = doodled(WIDTH, EDGE + (len(stories) + 1) // 2 * step)
    for number, story in enumerate(stories):
        row, column = divmod(number, 2)
        alone = not column and number == len(stories) - 1
        x = (WIDTH - _TILE) // 2 if alone else EDGE + column * (_TILE + _GAP)
        draw_tile(surface, Box(x, EDGE + row * step, _TILE, step - _GAP), story, sketches)
    return surface.encode(LIMIT)
