"""Translates a sentence and fills in its values, either at once or when its reader is known."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import Enum

from bot.language.catalogue import ENGLISH, current, using
from bot.language.formats import number


def _(message: str, /, **values: object) -> str:
    return _fill(current().translations.gettext(message), values)


def ngettext(one: str, many: str, count: int, /, **values: object) -> str:
    """Picks the plural form for `count`, and also fills in `{count}`."""
    return _fill(current().translations.ngettext(one, many, count), {"count": count, **values})


def pgettext(context: str, message: str, /, **values: object) -> str:
    """Translates a short text whose meaning depends on its context."""
    return _fill(current().translations.pgettext(context, message), values)


@dataclass(frozen=True)
class Sentence:
    """A sentence that is translated when `str()` is called on it, into the language current at that time."""

    message: str
    values: Mapping[str, object] = field(default_factory=dict, hash=False)

    def __str__(self) -> str:
        return _(self.message, **self.values)


def deferred(message: str, /, **values: object) -> Sentence:
    """Makes a sentence to translate later, for a constant or an error whose reader is not yet known."""
    return Sentence(message, values)


class WordedError(Exception):
    """An error that a player is told of. `str()` is English, and `sentence` is for the player."""

    def __init__(self, sentence: Sentence | str, code: Enum | None = None) -> None:
        with using(ENGLISH):
            super().__init__(str(sentence))
        self.sentence = sentence
        self.code = code


def _fill(template: str, values: Mapping[str, object]) -> str:
    """The values are never read as a template, so braces in a player's text stay as they are."""
    return template.format_map(
        {name: number(value) if type(value) is int else value for name, value in values.items()}
    )
