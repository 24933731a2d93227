"""The `language` option of `/deck`, which takes any language with a two-letter code."""

import unicodedata

from discord.app_commands import Choice

from bot.language import ENGLISH, current
from bot.language.shipped import codes, native_name
from cogs.base import Interaction
from cogs.ui.decks import no_such_language


def _names() -> dict[str, set[str]]:
    """The names that a user may type for each language. The bot's own languages come first."""
    known = (code for code in map(str, ENGLISH.locale.languages) if len(code) == 2)
    return {
        code: {
            _folded(name)
            for name in (
                code,
                _shown(code),
                ENGLISH.locale.languages[code],
                code in codes() and native_name(code),
            )
            if name
        }
        for code in dict.fromkeys((*codes(), *known))
    }


def _folded(name: str) -> str:
    return "".join(
        c for c in unicodedata.normalize("NFKD", name.strip().casefold()) if not unicodedata.combining(c)
    )


def _shown(code: str) -> str:
    return str(current().locale.languages.get(code) or ENGLISH.locale.languages[code])


async def complete(_: Interaction, typed: str) -> list[Choice[str]]:
    wanted = _folded(typed)
    fitting = [code for code, names in _names().items() if any(name.startswith(wanted) for name in names)]
    return [Choice(name=_shown(code), value=code) for code in fitting[:25]]


def code_of(typed: str | None) -> str | None:
    """Raises `Objection`."""
    if typed is None:
        return None
    names, wanted = _names(), _folded(typed)
    if (code := wanted.replace("_", "-").partition("-")[0]) in names:
        return code
    for code, called in names.items():
        if wanted in called:
            return code
    raise no_such_language(typed)
