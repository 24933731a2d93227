"""Puts together the parts with which the judge reads and compares in one language."""

from dataclasses import dataclass
from functools import cache

from bot.rules.judge.grammar import Grammar
from bot.rules.judge.japanese import JapaneseGrammar, JapaneseMatcher, JapaneseReader
from bot.rules.judge.lexicon import Lexicon
from bot.rules.judge.matcher import Matcher
from bot.rules.judge.profile import language_code, profile, profiles
from bot.rules.judge.reader import Reader
from bot.rules.judge.unprofiled import ChineseReader, SafeReader
from bot.rules.model.cards import UNKNOWN_LANGUAGE

_OWN_PARTS: dict[str, tuple[type[Grammar], type[Reader], type[Matcher]]] = {
    "ja": (JapaneseGrammar, JapaneseReader, JapaneseMatcher),
    "zh": (Grammar, ChineseReader, Matcher),
    UNKNOWN_LANGUAGE: (Grammar, SafeReader, Matcher),
}


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    exact: bool
    grammar: Grammar
    reader: Reader
    matcher: Matcher


def language_for(tag: str | None, exact: bool = False) -> Language:
    """English if there is no tag."""
    code = "en" if tag is None else language_code(tag)
    return _language(code if code in profiles() or code in _OWN_PARTS else UNKNOWN_LANGUAGE, exact)


@cache
def _language(code: str, exact: bool) -> Language:
    grammar_type, reader_type, matcher_type = _OWN_PARTS.get(code, (Grammar, Reader, Matcher))
    about = profile(code)
    lexicon, grammar = Lexicon(code, about), grammar_type(code)
    reader = reader_type(about, lexicon, grammar, exact)
    return Language(code, exact, grammar, reader, matcher_type(about, lexicon, grammar))
