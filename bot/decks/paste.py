"""What Discord's text fields do to a pasted list: they cut it short, or run its lines together."""

import re

from bot.decks.formats.delimited import DELIMITERS

BOX_LIMIT = 4000
"""Characters in a modal's text box."""
OPTION_LIMIT = 6000
"""Characters in a command's option."""


def fills(words: str, limit: int) -> bool:
    """Whether the paste may have been cut at the limit."""
    # A client may count an emoji as two characters, and trim the space or line end at which it cut.
    return len(words.encode("utf-16-le", "replace")) // 2 >= limit - 2


def without_last_item(words: str) -> str:
    """A cut paste, up to the last item that is surely whole."""
    end = max(map(words.rfind, "\n" + DELIMITERS))
    return words[:end] if end > 0 else words


def is_run_together(words: str) -> bool:
    """Whether the words seem to be lines that an option has joined with spaces.

    A few of those lines may have had a comma of their own, which leaves few items, or very long ones.
    """
    *items, last = re.split(f"[{DELIMITERS.replace(chr(9), '')}]", words.strip())
    if "\n" in words or not last:
        return False
    count = len(items) + 1
    return len(words.split()) >= count * (2 if count == 1 else 3 if count < 4 else 8)
