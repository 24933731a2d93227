"""Stores the decks that servers have added."""

from collections.abc import Sequence
from typing import NamedTuple

import msgspec

from bot.rules.model.cards import Message
from bot.store import servers
from bot.store.database import Database, Statement

MAX_DECKS = 50
SOURCE_SECONDS = 24 * 3600
"""A list may hold more than its cards, such as pupils' names, so it is kept only for a day."""


class Judging(NamedTuple):
    language: str
    exact: bool = False


class Source(msgspec.Struct, frozen=True):
    """Details of the list that a deck was made from, which are needed to read it another way."""

    id: str
    filename: str
    language: str | None
    """The language that the user asked for."""
    cut_at: int | None
    """The limit that a paste reached, if it did."""
    side: str
    """Which part of the list the cards are from."""
    guessed: str | None
    """The language that was detected for that side, if nobody had named one."""
    named: dict[str, str] = {}
    """The languages that someone has named, by side."""


async def sizes(db: Database, guild: int) -> dict[str, int]:
    return dict(await db.read("SELECT name, size FROM decks WHERE guild = ? ORDER BY name", guild))


async def judging(db: Database, guild: int) -> dict[str, Judging]:
    rows = await db.read("SELECT name, language, exact FROM decks WHERE guild = ?", guild)
    return {name: Judging(language, bool(exact)) for name, language, exact in rows}


async def cards(db: Database, guild: int, name: str) -> tuple[Message, ...] | None:
    """Returns a deck's cards, each marked with the deck's language and strictness."""
    rows = await db.read("SELECT cards, language, exact FROM decks WHERE guild = ? AND name = ?", guild, name)
    if not rows:
        return None
    ((stored, language, exact),) = rows
    deck = msgspec.json.decode(stored, type=tuple[Message, ...])
    return tuple(msgspec.structs.replace(card, language=language, exact=bool(exact)) for card in deck)


async def save(
    db: Database, guild: int, name: str, deck: Sequence[Message], judged: Judging, *more: Statement
) -> bool:
    """Add or replace a deck, and write `more` with it. False if the server has no room for another."""
    await db.write(
        servers.ensure(guild),
        Statement(
            "INSERT OR REPLACE INTO decks SELECT ?, ?, ?, ?, ?, ? "
            "WHERE (SELECT count(*) FROM decks WHERE guild = ? AND name != ?) < ?",
            (guild, name, len(deck), msgspec.json.encode(deck), *judged, guild, name, MAX_DECKS),
        ),
        *more,
    )
    return name in await sizes(db, guild)


def set_judging(guild: int, name: str, judged: Judging) -> Statement:
    return Statement(
        "UPDATE decks SET language = ?, exact = ? WHERE guild = ? AND name = ?", (*judged, guild, name)
    )


def delete(guild: int, name: str) -> Statement:
    return Statement("DELETE FROM decks WHERE guild = ? AND name = ?", (guild, name))


def keep_source(guild: int, name: str, about: Source, data: bytes, now: float) -> Statement:
    """Stores the list behind a deck. It is deleted when the deck is replaced or removed."""
    return Statement(
        "INSERT OR REPLACE INTO deck_sources SELECT guild, name, ?, ?, ?, ? FROM decks "
        "WHERE guild = ? AND name = ?",
        (about.id, now, msgspec.json.encode(about), data, guild, name),
    )


async def source(db: Database, guild: int, id_: str, now: float) -> tuple[str, Judging, Source, bytes] | None:
    """Returns a stored list, together with its deck's name and how that deck is judged."""
    rows = await db.read(
        "SELECT name, language, exact, about, data FROM deck_sources JOIN decks USING (guild, name) "
        "WHERE guild = ? AND id = ? AND added > ?",
        guild,
        id_,
        now - SOURCE_SECONDS,
    )
    if not rows:
        return None
    ((name, language, exact, about, data),) = rows
    return name, Judging(language, bool(exact)), msgspec.json.decode(about, type=Source), data


def reread(guild: int, deck: Sequence[Message], language: str, about: Source) -> list[Statement]:
    """Changes nothing if the deck has been replaced or removed meanwhile."""
    return [
        Statement(
            "UPDATE decks SET size = ?, cards = ?, language = ? "
            "WHERE (guild, name) IN (SELECT guild, name FROM deck_sources WHERE guild = ? AND id = ?)",
            (len(deck), msgspec.json.encode(deck), language, guild, about.id),
        ),
        Statement(
            "UPDATE deck_sources SET about = ? WHERE guild = ? AND id = ?",
            (msgspec.json.encode(about), guild, about.id),
        ),
    ]


def delete_old_sources(now: float) -> Statement:
    return Statement("DELETE FROM deck_sources WHERE added <= ?", (now - SOURCE_SECONDS,))
