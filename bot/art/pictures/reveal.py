"""The picture of a finished turn: each sketch before and after its noise, and the guesses.

Discord scales a picture to fit a box, so a tall picture would make the sketches small.
"""

from collections.abc import Mapping

from bot.art.picture import Sketch
from bot.art.pictures import guess_chips, labels
from bot.art.pictures.backdrop import HEADER, backdrop, panel
from bot.art.pictures.guess_chips import Chip
from bot.art.pictures.round_panel import EDGE, INNER, PAD, PANEL, RoundPanel
from bot.art.toolkit import drawable_text
from bot.art.toolkit.icons import icon
from bot.art.toolkit.surface import WIDTH, Box, Surface
from bot.art.toolkit.theme import GOLD, MANILA, ORANGE, PENCIL
from bot.rules.model.views import RoundStory, Story

LIMIT = 400_000
"""The most bytes in a picture."""
TALLEST = WIDTH * 3 // 2
"""Sealed guesses that would make the picture taller than this appear only in the post's text."""

_TOP = HEADER - 6
_GAP = 16
_SEALED_LABEL = 230


def draw_reveal(story: Story, sketches: Mapping[int, Sketch]) -> bytes:
    """The whole turn in one picture. `sketches` is keyed by round number."""
    alone, last = len(story.rounds) == 1, story.rounds[-1]
    panels = [RoundPanel.of(each, sketches.get(each.round.number), roomy=alone) for each in story.rounds]
    height = _TOP + sum(each.height + _GAP for each in panels)
    sealed = _sealed(story)
    most_rows = min(2, (TALLEST - height - 10 - _GAP) // guess_chips.ROW)
    rows = guess_chips.arrange(sealed, INNER - _SEALED_LABEL, most_rows)
    envelope = Box(EDGE, height, PANEL, len(rows) * guess_chips.ROW + 10)
    surface = backdrop(
        envelope.bottom + _GAP if rows else height,
        labels.turn_or_wave(last.round),
        labels.turn_result(last.outcome, len(panels)),
    )
    y = _TOP
    for each in panels:
        each.draw(surface, y)
        if y > _TOP:
            surface.place(icon("arrow-down", 46, GOLD), (WIDTH // 2, y - _GAP + 2))
        y += each.height + _GAP
    if rows:
        _sealed_guesses(surface, envelope, rows, len(sealed))
    return surface.encode(LIMIT)


def draw_round(story: Story, told: RoundStory, sketch: Sketch) -> bytes:
    """Draws one round of a turn, for a post that has a separate picture for each round."""
    view, rounds = told.round, len(story.rounds)
    body = RoundPanel.of(told, sketch, roomy=True)
    surface = backdrop(
        _TOP + body.height + _GAP,
        labels.turn_or_wave(view) if rounds == 1 else labels.turn_and_round(view),
        labels.turn_result(told.outcome, rounds) if view.number == rounds else labels.to_be_continued(),
    )
    body.draw(surface, _TOP)
    return surface.encode(LIMIT)


def _sealed(story: Story) -> list[Chip]:
    """Returns the sealed guesses as chips, with the right ones first."""
    guesses = [guess for each in story.rounds for guess in each.sealed]
    guesses.sort(key=lambda guess: not guess.right)
    return [guess_chips.chip(g.text, right=g.right, note=drawable_text.name(g.by)) for g in guesses]


def _sealed_guesses(surface: Surface, box: Box, rows: guess_chips.Rows, count: int) -> None:
    panel(surface, box, MANILA)
    surface.place(icon("envelope", 52, ORANGE.main), (box.x + PAD + 28, box.cy))
    label = Box(box.x + PAD + 64, box.y + 4, _SEALED_LABEL - 70, box.h - 8)
    surface.paragraph(labels.sealed_guesses(sum(map(len, rows)), count), label, 30, PENCIL, align="left")
    area = Box(box.x + PAD + _SEALED_LABEL, box.y + 10, INNER - _SEALED_LABEL, box.h)
    guess_chips.draw_rows(surface, area, rows)
