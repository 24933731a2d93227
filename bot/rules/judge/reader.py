"""Reads the things that a guess or a card could name, past its lead-ins, articles and stand-ins."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from bot.rules.judge.grammar import Grammar
from bot.rules.judge.lexicon import Lexicon
from bot.rules.judge.numbers import Numbers
from bot.rules.judge.phrase import Phrase
from bot.rules.judge.profile import Profile
from bot.rules.judge.words import PAUSE, Words, is_symbol, plain, plain_set, read_words

_MOST_ASIDES = 6
_EVERYWHERE = "lol, lmao, omg, xd, wtf"
_LAUGHTER = r"a?(?:ha){2,}h?|(?:he){2,}|h+m+|m{2,}h?|xd+|[ao]+h+|e+h+m*|u+h+m*"


class Reader:
    def __init__(self, profile: Profile, lexicon: Lexicon, grammar: Grammar, exact: bool) -> None:
        self._profile, self._lexicon, self._grammar, self._exact = profile, lexicon, grammar, exact
        self._numbers = Numbers(profile)
        self._and = profile.conjunctions.split()[0]
        self._own_meaning = frozenset(profile.own_meaning.split())
        self._fillers, self._negations = plain_set(profile.fillers), plain_set(profile.negations)
        self._laughter = re.compile(f"{_LAUGHTER}|{profile.laughter}")
        self._lead_ins = self._asides(f"{profile.lead_ins}, {profile.asides}, {_EVERYWHERE}")
        self._lead_ins |= {(word, PAUSE) for word in self._negations}
        self._tails = self._asides(f"{profile.tails}, {profile.asides}, {_EVERYWHERE}")
        self._longest_aside = max(map(len, self._lead_ins | self._tails))
        self._stand_ins = [[(re.compile(a), b) for a, b in way.items()] for way in profile.stand_ins]
        self._phrase = lru_cache(maxsize=1024)(self._phrase_of)
        self.card_phrases = lru_cache(maxsize=4096)(self._card_phrases)
        self.keys = lru_cache(maxsize=2048)(self._keys)

    def warm_up(self) -> None:
        self._lexicon.load()

    def read(self, text: str) -> Words:
        if self._profile.dotless_i:
            text = text.replace("I", "ı")
        return read_words(text, self._and, elides=self._profile.elides)

    def write(self, words: Words) -> str:
        return " ".join(words)

    def read_guess(self, text: str) -> Words:
        # A keyboard without İ has I for both letters.
        words = self.read(text if self._exact or not self._profile.dotless_i else text.replace("I", "i"))
        if "?" in text and not self._negations.isdisjoint(map(plain, words)):
            for start, _ in self._stages(words):
                if plain(words[start]) in self._negations:
                    return (*words[: start + 1], PAUSE, *words[start + 1 :])
        return words

    def readings(self, words: Words, link: Words = ()) -> tuple[Words, list[Phrase]]:
        """The words without their lead-ins, and every phrase that they could be, with the shortest last.

        `link` is what came before them in a guess of two things.
        """
        found = []
        if any(map(is_symbol, words)):
            # Beside other words an emoji is decoration. After a mere lead-in it is the guess.
            stages = (words[start:end] for start, end in self._stages(words))
            found = [self._phrase(stage) for stage in stages if all(map(is_symbol, stage))]
            words = tuple(word for word in words if not is_symbol(word)) or words
        bare = words
        for start, end in self._stages(words):
            bare = words[start:end]
            before = plain(words[start - 1] if start and not link else "".join(link[-1:]))
            governed = bool(before) and self._grammar.governs(before)
            for said in reversed(self._variants(bare)):
                found.append(replace(said, governed=True) if governed else said)
        return bare, [said for said in found if said.words]

    def second_halves(self, words: Words) -> Iterator[Words]:
        """The words after a link, also without a verb that the language puts last."""
        yield words
        for end in self._ends(words):
            if end > 1 and plain(words[end - 1]) in self._grammar.link_verbs:
                yield words[: end - 1]
                if end > 2 and plain(words[end - 2]) in self._grammar.prepositions:
                    yield words[: end - 2]

    def _stages(self, words: Words) -> list[tuple[int, int]]:
        """Where the thing could start and end, as each lead-in and tail is peeled off."""
        starts, ends = [0], self._ends(words)
        for start in starts:
            if len(starts) <= 2 * _MOST_ASIDES:
                starts += (at for at in self._after_lead_ins(words, start) if at not in starts)
        stages = [(start, end) for start in starts for end in ends if start < end]
        return sorted(stages, key=lambda stage: stage[0] - stage[1])

    def _ends(self, words: Words) -> list[int]:
        ends = [len(words)]
        for end in ends:
            if len(ends) <= _MOST_ASIDES:
                ends += (at for at in self._before_tails(words, end) if at not in ends)
        return ends

    def _after_lead_ins(self, words: Words, start: int) -> Iterator[int]:
        for end in range(start + 1, min(start + self._longest_aside + 1, len(words))):
            if self._is_aside(words[start:end], self._lead_ins):
                yield end

    def _before_tails(self, words: Words, end: int) -> Iterator[int]:
        for start in range(end - 1, max(end - self._longest_aside - 1, 0), -1):
            if self._is_aside(words[start:end], self._tails):
                yield start

    def _is_aside(self, words: Words, asides: frozenset[Words]) -> bool:
        if len(words) == 1 and (words[0] == PAUSE or self._laughter.fullmatch(plain(words[0]))):
            return True
        return tuple(map(plain, words)) in asides and self._own_meaning.isdisjoint(words)

    def _asides(self, listed: str) -> frozenset[Words]:
        """The listed phrases, each also as it is typed without its apostrophes."""
        texts = {form for text in listed.split(",") for form in (text, text.replace("'", ""))}
        found = set()
        for text in texts:
            words = tuple(map(plain, self.read(text)))
            before, after = ((PAUSE,) * (end == ";") for end in (text.strip()[:1], text.strip()[-1:]))
            found.add((*before, *words, *after))
        return frozenset(found - {()})

    def _variants(self, words: Words, card: bool = False) -> list[Phrase]:
        """The words, and what they are if they hold stand-ins or number words."""
        found = [words]
        if not (self._exact or card):
            for way in self._stand_ins:
                text = " ".join(words)
                for stand_in, letter in way:
                    text = stand_in.sub(letter, text)
                found.append(tuple(text.split()))
        variants = [self._phrase(variant) for variant in dict.fromkeys(found)]
        if len(variants) > 1 and all(map(self._lexicon.is_known, words)):
            variants[1:] = (replace(said, respelt=True) for said in variants[1:])
        if not self._exact and (digits := self._numbers.in_digits(words)) != words:
            variants.append(replace(self._phrase(digits), respelt=not any(map(str.isdigit, words))))
        return variants

    def _phrase_of(self, words: Words) -> Phrase:
        words = tuple(word for word in words if word != PAUSE)
        # A leading article is never joined to its word: l'ago is not lago, and ein Horn is not Einhorn.
        while len(words) > 1 and words[0] in self._grammar.articles:
            words = words[1:]
        inner = (
            word
            for word in words[1:-1]
            if plain(word) not in self._fillers and word not in self._grammar.articles
        )
        typed = (
            *words[:1],
            *(self._grammar.contracted.get(plain(word), word) for word in inner),
            *words[1:][-1:],
        )
        bare = tuple(map(plain, typed))
        stems = tuple(map(self._lexicon.stem, typed))
        closed = "".join(bare)
        spellings = frozenset((closed, "".join(map(plain, words))))
        return Phrase(
            typed, bare, stems, closed, spellings, clause=not self._grammar.articles.isdisjoint(words[1:-1])
        )

    def _card_phrases(self, wording: str) -> tuple[Phrase, ...]:
        words = self.read(wording)
        words = tuple(word for word in words if not is_symbol(word)) or words
        return tuple(
            replace(said, capital=not wording.islower()) for said in self._variants(words, card=True)
        )

    def _keys(self, wording: str) -> frozenset[str]:
        """Loose forms of a wording. If one guess could win two cards, they have one of these in common."""
        keys: set[str] = set()
        for said in (*self.readings(self.read(wording))[1], *self.card_phrases(wording)):
            keys |= {*said.spellings, "".join(said.stems), *self._lexicon.relatives("".join(said.typed))}
            if len(said.words) > 1:
                keys.add(" ".join(word[:2] for word in said.words))
        return frozenset(keys)
