"""Defines a language, and keeps track of the current one for each task."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import Self

from babel import Locale
from babel.messages import Catalog
from babel.messages.mofile import write_mo


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    locale: Locale
    """Used to format lists, numbers and durations."""
    translations: NullTranslations

    @classmethod
    def of(cls, code: str, catalogue: Catalog) -> Self:
        """Compiles the catalogue in memory, so that no compiled files need to be shipped."""
        assert catalogue.locale is not None
        compiled = BytesIO()
        write_mo(compiled, catalogue)
        compiled.seek(0)
        return cls(code, catalogue.locale, GNUTranslations(compiled))


# The sentences are in British English, so lists have no comma before "and".
ENGLISH = Language("en", Locale("en", "GB"), NullTranslations())

_current = ContextVar("language", default=ENGLISH)


def current() -> Language:
    return _current.get()


def speak(language: Language) -> None:
    """Sets the language for the rest of the current task."""
    _current.set(language)


@contextmanager
def using(language: Language) -> Iterator[None]:
    """Sets the language inside a block, including the tasks and pool jobs that the block starts."""
    token = _current.set(language)
    try:
        yield
    finally:
        _current.reset(token)
