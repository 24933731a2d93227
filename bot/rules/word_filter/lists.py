"""Lists of unfit words, and the search for them in a row of words.

The built-in lists are glin-profanity's, corrected by `data/word_filter.toml`.
"""

import re
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from importlib.resources import files
from itertools import groupby

import msgspec
from glin_profanity.data.dictionary import DictionaryLoader

from bot.rules.judge.profile import NEVER, profile
from bot.rules.judge.words import Words, script
from bot.rules.word_filter.letters import UNSPACED, fold, unmarked, words_of

_MOST_PIECES = 8
_SHORTEST_SPLIT = 4
"""A shorter word is not looked for across a space, where it would often be found by chance."""
_LONGEST_SWAPPED = 7
"""Swaps are listed only for words up to this length, which keeps the lists small."""
_LONG_KANA = 5
"""A shorter word in kana must stand alone, since it is often a part of others."""
_KANA_ONLY = re.compile("[ぁ-ヶー]+")
_BESIDE_KANJI = re.compile("(?<=[\u3400-\u9fff]) | (?=[\u3400-\u9fff])")
"""A change of script beside a kanji may be inside a word, whereas one between kinds of kana seldom is."""
_DRAWN_OUT = re.compile(r"(.)\1{2,}")
_REPEAT = re.compile(r"(.)(?=\1)")


