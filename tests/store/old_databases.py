"""The databases that each schema version wrote, for a test to open."""

import sqlite3
from contextlib import closing

from bot.store import games
from bot.store.database import Database
from tests.store.make_fixture import fixture

# As the page of database version 6 saved them: a ring, a stroke that was undone, and a fill of the ring.
OLD_STROKES = (
    b'[{"id":"1k2","order":1,"revision":9,"undone":false,"points":[[512,512],[712,512]],'
    b'"kind":"circle","colour":"#22223B","size":13},'
    b'{"id":"zz9","order":2,"revision":4,"undone":true,"points":[[50,100],[100,100],[150,100]],'
    b'"kind":"pen","colour":"#22223B","size":13},'
    b'{"id":"a07","order":3,"revision":0,"undone":false,"points":[[500,500]],'
    b'"kind":"fill","colour":"#DC2F3C","size":13}]'
)


def restored(version, folder):
    assert fixture(version).exists(), "A new schema version needs: python -m tests.store.make_fixture"
    with closing(sqlite3.connect(folder / "vislang.db")) as connection:
        connection.executescript(fixture(version).read_text("utf-8"))
    return folder / "vislang.db"


def query(path, sql, *values):
    """Reads or changes the file without migrating it."""
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, values).fetchall()


async def stored_games(path):
    """Migrates the file, and returns its games."""
    db = await Database.open(path)
    try:
        return await games.load(db)
    finally:
        await db.close()
