import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import meta
from bot.store.backup import back_up
from bot.store.checkpoints import EVERY_BYTES
from bot.store.database import Database, DatabaseInUse, NotSaved, Statement, UnusableDatabase


@pytest.fixture
def path(tmp_path):
    return tmp_path / "odd name #1? 100%" / "vislang.db"


@pytest.fixture
async def db(path):
    db = await Database.open(path)
    yield db
    await db.close()


async def test_a_write_that_fills_the_disk_keeps_none_of_its_statements(db, caplog):
    await db.write(Statement("PRAGMA max_page_count = 1"))
    for _ in range(2):
        with pytest.raises(NotSaved, match="full"):
            await db.write(meta.put("small", "1"), meta.put("large", "x" * 100_000))
    assert await meta.get(db, "small") is None
    assert caplog.text.count("Nothing can be saved") == 1
    await db.write(meta.put("small", "2"))
    assert await meta.get(db, "small") == "2"
    assert await db.healthy()


async def test_a_mistaken_statement_undoes_its_write_and_no_other(db):
    first, mistaken, last = await asyncio.gather(
        db.write(meta.put("first", "1"), meta.put("second", "2")),
        db.write(meta.put("first", "lost"), meta.put("empty", None)),
        db.write(meta.put("last", "3")),
        return_exceptions=True,
    )
    assert (first, type(mistaken), last) == (None, sqlite3.IntegrityError, None)
    assert [await meta.get(db, key) for key in ("first", "last")] == ["1", "3"]


async def test_the_log_is_folded_into_the_file_long_before_the_writer_would(db, path):
    await db.write(Statement("INSERT INTO practices VALUES (1, 0, '', ?)", (bytes(EVERY_BYTES),)))
    await asyncio.wait(asyncio.all_tasks() - {asyncio.current_task()})
    assert path.stat().st_size > EVERY_BYTES


async def test_a_database_is_held_by_one_bot_at_a_time(path):
    first = await Database.open(path)
    with pytest.raises(DatabaseInUse, match="already running"):
        await Database.open(path)
    await first.close()
    await (await Database.open(path)).close()


async def test_a_file_that_is_not_ours_is_refused_untouched(tmp_path):
    notes, foreign = tmp_path / "notes", tmp_path / "foreign"
    notes.write_text("Not a database at all. " * 50)
    with closing(sqlite3.connect(foreign)) as connection:
        connection.execute("CREATE TABLE recipes (name)")
    for file, words in ((notes, "cannot be read as a database"), (foreign, "another program's")):
        before = file.read_bytes()
        with pytest.raises(UnusableDatabase, match=words):
            await Database.open(file)
        assert file.read_bytes() == before


async def test_a_backup_is_one_file_and_replaces_an_earlier_one(db, path, tmp_path):
    target = tmp_path / "backup.db"
    for value in "12":
        await db.write(meta.put("key", value))
        back_up(path, target)
    assert [file.name for file in tmp_path.iterdir() if file.is_file()] == ["backup.db"]
    copy = await Database.open(target)
    assert await meta.get(copy, "key") == "2"
    await copy.close()


async def test_a_backup_overwrites_nothing_else(db, path, tmp_path):
    letter = tmp_path / "letter.txt"
    letter.write_text("Dear Ann")
    for target in (letter, path, tmp_path):
        with pytest.raises(UnusableDatabase, match="is no backup"):
            back_up(path, target)
    assert letter.read_text() == "Dear Ann"
    with pytest.raises(UnusableDatabase, match="could not be written"):
        back_up(path, tmp_path / "missing" / "backup.db")
    with pytest.raises(UnusableDatabase, match="no database"):
        back_up(tmp_path / "missing.db", tmp_path / "backup.db")
