"""The parts of a hand that a game, a visit and a practice share: the cards, the sheet, and how to send."""

from collections.abc import Sequence
from typing import NamedTuple

from bot.language import _, listed, ngettext
from bot.language.cards import noise_card
from bot.rules.model.cards import Noise, NoiseKind
from cogs.ui import rounds
from cogs.ui.controls import Control, Verb, button, link
from cogs.ui.post import MESSAGE, NOISE, File, Panel, picture
from cogs.ui.text import bold, lines, sentences


class HandPictures(NamedTuple):
    cards: bytes | None = None
    sheet: bytes | None = None
    """Blank, or in round 2 the first sketch."""
    first_sketch: bool = False


def cards_panel(
    title: str | None, messages: Sequence[str], noise: Noise | None, receiver: str, pictures: HandPictures
) -> Panel:
    text = lines(
        "🔵 " + _("MESSAGE: {messages}. No letters or numbers!", messages=listed(map(bold, messages))),
        rounds.noise_line(noise),
        receiver,
    )
    image = picture("hand", pictures.cards, _("Your cards, as the text says.")) if pictures.cards else None
    return Panel(title, text, MESSAGE, image)


def sheet_panel(noise: Noise | None, pictures: HandPictures, *, canvas: bool, sheets: int | None) -> Panel:
    """The text names no button, because a closed hand keeps its panels and loses its buttons."""
    text = lines(
        _("The sketch of round 1, without its noise.") if pictures.first_sketch else _("A blank sheet."),
        _honour(noise, canvas=canvas),
        None
        if sheets is None
        else ngettext("Paper left: {count} sheet", "Paper left: {count} sheets", sheets),
    )
    if pictures.sheet and pictures.first_sketch:
        first = first_sketch_file(pictures.sheet)  # small where the canvas has it underneath anyway
        return Panel(None, text, NOISE, thumbnail=first) if canvas else Panel(None, text, NOISE, image=first)
    blank = picture("sheet", pictures.sheet, _("A blank sheet.")) if pictures.sheet else None
    return Panel(None, text, NOISE, thumbnail=blank)


def what_to_add(messages: Sequence[str]) -> str:
    first, new = map(bold, messages)
    return _("The first sketch shows {first}, so add {new}. On fresh paper, draw both.", first=first, new=new)


def how_to_send(noise: Noise | None, *, canvas: bool, first_sketch: bool, in_channel: bool) -> str:
    return sentences(
        _("**Draw** opens the canvas.") if canvas else None,
        _what_to_draw_on(canvas=canvas, first_sketch=first_sketch),
        _where_to_send(noise, in_channel=in_channel),
    )


def _what_to_draw_on(*, canvas: bool, first_sketch: bool) -> str:
    if canvas and first_sketch:
        return _("Or use paper and a photo, a paint program, or mark up the first sketch.")
    if canvas:
        return _("Or use paper and a photo, a paint program, or mark up this sheet.")
    if first_sketch:
        return _("Use paper and a photo, a paint program, or mark up the first sketch.")
    return _("Use paper and a photo, a paint program, or mark up this sheet.")


def _where_to_send(noise: Noise | None, *, in_channel: bool) -> str:
    if not in_channel:
        return _("Then press **Upload**, or DM it to me.")
    if noise and noise.kind is NoiseKind.LINE:
        return _(
            "Then press **Upload**, or DM it to me "
            "(a DM is better than the channel, where it would show without its noise)."
        )
    return _("Then press **Upload**, or DM it to me or drop it in the channel.")


def _honour(noise: Noise | None, *, canvas: bool) -> str | None:
    if noise is None or noise.kind not in (NoiseKind.HAND, NoiseKind.MEANING):
        return None
    card = noise_card(noise).name
    if canvas and noise.kind is NoiseKind.HAND and not noise.honour:
        return _("On paper, **{noise}** is on your honour.", noise=card)
    # Translators: nothing enforces this NOISE card, so the player is trusted to keep to it.
    return _("**{noise}** is on your honour.", noise=card)


def first_sketch_file(data: bytes) -> File:
    return picture("first-sketch", data, _("The sketch of round 1, without its noise."))


def ways_to_send(game: str, round_: int, canvas: str | None, *, uploads: bool = True) -> list[Control]:
    upload = [button(Verb.UPLOAD, game, round_, quiet=bool(canvas))] if uploads else []
    return [draw_button(canvas), *upload] if canvas else upload


def draw_button(canvas: str) -> Control:
    # Translators: a button that opens the canvas.
    return link(label=_("Draw"), url=canvas, emoji="✏️")
