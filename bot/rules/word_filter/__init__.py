"""Tells whether a guess or a line of talk is unfit for the bot to repeat."""

import re
from collections.abc import Collection, Sequence
from functools import lru_cache

from bot.rules.judge.profile import language_code, profile
from bot.rules.word_filter.letters import UNSPACED, fold, readings, unmarked, words_of
from bot.rules.word_filter.links import has_link
from bot.rules.word_filter.lists import built_in_list, server_list

__all__ = ["is_unfit"]

_BLANK = " 00 "
"""Stands for words that were let through, so that their neighbours are not read as one word."""


def is_unfit(
    text: str,
    *,
    languages: Sequence[str],
    server_words: Sequence[str] = (),
    built_in: bool = True,
    cards: Collection[str] = (),
) -> bool:
    """Whether the text has an obscenity, a slur, a link, an invite or one of the server's words.

    The built-in lists are those of `languages` and of English, which people swear in everywhere.
    `cards` are the deck's texts and answers. They are let through, but what stands beside them is not.
    """
    codes = sorted({"en", *map(language_code, languages)})
    own_letters = "".join(profile(code).marked for code in codes)
    lists = [built_in_list(code) for code in codes] if built_in else []

    def offends(folded: str) -> bool:
        if has_link(folded):
            return True
        if server_words and any(map(server_list(tuple(server_words)).is_in, readings(folded))):
            return True
        for word_list in lists:
            folded = word_list.innocent.sub(_BLANK, folded)
        return any(word_list.is_in(words) for words in readings(folded) for word_list in lists)

    text = fold(text, own_letters)
    if not offends(text):
        return False
    if not cards:
        return True
    typed = _cards_in(text, cards, own_letters)
    if _is_two_cards(text, typed) and not has_link(text):
        return False
    # An inoffensive card stays in, since it may be half of a rude phrase or of a link.
    for card in sorted(filter(offends, typed), key=len, reverse=True):
        text = re.sub(_pattern(card), _BLANK.strip(), text)
    return offends(text)


def _cards_in(text: str, cards: Collection[str], own_letters: str) -> list[str]:
    """The folded cards whose words are all somewhere in a folded text."""
    bare, deck = unmarked(text), _by_beginning(frozenset(cards), own_letters)
    beginnings = {"", *(bare[at : at + 2] for at in range(len(bare)))}
    candidates = (card for beginning in beginnings for card in deck.get(beginning, ()))
    return sorted(card for card in candidates if all(w in bare for w in re.findall(r"\w+", unmarked(card))))


@lru_cache(maxsize=16)
def _by_beginning(cards: frozenset[str], own_letters: str) -> dict[str, list[str]]:
    """The folded cards by their first two letters, so that a rude guess is compared with only a few."""
    deck: dict[str, list[str]] = {}
    for card in fold("\n".join(cards), own_letters).splitlines():
        beginning = unmarked(card[:2])
        deck.setdefault(beginning if len(beginning) == 2 and beginning.isalnum() else "", []).append(card)
    return deck


def _is_two_cards(text: str, cards: list[str]) -> bool:
    words, known = words_of(text), set(map(words_of, cards))
    return any(words[:at] in known and words[at:] in known for at in range(1, len(words)))


def _pattern(card: str) -> str:
    """Finds a card with any punctuation, with or without its marks, and in the plural."""
    words = (re.sub(r"\w", lambda c: f"[{c[0]}{unmarked(c[0])}]", word) for word in re.findall(r"\w+", card))
    spelt = r"\W*".join(words) or re.escape(card)
    return spelt if UNSPACED.search(card) else rf"(?<![^\W_]){spelt}(?:e?s)?(?![^\W_])"
