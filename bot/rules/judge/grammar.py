"""A language's small words, which tell one thing from two, and a description from a list of tries."""

import re

from bot.rules.judge.phrase import Phrase
from bot.rules.judge.profile import profile
from bot.rules.judge.words import PAUSE, Words, plain, plain_set

_CASE = "-"
"""Stands for whatever follows a noun and gives it an ending: şapkalı kedi."""


class Grammar:
    longest_link = 6
    most_spare_words = 16
    """How many words a round 2 guess may have beyond its messages before it is not worth taking apart."""

    def __init__(self, code: str) -> None:
        about = profile(code)
        self._code, self._postpositions = code, about.postpositions
        self.conjunctions, self.alternatives = plain_set(about.conjunctions), plain_set(about.alternatives)
        self.articles = plain_set(about.articles).union(about.articles.split()) - {*about.own_meaning.split()}
        self.contracted = {word: to for to, words in about.contractions.items() for word in plain_set(words)}
        self._weak_links, self._helpers = plain_set(about.weak_links), plain_set(about.helpers)
        self.prepositions = plain_set(about.prepositions) | self._weak_links | set(self.contracted)
        self.link_verbs, self._describing = plain_set(about.link_verbs), plain_set(about.describing)
        self._small = self.conjunctions | self.prepositions | self._helpers | self.articles | {PAUSE}
        self._verb = re.compile(f"..(?:{about.verb})$")

    def has_alternatives(self, words: Words) -> bool:
        return PAUSE in words or not self.alternatives.isdisjoint(map(plain, words))

    def is_list(self, extra: Words) -> bool:
        """Whether the words that a guess has beyond the message are further tries, not a description."""
        nouns = [word for word in self.things(extra) if not (self._is_verb(word) or word in self._describing)]
        linked = any(word in self.prepositions or word in self.link_verbs for word in extra)
        return len(nouns) > (2 if linked else 1) or len(self.things(extra)) > 4

    def joins(self, said: Phrase, extra: Words) -> bool:
        """Whether the words that a guess has beyond the message hold a conjunction."""
        return not self.conjunctions.isdisjoint(extra)

    def is_link(self, words: Words) -> bool:
        """Whether the words can stand between two things: "and", "is sitting on top of"."""
        rest = [word for word in map(plain, words) if word != PAUSE]
        if all(word in self.conjunctions for word in rest):
            return True
        rest = [word for word in rest if word not in self._helpers and word not in self.prepositions]
        return not rest or (len(rest) == 1 and self._is_verb(rest[0]))

    def is_firm_link(self, before: Words, link: Words, following: Words) -> bool:
        """Whether a link clearly separates two things, which the "of" in "cup of tea" does not."""
        sure = self.conjunctions | self.link_verbs | {PAUSE}
        if plain(following[0]) in self.articles and any(map(self._is_verb, map(plain, link))):
            return True
        return any(
            word in sure or (word in self.prepositions and word not in self._weak_links)
            for word in map(plain, link)
        )

    def governing(self, following: str) -> Words:
        """A stand-in link if the next word can put a thing in another case, and otherwise no words."""
        parts = following == PAUSE or plain(following) in self.conjunctions | self.alternatives
        return (_CASE,) if self._postpositions and not parts else ()

    def governs(self, word: str) -> bool:
        return word == _CASE or word in self.prepositions or self._is_verb(word)

    def uncounted(self, words: list[str]) -> int:
        """How many of a card's first words are an article that is only there to show its gender."""
        return int(self._code != "en" and len(words) == 2 and words[0].lower() in self.articles)

    def things(self, words: Words) -> list[str]:
        """The words that carry the meaning."""
        return [word for word in words if word not in self._small]

    def _is_verb(self, word: str) -> bool:
        return word in self.link_verbs or bool(self._verb.search(word))
