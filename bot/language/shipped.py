"""The languages that the bot speaks: English, and one for each catalogue in `data/locales`."""

from functools import cache
from importlib.resources import files

from babel import Locale, UnknownLocaleError
from babel.messages.pofile import read_po

from bot.language.catalogue import ENGLISH, Language, current


@cache
def codes() -> tuple[str, ...]:
    names = (path.name for path in files("data").joinpath("locales").iterdir())
    return ENGLISH.code, *sorted(name.removesuffix(".po") for name in names if name.endswith(".po"))


def language(code: str | None) -> Language:
    """Returns the language with this code, or English if the code is missing or unknown."""
    return _compiled(code) if code in codes()[1:] else ENGLISH


def load_all() -> None:
    """Loads every catalogue ahead of time, because it takes a second that no player should wait for."""
    for code in codes():
        native_name(language(code).code)


def code_for(locale: object) -> str | None:
    """The language for one of Discord's locales, such as es-419, if the bot speaks it."""
    code = str(locale).partition("-")[0].lower()
    return code if code in codes() else None


def language_name(code: str) -> str | None:
    """Returns the name of any language, written in the current language."""
    name = current().locale.languages.get(code)
    return str(name) if name and len(code) == 2 else None


def native_name(code: str) -> str:
    try:
        name = str(Locale(code).languages[code])
    except (UnknownLocaleError, KeyError, ValueError):
        return code
    return name[0].upper() + name[1:]


@cache
def _compiled(code: str) -> Language:
    with files("data").joinpath("locales", f"{code}.po").open("rb") as file:
        return Language.of(code, read_po(file))
