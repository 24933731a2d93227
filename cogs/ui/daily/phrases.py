"""The phrases that a visit's steps, the day's post and `/stats` have in common."""

from collections.abc import Sequence

from bot.art.pictures import labels
from bot.language import _, ngettext
from bot.rules.model.daily import SKETCHES, Square
from bot.rules.model.steps import Progress
from cogs.ui.text import countdown, small

APPLAUSE = "👏"

_SQUARES = {Square.FOUND: "🟩", Square.HALF: "🟨", Square.MISSED: "🟥"}
_TO_COME = "⬜"


def squares(played: Sequence[Square]) -> str:
    return "".join(_SQUARES[square] for square in played) + _TO_COME * (SKETCHES - len(played))


def streak(days: int) -> str:
    return "🔥 " + ngettext("Streak: {count} day", "Streak: {count} days", days)


def standing(progress: Progress) -> str:
    parts = [labels.daily(progress.day), squares(progress.squares)]
    return small(" · ".join([*parts, streak(progress.streak)] if progress.streak > 1 else parts))


def points_won(points: int) -> str:
    return ngettext("+{count} point", "+{count} points", points)


def this_month(points: int, place: int) -> str:
    return "🏆 " + ngettext(
        "This month: **{count} point**, rank {place}",
        "This month: **{count} points**, rank {place}",
        points,
        place=place,
    )


def applauded(count: int) -> str:
    return ngettext("{count} visitor applauded.", "{count} visitors applauded.", count)


def next_post(due: float) -> str:
    # Translators: Discord fills in {countdown}, as in "in 5 hours".
    return _("Next post: {countdown}", countdown=countdown(due))
