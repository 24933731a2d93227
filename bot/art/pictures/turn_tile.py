"""A whole turn of a party as a tile: its last sketch, the noise, what was received, and the guesses."""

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
_NOISE = 56
_CHIP = 84
"""The least height of a guess."""


def pictured(story: Story, sketches: Sketches) -> list[tuple[RoundStory, Sketch]]:
    """The rounds that have a sketch to show."""
    found = ((told, sketches.get((story.turn, told.round.number))) for told in story.rounds)
    return [(told, sketch) for told, sketch in found if sketch and not told.taken_down]


def tile_height(width: int, foot: int) -> int:
    """`foot` is the side of the picture as it was received."""
    return _TITLE + _NAMES + width - _PAD + _NOISE + foot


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
    rounds = pictured(story, sketches)
    _noise(surface, Box(x, frame.bottom + 6, side, _NOISE - 8), rounds[-1][0] if rounds else last)
    foot = Box(x, frame.bottom + _NOISE, side, box.bottom - _PAD - frame.bottom - _NOISE)
    if rounds:
        story_parts.sheet(surface, frame, rounds[-1][1].drawn)
        foot = _insets(surface, foot, rounds)
    else:
        story_parts.notice(surface, frame, story_parts.why_no_sketch(last))
    chips = _guesses(story)[: max(1, foot.h // _CHIP)]
    step = min(3 * _CHIP // 2, (foot.h + 8) // max(1, len(chips)))
    for number, chip in enumerate(chips):
        guess_chips.draw_block(surface, Box(foot.x, foot.y + number * step, foot.w, step - 8), chip)


def _noise(surface: Surface, box: Box, told: RoundStory) -> None:
    if noise := told.round.noise:
        story_parts.noise_medal(surface, (box.x + 24, box.cy), 22, noise)
        surface.text(
            labels.noise_name(noise), (box.x + 54, box.cy), 38, ORANGE.dark, width=box.w - 54, smallest=24
        )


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
    """Draws the sketch as it was received, and round 1, which is smaller if there are both.

    Returns the box that is left for the guesses.
    """
    told, sketch = rounds[-1]
    altered = story_parts.altered(told, sketch)
    beside = Box(foot.x + foot.h + 8, foot.y, foot.w - foot.h - 8, foot.h)
    inset, left = foot._replace(w=foot.h), beside if altered or len(rounds) > 1 else foot
    if altered:
        story_parts.sheet(surface, inset, sketch.received)
    if len(rounds) > 1:
        if altered:
            side = foot.h // 2
            inset, left = (
                Box(beside.right - side, foot.y, side, side),
                beside._replace(y=foot.y + side + 10, h=foot.h - side - 10),
            )
        story_parts.sheet(surface, inset, rounds[0][1].drawn)
        badge = (inset.x + 10, inset.y + 12)
        surface.disc(badge, 17, INK)
        surface.disc(badge, 14, GOLD)
        surface.text("1", badge, 24, align="centre")
    return left


def _guesses(story: Story) -> list[Chip]:
    """The best wrong guess, and then the find or else more wrong guesses."""
    last = story.rounds[-1]
    wrong = [
        guess_chips.chip(said.text, right=False) for told in reversed(story.rounds) for said in told.wrong
    ]
    if last.outcome is Outcome.RECEIVED:
        return [*wrong[:1], Chip(labels.outcome(last), right=True)]
    return list(dict.fromkeys(wrong))
