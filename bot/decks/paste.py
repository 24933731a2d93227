"""Notices when one of Discord's text fields has cut a pasted list short or joined its lines."""

import re

from bot.decks.formats.delimited import DELIMITERS

BOX_LIMIT = 4000
"""The most characters that a modal's text box takes."""
OPTION_LIMIT = 6000
"""The most characters that a command's option takes."""


def fills(words: str, limit: int) -> bool:
    """Whether the paste may have been cut at the limit."""
    # A client may count an emoji as two characters, and trim the space or line end at which it cut.
    return len(words.encode("utf-16-le", "replace")) // 2 >= limit - 2


def without_last_item(words: str) -> str:
    """Drops the last item of a paste that was cut, because it may be incomplete."""
    end = max(map(words.rfind, "\n" + DELIMITERS))
    return words[:end] if end > 0 else words


def is_run_together(words: str) -> bool:
    """Whether the words seem to be lines that an option has joined with spaces.

    Some of those lines may have had commas, so the test is whether the items between commas are too long.
    """
    *items, last = re.split(f"[{DELIMITERS.replace(chr(9), '')}]", words.strip())
    if "\n" in words or not last:
        return False
    count = len(items) + 1
    return len(words.split()) >= count * (2 if count == 1 else 3 if count < 4 else 8)
