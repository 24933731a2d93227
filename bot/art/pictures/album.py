"""The album: every turn of a game, in pages."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from bot.art.picture import Sketch
from bot.art.pictures import guess_chips, labels, story_parts
from bot.art.pictures.backdrop import HEADER, MARGIN, backdrop, panel
from bot.art.pictures.guess_chips import chip
from bot.art.pictures.score_card import BANNER, winners_banner
from bot.art.pictures.turn_tile import Sketches
from bot.art.toolkit import drawable_text
from bot.art.toolkit.icons import token
from bot.art.toolkit.surface import WIDTH, Box, Surface
from bot.art.toolkit.theme import CREASE, GOLD, ORANGE, PENCIL
from bot.language import _
from bot.rules.model.views import Outcome, RoundStory, ScoreCard, Story

T = TypeVar("T")

PAGE_LIMIT = 900_000
"""The most bytes in a page, so that ten pages fit in one upload."""

_PAGE_HEIGHT = 2150
"""The most height that a page's turns may take. It is about one phone screen."""
_PAD = 24
_GAP = 40
_SHEET = 350
_THUMB = 170
_GUESS = 45
_TALL, _SHORT = _SHEET + 2 * _PAD + 10, 176


def album_pages(stories: Sequence[Story]) -> list[Sequence[Story]]:
    """A turn is never split."""
    return even_pages(stories, _height, _PAGE_HEIGHT)


def even_pages(parts: Sequence[T], height: Callable[[T], int], most: int) -> list[Sequence[T]]:
    """As few pages of height `most` as will hold the parts, filled evenly."""
    fullest = _split(parts, height, most)
    splits = (_split(parts, height, limit) for limit in range(_TALL, most, 50))
    return next((pages for pages in splits if len(pages) == len(fullest)), fullest)


def draw_album_page(
    stories: Sequence[Story],
    sketches: Sketches,
    *,
    page: int,
    pages: int,
    scores: ScoreCard,
) -> bytes:
    """The first page is headed by the winners."""
    crowned = page == 1 and bool(scores.crowned)
    y = HEADER + 18 + (BANNER + 26 if crowned else 0)
    height = y + sum(_height(story) for story in stories)
    surface = backdrop(height, _("The album"), labels.page(page, pages))
    if crowned:
        winners_banner(surface, Box(MARGIN, HEADER, WIDTH - 2 * MARGIN, BANNER), scores)
    for story in stories:
        _turn(surface, Box(MARGIN, y, WIDTH - 2 * MARGIN, _height(story) - _GAP), story, sketches)
        y += _height(story)
    return surface.encode(PAGE_LIMIT)


def _split(parts: Sequence[T], height: Callable[[T], int], limit: int) -> list[Sequence[T]]:
    pages: list[list[T]] = []
    used = 0
    for part in parts:
        if not pages or used + height(part) > limit:
            pages.append([])
            used = 0
        pages[-1].append(part)
        used += height(part)
    return list(pages)


def _height(story: Story) -> int:
    return sum(_round_height(each) for each in story.rounds) + _GAP


def _round_height(round_: RoundStory) -> int:
    return _SHORT if round_.outcome is Outcome.UNSENT else _TALL


def _turn(surface: Surface, box: Box, story: Story, sketches: Sketches) -> None:
    panel(surface, box)
    y = box.y
    for each in story.rounds:
        row = Box(box.x + _PAD, y + _PAD + 8, box.w - 2 * _PAD, _round_height(each) - 2 * _PAD - 10)
        _round(surface, row, each, None if each.taken_down else sketches.get((story.turn, each.round.number)))
        if y == box.y:
            story_parts.tab(surface, (row.x, y), labels.turn(story.turn), GOLD)
        else:
            for x in range(row.x, row.right - 12, 24):
                surface.fill(Box(x, y - 1, 13, 3), CREASE)
            story_parts.tab(surface, (row.x, y + 3), labels.round_(each.round.number), CREASE)
        y += _round_height(each)


def _round(surface: Surface, row: Box, round_: RoundStory, sketch: Sketch | None) -> None:
    frame = Box(row.x, row.y, _SHEET, row.h)
    if sketch:
        story_parts.sheet(surface, frame, sketch.drawn)
    else:
        story_parts.notice(surface, frame, story_parts.why_no_sketch(round_))
    x = frame.right + _PAD
    width = row.right - x
    story_parts.title(surface, Box(x, row.y - 12, width, 76), round_.messages, 60)
    badge = story_parts.verdict(surface, (row.right, row.y + 96), round_)
    _credit(surface, Box(x, badge.y, badge.x - 12 - x, badge.h), round_)
    if round_.outcome is Outcome.UNSENT:
        return

    noise = round_.round.noise
    thumb = Box(x, row.y + 140, _THUMB, _THUMB)
    if sketch and story_parts.altered(round_, sketch):
        story_parts.sheet(surface, thumb, sketch.received)
    else:
        story_parts.noise_medal(surface, thumb.centre, _THUMB // 2 - 6, noise)
    caption = Box(thumb.x - 14, thumb.bottom + 4, thumb.w + 28, 56)
    surface.paragraph(labels.noise_name(noise), caption, 27, ORANGE.dark if noise else PENCIL)
    _guesses(
        surface, Box(thumb.right + 20, thumb.y, row.right - thumb.right - 20, row.bottom - thumb.y), round_
    )


def _credit(surface: Surface, box: Box, round_: RoundStory) -> None:
    if artists := story_parts.artists(round_):
        surface.place(token(artists[0], 40), (box.x + 20, box.cy))
        byline = story_parts.byline(round_)
        surface.text(byline, (box.x + 48, box.cy), 30, width=box.w - 48, smallest=24, bold=False)


def _guesses(surface: Surface, area: Box, round_: RoundStory) -> None:
    """The right answers, and then as many of the best wrong ones as fit."""
    found = zip(round_.finders, round_.messages, strict=False)
    chips = [
        *(chip(message, right=True, note=drawable_text.name(finder)) for finder, message in found if finder),
        *(chip(said.text, right=False, note=drawable_text.name(said.by)) for said in round_.wrong),
    ]
    step = _GUESS + guess_chips.GAP
    for number, each in enumerate(chips[: (area.h + guess_chips.GAP) // step]):
        guess_chips.draw_slim(surface, Box(area.x, area.y + number * step, area.w, _GUESS), each)
    if not chips:
        story_parts.notice(surface, area._replace(h=60), labels.no_guesses())
