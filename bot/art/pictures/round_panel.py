"""A panel for one finished round.

It takes the picture's whole width, to show the sketch as large as possible.
"""

from typing import NamedTuple

from bot.art.picture import Sketch
from bot.art.pictures import guess_chips, labels, story_parts
from bot.art.pictures.backdrop import panel
from bot.art.toolkit import drawable_text
from bot.art.toolkit.icons import icon, token
from bot.art.toolkit.lettering import fit_line
from bot.art.toolkit.surface import WIDTH, Box, Surface
from bot.art.toolkit.theme import INK, ORANGE, PENCIL
from bot.rules.model.cards import Noise
from bot.rules.model.views import Person, RoundStory

EDGE = 12
"""This margin is narrower than in other pictures, to leave more room for the sketches."""
PAD = 14
PANEL = WIDTH - 2 * EDGE
INNER = PANEL - 2 * PAD

_TITLE = 84
_CAPTION = 60
_PAIR = (INNER - 12) // 2
_NOTICE = 70
_NOISE_NOTE = 190
_NOISE_TAG = 270


class RoundPanel(NamedTuple):
    told: RoundStory
    sketch: Sketch | None
    roomy: bool
    """Whether this is the only panel in its picture, and so may be taller."""

    @classmethod
    def of(cls, told: RoundStory, sketch: Sketch | None, *, roomy: bool) -> "RoundPanel":
        return cls(told, None if told.taken_down else sketch, roomy)

    @property
    def height(self) -> int:
        if self.sketch and not story_parts.altered(self.told, self.sketch):
            return _TITLE + self._single_side + _CAPTION + 4
        stage = _PAIR if self.sketch else _NOTICE
        return _TITLE + stage + _CAPTION + len(self._rows()) * guess_chips.ROW + 4

    def draw(self, surface: Surface, y: int) -> None:
        told, x, top = self.told, EDGE + PAD, y + _TITLE
        panel(surface, Box(EDGE, y, PANEL, self.height))
        badge = story_parts.verdict(surface, (x + INNER, y + _TITLE // 2), told, size=38)
        story_parts.title(surface, Box(x + 8, y + 2, badge.x - 28 - x, _TITLE - 4), told.messages, 60)
        if self.sketch and not story_parts.altered(told, self.sketch):
            self._as_drawn(surface, Box(x, top, INNER, self._single_side), self.sketch)
            return
        stage = Box(x, top, INNER, _PAIR if self.sketch else _NOTICE)
        caption = Box(x, stage.bottom + 2, INNER, _CAPTION - 4)
        if self.sketch and told.round.noise:
            story_parts.sheet(surface, stage._replace(w=_PAIR), self.sketch.drawn)
            story_parts.sheet(surface, Box(stage.right - _PAIR, top, _PAIR, _PAIR), self.sketch.received)
            surface.place(icon("arrow-right", 54, ORANGE.main), stage.centre)
            tag = _noise_tag(surface, caption, told.round.noise)
            _people(surface, caption, told, gap=tag.w + 24)
        else:
            story_parts.notice(surface, stage, story_parts.why_no_sketch(told))
            _people(surface, caption, told)
        guess_chips.draw_rows(surface, Box(x, stage.bottom + _CAPTION, INNER, 0), self._rows())

    @property
    def _single_side(self) -> int:
        return 660 if self.roomy else _PAIR + guess_chips.ROW

    def _rows(self) -> guess_chips.Rows:
        return guess_chips.arrange(guess_chips.of_round(self.told), INNER, 2 if self.roomy else 1)

    def _as_drawn(self, surface: Surface, stage: Box, sketch: Sketch) -> None:
        """If the noise left the sketch unchanged, it is shown once, with the noise and guesses beside it."""
        story_parts.sheet(surface, stage._replace(w=stage.h), sketch.drawn)
        _people(surface, Box(stage.x, stage.bottom + 2, stage.w, _CAPTION - 4), self.told)
        side = Box(stage.x + stage.h + PAD, stage.y, stage.w - stage.h - PAD, stage.h)
        if noise := self.told.round.noise:
            _noise_note(surface, side._replace(h=_NOISE_NOTE), noise)
            side = Box(side.x, side.y + _NOISE_NOTE + 12, side.w, side.h - _NOISE_NOTE - 12)
        step = 116 if self.roomy else 100
        chips = guess_chips.of_round(self.told)[: (side.h + guess_chips.GAP) // step]
        for number, chip in enumerate(sorted(chips, key=lambda chip: chip.right)):
            box = Box(side.x, side.y + number * step, side.w, step - guess_chips.GAP)
            guess_chips.draw_block(surface, box, chip)
        if not chips and not any(self.told.finders):
            story_parts.notice(surface, side._replace(h=_NOTICE), labels.no_guesses())


def _noise_tag(surface: Surface, caption: Box, noise: Noise) -> Box:
    line = fit_line(labels.noise_name(noise), _NOISE_TAG, 34, 24)
    tag = Box.around((caption.cx, caption.cy - 8), line.width + 92, 56)
    surface.outlined(tag, 28, ORANGE.pale, ORANGE.main)
    story_parts.noise_medal(surface, (tag.x + 30, tag.cy), 34, noise)
    surface.write(line, (tag.x + 72, tag.cy), ORANGE.dark)
    return tag


def _noise_note(surface: Surface, box: Box, noise: Noise) -> None:
    """Draws the noise's name and its rule, because the sketch alone does not show what the noise was."""
    surface.rounded(box, 22, ORANGE.pale)
    story_parts.noise_medal(surface, (box.x + 46, box.y + 44), 36, noise)
    name = Box(box.x + 92, box.y + 6, box.w - 100, 76)
    surface.paragraph(labels.noise_name(noise), name, 38, ORANGE.dark, align="left")
    rule = Box(box.x + 14, name.bottom, box.w - 24, box.bottom - name.bottom - 4)
    surface.paragraph(labels.noise_rule(noise), rule, 30, align="left", bold=False)


def _people(surface: Surface, box: Box, told: RoundStory, gap: int = 24) -> None:
    """Names the illustrator on the left and the receivers on the right."""
    view, room = told.round, (box.w - gap) // 2 - 56
    if artists := story_parts.artists(told):
        surface.place(token(artists[0], 48), (box.x + 24, box.cy))
        surface.text(story_parts.byline(told), (box.x + 56, box.cy), 38, width=room, smallest=27, bold=False)
    if view.receivers:
        line = fit_line(_audience(view.receivers, room), room, 38, 27, bold=False)
        written = surface.write(line, (box.right - 4, box.cy), INK if told.was_drawn else PENCIL, "right")
        surface.place(token(view.receivers[0], 48), (written.x - 30, box.cy))


def _audience(receivers: tuple[Person, ...], room: int) -> str:
    named = labels.for_(drawable_text.names(receivers))
    fits = fit_line(named, room, 27, bold=False).text == named
    return named if fits or len(receivers) == 1 else labels.for_many(len(receivers))
