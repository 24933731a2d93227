"""A language's words: which are real, and which is a form of which.

The dictionary gives a word one lemma, and often not the one that is meant (cocinas → cocinar, porta → porto).
So the profile's endings propose a form, and the dictionary says whether it is a separate word.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import lru_cache

from rapidfuzz.distance import Prefix

from bot.rules.judge.dictionary import card_words, dictionary, word_list
from bot.rules.judge.profile import Profile
from bot.rules.judge.words import adds_marks, plain, script

_LONGEST_WORD = 40
_INITIALS = re.compile("[b-df-hj-np-tv-xz]{2}")


class Lexicon:
    def __init__(self, code: str, profile: Profile) -> None:
        self._code, self._profile = code, profile
        self._marked = defaultdict(list)
        for letter in profile.marked:
            self._marked[plain(letter)].append(letter)
        self._endings, self._cases = _table(profile.endings), _table((*profile.endings, *profile.cases))
        self._having, self._derived = _table(profile.having_endings), re.compile(profile.derived)
        self._own_meaning = frozenset(profile.own_meaning.split())
        pairs = (pair.partition(":") for pair in profile.forms.split())
        self._forms = defaultdict(set)
        for form, _, word in pairs:
            self._forms[plain(form)].add(word)
        self._infinitive = re.compile(f"(?:{profile.infinitive})$")
        self._tenses, self._pasts = _patterns(profile.tenses), _patterns(profile.pasts)
        self.lemmas = lru_cache(maxsize=4096)(self._lemmas)
        self.verbs = lru_cache(maxsize=1024)(self._verbs)
        self.bases = lru_cache(maxsize=4096)(self._bases)
        self._spellings = lru_cache(maxsize=1024)(self._spellings_of)

    def load(self) -> None:
        if self._profile.dictionary:
            dictionary(self._code)
            word_list(self._code)
            word_list("en")
            card_words(self._code)

    def is_known(self, word: str) -> bool:
        if not self._profile.dictionary:
            return False
        listed = (self._own_meaning, card_words(self._code), word_list(self._code))
        return bool(self.lemmas(word)) or any(word in words for words in listed)

    def is_common(self, word: str) -> bool:
        """Whether a player could well mean this word. Without a word list, only names are not common."""
        if word in self._own_meaning or word in card_words(self._code):
            return True
        if self._profile.word_list:
            return any(map(word_list(self._code).is_common, (word, *self.lemmas(word))))
        return bool(self.lemmas(word)) and not self.is_name(word)

    def is_name(self, word: str) -> bool:
        """Whether the dictionaries have the word only as a name."""
        if self._profile.capital_nouns or not self.lemmas(word) or word in word_list(self._code):
            return False
        lemma = dictionary(self._code).get(word)
        return lemma is None or (self._profile.sure_counts and lemma.istitle())

    def meanings(self, typed: str) -> list[str]:
        """The words that a player could mean by these letters, with marks or without."""
        if self.is_known(typed):
            return [typed]
        # Many misspellings match an obscure verb form with marks (trompète), so those are left out.
        return [
            found
            for found in self._spellings(typed)
            if any(
                plain(lemma) in (plain(found), *self.bases(plain(found), True))
                for lemma in self.lemmas(found)
            )
        ]

    def stem(self, word: str) -> str:
        """The word without its ending or marks, for telling what two phrases have in common."""
        bare = plain(word)
        for stem in map(plain, (*filter(self.is_known, self.verbs(word)), *self.lemmas(word)[:1])):
            # The dictionary also files saw under see.
            if self._profile.cases or stem[:2] == bare[:2] or stem in self.bases(bare):
                return stem
        return bare

    def relatives(self, word: str) -> set[str]:
        """Every word that this one could be a form of, without marks."""
        listed = self._forms.get(plain(word), ())
        return {*map(plain, (*listed, *self.lemmas(word), *self.verbs(word))), *self.bases(plain(word))}

    def _verbs(self, form: str, surely: bool = False) -> list[str]:
        """The verbs that `form` could be a tense of. Nouns like "building" count only with `surely`."""
        return _proposed(form, self._tenses) if surely or form not in self._own_meaning else []

    def is_tense(self, form: str, word: str, surely: bool = False) -> bool:
        """Whether `word` is a verb as a dictionary lists it, and `form` one of its tenses."""
        if any(verb == word or self.is_form(word, verb) for verb in self.verbs(form, surely)):
            return True
        if not self._infinitive.search(word):
            return False
        if surely and form == word[:-1]:
            return True  # Before an article, what is spelt like a noun is the verb: brosse les dents.
        if form in self._own_meaning or form in card_words(self._code):
            return False
        spellings = [form] if self.is_known(form) else self._spellings(form)
        # A form that is listed itself, or has a plural, is more likely a noun: cola, colar.
        return any(
            word in self.lemmas(found)
            and not self._is_headword(found, True)
            and found not in self.lemmas(found + "s")
            for found in spellings
        )

    def is_other_tense(self, typed: str, form: str, surely: bool = False) -> bool:
        """Whether `form` is a tense of a verb, and `typed` that verb in any form: swimming, swam."""
        return any(
            typed == verb or self.is_form(typed, verb) or self.is_tense(typed, verb)
            for verb in self.verbs(form, surely)
        )

    def is_past(self, typed: str, form: str) -> bool:
        """Whether `form` is a tense of a verb, and `typed` its past: jumping, jumped."""
        return any(verb in _proposed(typed, self._pasts) for verb in self.verbs(form))

    def is_same(self, typed: str, word: str) -> bool:
        """Whether `typed` is a way to type `word`, given that they differ only in their marks."""
        if not adds_marks(typed, word):
            return True
        unmarked = plain(word) == word.replace("ς", "σ")
        if not self._profile.dictionary:
            return unmarked and script(word[0]) == "GREEK"  # The card is in capitals, which have none.
        never_marked = self._profile.never_marked.split()
        stands = word in never_marked if never_marked else self.is_known(word)
        if unmarked and not stands:
            return True  # The card itself was written without its marks.
        if self.is_known(typed):
            return False
        return not unmarked or (len(word) > 4 and typed[-1] == word[-1])

    def is_form(self, form: str, word: str, *, noun: bool = True) -> bool:
        """Whether `form` is a plural, a case or a verb form of `word`, and not mainly another word."""
        if form in self._own_meaning:
            return False
        if word in self._forms.get(plain(form), ()):
            return True
        regular = plain(word) in self.bases(plain(form))
        if not (regular or self._may_be_irregular(form, word)) or self._is_rather_a_verb(form, word):
            return False
        if regular and self._is_surely_a_plural(form, word) and (noun or not self._profile.capital_nouns):
            return True
        spellings = [form] if self.is_known(form) else []
        if any(self._inflects(spelling, word, regular, noun) for spelling in spellings):
            return True
        if spellings and any(self._is_headword(spelling, noun) for spelling in spellings):
            return False
        if not regular and Prefix.similarity(plain(form), plain(word)) < max(len(word) - 3, 1):
            return False
        if spellings := self._spellings(form):
            return any(self._inflects(spelling, word, regular, noun) for spelling in spellings)
        return regular and (len(word) > 2 or bool(_INITIALS.fullmatch(word)))

    def agree(self, one: str, other: str) -> bool:
        """Whether the two can be forms of one word. This loose test is for words inside a phrase."""
        if not self._profile.cases:
            # Another gender is another word (porta, porto), even if the dictionary files them together.
            shared = self._roots(one) & self._roots(other)
            if any(lemma not in (one, other) or len(one) != len(other) for lemma in shared):
                return True
            if self.is_form(one, other) or self.is_form(other, one):
                return True
            # A possessive has lost its apostrophe, and may be typed as a plural: witch's, witches.
            return other.endswith("s") and not self.is_known(other) and self.is_form(one, other[:-1])
        ours, theirs = plain(one), plain(other)
        if theirs in self.bases(ours, True) or ours in self.bases(theirs):
            return not adds_marks(one[: len(other) - 2], other) or self._share_a_lemma(one, other)
        return self._share_a_lemma(one, other) or self.is_form(one, other)

    def is_case(self, form: str, word: str) -> bool:
        """Whether `form` is `word` in the case that its neighbour asks for."""
        if not self._profile.cases:
            return self._profile.capital_nouns and form.endswith("n") and word in self.lemmas(form)[:1]
        if form in card_words(self._code):
            return False
        if plain(word) in _without_endings(plain(form), self._having):
            return not adds_marks(form[: len(word)], word)
        # Any word before another could be in a case, so a dictionary word is read as itself: kara kedi.
        if self._profile.postpositions and self._is_headword(form, True):
            return False
        return self.agree(form, word)

    def _may_be_irregular(self, form: str, word: str) -> bool:
        if not self._profile.cases or form in card_words(self._code) or self._derived.search(form):
            return False
        return not self._profile.only_listed_endings or plain(word) in self.bases(plain(form), True)

    def _is_rather_a_verb(self, form: str, word: str) -> bool:
        """Whether a German verb just looks like the noun's dative (weinen) or unmarked plural (sagen)."""
        if not (self._profile.capital_nouns and form.endswith("en")):
            return False
        lemma = dictionary(self._code).get
        if lemma(form) != form:
            return False
        plural = form[:-1]
        return adds_marks(word, form) or (plural != word and lemma(plural.capitalize()) == word.capitalize())

    def _is_surely_a_plural(self, form: str, word: str) -> bool:
        # Short words often end like a plural by chance (mois), less so where endings are syllables.
        if len(form) < (4 if self._profile.cases else 5) or form.endswith("ss"):
            return False
        endings = self._profile.sure_endings
        plurals = [word.removesuffix(listed) + ending for ending, listed in endings if word.endswith(listed)]
        return form in plurals or (form in map(plain, plurals) and not self.is_known(form))

    def _share_a_lemma(self, one: str, other: str) -> bool:
        return not self._roots(one).isdisjoint(self._roots(other))

    def _roots(self, word: str) -> set[str]:
        lemmas = () if self._derived.search(word) else self.lemmas(word)
        if self._profile.only_listed_endings:
            lemmas = tuple(lemma for lemma in lemmas if plain(lemma) in self.bases(plain(word), True))
        return {word, *lemmas}

    def _inflects(self, form: str, word: str, regular: bool, noun: bool) -> bool:
        # Two nouns may each be filed under the other: белка, белок.
        if self._is_headword(form, noun) or (not regular and form in self.lemmas(word)):
            return False
        lemmas = self.lemmas(form)
        if any(plain(lemma) == plain(word) and self.is_same(lemma, word) for lemma in lemmas):
            return True
        stem = min(len(word) - 1, Prefix.similarity(plain(form), plain(word)))
        if not regular or adds_marks(form[:stem], word):
            return False
        # The form still counts if it is filed under a verb, but not if it is under another singular.
        return self.bases(plain(form)).isdisjoint(map(plain, lemmas[:1]))

    def _is_headword(self, word: str, noun: bool) -> bool:
        if word in self._own_meaning or word in (self.lemmas(word)[:1] if noun else self.lemmas(word)):
            return True
        return any(
            word in self.lemmas(word.removesuffix(ending) + probe)
            for ending, probe in self._profile.probes
            if word.endswith(ending)
        )

    def _lemmas(self, word: str) -> tuple[str, ...]:
        """The word's lemmas in lower case, with a common noun's first."""
        if not self._profile.dictionary:
            return ()
        found = map(dictionary(self._code).get, self._casings(word))
        return tuple(lemma.lower() for lemma in found if lemma)

    def _spellings_of(self, word: str) -> list[str]:
        """The words that this one could be if it was typed without its marks."""
        if not self._profile.dictionary or len(word) > _LONGEST_WORD:
            return []
        marked = dict(self._marked)
        casings = [word]
        if self._profile.capital_nouns:
            casings.append(word.capitalize())
            marked |= {bare.upper(): [m.upper() for m in marked[bare]] for bare in marked if len(bare) == 1}
        words = dictionary(self._code)
        return [found.lower() for casing in casings for found in words.spellings(casing, marked)]

    def _casings(self, word: str) -> tuple[str, str]:
        return (word.capitalize(), word) if self._profile.capital_nouns else (word, word.capitalize())

    def _bases(self, word: str, cases: bool = False) -> frozenset[str]:
        """The words that could become this one by changing an ending. All are without marks."""
        return _without_endings(word, self._cases if cases else self._endings)


def _patterns(rules: Iterable[tuple[str, str]]) -> list[tuple[re.Pattern[str], list[str]]]:
    return [(re.compile(pattern), replacements.split()) for pattern, replacements in rules]


def _proposed(form: str, patterns: list[tuple[re.Pattern[str], list[str]]]) -> list[str]:
    """What the first pattern that matches makes of a form."""
    for pattern, replacements in patterns:
        if pattern.search(form):
            return [pattern.sub(replacement, form) for replacement in replacements]
    return []


def _without_endings(word: str, table: dict[str, list[str]]) -> frozenset[str]:
    return frozenset(
        word[:at] + ending for at in range(1, len(word) + 1) for ending in table.get(word[at:], ())
    )


def _table(rules: Iterable[tuple[str, str]]) -> dict[str, list[str]]:
    table: dict[str, list[str]] = {}
    for inflected, listed in rules:
        for ending in inflected.split():
            table.setdefault(plain(ending.strip("-")), []).extend(plain(e.strip("-")) for e in listed.split())
    return table
