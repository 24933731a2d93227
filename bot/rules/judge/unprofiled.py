"""Reading a language that has no profile of its own, in which no plural and no slip is forgiven."""

from collections.abc import Callable
from functools import cache, lru_cache

from bot.rules.judge.phrase import Phrase
from bot.rules.judge.reader import Reader
from bot.rules.judge.words import Words, script


class SafeReader(Reader):
    """It drops an article that is written as part of its word, as in Arabic."""

    def _variants(self, words: Words, card: bool = False) -> list[Phrase]:
        articles = self._profile.attached_articles.split()
        bare = tuple(
            next((word[len(a) :] for a in articles if word.startswith(a) and len(word) > len(a) + 1), word)
            for word in words
        )
        found = super()._variants(words, card)
        return found if bare == words else found + super()._variants(bare, card)


class ChineseReader(SafeReader):
    """Traditional and simplified characters stand in for each other."""

    def warm_up(self) -> None:
        _simplifier()

    def read(self, text: str) -> Words:
        words = super().read(text)
        return words if self._exact else tuple(map(_simplified, words))


@lru_cache(maxsize=8192)
def _simplified(word: str) -> str:
    """A Chinese character as the mainland writes it."""
    return _simplifier()(word) if script(word[0]) == "CJK" else word


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert
