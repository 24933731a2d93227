"""The MESSAGE packs that ship with the game, and the deck that a table is dealt from."""

import random
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files

from msgspec.structs import replace

from bot.decks import translated
from bot.decks.load import read_deck
from bot.decks.vocabulary import with_bare_words
from bot.rules.model.cards import Difficulty, Message
from bot.rules.model.settings import Mix

CARDS_PER_CARD_TO_WIN = 40
"""A game stores only the top of its deck, which is about eight times what it is likely to use."""
STUMP_COMPUTERS = frozenset({"ideas"})
"""The packs whose cards computers seldom get from a fair drawing. docs/performance.md has the figures."""

_DIFFICULTIES = {
    Mix.EASY: {Difficulty.EASY},
    Mix.STANDARD: {Difficulty.EASY, Difficulty.MEDIUM},
    Mix.MEDIUM: {Difficulty.MEDIUM},
    Mix.HARD: {Difficulty.HARD},
    Mix.ALL: set(Difficulty),
}


def built_in_packs(language: str | None = None) -> Mapping[str, tuple[Message, ...]]:
    """Returns the packs in a language, or in English if it has none. Their names are never translated."""
    return _translated(language) if language in translated.codes() else _english()


@cache
def _translated(language: str) -> Mapping[str, tuple[Message, ...]]:
    return {name: _marked(name, cards) for name, cards in translated.packs(language).items()}


@cache
def _english() -> Mapping[str, tuple[Message, ...]]:
    paths = sorted(files("data").joinpath("decks").iterdir(), key=lambda path: path.name)
    packs = {
        path.name.removesuffix(".csv"): read_deck(path.read_bytes(), path.name).cards
        for path in paths
        if path.name.endswith(".csv")
    }
    return {name: _marked(name, (replace(c, language="en") for c in cards)) for name, cards in packs.items()}


def _marked(pack: str, cards: Iterable[Message]) -> tuple[Message, ...]:
    return tuple(replace(card, stumps_computers=pack in STUMP_COMPUTERS) for card in cards)


def cards_in(cards: Iterable[Message], mix: Mix) -> list[Message]:
    """Returns the cards whose difficulty is in the mix, without repeats."""
    wanted = _DIFFICULTIES[mix] | {None}
    return list({card.text.casefold(): card for card in cards if card.difficulty in wanted}.values())


def shuffled_deck(
    cards: Iterable[Message], mix: Mix, *, seen: Sequence[str], seed: int, cards_to_win: int
) -> list[Message]:
    """Shuffles the cards, and puts those in `seen` at the bottom. `seen` lists the oldest first."""
    deck = cards_in(cards, mix)
    random.Random(seed).shuffle(deck)
    # Seen cards are aged in batches, so that a small deck is not dealt in the same order again.
    age = {text.casefold(): (len(seen) - index) // CARDS_PER_CARD_TO_WIN for index, text in enumerate(seen)}
    deck.sort(key=lambda card: -age.get(card.text.casefold(), len(seen) + 1))
    # Translated packs and stored decks do not pass through `read_deck` here, so their bare words are added.
    return with_bare_words(deck[: CARDS_PER_CARD_TO_WIN * cards_to_win])
