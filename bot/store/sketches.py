"""The pictures of a live game, and the drafts on its canvas."""

import json
from collections.abc import Iterable

from bot.store.database import Database, Statement


def save(game: str, round_: int, drawn: bytes, received: bytes) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO sketches VALUES (?, ?, ?, ?)",
        (game, round_, drawn, None if received == drawn else received),
    )


def delete(game: str, round_: int) -> Statement:
    return Statement("DELETE FROM sketches WHERE game = ? AND round = ?", (game, round_))


async def drawn(db: Database, game: str, round_: int) -> bytes | None:
    return await _one(db, "SELECT drawn FROM sketches WHERE game = ? AND round = ?", game, round_)


async def received(db: Database, game: str, round_: int) -> bytes | None:
    sql = "SELECT coalesce(received, drawn) FROM sketches WHERE game = ? AND round = ?"
    return await _one(db, sql, game, round_)


async def of_rounds(db: Database, game: str, rounds: Iterable[int]) -> dict[int, tuple[bytes, bytes]]:
    """Returns the stored sketches of these rounds, each as it was drawn and as it was received."""
    rows = await db.read(
        "SELECT round, drawn, received FROM sketches "
        "WHERE game = ? AND round IN (SELECT value FROM json_each(?))",
        game,
        json.dumps(list(rounds)),
    )
    return {round_: (clean, noisy or clean) for round_, clean, noisy in rows}


def save_draft(game: str, round_: int, strokes: bytes, picture: bytes | None) -> Statement:
    return Statement("INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)", (game, round_, strokes, picture))


def withdraw_draft(game: str, round_: int) -> Statement:
    """Removes a draft's picture, so that it is not sent when time runs out. Its strokes are kept."""
    return Statement("UPDATE drafts SET picture = NULL WHERE game = ? AND round = ?", (game, round_))


def delete_draft(game: str, round_: int) -> Statement:
    return Statement("DELETE FROM drafts WHERE game = ? AND round = ?", (game, round_))


async def draft_strokes(db: Database, game: str, round_: int) -> bytes | None:
    return await _one(db, "SELECT strokes FROM drafts WHERE game = ? AND round = ?", game, round_)


async def draft_picture(db: Database, game: str, round_: int) -> bytes | None:
    return await _one(db, "SELECT picture FROM drafts WHERE game = ? AND round = ?", game, round_)


async def _one(db: Database, sql: str, *values: object) -> bytes | None:
    rows = await db.read(sql, *values)
    return rows[0][0] if rows else None
