"""Whether a word is another one misspelt, by a slip of the hand or by ear."""

import re
from functools import lru_cache
from itertools import pairwise

from rapidfuzz.distance import OSA, Prefix

from bot.rules.judge.dictionary import word_list
from bot.rules.judge.lexicon import Lexicon
from bot.rules.judge.profile import Profile
from bot.rules.judge.words import plain, script

_SHORT = 4
"""Up to this length a word has many neighbours, so only swapped letters or the same sound are forgiven."""
_LONG = 7
"""From this length a word has so few neighbours that a less likely slip is forgiven too."""
_SHORTEST_PART = 3
_ALPHABETS = ("LATIN", "CYRILLIC", "GREEK")
_VOWELS = "aeiouyаеиоуыэюя"
_NO_VOWELS = str.maketrans("", "", _VOWELS)
_DOUBLED = re.compile(r"(.)\1+")


def is_near(typed: str, word: str) -> bool:
    """Whether the two are one letter apart. They need not be real words."""
    return min(len(typed), len(word)) >= 3 and OSA.distance(typed, word, score_cutoff=1) <= 1


class Spelling:
    def __init__(self, profile: Profile, lexicon: Lexicon) -> None:
        self._profile, self._lexicon = profile, lexicon
        rows = profile.keyboard.split()
        touching = [row[at : at + 2] for row in rows for at in range(len(row))]
        touching += [
            upper[at : at + 2] + key for upper, lower in pairwise(rows) for at, key in enumerate(lower)
        ]
        self._touching = _pairs(touching)
        self._mixed_up = self._touching | _pairs(profile.alike.split())
        self._missing_words = frozenset(map(plain, profile.missing_words.split()))
        self._sounds = [(re.compile(spelling), sound) for spelling, sound in profile.sounds]
        self._sound = lru_cache(maxsize=4096)(self._sound_of)

    def is_slip(self, typed: str, word: str) -> bool:
        """Whether a player who wrote `typed` meant `word`, and nothing else."""
        ours, theirs = plain(typed), plain(word)
        if ours == theirs or not (ours + theirs).isalpha() or script(theirs[0]) not in _ALPHABETS:
            return False
        is_foreign = not self._lexicon.is_known(word) or self._lexicon.is_name(word)
        if is_foreign and not self._is_safe(ours, theirs):
            return False
        # A guess may be a slip and a plural at once.
        singulars = [base for base in self._lexicon.bases(ours) if ours == base + "s" and len(base) > _SHORT]
        return any(
            self._misspells(spelling, theirs)
            and not any(self._is_meant(each, word) for each in {typed, spelling})
            for spelling in (ours, *singulars)
        )

    def _is_safe(self, typed: str, word: str) -> bool:
        """Whether to forgive a slip in a name or a foreign word, where no dictionary lists similar words."""
        if len(word) > _LONG or _is_swap(typed, word):
            return True
        return len(word) > _SHORT + 1 and (len(typed) < len(word) or self._sound(typed) == self._sound(word))

    def _misspells(self, typed: str, word: str) -> bool:
        edits = OSA.distance(typed, word, score_cutoff=5)
        if len(word) < 2 or len(typed) < 3 or edits > len(word) // 3 + 2:
            return False
        heard, meant = self._sound(typed), self._sound(word)
        if heard == meant or _is_swap(typed, word):
            return True
        if len(word) <= _SHORT:
            return False
        if edits == 1:
            # A compound's first half says what kind of thing it is: carwheel, cartwheel.
            new_kind = typed[-4:] == word[-4:] and self._is_new_compound(typed, word)
            return self._is_likely(typed, word) and not new_kind
        if not self._profile.irregular_spelling or len(word) < _LONG:
            return False
        if heard[:1] != meant[:1] or self._is_new_compound(typed, word):
            return False
        # A long word may have two mistakes, but two wrong consonants usually make a different word.
        edits = OSA.distance(heard, meant, score_cutoff=3)
        if heard.translate(_NO_VOWELS) == meant.translate(_NO_VOWELS):
            return edits <= (2 if len(word) < 11 else 3)
        return edits == 1 and self._is_likely(heard, meant)

    def _is_likely(self, typed: str, word: str) -> bool:
        """Whether a nearby key or a similar sound explains the one letter that differs."""
        at = Prefix.similarity(typed, word)
        if len(typed) < len(word) or _is_swap(typed, word):
            return True
        if len(typed) > len(word):
            beside = word[max(at - 1, 0) : at + 1]
            explained = any(typed[at] + letter in self._mixed_up for letter in beside)
            return explained or typed[at] in _VOWELS + "hs" or len(word) > _LONG
        pair = typed[at] + word[at]
        if at == 0 and len(word) < _LONG:
            return pair in self._touching  # Short words that rhyme are seldom slips.
        if pair in self._mixed_up or (len(word) > _LONG and not pair.translate(_NO_VOWELS)):
            return True
        inner = 0 < at < len(word) - 1
        return self._profile.irregular_spelling and inner and not self._is_new_compound(typed, word)

    def _is_meant(self, typed: str, word: str) -> bool:
        """Whether `typed` is a word of its own that a player could mean."""
        ours, theirs = plain(typed), plain(word)
        if typed in self._profile.respellings.split():
            return False
        if ours in self._missing_words:
            return True
        meanings = self._lexicon.meanings(typed)
        if any(map(self._lexicon.is_common, meanings)):
            return True
        by_ear = self._sound(ours) == self._sound(theirs)
        # Dictionaries lack most loanwords, and players mix English into any language.
        english = word_list("en")
        if english.is_common(ours) or any(map(self._lexicon.is_name, meanings)):
            return not (by_ear and is_near(ours, theirs))
        if meanings:
            # A rare word still names something, so it passes only if it sounds the same: calender, not slat.
            return not (self._profile.sure_counts and by_ear and is_near(ours, theirs))
        return ours in english and not (is_near(ours, theirs) and (by_ear or _is_swap(ours, theirs)))

    def _is_new_compound(self, typed: str, word: str) -> bool:
        """Whether the two are compounds with one half in common: snowwoman and snowman."""
        # A silent e is easily dropped, though it may leave a word: pinapple.
        if not self._profile.compounds or typed.replace("e", "") == word.replace("e", ""):
            return False
        return any(
            all(map(self._lexicon.is_common, parts))
            for size in range(_SHORTEST_PART, min(len(typed), len(word)) - _SHORTEST_PART + 1)
            for shared, parts in (
                (typed[:size] == word[:size], (word[:size], word[size:], typed[size:])),
                (typed[-size:] == word[-size:], (word[-size:], word[:-size], typed[:-size])),
            )
            if shared
        )

    def _sound_of(self, word: str) -> str:
        for spelling, sound in self._sounds:
            word = spelling.sub(sound, word)
        return _DOUBLED.sub(r"\1", word)


def _is_swap(typed: str, word: str) -> bool:
    """Whether two neighbouring letters have changed places."""
    return is_near(typed, word) and sorted(typed) == sorted(word)


def _pairs(groups: list[str]) -> frozenset[str]:
    return frozenset(one + other for group in groups for one in group for other in group)