class Corrections(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """A language's section of `data/word_filter.toml`. A list has commas or lines between its entries."""

    library: str
    """The library's name for the language."""
    trusted: str = ""
    """If set, only the library's entries that begin with this pattern are used."""
    harmless: str = ""
    """The library's entries that are left out, because they are mild or have an everyday meaning."""
    missing: str = ""
    """Words that the library lacks."""
    endings: dict[str, str] = {}
    """The end of a listed word, and the endings that may take its place. A dash is the bare end."""
    roots: str = ""
    """Patterns, without marks, that make any word rude in which they are found."""
    innocent: str = ""
    """Patterns for whole words and phrases that would otherwise be taken for a rude one."""


class WordList:
    def __init__(
        self,
        entries: Iterable[str],
        roots: Iterable[str] = (),
        innocent: str = NEVER,
        misspelt: Iterable[str] = (),
    ) -> None:
        """The `misspelt` words count only as whole words, and only when they are typed exactly so."""
        self._misspelt = frozenset(misspelt)
        self.innocent = re.compile(innocent)
        self._roots = re.compile("|".join(roots) or NEVER)
        self._spellings: dict[str, tuple[str, ...]] = {}
        for entry in set(filter(None, entries)):
            key = _outline(entry)
            self._spellings[key] = (*self._spellings.get(key, ()), entry)
        self._outlines = sorted(self._spellings)

    def is_in(self, words: Words) -> bool:
        if not self._misspelt.isdisjoint(words):
            return True
        text = unmarked(_BESIDE_KANJI.sub("", " ".join(words)))
        if any(map(self._roots.search, {text, _DRAWN_OUT.sub(r"\1", text), _DRAWN_OUT.sub(r"\1\1", text)})):
            return True
        return any(self._begins(words[at : at + _MOST_PIECES]) for at in range(len(words)))

    def _begins(self, words: Words) -> bool:
        """Whether the first word is listed, alone or joined with those after it."""
        typed = ""
        for word in words:
            typed += word
            key = _outline(typed)
            at = bisect_left(self._outlines, key)
            if at == len(self._outlines) or not self._outlines[at].startswith(key):
                return False
            for entry in self._spellings.get(key, ()):
                if not entry.isalpha():
                    if typed == entry:
                        return True
                elif (typed == word or len(entry) >= _SHORTEST_SPLIT) and _spells(typed, entry):
                    return True
        return False


@lru_cache(maxsize=1024)
def _outline(word: str) -> str:
    """The word without marks or repeated letters."""
    return _REPEAT.sub("", unmarked(word))


def _spells(typed: str, entry: str) -> bool:
    """Whether `typed` is `entry`, perhaps with marks left off or letters drawn out. They have one outline."""
    for ours, theirs in zip(_REPEAT.sub("", typed), _REPEAT.sub("", entry), strict=False):
        if ours not in (theirs, unmarked(theirs)) and script(ours) == "LATIN":
            return False
    runs = ([len(list(run)) for _, run in groupby(unmarked(word))] for word in (typed, entry))
    extra = [one - other for one, other in zip(*runs, strict=True)]
    # One doubled letter inside a word usually makes another word: rapping, Shiite.
    return min(extra) >= 0 and (sum(extra) != 1 or bool(extra[0] or extra[-1]))


@cache
def corrections() -> dict[str, Corrections]:
    text = files("data").joinpath("word_filter.toml").read_bytes()
    return msgspec.toml.decode(text, type=dict[str, Corrections])


def entries(code: str) -> list[str]:
    """A language's unfit words and phrases, as they are listed."""
    ours = corrections()[code]
    harmless = set(_split(ours.harmless))
    theirs = (entry.lower() for entry in DictionaryLoader().get_words(ours.library))
    # The filter sees through disguises itself, so entries that are disguised already are left out.
    kept = (
        e for e in theirs if e not in harmless and re.match(ours.trusted, e) and not re.search(r"[*@$!.]", e)
    )
    return [*kept, *_split(ours.missing)]


@lru_cache(maxsize=32)
def built_in_list(code: str) -> WordList:
    """A language's list, which is empty for a language that the game does not speak."""
    if code not in corrections():
        return WordList(())
    ours, own_letters = corrections()[code], profile(code).marked
    listed = [_closed(entry, own_letters) for entry in entries(code)]
    endings = {fold(end, own_letters): fold(new, own_letters) for end, new in ours.endings.items()}
    roots = [unmarked(fold(root, "")) for root in _split(ours.roots)]
    roots += [
        unmarked(entry)
        for entry in listed
        if UNSPACED.search(entry) and (len(entry) >= _LONG_KANA or not _KANA_ONLY.fullmatch(entry))
    ]
    innocent = "|".join(fold(phrase, own_letters).replace(" ", r"\W+") for phrase in _split(ours.innocent))
    innocent = innocent if UNSPACED.search(innocent) else rf"\b(?:{innocent or NEVER})\b"
    forms = (form for entry in listed for form in _forms(entry, endings))
    return WordList(forms, roots, innocent, (swapped for entry in listed for swapped in _swaps(entry)))


@lru_cache(maxsize=128)
def server_list(words: tuple[str, ...]) -> WordList:
    """A server's own words, with their plurals in s."""
    own_letters = "".join(profile(code).marked for code in corrections())
    listed = [_closed(word, own_letters) for word in words]
    roots = [re.escape(unmarked(entry)) for entry in listed if UNSPACED.search(entry)]
    return WordList((form for entry in filter(None, listed) for form in _forms(entry, {"-": "s"})), roots)


def _closed(entry: str, own_letters: str) -> str:
    return "".join(words_of(fold(entry, own_letters)))


def _forms(entry: str, endings: dict[str, str]) -> Iterator[str]:
    yield entry
    for end, replacements in endings.items():
        if entry.endswith(end := end.strip("-")):
            yield from (entry.removesuffix(end) + ending for ending in replacements.split())


def _swaps(entry: str) -> Iterator[str]:
    """A short word with two of its inner letters swapped, which readers hardly notice: fcuk."""
    if len(entry) <= _LONGEST_SWAPPED and entry.isalpha() and not UNSPACED.search(entry):
        for at in range(1, len(entry) - 2):
            yield entry[:at] + entry[at + 1] + entry[at] + entry[at + 2 :]


def _split(text: str) -> list[str]:
    return [entry.strip() for entry in re.split("[,\n]", text) if entry.strip()]
