"""The marks on the canvas of whoever is drawing now."""

from typing import NamedTuple

from bot.store.database import Database, Statement

_OF = "game = ? AND round = ?"


class DraftKey(NamedTuple):
    game: str
    round: int


async def marks(db: Database, key: DraftKey) -> dict[int, bytes]:
    """Each mark's JSON by its id, in the order in which they were drawn."""
    return dict(await db.read(f"SELECT id, mark FROM marks WHERE {_OF} ORDER BY place", *key))


def add(key: DraftKey, id: int, mark: bytes) -> Statement:
    return Statement("INSERT INTO marks VALUES (NULL, ?, ?, ?, ?)", (*key, id, mark))


def change(key: DraftKey, id: int, mark: bytes) -> Statement:
    return Statement(f"UPDATE marks SET mark = ? WHERE {_OF} AND id = ?", (mark, *key, id))


def remove(key: DraftKey, id: int) -> Statement:
    return Statement(f"DELETE FROM marks WHERE {_OF} AND id = ?", (*key, id))


def delete(game: str, round_: int) -> Statement:
    return Statement("DELETE FROM marks WHERE game = ? AND round = ?", (game, round_))


async def old(db: Database) -> list[tuple[DraftKey, bytes, bool]]:
    """The drafts of database version 6 and before: their strokes, and whether the timer would send them."""
    rows = await db.read("SELECT game, round, CAST(strokes AS BLOB), goes FROM old_drafts")
    return [(DraftKey(*key), strokes, bool(goes)) for *key, strokes, goes in rows]


def delete_old(key: DraftKey) -> Statement:
    return Statement(f"DELETE FROM old_drafts WHERE {_OF}", key)
