"""A whole turn of a party as a tile: its last sketch large, the others small, and one guess."""

from bisect import bisect_right
from collections.abc import Mapping

from bot.art.picture import Sketch
from bot.art.pictures import guess_chips, labels, story_parts
from bot.art.pictures.backdrop import panel
from bot.art.pictures.guess_chips import Chip
from bot.art.toolkit import drawable_text
from bot.art.toolkit.icons import icon
from bot.art.toolkit.lettering import fit_line
from bot.art.toolkit.surface import Box, Surface
from bot.art.toolkit.theme import GOLD, GREEN, INK, ORANGE, PENCIL
from bot.rules.model.views import Outcome, RoundStory, Story

Sketches = Mapping[tuple[int, int], Sketch]
"""Sketches, keyed by turn and round number."""

_PAD = 10
_TITLE = 64
_TALLEST_TITLE = 160
"""The height of five lines. When a title is taller than `_TITLE`, the sketch shrinks to make room."""
_NAMES = 42
_FOOT = 100


def pictured(story: Story, sketches: Sketches) -> list[tuple[RoundStory, Sketch]]:
    """The rounds that have a sketch to show."""
    found = ((told, sketches.get((story.turn, told.round.number))) for told in story.rounds)
    return [(told, sketch) for told, sketch in found if sketch and not told.taken_down]


def tile_height(width: int) -> int:
    return _TITLE + _NAMES + width - 2 * _PAD + _FOOT


def draw_tile(surface: Surface, box: Box, story: Story, sketches: Sketches) -> None:
    panel(surface, box, radius=22)
    x, side, last = box.x + _PAD, box.w - 2 * _PAD, story.rounds[-1]
    mark, hue = ("tick", GREEN) if last.outcome is Outcome.RECEIVED else ("cross", ORANGE)
    surface.place(icon(mark, 48, hue.main), (x + side - 26, box.y + _TITLE // 2 + 4))
    title = max(_TITLE, story_parts.title_height(last.messages, side - 64, _TALLEST_TITLE))
    story_parts.title(surface, Box(x + 6, box.y + 4, side - 64, title), last.messages, 52)
    _route(surface, Box(x + 6, box.y + title, side - 12, _NAMES - 4), story)
    sheet = side - (title - _TITLE)
    frame = Box(box.cx - sheet // 2, box.y + title + _NAMES, sheet, sheet)
    foot = Box(x, frame.bottom + 12, side, _FOOT - 22)
    if rounds := pictured(story, sketches):
        story_parts.sheet(surface, frame, rounds[-1][1].drawn)
        foot = _insets(surface, foot, rounds)
    else:
        story_parts.notice(surface, frame, story_parts.why_no_sketch(last))
    if chip := _best_guess(story):
        guess_chips.draw_block(surface, foot, chip)


def _route(surface: Surface, box: Box, story: Story) -> None:
    """Draws the players' names in order, with an arrow from each illustrator to their receiver."""
    names, x = drawable_text.names(story_parts.route(story)), box.x
    room = box.w - 30 * (len(names) - 1)
    size = 34 if sum(fit_line(name, box.w, 34, bold=False).width for name in names) <= room else 27
    widths = [fit_line(name, box.w, size, bold=False).width for name in names]
    # Short names leave their room to long ones.
    share = bisect_right(range(1, room + 1), room, key=lambda most: sum(min(w, most) for w in widths))
    for number, name in enumerate(names):
        if number:
            surface.arrowhead((x - 14, box.cy + 1), (1, 0), 20, PENCIL)
        x = surface.text(name, (x, box.cy), size, width=share, bold=False).right + 30


def _insets(surface: Surface, foot: Box, rounds: list[tuple[RoundStory, Sketch]]) -> Box:
    """Draws thumbnails of round 1 and of the sketch as received.

    Returns the box that is left between them.
    """
    (told, sketch), side = rounds[-1], foot.w // 4
    top, left, right = foot.bottom - side, foot.x, foot.right
    if len(rounds) > 1:
        story_parts.sheet(surface, Box(left, top, side, side), rounds[0][1].drawn)
        surface.disc((left + 10, top + 2), 17, INK)
        surface.disc((left + 10, top + 2), 14, GOLD)
        surface.text("1", (left + 10, top + 2), 24, align="centre")
        left += side + 8
    if story_parts.altered(told, sketch):
        story_parts.sheet(surface, Box(right - side, top, side, side), sketch.received)
        story_parts.noise_medal(surface, (right - 14, top), 22, told.round.noise)
        right -= side + 8
    elif told.round.noise:
        story_parts.noise_medal(surface, (right - 38, foot.cy), 38, told.round.noise)
        right -= 84
    return foot._replace(x=left, w=right - left)


def _best_guess(story: Story) -> Chip | None:
    if said := story_parts.best_wrong(story):
        return guess_chips.chip(said.text, right=False)
    last = story.rounds[-1]
    return Chip(labels.outcome(last), right=True) if last.outcome is Outcome.RECEIVED else None
