"""The SQLite file: opening it, bringing it up to date, and writing to it all or nothing."""

import logging
import sqlite3
from collections.abc import Sequence
from contextlib import AsyncExitStack, closing
from functools import partial
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple, Self

import aiosqlite

from bot.store.checkpoints import Checkpoints

log = logging.getLogger(__name__)

APPLICATION_ID = 0x5669734C  # "VisL"


class Statement(NamedTuple):
    """One change. The other modules of the store build these, and callers commit several together."""

    sql: str
    values: Sequence[object] = ()


class UnusableDatabase(Exception):
    """The text is for the owner, and names the fix."""


class DatabaseInUse(UnusableDatabase):
    pass


class NotSaved(Exception):
    """The disk is full, read-only or failing. Nothing of the write was kept."""


def migrations() -> list[str]:
    """The script at index n takes a database from version n to n + 1."""
    scripts = sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda path: path.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def stored_version(path: Path) -> int:
    """Refuses a file that this release must not touch."""
    try:
        if not path.exists():
            return 0
        # On closing, a writer would fold a crash's log into the file, and a reader would leave one behind.
        mode = "ro" if path.with_name(f"{path.name}-wal").exists() else "rw"
        with closing(sqlite3.connect(f"{path.absolute().as_uri()}?mode={mode}", uri=True)) as connection:
            (version,) = connection.execute("PRAGMA user_version").fetchone()
            (application,) = connection.execute("PRAGMA application_id").fetchone()
            (tables,) = connection.execute("SELECT count(*) FROM sqlite_master").fetchone()
    except (OSError, sqlite3.OperationalError) as error:
        raise UnusableDatabase(
            f"{path} cannot be opened ({error}). "
            "Free some space, or set DATA_DIR to a folder that this user may write to."
        ) from error
    except sqlite3.Error as error:
        raise UnusableDatabase(
            f"{path} cannot be read as a database ({error}). "
            "Restore a backup, or move it away to start afresh."
        ) from error
    if tables and application != APPLICATION_ID:
        raise UnusableDatabase(f"{path} is another program's database. Set DATA_DIR to a folder of its own.")
    if version > len(migrations()):
        raise UnusableDatabase(
            f"{path} was written by a newer VisLang (format {version}; this one reads up to "
            f"{len(migrations())}). It was left untouched. Upgrade VisLang, or restore an older backup."
        )
    return int(version)


class _Writer(aiosqlite.Connection):
    async def transact(self, statements: Sequence[Statement]) -> None:
        """In one trip to SQLite's thread. With one for each statement, all tables wait on the loop."""
        await self._execute(_transact, self._conn, statements)  # type: ignore[no-untyped-call]


def _transact(connection: sqlite3.Connection, statements: Sequence[Statement]) -> None:
    with connection:
        if len(statements) > 1:  # a lone statement is a transaction by itself
            connection.execute("BEGIN")
        for statement in statements:
            connection.execute(*statement).fetchall()


class Database:
    """One connection writes and another reads, so that a read never sees half a transaction."""

    def __init__(
        self, writer: _Writer, reader: aiosqlite.Connection, checkpoints: Checkpoints, stack: AsyncExitStack
    ) -> None:
        self._writer = writer
        self._reader = reader
        self._checkpoints = checkpoints
        self._stack = stack
        self.writable = True
        """Whether the last write went through."""

    @classmethod
    async def open(cls, path: Path) -> Self:
        async with AsyncExitStack() as stack:
            try:
                path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
                stack.enter_context(closing(_claim(path)))
                version = stored_version(path)
                writer = _Writer(partial(sqlite3.connect, path, isolation_level=None), iter_chunk_size=64)
                await stack.enter_async_context(writer)
                await _prepare(writer, version)
                reader = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
                checkpoints = Checkpoints(await stack.enter_async_context(aiosqlite.connect(path)))
                stack.push_async_callback(checkpoints.finish)
            except (OSError, sqlite3.Error) as error:
                raise UnusableDatabase(
                    f"The database {path} cannot be written ({error}). "
                    "Free some space, or set DATA_DIR to a folder that this user may write to."
                ) from error
            return cls(writer, reader, checkpoints, stack.pop_all())

    async def close(self) -> None:
        await self._stack.aclose()

    async def read(self, sql: str, *values: object) -> list[Any]:
        return list(await self._reader.execute_fetchall(sql, values))

    async def write(self, *statements: Statement) -> None:
        """Commit the statements as one transaction. Raises `NotSaved`."""
        try:
            await self._writer.transact(statements)
        except sqlite3.DatabaseError as error:
            # A damaged file is a plain DatabaseError. Its other kinds are mistakes of ours.
            if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise
            if self.writable:
                log.error("Nothing can be saved (%s). Games wait until the disk works again.", error)
            self.writable = False
            raise NotSaved(str(error)) from error
        self.writable = True
        blobs = (value for statement in statements for value in statement.values if isinstance(value, bytes))
        self._checkpoints.wrote(sum(map(len, blobs)))

    async def healthy(self) -> bool:
        try:
            await self.read("SELECT 1 FROM meta LIMIT 1")
        except (sqlite3.Error, ValueError):
            return False
        return self.writable


def _claim(path: Path) -> sqlite3.Connection:
    """A lock that ends with the process however that ends, on every system that SQLite runs on."""
    lock = sqlite3.connect(path.with_name(f"{path.name}-lock"), timeout=0, isolation_level=None)
    try:
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        lock.close()
        if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
            raise
        raise DatabaseInUse(
            f"Another VisLang is already running on {path}. Stop that one, or give this one its own DATA_DIR."
        ) from error
    return lock


async def _prepare(writer: aiosqlite.Connection, version: int) -> None:
    # NORMAL survives the death of the process; a power cut can undo the last moves but corrupts nothing.
    # secure_delete overwrites a deleted sketch instead of leaving it in a free page.
    # The writer checkpoints only if `Checkpoints` has found no gap between writes for 4000 pages.
    await writer.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
        "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 17000000; PRAGMA wal_autocheckpoint = 4000;"
    )
    for number, script in enumerate(migrations()[version:], version + 1):
        await writer.executescript(
            f"BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {number}; COMMIT;"
        )
