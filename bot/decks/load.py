"""Reads a deck file."""

import csv
import io

from msgspec import Struct

from bot.rules.cards import Difficulty, Message

MAX_DECK_BYTES = 1024 * 1024
MAX_CARDS = 10_000


class UnusableDeck(Exception):
    """The file gives no deck. The text is for the user, and says what to do."""


class Skipped(Struct, frozen=True):
    line: int
    text: str
    reason: str


class Deck(Struct, frozen=True):
    cards: tuple[Message, ...]
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()


def read_deck(data: bytes, filename: str) -> Deck:
    rows = [row for row in csv.reader(io.StringIO(data.decode("utf-8-sig", "replace"))) if row]
    if rows and rows[0][0] == "message":
        cells = [dict(zip(rows[0], row, strict=False)) for row in rows[1:]]
    else:
        cells = [{"message": cell.strip()} for row in rows for cell in row if cell.strip()]
    if not cells:
        raise UnusableDeck("That file has no cards in it. Put one word or phrase on each line.")
    return Deck(tuple(map(_card, cells)))


def _card(cells: dict[str, str]) -> Message:
    also, reject = (tuple(filter(None, cells.get(name, "").split("|"))) for name in ("also accept", "reject"))
    grade = cells.get("difficulty")
    return Message(cells["message"], also, reject, Difficulty(grade) if grade else None)
