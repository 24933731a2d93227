"""Players' text, made into something that the fonts can draw."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

from bot.art.toolkit.fonts import can_draw
from bot.rules.model.computers import MARK
from bot.rules.model.views import Person

_ORNAMENT = "\0"
"""Holds the place of an emoji or other symbol that no font has."""
_MOST_MARKS = 2
"""The most accents on one letter. More would run into the line above."""
_ASIDE = re.compile(r"\([^()]*\)")
_EMOJI_PARTS = re.compile("[\ufe00-\ufe0f\u20e3]")


def name(person: Person) -> str:
    """Returns the display name without symbols that no font has, or the username if nothing readable is left.

    Only a computer player's name has the computer mark.
    """
    if person.computer:
        return MARK + person.username  # There is no space, so that a line cannot break here.
    cleaned = _clean(person.own_name) or ""
    plain = " ".join(cleaned.replace(_ORNAMENT, " ").split())
    readable = any(char.isalnum() for char in plain) if _ORNAMENT in cleaned else bool(plain)
    return (plain if readable else person.username) + person.tag


def names(people: Iterable[Person]) -> list[str]:
    return [name(person) for person in people]


def phrase(text: str) -> str | None:
    """A card or a guess, or None if it cannot be shown faithfully.

    An emoji at either end is dropped. One in the middle stands for a word, as in "I ❤ cats".
    An aside that cannot be drawn is left out, as in "dormir (o→ue)".
    """
    for wording in text, _ASIDE.sub("", text):
        trimmed = " ".join((_clean(wording) or "").strip(_ORNAMENT + " ").split())
        if trimmed and _ORNAMENT not in trimmed:
            return trimmed
    return None


@lru_cache(maxsize=512)
def _clean(text: str) -> str | None:
    """Replaces symbols that no font has with `_ORNAMENT`.

    Returns None if a letter or digit cannot be drawn.
    """
    kept = []
    marks = 0
    for char in unicodedata.normalize("NFC", _EMOJI_PARTS.sub("", text)):
        category = unicodedata.category(char)
        if char.isspace():
            kept.append(" ")
        elif category.startswith("M"):
            marks += 1
            if marks <= _MOST_MARKS and kept and can_draw(char):
                kept.append(char)
        elif category not in ("Cc", "Cf", "Cs"):
            marks = 0
            # The "fancy" alphabets that people use in names are compatibility forms of plain letters.
            forms = (char, unicodedata.normalize("NFKC", char))
            if char.isalnum() and unicodedata.east_asian_width(char) == "F":
                forms = forms[::-1]
            form = next((form for form in forms if can_draw(form)), None)
            if form is None and category[0] in "LN":
                return None
            kept.append(form or _ORNAMENT)
    return "".join(kept)
