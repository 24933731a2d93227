"""The options of a slash command that is typed out in one line, such as `packs:my words pace:quick`."""

import re
from collections.abc import Sequence
from difflib import get_close_matches

from bot.demo.browser.forms import BadInput

_LABEL = re.compile(r"(?<!\S)([\w-]+):")


def typed_options(line: str, names: Sequence[str]) -> dict[str, str]:
    """Each value runs up to the next option's name.

    Text before the first name fills the first unused option.
    """
    if line and not names:
        raise BadInput("This command takes nothing after its name.")
    labels = [label for label in _LABEL.finditer(line) if label[1].lower() in names]
    cuts = [*(label.start() for label in labels), len(line)]
    given = {
        label[1].lower(): line[label.end() : end].strip() for label, end in zip(labels, cuts[1:], strict=True)
    }
    if len(given) < len(labels):
        raise BadInput("Give each option only once.")
    left = [name for name in names if name not in given]
    if len(names) > 1:  # A command's only option, such as a guess, accepts any text.
        _refuse_unknown(line, names, left)
    if unnamed := line[: cuts[0]].strip():
        if not left:
            raise BadInput(f"There is no option left for “{unnamed}”.")
        given[left[0]] = unnamed
    return given


def _refuse_unknown(line: str, names: Sequence[str], left: Sequence[str]) -> None:
    """Refuses an unknown option.

    A value may contain a colon, so a word inside a value is refused only if it resembles an option's name.
    """
    for label in _LABEL.finditer(line):
        word = label[1].lower()
        if word not in names and (label.start() == 0 or get_close_matches(word, left, cutoff=0.8)):
            raise BadInput(f"There is no option “{label[1]}”. This command has {', '.join(names)}.")
