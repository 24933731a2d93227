"""Formats lists, numbers and durations in the current language."""

import re
from collections.abc import Iterable
from datetime import date
from typing import Literal

from babel.dates import format_skeleton
from babel.lists import format_list
from babel.numbers import format_decimal, format_percent
from babel.units import format_unit

from bot.language.catalogue import current

_UNITS = (("duration-day", 86400), ("duration-hour", 3600), ("duration-minute", 60))
_SECOND = ("duration-second", 1)


def listed(items: Iterable[str], style: Literal["standard", "or", "unit"] = "standard") -> str:
    """Joins items. In English, the three styles give "a, b and c", "a, b or c" and "a, b, c"."""
    if style != "unit":
        return format_list(list(items), style, current().locale)
    # Many languages' own pattern for units has an "and", or no commas.
    comma: str = current().locale.list_patterns["standard"]["middle"].format("", "")
    return comma.join(items)


def number(value: float) -> str:
    if isinstance(value, int) and 0 <= value < 1000:  # Alike in every language, and Babel's data takes 3 MB.
        return str(value)
    return format_decimal(value, locale=current().locale)


def percent(share: float) -> str:
    return format_percent(round(share, 2), locale=current().locale)


def month(season: int) -> str:
    """Formats 202703 as March 2027, to stand at the start of a line."""
    written: str = format_skeleton("yMMMM", date(*divmod(season, 100), 1), locale=current().locale)
    return written[0].upper() + written[1:]


def duration(seconds: float) -> str:
    """Formats a duration in the single unit that reads best, such as 90 seconds, 1 minute or 36 hours."""
    fitting = ((unit, size) for unit, size in _UNITS if seconds >= 2 * size or round(seconds / 5) * 5 == size)
    unit, size = next(fitting, _SECOND)
    if size == 60 and seconds < 300 and round(seconds / 5) % 12:  # A short timer is not rounded to minutes.
        unit, size = _SECOND
    written = format_unit(round(seconds / size), unit, locale=current().locale)
    return re.sub(r" (?=[\u4e00-\u9fff])", "", written)  # nobody types the space that CLDR has in "15 秒"
