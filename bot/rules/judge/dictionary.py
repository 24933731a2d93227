"""A language's words, from simplemma's dictionary, pyspellchecker's word list and the built-in cards.

simplemma's default reader takes over 100 MB for one language, and its frugal one 129 MB for our nine. Neither
can look for a word whose accents were left off. So its files are searched in place here, and its version is
pinned.
"""

import csv
import gzip
from array import array
from bisect import bisect_left, bisect_right
from collections.abc import Mapping, Sequence
from functools import cache
from importlib.resources import files
from itertools import islice
from threading import Lock

from simplemma.strategies.dictionaries.dictionary_factory import _read_decompressed
from simplemma.strategies.dictionaries.frontcode import _iter_records, _read_header

from bot.rules.judge.profile import profile

_BLOCK = 32
"""How many records a search may have to decode."""
_COMMON = 120
"""From this count in pyspellchecker's lists, a word is common. In English, calender has 98 and udder 265."""


class Dictionary:
    def __init__(self, code: str) -> None:
        self._data = _read_decompressed(code)
        self._backwards, _, start = _read_header(self._data)
        # Each record is stored as a change to the one before, so some are kept whole to search from.
        self._resumes = [b"\0"]
        self._offsets = array("I", [start])
        records = _iter_records(self._data, start)
        while len(pair := list(islice(records, _BLOCK - 2, _BLOCK))) == 2:
            (_, word, lemma), (offset, _, _) = pair
            self._resumes.append(word + b"\0" + lemma)
            self._offsets.append(offset)

    def get(self, word: str) -> str | None:
        """The lemma of a word, if it is one."""
        step = -1 if self._backwards else 1
        key = word.encode(errors="replace")[::step]
        found, lemma = self._at_or_after(key)
        return lemma[::step].decode() if key and found == key else None

    def spellings(self, word: str, marked: Mapping[str, Sequence[str]]) -> list[str]:
        """The dictionary words that match this one, as it is or with `marked` letters in place of its own."""
        found, paths = [], [("", word)]
        while paths:
            head, rest = paths.pop()
            at = next(
                (at for at in range(len(rest)) if rest[at] in marked or rest[at : at + 2] in marked), -1
            )
            if at < 0:
                found += [head + rest] if self.get(head + rest) else []
                continue
            head, rest = head + rest[:at], rest[at:]
            if len(head) > 1 and not self._begins_a_word(head):
                continue
            paths.append((head + rest[0], rest[1:]))
            for plain in {rest[0], rest[:2]}:
                paths += [(head + letter, rest[len(plain) :]) for letter in marked.get(plain, ())]
        return found

    def _begins_a_word(self, head: str) -> bool:
        key = head.encode(errors="replace")
        return self._backwards or self._at_or_after(key)[0].startswith(key)

    def _at_or_after(self, key: bytes) -> tuple[bytes, bytes]:
        block = max(bisect_left(self._resumes, key) - 1, 0)
        before, _, its_lemma = self._resumes[block].partition(b"\0")
        for _, word, lemma in _iter_records(self._data, self._offsets[block], before, its_lemma):
            if word >= key:
                return word, lemma
        return b"", b""


_loaded: dict[str, Dictionary] = {}


def dictionary(code: str) -> Dictionary:
    """A language's dictionary, which is loaded once and kept."""
    if code not in _loaded:
        with _lock(code):
            if code not in _loaded:
                _loaded[code] = Dictionary(code)
    return _loaded[code]


def borrowed(code: str) -> Dictionary:
    """A language's dictionary for one use. If it has to be loaded, it is not kept in memory."""
    return _loaded.get(code) or Dictionary(code)


def is_english(word: str) -> bool:
    return any(map(dictionary("en").get, (word, word.capitalize())))


@cache
def _lock(code: str) -> Lock:
    return Lock()


class WordList:
    """pyspellchecker's words, which tell the common from the rare and include some that simplemma lacks.

    The file is read line by line, because the library's reader holds the GIL while it builds a whole dict.
    """

    def __init__(self, code: str) -> None:
        self._firsts: list[bytes] = []
        self._blocks: list[bytes] = []
        if not profile(code).word_list:
            return
        resource = files("spellchecker").joinpath("resources", f"{code}.json.gz")
        with resource.open("rb") as packed, gzip.open(packed) as lines:
            # The file is sorted, and each line is like `"word": 50,`.
            rows = (line.split(b'"') for line in lines if line.startswith(b'"'))
            # A word is kept with a line feed before it, and a tab after it that is doubled if it is common.
            words = (
                word + b"\t" * (1 + (int(count.strip(b":, \r\n")) >= _COMMON)) for _, word, count in rows
            )
            while block := list(islice(words, 2 * _BLOCK)):
                self._firsts.append(block[0].rstrip())
                self._blocks.append(b"\n" + b"\n".join(block))

    def __contains__(self, word: str) -> bool:
        return self._has(word, b"\t")

    def is_common(self, word: str) -> bool:
        return self._has(word, b"\t\t")

    def _has(self, word: str, mark: bytes) -> bool:
        key = word.encode(errors="replace")
        at = bisect_right(self._firsts, key) - 1
        return at >= 0 and b"\n" + key + mark in self._blocks[at]


@cache
def word_list(code: str) -> WordList:
    return WordList(code)


@cache
def card_words(code: str) -> frozenset[str]:
    """The one-word messages of a language's built-in cards, which are what players guess."""
    decks = files("data").joinpath("decks")
    paths = decks.iterdir() if code == "en" else [decks.joinpath("languages", f"{code}.csv")]
    words: set[str] = set()
    for path in paths:
        if path.is_file() and path.name.endswith(".csv"):
            with path.open(encoding="utf-8-sig") as file:
                words.update(row["message"].lower() for row in csv.DictReader(file))
    return frozenset(filter(str.isalpha, words))
