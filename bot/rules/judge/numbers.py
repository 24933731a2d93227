"""Number words as digits, so that "3 cerditos" is "tres cerditos"."""

import re
from collections.abc import Iterable

from bot.rules.judge.profile import NEVER, Profile
from bot.rules.judge.words import Words, adds_marks, plain


class Numbers:
    def __init__(self, profile: Profile) -> None:
        self._values = {plain(word): n for n, words in profile.numbers.items() for word in words.split()}
        self._names = {plain(word): word for words in profile.numbers.values() for word in words.split()}
        self._and = plain(next(iter(profile.conjunctions.split()), ""))
        self._articles = frozenset(map(plain, profile.articles.split()))
        self._ordinal_endings = frozenset(map(plain, profile.ordinal_endings.split()))
        names = "|".join(sorted(self._values, key=len, reverse=True)) or NEVER
        self._name = re.compile(names)
        self._number = re.compile(f"(?:{names})(?:(?:{self._and})?(?:{names})){{0,5}}")

    def in_digits(self, words: Words) -> Words:
        found: list[str] = []
        run: list[int] = []
        bare = [*map(plain, words), ""]
        for at, word in enumerate(words):
            named = self._number.fullmatch(bare[at]) and not adds_marks(word, self._names.get(bare[at], word))
            if named and (run or bare[at] not in self._articles):
                values = [self._values[name] for name in self._name.findall(bare[at])]
                if run and not _continues(run[-1], values[0]):
                    found.append(str(_total(run)))
                    run = []
                run += values
            elif not (run and bare[at] == self._and and self._number.fullmatch(bare[at + 1])):
                found += [str(_total(run))] if run else []
                run = []
                if not (at and bare[at] in self._ordinal_endings and bare[at - 1].isdigit()):
                    found.append(word)
        return (*found, str(_total(run))) if run else tuple(found)


def _continues(last: int, value: int) -> bool:
    """Whether two number words make one number, as "twenty one" does and "seven eleven" does not."""
    return max(last, value) >= 100 or (last % 10 == 0 and value < last)


def _total(values: Iterable[int]) -> int:
    thousands = hundreds = rest = 0
    for value in values:
        if value >= 1000:
            thousands, hundreds, rest = thousands + (hundreds + rest or 1) * value, 0, 0
        elif value == 100:
            hundreds, rest = (rest or 1) * 100, 0
        else:
            rest += value
    return thousands + hundreds + rest
