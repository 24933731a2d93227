"""Reads a guess by the articles, lead-ins, endings and linking words in its language's profile."""

import re
from collections.abc import Callable, Iterator
from enum import IntEnum
from functools import cache, lru_cache

from msgspec import Struct
from msgspec.structs import replace

from bot.rules.judge.entries import bare_forms, without_gloss
from bot.rules.judge.lexicon import Lexicon
from bot.rules.judge.numbers import Numbers
from bot.rules.judge.profile import profile
from bot.rules.judge.spelling import Spelling, is_near
from bot.rules.judge.words import PAUSE, Words, adds_marks, is_symbol, plain, read_words, script

_MOST_ASIDES = 6
_CASE = "-"
"""Stands for whatever follows a noun and gives it an ending: şapkalı kedi."""
_EVERYWHERE = "lol, lmao, omg, xd, wtf"
_LAUGHTER = r"a?(?:ha){2,}h?|(?:he){2,}|h+m+|m{2,}h?|xd+|[ao]+h+|e+h+m*|u+h+m*"
_REGNAL = re.compile(r"(?<=\w )[IV]$")
# Only in lower case and before a single word, so that Los Angeles and "to the moon" keep theirs.
_CITATION_WORD = re.compile(
    r"^(?:(?:to|el|la|los|las|le|les|il|(?:der|die|das)(?= [A-ZÄÖÜ])) |l['’])(?=\w+$)"
)


class Fit(IntEnum):
    """How well a guess names a card. Anything but NONE is right."""

    NONE = 0
    SLIP = 1
    TENSE = 2
    PLURAL = 3
    SPELLING = 4
    WORDS = 5
    LETTER = 6


class Phrase(Struct, frozen=True, gc=False):
    """The name of a thing, in several forms from the strictest to the loosest."""

    typed: Words
    """The words without their articles."""
    words: Words
    """`typed` without marks."""
    stems: Words
    """`words` without endings."""
    closed: str
    """`words` joined without spaces."""
    spellings: frozenset[str]
    """The phrase joined without spaces, both with and without its inner articles."""
    clause: bool = False
    """Whether it has an article inside, which shows that the word before is a verb: building a snowman."""
    governed: bool = False
    """Whether it follows a word that puts it in another grammatical case."""
    respelt: bool = False
    """Whether real words were rewritten to make it: number words as digits, or Guerilla as Gürilla."""
    capital: bool = False
    """Whether it is a card's answer that has a capital letter."""

    def beyond(self, stems: set[str]) -> Words:
        return tuple(word for word, stem in zip(self.words, self.stems, strict=True) if stem not in stems)


def headwords(answer: str) -> list[str]:
    """An entry without its gloss, and without the word that it is cited with: "to run (v.)", "der Hund"."""
    spellings = without_gloss(answer)
    return [*spellings, *(_CITATION_WORD.sub("", spelling) for spelling in spellings)]


@lru_cache(maxsize=16384)
def wordings(answer: str) -> tuple[str, ...]:
    """An answer, and what it stands for in a vocabulary list. The one that a player types comes last."""
    bare = [answer]
    if not answer.replace(" ", "").isalpha():
        bare = [*without_gloss(answer), *reversed(list(bare_forms(answer)))]
    numbered = [_REGNAL.sub(lambda numeral: "1" if numeral[0] == "I" else "5", form) for form in bare]
    uncited = [word for form in bare for word in headwords(form)]
    found = [form for form in (answer, *numbered, *bare, *uncited) if form]
    return tuple(reversed(dict.fromkeys(reversed(found)))) or (answer,)


