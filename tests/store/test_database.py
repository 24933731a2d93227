import asyncio
import sqlite3
from contextlib import closing, suppress

import pytest

from bot.store import meta, writer
from bot.store.backup import back_up
from bot.store.checkpoints import EVERY_BYTES
from bot.store.database import Database, DatabaseInUse, NotSaved, Statement, UnusableDatabase
from tests.garbage import garbage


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


async def test_a_write_that_fails_leaves_nothing_to_the_collector(db):
    await db.write(Statement("PRAGMA max_page_count = 1"))
    with garbage() as kinds, suppress(NotSaved):
        await db.write(meta.put("large", "x" * 100_000))
    assert Statement not in kinds


@pytest.mark.parametrize("fits", [True, False])
async def test_a_write_is_concluded_before_its_caller_is_cancelled(db, caplog, fits):
    await db.write(Statement("PRAGMA max_page_count = 1"))
    called = []
    stroke = db.write_soon(meta.put("stroke", "1"))
    statement = meta.put("move", "x" * (1 if fits else 100_000))
    writing = asyncio.create_task(db.write(statement, then=lambda: called.append(1)))
    await asyncio.sleep(0)
    writing.cancel()
    await asyncio.wait([writing])
    assert writing.cancelled()
    assert bool(called) == (stroke.exception() is None) == (await meta.get(db, "move") == "x") == fits
    assert ("Nothing can be saved" in caplog.text) != fits


async def test_a_faulty_write_does_not_swallow_its_callers_cancellation(db, caplog):
    writing = asyncio.create_task(db.write(Statement("SELECT ?")))
    await asyncio.sleep(0)
    writing.cancel()
    await asyncio.wait([writing])
    assert writing.cancelled()
    assert "ProgrammingError" in caplog.text
    caplog.clear()


async def test_health_returns_with_the_disk_though_nobody_moves(db, path):
    with closing(sqlite3.connect(path)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(NotSaved, match="locked"):
            await db.write(meta.put("key", "1"))
        assert not await db.healthy()
    assert await db.healthy()
    assert await db.read("SELECT * FROM meta") == []


class Stopwatch:
    """Stands in for the module `time`, and adds up the sleeps instead of sleeping."""

    def __init__(self):
        self.now, self.after_sleep = writer.time.monotonic(), lambda: None

    def monotonic(self):
        return self.now

    def sleep(self, seconds):
        self.now += seconds
        self.after_sleep()


@pytest.fixture
def stopwatch(db, monkeypatch):
    monkeypatch.setattr(writer, "time", stopwatch := Stopwatch())
    return stopwatch


@pytest.fixture
def other_program(db, path):
    with closing(sqlite3.connect(path, check_same_thread=False)) as connection:
        yield connection


async def test_a_short_lock_is_waited_out(db, stopwatch, other_program):
    other_program.execute("BEGIN IMMEDIATE")
    stopwatch.after_sleep = other_program.rollback
    await db.write(meta.put("key", "1"), meta.put("other", "2"))
    assert await meta.get(db, "key") == "1"


@pytest.mark.parametrize("held_for", [0.9, 3600], ids=["taken again and again", "held"])
async def test_writes_in_a_queue_share_one_wait_for_a_lock(db, stopwatch, other_program, held_for):
    start, saved = stopwatch.now, set()
    for key in map(str, range(100)):
        if not other_program.in_transaction:
            other_program.execute("BEGIN IMMEDIATE")
        end = stopwatch.now + held_for
        stopwatch.after_sleep = lambda end=end: stopwatch.now < end or other_program.rollback()
        with suppress(NotSaved):
            await db.write(meta.put(key, "x"))
            saved.add(key)
    other_program.rollback()
    assert stopwatch.now - start < 1.5
    assert {key for (key,) in await db.read("SELECT key FROM meta")} == saved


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
    await db.write(Statement("INSERT INTO meta VALUES ('large', ?)", (bytes(EVERY_BYTES),)))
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
