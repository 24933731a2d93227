"""The connections to one database file."""

import sqlite3
from contextlib import AsyncExitStack
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Self

import aiosqlite

from bot.store.checkpoints import Checkpoints
from bot.store.folder import DatabaseFiles
from bot.store.schema import migrate, stored_version
from bot.store.writer import Writer


@dataclass(frozen=True)
class Connections:
    """One connection writes and another reads, so that a read never sees half a transaction."""

    writer: Writer
    reader: aiosqlite.Connection
    checkpoints: Checkpoints
    files: DatabaseFiles
    _stack: AsyncExitStack

    @classmethod
    async def open(cls, path: Path) -> Self:
        async with AsyncExitStack() as stack:
            version = stored_version(path)
            writer = Writer(path)
            stack.push_async_callback(writer.close)
            await writer.run(partial(_prepare, version=version))
            reader = await stack.enter_async_context(aiosqlite.connect(path, isolation_level=None))
            checkpointer = await stack.enter_async_context(aiosqlite.connect(path))
            # A connection opens the log at its first read. Read now, in case the file is deleted later.
            for connection in (reader, checkpointer):
                await connection.execute_fetchall("PRAGMA user_version")
            checkpoints = Checkpoints(checkpointer)
            stack.push_async_callback(checkpoints.finish)
            return cls(writer, reader, checkpoints, DatabaseFiles(path), stack.pop_all())

    async def close(self) -> None:
        await self._stack.aclose()


def _prepare(writer: sqlite3.Connection, version: int) -> None:
    # NORMAL survives the death of the process; a power cut can undo the last moves but corrupts nothing.
    # secure_delete overwrites a deleted sketch instead of leaving it in a free page.
    # The writer checkpoints only if `Checkpoints` has found no gap between writes for 4000 pages.
    writer.executescript(
        "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA foreign_keys = ON;"
        "PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 17000000; PRAGMA wal_autocheckpoint = 4000;"
    )
    migrate(writer, version)
    # The read opens the log. SQLite's own timeout is turned off, because `Writer` waits for locks.
    writer.executescript("PRAGMA user_version; PRAGMA busy_timeout = 0;")
