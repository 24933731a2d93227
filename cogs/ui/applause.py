"""The buttons and menus with which players applaud in Discord."""

from collections.abc import Sequence

from bot.language import _, ngettext
from bot.rules.model.show_views import Quip
from bot.rules.model.views import Fit, RoundStory
from cogs.ui.controls import Control, Press, Verb, button, menu
from cogs.ui.text import short

_LONGEST_LABEL = 24
"""In characters, so that two buttons fit side by side on a phone."""


def clap(
    game: str, round_: int, count: int = 0, guess: int | None = None, text: Fit | None = None
) -> Control:
    """The button for a round's sketch, or for a wrong guess at it."""
    # Translators: a button that applauds a sketch.
    what = short(text, _LONGEST_LABEL) if text else _("Applaud")
    label = f"👏 {what} · {count}" if count else f"👏 {what}"
    detail = "" if guess is None else str(guess)
    return button(Verb.APPLAUD, game, round_, label=label, detail=detail, quiet=guess is not None)


def sketch_menu(game: str, rounds: Sequence[RoundStory]) -> list[Control]:
    options = [
        (f"{told.round.senders[0].name}: {' + '.join(told.messages)}", told.round.key) for told in rounds
    ]
    return [menu(Press(Verb.APPLAUD_PICK, game), "👏 " + _("Applaud a sketch"), options)] if options else []


def guess_menu(game: str, guesses: Sequence[tuple[int, int, Fit]]) -> list[Control]:
    """Each guess is given by its round, its id and its words."""
    options = [(str(text), f"{round_}:{guess}") for round_, guess, text in guesses]
    press = Press(Verb.APPLAUD_PICK, game, detail="guess")
    return [menu(press, "👏 " + _("Applaud a wrong guess"), options)] if options else []


def guess_buttons(game: str, round_: int, guesses: Sequence[Quip]) -> list[Control]:
    return [clap(game, round_, quip.applause.count, quip.id, quip.said.text) for quip in guesses]


def tally(count: int) -> str:
    return "👏 " + ngettext("{count} player applauded.", "{count} players applauded.", count)
