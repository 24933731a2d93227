"""Lets the bare word win a card that is a vocabulary entry, such as "Hund" for "der Hund, -e"."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from bot.decks.deck import MAX_ANSWERS
from bot.rules.judge.entries import bare_words, headwords, looks_like_an_entry
from bot.rules.judge.words import read_words
from bot.rules.model.cards import Message

_PRONUNCIATION = re.compile(r" /[^/ ][^/]*/(?!\w)")


def with_bare_words(cards: Sequence[Message]) -> list[Message]:
    """Adds each card's bare words to its answers. Calling it again changes nothing."""
    entries = sum(looks_like_an_entry(card.text) for card in cards)
    in_vocabulary = entries >= max(3, len(cards) / 3)
    return [_with_bare_words(card, in_vocabulary) for card in cards]


def _with_bare_words(card: Message, in_vocabulary: bool) -> Message:
    if card.text.isalpha():
        return card
    entry = _PRONUNCIATION.sub("", card.text)
    forms = [form for form in bare_words(entry, in_vocabulary) if form != card.text]
    if not forms:
        return card
    known = {"", *map(_spelling, (card.text, *headwords(card.text), *card.also, *card.reject))}
    also = list(card.also)
    for form in forms:
        if (spelling := _spelling(form)) not in known and len(also) < MAX_ANSWERS:
            known.add(spelling)
            also.append(form)
    return replace(card, also=tuple(also))


def _spelling(text: str) -> str:
    return "".join(read_words(text))
