"""Translates the sentences that players read.

Whatever a player reads is a whole English sentence, written beside its use and passed through one of the
functions here, with `{names}` for what varies. `python -m bot.language` gathers them into the catalogue.
"""

from bot.language.catalogue import ENGLISH, Language, current, speak, using
from bot.language.formats import duration, listed, month, number, percent
from bot.language.sentences import Sentence, WordedError, _, deferred, ngettext, pgettext

__all__ = [
    "ENGLISH",
    "Language",
    "Sentence",
    "WordedError",
    "_",
    "current",
    "deferred",
    "duration",
    "listed",
    "month",
    "ngettext",
    "number",
    "percent",
    "pgettext",
    "speak",
    "using",
]
