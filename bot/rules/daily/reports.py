"""Whose report holds a sketch of the daily back."""

from collections.abc import Sequence

from bot.rules.daily.days import DAY
from bot.rules.model.daily import Complaint
from bot.rules.play.reports import MOST_OVERRULED

OVERRULED_FOR = 7 * DAY
MOST_HELD = 3
"""How many sketches one person can hold back at a time, so that nobody can empty the pool."""


def is_trusted(own: Sequence[Complaint], now: float) -> bool:
    """`own` is one member's reports."""
    overruled = [each for each in own if each.overruled and each.overruled > now - OVERRULED_FOR]
    return len(overruled) < MOST_OVERRULED


def can_hold(own: Sequence[Complaint], of_sketch: Sequence[Complaint], now: float) -> bool:
    """A sketch that has been let through is not held again."""
    let_through = any(each.overruled for each in of_sketch)
    return not let_through and is_trusted(own, now) and sum(each.holds for each in own) < MOST_HELD
