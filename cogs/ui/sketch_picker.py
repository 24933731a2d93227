"""Choosing one of several sketches by its picture, a page at a time."""

from collections.abc import Sequence

from bot.art.pictures.contact_sheet import PER_SHEET
from bot.language import _
from bot.rules.model.cases import Case
from bot.rules.model.views import RoundView
from cogs.ui import rounds
from cogs.ui.controls import Press, Verb, button, menu
from cogs.ui.post import Post, picture
from cogs.ui.text import lines, small


class Page:
    def __init__(self, cases: Sequence[Case], number: int) -> None:
        """`number` counts from 0, and goes round at both ends."""
        self.count = -(-len(cases) // PER_SHEET)
        self.number = number % self.count
        self.first = self.number * PER_SHEET + 1
        self.cases = cases[self.first - 1 :][:PER_SHEET]


def stand_in(case: Case) -> str:
    """What the contact sheet says in the place of a sketch."""
    # Translators: in the place of a sketch that the reader may have to guess.
    return _("Reported") if case.picture or case.held else _("Still secret")


def picker(question: str, page: Page, sheet: bytes, pick: Verb, turn: Press) -> Post:
    """`turn` is the press that shows another page, whose number is added to its detail."""
    options = [(f"{n}. {way(case.round)}", case.round.key) for n, case in enumerate(page.cases, page.first)]
    controls = [menu(turn._replace(verb=pick), _("Choose a sketch"), options)]
    where = None
    if page.count > 1:
        where = small(_("Page {page} of {pages}", page=page.number + 1, pages=page.count))
        controls += [
            button(turn.verb, turn.game, turn.round, detail=f"{turn.detail}/{to}", label=arrow, quiet=True)
            for arrow, to in (("◀", page.number - 1), ("▶", page.number + 1))
        ]
    files = [picture("sketches", sheet, _("The sketches, numbered as in the menu."))]
    return Post(lines(question, where), files=files, controls=controls)


def way(round_: RoundView) -> str:
    """A name for a sketch in a menu, which is plain text."""
    artist = round_.illustrator or round_.senders[0]
    return f"{artist.name} → {', '.join(who.name for who in round_.receivers)} ({rounds.title(round_)})"
