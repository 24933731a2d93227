"""What a guess and a card's answer are compared as."""

from enum import IntEnum

from msgspec import Struct

from bot.rules.judge.words import Words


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
