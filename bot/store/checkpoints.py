"""Copies the write-ahead log into the database on a separate thread.

A checkpoint waits for the disk twice. If the writer did it, moves would stall several times a second
while many canvases are saving their drafts.
"""

import asyncio
import sqlite3
from contextlib import suppress

import aiosqlite

EVERY_BYTES = 1_500_000
_LEAST_WRITE = 8192
"""However small a write is, it adds a few pages to the log."""


class Checkpoints:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection
        self._written = 0
        self._running: asyncio.Task[None] | None = None

    def wrote(self, size: int) -> None:
        self._written += max(size, _LEAST_WRITE)
        if self._written >= EVERY_BYTES and (self._running is None or self._running.done()):
            self._written = 0
            self._running = asyncio.create_task(self._checkpoint())

    async def finish(self) -> None:
        if self._running:
            await asyncio.wait([self._running])

    async def _checkpoint(self) -> None:
        # SQLite reuses the log only when all of it is copied. A second pass takes what arrived meanwhile.
        for _ in range(2):
            # Nothing is lost if the disk fails or the database has been closed: the log keeps it all.
            with suppress(sqlite3.Error, ValueError):
                await self._connection.execute_fetchall("PRAGMA wal_checkpoint(PASSIVE)")
