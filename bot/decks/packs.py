"""The MESSAGE packs that ship with the game, and the deck that a table is dealt from."""

import csv
import random
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from importlib.resources import files
from importlib.resources.abc import Traversable

from bot.decks.vocabulary import with_bare_words
from bot.rules.model.cards import Difficulty, Message
from bot.rules.model.settings import Mix

CARDS_PER_CARD_TO_WIN = 40
"""A game stores only the top of its deck, which is about eight times what it is likely to use."""
STUMP_COMPUTERS = frozenset({"ideas"})
"""The packs whose cards computers seldom get from a fair drawing. docs/performance.md has the figures."""

_FOLDER = files("data").joinpath("decks")
_DIFFICULTIES = {
    Mix.EASY: {Difficulty.EASY},
    Mix.STANDARD: {Difficulty.EASY, Difficulty.MEDIUM},
    Mix.MEDIUM: {Difficulty.MEDIUM},
    Mix.HARD: {Difficulty.HARD},
    Mix.ALL: set(Difficulty),
}


def built_in_packs(language: str | None = None) -> Mapping[str, tuple[Message, ...]]:
    """Returns the packs in a language, or in English if it has none. Their names are never translated."""
    return _packs(language if language in translated_codes() else "en")


@cache
def translated_codes() -> frozenset[str]:
    return frozenset(_csv_files(_FOLDER.joinpath("languages")))


@cache
def _packs(code: str) -> Mapping[str, tuple[Message, ...]]:
    """Each English pack is a file. Any other language is one file, which also names the English cards."""
    sources = _csv_files(_FOLDER) if code == "en" else {code: _FOLDER.joinpath("languages", f"{code}.csv")}
    packs = defaultdict(list)
    for name, path in sources.items():
        with path.open(encoding="utf-8-sig") as file:
            for row in csv.DictReader(file):
                pack = row.get("pack", name)
                packs[pack].append(_card(row, code, pack))
    return {name: tuple(packs[name]) for name in sorted(packs)}


def _csv_files(folder: Traversable) -> dict[str, Traversable]:
    return {path.name.removesuffix(".csv"): path for path in folder.iterdir() if path.name.endswith(".csv")}


def _card(row: Mapping[str, str], code: str, pack: str) -> Message:
    also, reject = (tuple(filter(None, row[name].split("|"))) for name in ("also accept", "reject"))
    grade, english = Difficulty(row["difficulty"]), row.get("english")
    return Message(
        row["message"], also, reject, grade, english, code, stumps_computers=pack in STUMP_COMPUTERS
    )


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
    # Packs and stored decks do not pass through `read_deck` here, so their bare words are added.
    return with_bare_words(deck[: CARDS_PER_CARD_TO_WIN * cards_to_win])
