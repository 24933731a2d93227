"""The sketches of a game that is being played or has just ended."""

import json
from collections.abc import Iterable

from bot.store.database import Database, Statement


def save(game: str, round_: int, drawn: bytes, received: bytes, marks: bytes | None = None) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO sketches VALUES (?, ?, ?, ?, ?)",
        (game, round_, drawn, None if received == drawn else received, marks),
    )


def delete(game: str, round_: int) -> Statement:
    return Statement("DELETE FROM sketches WHERE game = ? AND round = ?", (game, round_))


async def drawn(db: Database, game: str, round_: int) -> bytes | None:
    return await _one(db, "SELECT drawn FROM sketches WHERE game = ? AND round = ?", game, round_)


async def received(db: Database, game: str, round_: int) -> bytes | None:
    sql = "SELECT coalesce(received, drawn) FROM sketches WHERE game = ? AND round = ?"
    return await _one(db, sql, game, round_)


async def picture(db: Database, game: str, round_: int, *, noisy: bool) -> bytes | None:
    return await (received if noisy else drawn)(db, game, round_)


async def marks(db: Database, game: str, round_: int) -> bytes | None:
    return await _one(db, "SELECT marks FROM sketches WHERE game = ? AND round = ?", game, round_)


async def of_rounds(db: Database, game: str, rounds: Iterable[int]) -> dict[int, tuple[bytes, bytes]]:
    """Returns the stored sketches of these rounds, each as it was drawn and as it was received."""
    rows = await db.read(
        "SELECT round, drawn, received FROM sketches "
        "WHERE game = ? AND round IN (SELECT value FROM json_each(?))",
        game,
        json.dumps(list(rounds)),
    )
    return {round_: (clean, noisy or clean) for round_, clean, noisy in rows}


async def with_marks(db: Database, game: str, rounds: Iterable[int]) -> dict[int, tuple[bytes, bytes | None]]:
    """Returns the stored sketches of these rounds, each as it was drawn and with its marks, if it has any."""
    rows = await db.read(
        "SELECT round, drawn, marks FROM sketches "
        "WHERE game = ? AND round IN (SELECT value FROM json_each(?))",
        game,
        json.dumps(list(rounds)),
    )
    return {round_: (clean, marks) for round_, clean, marks in rows}


async def _one(db: Database, sql: str, *values: object) -> bytes | None:
    rows = await db.read(sql, *values)
    return rows[0][0] if rows else None