class Language:
    longest_link = 6
    most_spare_words = 16
    """How many words a round 2 guess may have beyond its messages before it is not worth taking apart."""

    def __init__(self, code: str, exact: bool = False) -> None:
        self.code, self.exact = code, exact
        self._profile = about = profile(code)
        self._lexicon, self._numbers = Lexicon(code, about), Numbers(about)
        self._spelling = Spelling(about, self._lexicon)
        self._and = about.conjunctions.split()[0]
        self.conjunctions, self.alternatives = _words(about.conjunctions), _words(about.alternatives)
        self._own_meaning = frozenset(about.own_meaning.split())
        self._articles = (_words(about.articles) | frozenset(about.articles.split())) - self._own_meaning
        self._fillers = _words(about.fillers)
        self._contracted = {word: to for to, words in about.contractions.items() for word in _words(words)}
        self._weak_links, self._helpers = _words(about.weak_links), _words(about.helpers)
        self._prepositions = _words(about.prepositions) | self._weak_links | set(self._contracted)
        self._link_verbs, self._describing = _words(about.link_verbs), _words(about.describing)
        self._small = self.conjunctions | self._prepositions | self._helpers | self._articles | {PAUSE}
        self._verb = re.compile(f"..(?:{about.verb})$")
        self._laughter = re.compile(f"{_LAUGHTER}|{about.laughter}")
        self._lead_ins = self._asides(f"{about.lead_ins}, {about.asides}, {_EVERYWHERE}")
        self._negations = _words(about.negations)
        self._lead_ins |= {(word, PAUSE) for word in self._negations}
        self._tails = self._asides(f"{about.tails}, {about.asides}, {_EVERYWHERE}")
        self._longest_aside = max(map(len, self._lead_ins | self._tails))
        self._stand_ins = [[(re.compile(a), b) for a, b in way.items()] for way in about.stand_ins]
        self._phrase = lru_cache(maxsize=1024)(self._phrase_of)
        self.card_phrases = lru_cache(maxsize=4096)(self._card_phrases)
        self.keys = lru_cache(maxsize=8192)(self._keys)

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
        words = self.read(text if self.exact or not self._profile.dotless_i else text.replace("I", "i"))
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
            governed = bool(before) and self._governs(before)
            for said in reversed(self._variants(bare)):
                found.append(replace(said, governed=True) if governed else said)
        return bare, [said for said in found if said.words]

    def fit(self, said: Phrase, answer: Phrase) -> Fit:
        if said.respelt and answer.respelt:
            return Fit.NONE  # Both "segundo" and "dos" are 2.
        if said.words == answer.words and all(map(self._lexicon.is_same, said.typed, answer.typed)):
            return Fit.WORDS if said.typed == answer.typed else Fit.SPELLING
        if said.words != answer.words and not said.spellings.isdisjoint(answer.spellings):
            typed, written = "".join(said.typed), "".join(answer.typed)
            if said.closed != answer.closed or self._lexicon.is_same(typed, written):
                return Fit.SPELLING
        if self._is_inflected(said, answer):
            return Fit.PLURAL
        return Fit.TENSE if self._is_conjugated(said, answer) else Fit.NONE

    def slips(self, said: Phrase, answer: Phrase) -> bool:
        """Whether the guess is the answer misspelt, or in the past. Either could also be another card."""
        if said.respelt:
            return False
        if not self._profile.dictionary or abs(len(said.closed) - len(answer.closed)) > 4:
            return False
        if len(said.words) == len(answer.words):
            several = len(said.words) > 1
            return said.words != answer.words and all(
                (several and self._agree(typed, word))
                or self._lexicon.is_past(typed, word)
                or self._spelling.is_slip(typed, word)
                for typed, word in zip(said.typed, answer.typed, strict=True)
            )
        # The spaces differ too, so the slip is whatever is left between the card's other words.
        for at, word in enumerate(answer.typed):
            before, after = "".join(answer.words[:at]), "".join(answer.words[at + 1 :])
            between = said.closed[len(before) : len(said.closed) - len(after)]
            if said.closed == before + between + after and self._spelling.is_slip(between, word):
                return word not in said.typed and not all(map(self._lexicon.is_known, said.typed))
        return False

    def has_alternatives(self, words: Words) -> bool:
        return PAUSE in words or not self.alternatives.isdisjoint(map(plain, words))

    def is_list(self, extra: Words) -> bool:
        """Whether the words that a guess has beyond the message are further tries, not a description."""
        nouns = [
            word for word in self._things(extra) if not (self._is_verb(word) or word in self._describing)
        ]
        linked = any(word in self._prepositions or word in self._link_verbs for word in extra)
        return len(nouns) > (2 if linked else 1) or len(self._things(extra)) > 4

    def joins(self, said: Phrase, extra: Words) -> bool:
        """Whether the words that a guess has beyond the message hold a conjunction."""
        return not self.conjunctions.isdisjoint(extra)

    def is_close(self, said: Phrase, answer: Phrase) -> bool:
        shorter, longer = sorted((said.closed, answer.closed), key=len)
        if shorter == longer or is_near(shorter, longer) or self._is_part(shorter, longer):
            return True
        if is_near("".join(said.stems), "".join(answer.stems)):
            return True
        wanted = set(self._things(answer.stems) or answer.stems)
        found, extra = wanted.intersection(said.stems), said.beyond(set(answer.stems))
        if not found or self.is_list(extra):
            return False
        return found == wanted or len(found) > 1 or not self._things(extra)

    def is_link(self, words: Words) -> bool:
        """Whether the words can stand between two things: "and", "is sitting on top of"."""
        rest = [word for word in map(plain, words) if word != PAUSE]
        if all(word in self.conjunctions for word in rest):
            return True
        rest = [word for word in rest if word not in self._helpers and word not in self._prepositions]
        return not rest or (len(rest) == 1 and self._is_verb(rest[0]))

    def is_firm_link(self, before: Words, link: Words, following: Words) -> bool:
        """Whether a link clearly separates two things, which the "of" in "cup of tea" does not."""
        sure = self.conjunctions | self._link_verbs | {PAUSE}
        if plain(following[0]) in self._articles and any(map(self._is_verb, map(plain, link))):
            return True
        return any(
            word in sure or (word in self._prepositions and word not in self._weak_links)
            for word in map(plain, link)
        )

    def second_halves(self, words: Words) -> Iterator[Words]:
        """The words after a link, also without a verb that the language puts last."""
        yield words
        for end in self._ends(words):
            if end > 1 and plain(words[end - 1]) in self._link_verbs:
                yield words[: end - 1]
                if end > 2 and plain(words[end - 2]) in self._prepositions:
                    yield words[: end - 2]

    def governing(self, following: str) -> Words:
        """A stand-in link if the next word can put a thing in another case, and otherwise no words."""
        parts = following == PAUSE or plain(following) in self.conjunctions | self.alternatives
        return (_CASE,) if self._profile.postpositions and not parts else ()

    def uncounted(self, words: list[str]) -> int:
        """How many of a card's first words are an article that is only there to show its gender."""
        return int(self.code != "en" and len(words) == 2 and words[0].lower() in self._articles)

    def _things(self, words: Words) -> list[str]:
        """The words that carry the meaning."""
        return [word for word in words if word not in self._small]

    def _is_part(self, part: str, whole: str) -> bool:
        """Whether one word is made from the other: snow in snowman, but not cat in caterpillar."""
        if len(part) < 3:
            return False
        if part in self._lexicon.bases(whole) or part in self._lexicon.verbs(whole, surely=True):
            return True
        rests = {whole.removeprefix(part), whole.removesuffix(part)} - {whole}
        return any(
            len(rest) > 2 and self._lexicon.is_known(rest) for rest in rests
        ) and self._lexicon.is_known(part)

    def _governs(self, word: str) -> bool:
        return word == _CASE or word in self._prepositions or self._is_verb(word)

    def _is_verb(self, word: str) -> bool:
        return word in self._link_verbs or bool(self._verb.search(word))

    def _is_inflected(self, said: Phrase, answer: Phrase) -> bool:
        if len(said.words) != len(answer.words):
            typed, word = "".join(said.typed), "".join(answer.typed)
            bases = self._lexicon.bases
            related = answer.closed in bases(said.closed) or said.closed in bases(answer.closed)
            return related and not adds_marks(typed, word)
        if len(said.words) > 1:
            return all(map(self._agree, said.typed, answer.typed))
        if not said.words:
            return False
        typed, word = said.typed[0], answer.typed[0]
        if said.governed and said.words != answer.words and self._lexicon.is_case(typed, word):
            return True
        if self._lexicon.is_form(typed, word) or self._lexicon.is_form(word, typed, noun=answer.capital):
            return True
        return any(
            typed.startswith(article) and plain(typed[len(article) :]) == answer.closed
            for article in self._profile.attached_articles.split()
        ) and not self._lexicon.is_known(typed)

    def _is_conjugated(self, said: Phrase, answer: Phrase) -> bool:
        if answer.capital and self._profile.capital_nouns and len(answer.words) == 1:
            return False
        if len(said.words) == len(answer.words):
            pairs = list(zip(said.typed, answer.typed, strict=True))
        elif any(map(self._lexicon.verbs, (*said.typed[-1:], *answer.typed[-1:]))):
            pairs = [("".join(said.typed), "".join(answer.typed))]
        else:
            return False  # Without its space, "rubber ring" would pass for a tense of "rubber".
        surely, several = said.clause or answer.clause, len(pairs) > 1
        pairs = [(typed, word) for typed, word in pairs if typed != word]
        # Only one side may lose its endings: "fly fishing" does not win "flying fish".
        return bool(pairs) and any(
            all(tense(typed, word, surely) or (several and self._agree(typed, word)) for typed, word in pairs)
            for tense in (self._lexicon.is_tense, self._lexicon.is_other_tense)
        )

    def _agree(self, typed: str, word: str) -> bool:
        if typed == word:
            return True
        if plain(typed) == plain(word):
            return self._lexicon.is_same(typed, word) or self._lexicon.is_form(typed, word)
        return self._lexicon.agree(typed, word)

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
        if not (self.exact or card):
            for way in self._stand_ins:
                text = " ".join(words)
                for stand_in, letter in way:
                    text = stand_in.sub(letter, text)
                found.append(tuple(text.split()))
        variants = [self._phrase(variant) for variant in dict.fromkeys(found)]
        if len(variants) > 1 and all(map(self._lexicon.is_known, words)):
            variants[1:] = (replace(said, respelt=True) for said in variants[1:])
        if not self.exact and (digits := self._numbers.in_digits(words)) != words:
            variants.append(replace(self._phrase(digits), respelt=not any(map(str.isdigit, words))))
        return variants

    def _phrase_of(self, words: Words) -> Phrase:
        words = tuple(word for word in words if word != PAUSE)
        # A leading article is never joined to its word: l'ago is not lago, and ein Horn is not Einhorn.
        while len(words) > 1 and words[0] in self._articles:
            words = words[1:]
        inner = (
            word for word in words[1:-1] if plain(word) not in self._fillers and word not in self._articles
        )
        typed = (*words[:1], *(self._contracted.get(plain(word), word) for word in inner), *words[1:][-1:])
        bare = tuple(map(plain, typed))
        stems = tuple(map(self._lexicon.stem, typed))
        closed = "".join(bare)
        spellings = frozenset((closed, "".join(map(plain, words))))
        return Phrase(
            typed, bare, stems, closed, spellings, clause=not self._articles.isdisjoint(words[1:-1])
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


class Safe(Language):
    """The rules for a language without a profile, which forgive no plural and no slip."""

    def _variants(self, words: Words, card: bool = False) -> list[Phrase]:
        articles = self._profile.attached_articles.split()
        bare = tuple(
            next((word[len(a) :] for a in articles if word.startswith(a) and len(word) > len(a) + 1), word)
            for word in words
        )
        found = super()._variants(words, card)
        return found if bare == words else found + super()._variants(bare, card)


class Chinese(Safe):
    """Traditional and simplified characters stand in for each other."""

    def warm_up(self) -> None:
        _simplifier()

    def read(self, text: str) -> Words:
        words = super().read(text)
        return words if self.exact else tuple(map(_simplified, words))


@lru_cache(maxsize=8192)
def _simplified(word: str) -> str:
    """A Chinese character as the mainland writes it."""
    return _simplifier()(word) if script(word[0]) == "CJK" else word


@cache
def _simplifier() -> Callable[[str], str]:
    from opencc import OpenCC

    convert: Callable[[str], str] = OpenCC("t2s").convert
    return convert


def _words(listed: str) -> frozenset[str]:
    return frozenset(map(plain, listed.split()))
