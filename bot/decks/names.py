"""Makes names for decks, and finds the deck that a typed name refers to."""

import re
import unicodedata
from collections.abc import Collection
from functools import lru_cache

_LONGEST = 100
"""Input is cut to this length, because normalising a run of combining marks takes quadratic time."""
_INNER_APOSTROPHE = re.compile(r"(?<=\w)[’‘´](?=\w)")
_KEYBOARD_MARKS = re.compile(r"['ʼʻ-]")


def deck_name(typed: str) -> str:
    """The name that a new deck gets."""
    return _plain(_INNER_APOSTROPHE.sub("'", typed[:_LONGEST]))


def find_deck(typed: str, known: Collection[str]) -> str:
    """Returns the known name that matches, or else the name that a new deck would get."""
    # A server can hold both "mum s words", stored for a curly apostrophe, and "mum's words".
    for name in (_plain(typed), deck_name(typed)):
        if name in known:
            return name
    key = _key(typed)
    alike = (name for name in known if key and _key(name) == key)
    return next(alike, deck_name(typed))


def matching_decks(typed: str, known: Collection[str]) -> list[str]:
    """The names that contain what has been typed so far."""
    key = _key(typed)
    return [name for name in known if key in _key(name)]


def _plain(typed: str) -> str:
    """Keeps letters, accents and digits. Most punctuation goes, since a comma would split a list of packs."""
    letters = unicodedata.normalize("NFC", typed[:_LONGEST].lower())
    return " ".join(
        "".join(c if unicodedata.category(c)[0] in "LMN" or c in "'_-" else " " for c in letters).split()
    )


@lru_cache(maxsize=256)
def _key(name: str) -> str:
    """Removes what differs between keyboards: apostrophes, dashes, character widths and Turkish dots."""
    narrow = unicodedata.normalize("NFKC", _plain(name)).replace("i\u0307", "i").replace("ı", "i")
    return " ".join(_KEYBOARD_MARKS.sub(" ", narrow).split())
