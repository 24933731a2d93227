"""A turn that is over: each sketch as drawn beside as received, and what people made of it."""

from collections.abc import Mapping

from bot.art import labels, story_parts
from bot.art.backdrop import HEADER, MARGIN, backdrop, panel
from bot.art.card_faces import noise_card
from bot.art.icons import icon
from bot.art.picture import Sketch
from bot.art.story_parts import Remark
from bot.art.surface import WIDTH, Box, Surface
from bot.art.theme import MANILA, ORANGE, PENCIL
from bot.rules.views import RoundStory, Story

_PANEL = WIDTH - 2 * MARGIN
_PAD = 26
_GAP = 22
_TITLE = 104
_CAPTION = 62
_LARGE, _SMALL = 450, 320
_BUBBLE = 54
_ROW = _BUBBLE + 10
_MOST_GUESSES = 4
_MOST_SEALED = 6


def draw_reveal(story: Story, sketches: Mapping[int, Sketch]) -> bytes:
    """`sketches` is keyed by round number."""
    alone = len(story.rounds) == 1
    rounds = [(each, story_parts.shown(each, sketches.get(each.round.number))) for each in story.rounds]
    heights = [_height(each, sketch, alone=alone) for each, sketch in rounds]
    sealed = _sealed(story)
    sealed_height = 76 + _rows(sealed[:_MOST_SEALED]) * _ROW if sealed else 0
    total = HEADER + sum(height + _GAP for height in (*heights, sealed_height) if height) + 12
    surface = backdrop(total, labels.turn(story.turn), labels.moral(story.rounds[-1].outcome, len(rounds)))
    y = HEADER
    for (each, sketch), height in zip(rounds, heights, strict=True):
        _round(surface, Box(MARGIN, y, _PANEL, height), each, sketch, alone=alone)
        y += height + _GAP
    if sealed:
        _sealed_guesses(surface, Box(MARGIN, y, _PANEL, sealed_height), sealed)
    return surface.encode(400_000)


def _height(round_: RoundStory, sketch: Sketch | None, *, alone: bool) -> int:
    guesses = _rows(story_parts.remarks(round_)[:_MOST_GUESSES]) * _ROW
    if sketch is None:
        return _TITLE + 80 + _CAPTION + guesses + 10
    return _TITLE + _CAPTION + (_LARGE + guesses + 12 if alone else _SMALL)


def _round(surface: Surface, box: Box, round_: RoundStory, sketch: Sketch | None, *, alone: bool) -> None:
    panel(surface, box)
    x, width = box.x + _PAD, box.w - 2 * _PAD
    badge = story_parts.verdict(surface, (x + width, box.y + _TITLE // 2), round_)
    heading = Box(x, box.y + 8, badge.x - 20 - x, _TITLE - 18)
    story_parts.title(surface, heading, round_.messages, 72 if alone else 60)
    said, top = story_parts.remarks(round_), box.y + _TITLE
    if sketch is None:
        stage = Box(x, top, width, 80)
        story_parts.notice(surface, stage, story_parts.why_no_sketch(round_))
        story_parts.credit(surface, Box(x, stage.bottom + 4, width, _CAPTION), round_)
    else:
        stage = Box(x, top, width, _LARGE) if alone else Box(x, top, 2 * _SMALL + 16, _SMALL)
        _before_and_after(surface, stage, round_, sketch)
    if sketch is None or alone:
        below = stage.bottom + _CAPTION + 4
        story_parts.bubbles(surface, Box(x, below, width, 2 * _ROW), said, _BUBBLE, min(2, len(said) or 1))
        return
    beside = Box(stage.right + 18, top, x + width - stage.right - 18, _SMALL + 40)
    if said:
        story_parts.bubbles(surface, beside, said, 80)
    else:
        story_parts.notice(surface, beside._replace(h=80), labels.NO_GUESSES)


def _before_and_after(surface: Surface, stage: Box, round_: RoundStory, sketch: Sketch) -> None:
    side, noise = stage.h, round_.round.noise
    before, after = Box(stage.x, stage.y, side, side), Box(stage.right - side, stage.y, side, side)
    story_parts.sheet(surface, before, sketch.drawn)
    story_parts.credit(surface, Box(before.x, before.bottom + 4, side - 8, _CAPTION - 4), round_)
    if sketch.received == sketch.drawn:
        # The noise left no mark on the way, so its card says more than the same sheet twice.
        noise_card(surface, after._replace(h=side + 6), noise, detailed=side == _LARGE)
        surface.text(
            labels.ARRIVED_AS_DRAWN, (after.cx, after.bottom + 33), 27, PENCIL, align="centre", bold=False
        )
        return
    story_parts.sheet(surface, after, sketch.received)
    if side == _LARGE:
        story_parts.noise_medal(surface, stage.centre, 56, noise)
        surface.arrowhead((stage.cx + 2, stage.cy + 84), (1, 0), 34, ORANGE.main)
    else:
        story_parts.noise_medal(surface, (stage.cx, stage.bottom - 40), 38, noise)
    caption = labels.received_through(noise.name) if noise else labels.AS_RECEIVED
    at = (after.cx, after.bottom + 33)
    surface.text(caption, at, 30, ORANGE.dark, width=side, smallest=24, align="centre", bold=False)


def _sealed(story: Story) -> list[Remark]:
    """The right ones first."""
    guesses = [guess for each in story.rounds for guess in each.sealed]
    guesses.sort(key=lambda guess: not guess.right)
    return [story_parts.remark(guess.by, guess.text, right=guess.right) for guess in guesses]


def _sealed_guesses(surface: Surface, box: Box, sealed: list[Remark]) -> None:
    panel(surface, box, MANILA)
    x, width, y = box.x + _PAD, box.w - 2 * _PAD, box.y + 34
    surface.place(icon("envelope", 46, ORANGE.main), (x + 23, y))
    surface.text(labels.SEALED_GUESSES, (x + 58, y), 30)
    if len(sealed) > _MOST_SEALED:
        more = labels.more(len(sealed) - _MOST_SEALED)
        surface.text(more, (x + width, y), 27, PENCIL, align="right", bold=False)
    area = Box(x, box.y + 66, width, _rows(sealed[:_MOST_SEALED]) * _ROW)
    story_parts.bubbles(surface, area, sealed, _BUBBLE, min(2, len(sealed)))


def _rows(said: list[Remark]) -> int:
    return (len(said) + 1) // 2
