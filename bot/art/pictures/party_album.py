"""A party's album, which shows its turns as tiles, wave by wave. A larger party gets more tiles on a page."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from bot.art.pictures import labels, story_parts
from bot.art.pictures.album import PAGE_LIMIT
from bot.art.pictures.backdrop import HEADER, MARGIN, backdrop
from bot.art.pictures.score_card import BANNER, winners_banner
from bot.art.pictures.turn_tile import Sketches, draw_tile, tile_height
from bot.art.toolkit.surface import Box
from bot.art.toolkit.theme import GOLD
from bot.language import _
from bot.rules.model.views import ScoreCard, Story

_GAP = 16
_TAB = 44
_FEW_PAGES = 4


class _Grid(NamedTuple):
    columns: int
    rows: int
    tile: int

    @property
    def holds(self) -> int:
        return self.columns * self.rows


_GRIDS = (_Grid(2, 2, 512), _Grid(3, 4, 420), _Grid(4, 5, 420))
"""With the densest grid, 200 turns take ten pages."""


def party_album_pages(stories: Sequence[Story]) -> list[Sequence[Story]]:
    """The turns that have a sketch, in the order of the shows, on evenly filled pages."""
    drawn = [
        story for story in stories if any(told.was_drawn and not told.taken_down for told in story.rounds)
    ]
    drawn.sort(key=_wave)
    if not drawn:
        return []
    grid = next((grid for grid in _GRIDS if len(drawn) <= grid.holds * _FEW_PAGES), _GRIDS[-1])
    rows, pages = -(-len(drawn) // grid.columns), -(-len(drawn) // grid.holds)
    cuts = [-(-rows * page // pages) * grid.columns for page in range(pages + 1)]
    return [drawn[start:end] for start, end in pairwise(cuts)]


def draw_party_page(
    stories: Sequence[Story], sketches: Sketches, *, page: int, pages: int, scores: ScoreCard
) -> bytes:
    """The first page is headed by the winners."""
    grid = next(grid for grid in _GRIDS if len(stories) <= grid.holds)
    across, down = grid.tile + _GAP, tile_height(grid.tile, grid.tile // 2 - 14) + _TAB
    inner = grid.columns * across - _GAP
    crowned = page == 1 and bool(scores.crowned)
    top = HEADER + _TAB - 10 + (BANNER + 16 if crowned else 0)
    surface = backdrop(
        top + -(-len(stories) // grid.columns) * down - 10,
        _("The album"),
        labels.page(page, pages),
        width=inner + 2 * MARGIN,
    )
    if crowned:
        winners_banner(surface, Box(MARGIN, HEADER, inner, BANNER), scores)
    for number, story in enumerate(stories):
        row, column = divmod(number, grid.columns)
        box = Box(MARGIN + column * across, top + row * down, grid.tile, down - _TAB)
        draw_tile(surface, box, story, sketches)
        if not number or _wave(story) != _wave(stories[number - 1]):
            story_parts.tab(surface, (box.x + 10, box.y - 16), labels.wave(_wave(story)), GOLD)
    return surface.encode(PAGE_LIMIT, best=82 if grid is _GRIDS[0] else 65)


def _wave(story: Story) -> int:
    return story.rounds[-1].round.wave
