"""A sketch that draws itself, as a GIF: Discord plays that, and every phone can save and share it."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from PIL import Image

from bot.art.intake.tracing import lines_of
from bot.art.marks import Layer, visible
from bot.art.pictures import labels, story_parts
from bot.art.pictures.backdrop import doodled, panel
from bot.art.time_lapse import Step, time_lapse
from bot.art.toolkit import drawable_text, gif, pixels
from bot.art.toolkit.icons import icon, token
from bot.art.toolkit.surface import Box, Surface
from bot.art.toolkit.theme import CREASE, INK, PENCIL
from bot.rules.model.marks import SIDE, Fill, Stroke, Tool, from_json
from bot.rules.model.views import RoundStory

LIMIT = 2_000_000
"""The most bytes in an animation."""

SHEET = Box(28, 28, SIDE // 2, SIDE // 2)
"""Where the sketch is. It is painted at its full size and halved, which smooths its edges."""
_TITLE, _TALLEST_TITLE, _CREDIT = 72, 160, 52
_PENCIL = 72
_STEP, _FADE_STEP, _BETWEEN_ROUNDS, _HOLD = 60, 90, 1200, 3000
"""In milliseconds."""
_FADE_STEPS = 6
_SHARES = {1: (1.0,), 2: (0.45, 0.55)}
"""Each sketch's part of the time, by the number of sketches."""


def animate(rounds: Sequence[RoundStory], stored: Mapping[int, tuple[bytes, bytes | None]]) -> bytes:
    """The last of a turn's `rounds` draws itself, after round 1 if it is a round 2.

    `stored` is what `bot.store.sketches.with_marks` returns, and must have the last round's sketch.
    A round 1 that it lacks, or that was taken down, is passed over.
    """
    *earlier, last = rounds
    shown = [*(told for told in earlier if told.round.key in stored and not told.taken_down), last]
    title = max(_TITLE, story_parts.title_height(last.messages, SHEET.w, _TALLEST_TITLE))
    parts = [
        _part(shown[: number + 1], *stored[shown[number].round.key], share, title)
        for number, share in enumerate(_SHARES[len(shown)])
    ]
    count = sum(len(part.steps) + part.fades + 2 for part in parts)
    return gif.looping(_frames(parts), (parts[-1].named, _HOLD), count=count, limit=LIMIT)


class _Part(NamedTuple):
    """One sketch's part of the animation."""

    card: Image.Image
    """What surrounds the sketch while it appears, with a question mark for its message."""
    steps: Sequence[Step]
    fades: int
    """The frames in which it fades in: an upload does, and so does the rest of a very busy drawing."""
    finished: Image.Image
    named: Image.Image
    """The whole frame with the finished sketch and its message."""


def _part(rounds: Sequence[RoundStory], drawn: bytes, marks: bytes | None, share: float, title: int) -> _Part:
    steps, whole = time_lapse(visible(from_json(marks or b"[]")), share)
    finished = pixels.opened(drawn)
    messages = rounds[-1].messages
    return _Part(
        card=_card(rounds, (*messages[:-1], "?"), title),
        steps=steps,
        fades=0 if steps and whole else round(_FADE_STEPS * share),
        finished=finished,
        named=_with_sheet(_card(rounds, messages, title), _halved(finished)),
    )


def _frames(parts: Sequence[_Part]) -> Iterator[gif.Frame]:
    yield from _appearing(parts[0], None)
    for first, second in pairwise(parts):
        yield first.named, _BETWEEN_ROUNDS
        yield from _appearing(second, first.finished)


def _appearing(part: _Part, first: Image.Image | None) -> Iterator[gif.Frame]:
    sheet = _halved(first) if first else Image.new("RGB", SHEET[2:], "white")
    yield _with_sheet(part.card, sheet), 4 * _STEP
    if part.steps:
        for step in _painted(sheet, part.steps, first):
            yield _with_pencil(_with_sheet(part.card, sheet), step.marks[-1]), _STEP
    goal = _halved(part.finished)
    for number in range(1, part.fades + 1):
        yield _with_sheet(part.card, Image.blend(sheet, goal, number / (part.fades + 1))), _FADE_STEP


def _painted(sheet: Image.Image, steps: Sequence[Step], first: Image.Image | None) -> Iterator[Step]:
    """Paints each step on `sheet`, under the lines of `first`, and yields those that change it."""
    layer, ground = Layer([mark for step in steps for mark in step.marks], scale=1), sheet.copy()
    lines = _halved(lines_of(first)) if first else None
    for step in steps:
        layer.add(step.marks)
        left, top, right, bottom = (number // 2 for number in step.box)
        box, ink = (left, top, right, bottom), layer.part(step.box)
        if lines:
            under, over = ground.crop(box), ink.convert("RGBA").reduce(2)
            part = under.copy()
            part.paste(over, mask=over)
            part.paste(under, mask=lines.crop(box))
        else:
            part = ink.convert("RGB").reduce(2)
        if part != sheet.crop(box):
            sheet.paste(part, box)
            yield step


def _card(rounds: Sequence[RoundStory], messages: tuple[str, ...], title: int) -> Image.Image:
    """An empty frame, over the messages and the artists' names. `title` is the height for the messages."""
    words = Box(SHEET.x, SHEET.bottom + 10, SHEET.w, title)
    credit = Box(SHEET.x, words.bottom, SHEET.w, _CREDIT - 10)
    surface = doodled(SHEET.right + SHEET.x, words.bottom + _CREDIT + 18)
    panel(surface, Box(12, 12, surface.image.width - 24, surface.image.height - 30), radius=22)
    surface.rounded(SHEET.inset(-4), 8, INK)
    story_parts.title(surface, words, messages, 52)
    game = surface.text(labels.GAME, (credit.right, credit.cy), 24, CREASE, align="right")
    artists, x = [artist for told in rounds for artist in story_parts.artists(told)], credit.x
    for artist in artists:
        surface.place(token(artist, 40), (x + 20, credit.cy))
        x += 42
    names = labels.listed(drawable_text.names(artists))
    surface.text(names, (x + 6, credit.cy), 30, PENCIL, width=game.x - x - 18, smallest=24, bold=False)
    return surface.image


def _with_sheet(card: Image.Image, sheet: Image.Image) -> Image.Image:
    frame = card.copy()
    frame.paste(sheet, SHEET[:2])
    return frame


def _with_pencil(frame: Image.Image, latest: Stroke | Fill) -> Image.Image:
    """Puts the pencil's point on the end of a stroke."""
    if isinstance(latest, Stroke) and latest.tool is not Tool.ERASER:
        x, y = (min(SIDE, max(0, number)) // 2 for number in latest.points[-2:])
        reach = _PENCIL * 40 // 100
        Surface(frame).place(icon("pencil", _PENCIL), (SHEET.x + x + reach, SHEET.y + y - reach))
    return frame


def _halved(sheet: Image.Image) -> Image.Image:
    return sheet.resize(SHEET[2:], Image.Resampling.BOX)
