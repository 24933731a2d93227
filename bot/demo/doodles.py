"""The demo's deck, and what its scripted players draw and guess."""

import tomllib
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from random import Random

from bot.art.felt_pen import layer_marks, silhouette, sketch_marks
from bot.art.marks import paint
from bot.art.toolkit.pixels import png
from bot.computer.doodles import drawing
from bot.decks.export import export_deck
from bot.decks.packs import built_in_packs, translated_codes
from bot.rules.model.cards import Message


def deck_file(language: str = "en") -> bytes:
    """The demo deck, as the CSV file that a server would upload."""
    if language not in translated_codes():
        return files("data").joinpath("demo", "deck.csv").read_bytes()
    return export_deck([card for card in _cards(language).values() if card.key in _wrong_guesses()])


def key_of(card: Message) -> str | None:
    """Returns the card's English text, or None if the card is not in the demo deck."""
    keys = (key for key in _wrong_guesses() if card.text == _in(card.language, key))
    return next(keys, None)


def mistaken_for(card: Message) -> list[str]:
    """Returns wrong guesses for a card.

    In a language other than English, only the guesses that are also cards have a translation, so other cards
    from the same pack make up the number.
    """
    if (key := key_of(card)) is None:
        return []
    if card.language not in translated_codes():
        return list(_wrong_guesses()[key])
    cards = _cards(card.language)
    pack = next(pack for pack in built_in_packs(card.language).values() if cards[key] in pack)
    others = [each.key for each in pack if each.key not in _wrong_guesses()]
    keys = dict.fromkeys([*_wrong_guesses()[key], *Random(key).sample(others, 4)])
    return [cards[each].text for each in keys if each in cards][:4]


def _in(language: str | None, key: str) -> str:
    return _cards(language)[key].text if language in translated_codes() else key


@cache
def _cards(language: str) -> dict[str, Message]:
    return {card.key: card for pack in built_in_packs(language).values() for card in pack}


def doodle(message: str, seed: int = 0, *, pen: float = 1.0) -> bytes:
    """A 1024 px PNG on white. `pen` scales the line width: 0.3 is a thin pencil, 2.5 a fat marker."""
    return png(paint(sketch_marks(drawing(message), Random(f"{message} {seed}"), pen), "RGB"))


def layer(message: str, seed: int = 0, *, over: str | None = None) -> bytes:
    """A 1024 px transparent PNG for round 2, placed where the doodle of `over` leaves most room."""
    taken = [] if over is None else [silhouette(drawing(over))]
    return png(paint(layer_marks(drawing(message), Random(f"{message} {seed}"), taken)))


@cache
def _wrong_guesses() -> Mapping[str, list[str]]:
    """What each doodle might be mistaken for. No such guess is right for any card in the deck."""
    return tomllib.loads(files("data").joinpath("demo", "wrong_guesses.toml").read_text("utf-8"))
