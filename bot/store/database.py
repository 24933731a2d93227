"""The SQLite database. Writes are atomic, and the data survives a full disk or a deleted file."""

import asyncio
import logging
import sqlite3
import tempfile
import time
from collections.abc import Callable, Sequence
from contextlib import ExitStack, closing, suppress
from functools import partial
from pathlib import Path
from typing import Any, Self

from bot.rules.model.refusals import Reason, Refusal
from bot.store.backup import copied
from bot.store.connections import Connections
from bot.store.folder import Claim, DatabaseInUse
from bot.store.schema import UnusableDatabase
from bot.store.writer import Statement, is_locked

__all__ = ["Database", "DatabaseInUse", "NotSaved", "Statement", "UnusableDatabase"]

log = logging.getLogger(__name__)

BATCH_SECONDS = 0.05
"""How long `write_soon` waits for other writes to share a transaction with."""
WATCH_SECONDS = 1
RESCUE_RETRY = 10
"""Moves wait while the database is copied, so a copy that fails is not tried again at once."""
ALARM_SECONDS = 60
"""How long the health check fails after a deleted database was put back, so that a monitor sees it."""

_DISK_ERRORS = (OSError, sqlite3.Error, UnusableDatabase)


class NotSaved(Refusal):
    """The disk is full, read-only or failing, or the file is locked. Nothing of the write was kept."""

    def __init__(self, why: str = "") -> None:
        super().__init__(Reason.NOT_SAVED)
        self.args = (why,)


class Database:
    def __init__(self, path: Path, claim: Claim, connections: Connections) -> None:
        self._path = path
        self._claim = claim
        self._open = connections
        self._closed = False
        self._not_moving = asyncio.Event()
        self._not_moving.set()
        self._checking: asyncio.Task[None] | None = None
        self._unsaved: int | None = None
        """The size of the last write, if that failed."""
        self._next_rescue: float | None = None
        """When to try the next rescue. It is set only while the database's file is deleted."""
        self._alarm_until = 0.0
        self._batch: list[tuple[Statement, asyncio.Future[None]]] = []
        self._batch_writes: set[asyncio.Task[None]] = set()

    @classmethod
    async def open(cls, path: Path) -> Self:
        with ExitStack() as stack:
            try:
                claim = stack.enter_context(closing(Claim(path)))
                connections = await Connections.open(path)
            except (OSError, sqlite3.Error) as error:
                raise UnusableDatabase(
                    f"The database {path} cannot be written ({error}). "
                    "Free some space, or set DATA_DIR to a folder that this user may write to."
                ) from error
            stack.pop_all()
            return cls(path, claim, connections)

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        try:
            if self._checking:
                await asyncio.wait([self._checking])
            if not self._open.files.in_place and not await self._rescue():
                await self._open.writer.run(_save_in_temporary_folder)
        finally:
            await self._open.close()
            self._claim.close()

    async def read(self, sql: str, *values: object) -> list[Any]:
        await self._not_moving.wait()
        return list(await self._open.reader.execute_fetchall(sql, values))

    async def write(self, *statements: Statement, then: Callable[[], None] = lambda: None) -> None:
        """Commit the statements as one transaction. Raises `NotSaved`.

        Once they are committed it calls `then`, even if the caller has been cancelled meanwhile.
        """
        await self._not_moving.wait()
        batch, self._batch = self._batch, []
        if not (batch or statements):
            return

        def committed() -> None:
            for _, saved in batch:
                if not saved.done():
                    saved.set_result(None)
            then()

        try:
            await self._commit([*(statement for statement, _ in batch), *statements], committed)
        except BaseException as error:
            for _, saved in batch:
                if not saved.done():
                    saved.set_exception(NotSaved(str(error)))
            raise

    def write_soon(self, statement: Statement) -> asyncio.Future[None]:
        """For small and frequent writes. It goes ahead of any `write` that is called later.

        Each transaction wakes another thread, and that costs the event loop more than the statement does.
        """
        if not self._batch:
            task = asyncio.create_task(self._write_batch())
            self._batch_writes.add(task)
            task.add_done_callback(self._batch_writes.discard)
        self._batch.append((statement, asyncio.get_running_loop().create_future()))
        return self._batch[-1][1]

    async def _write_batch(self) -> None:
        await asyncio.sleep(BATCH_SECONDS)
        await self.flush()

    async def flush(self) -> None:
        """Writes at once what `write_soon` was given. Its callers hear if that fails."""
        with suppress(NotSaved):
            await self.write()

    async def _commit(self, statements: Sequence[Statement], then: Callable[[], None]) -> None:
        if self._closed:
            raise NotSaved("the database is closed")
        values = (value for statement in statements for value in statement.values)
        size = sum(len(value) for value in values if isinstance(value, bytes | str))
        outcome = self._open.writer.transact(statements)
        try:
            await outcome
        except asyncio.CancelledError:
            try:
                self._conclude(outcome.result(), size, then)
            except NotSaved:
                pass
            except Exception:
                log.exception("A write failed after its caller was cancelled.")
            raise
        self._conclude(outcome.result(), size, then)

    def _conclude(self, error: BaseException | None, size: int, then: Callable[[], None]) -> None:
        if error:
            # A damaged file raises a plain DatabaseError. Other errors mean a bug in our code.
            if type(error) not in (sqlite3.OperationalError, sqlite3.DatabaseError):
                raise error
            if self._unsaved is None:
                cure = "the other program lets go of it" if is_locked(error) else "the disk works again"
                log.error("Nothing can be saved (%s). Games wait until %s.", error, cure)
            self._unsaved = size
            raise NotSaved(str(error)) from error
        if self._unsaved is not None:
            log.info("Saving works again.")
        self._unsaved = None
        self._open.checkpoints.wrote(size)
        then()

    async def healthy(self) -> bool:
        """Whether a move would be saved, and found again at the next start."""
        await self._check()
        try:
            await self.read("SELECT 1 FROM meta LIMIT 1")
        except (sqlite3.Error, ValueError):
            return False
        at_home = self._next_rescue is None and self._open.files.path == self._path
        return at_home and self._unsaved is None and time.monotonic() >= self._alarm_until

    async def watch(self) -> None:
        """Checks the files until cancelled, because SQLite silently keeps writing to a deleted file."""
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            await self._check()

    async def _check(self) -> None:
        """Anyone can request the health check, so callers share one run of it and cannot cancel it."""
        if not self._closed:
            if self._checking is None or self._checking.done():
                self._checking = asyncio.create_task(self._mend())
            await asyncio.shield(self._checking)

    async def _mend(self) -> None:
        with suppress(*_DISK_ERRORS):
            self._renew_claim()
        if self._open.files.in_place:
            self._next_rescue = None
        elif time.monotonic() >= (self._next_rescue or 0):
            await self._rescue()
        if self._unsaved is not None:
            # The probe is as large as the failed write, since a nearly full disk accepts a small one.
            with suppress(NotSaved):
                await self.write(
                    Statement("INSERT OR REPLACE INTO meta VALUES ('probe', ?)", (bytes(self._unsaved),)),
                    Statement("DELETE FROM meta WHERE key = 'probe'"),
                )

    def _renew_claim(self) -> None:
        if not self._claim.file.in_place:
            lost, self._claim = self._claim, Claim(self._path)
            lost.close()

    async def _rescue(self) -> bool:
        """Copies the data from the open connection to a new file, and switches to that file."""
        lost = self._open
        self._not_moving.clear()
        try:
            with suppress(DatabaseInUse):  # Another bot has the folder, so leave its database alone.
                self._renew_claim()
            target = await lost.writer.run(partial(lost.files.rescue, home=self._path))
            self._open = await Connections.open(target)
        except _DISK_ERRORS as error:
            if self._next_rescue is None:
                log.error(_NOT_PUT_BACK, lost.files.path, error)
            self._next_rescue = time.monotonic() + RESCUE_RETRY
            return False
        finally:
            self._not_moving.set()
        self._next_rescue, self._alarm_until = None, time.monotonic() + ALARM_SECONDS
        if target == self._path:
            log.error(_PUT_BACK, target)
        else:
            log.error(_REPLACED, self._path, target, self._path.name)
        await lost.close()
        return True


_PUT_BACK = (
    "The database %s was deleted or moved while the bot ran. It has been put back, and nothing is lost. "
    "To move the data or to start afresh, stop the bot first."
)
_REPLACED = (
    "The database %s was replaced while the bot ran. That file is left alone, and the next start uses it. "
    "Until then games go on in %s. To keep them, stop the bot and rename that to %s."
)
_NOT_PUT_BACK = (
    "The database %s was deleted or replaced, and cannot be put back (%s). Only the running bot has the data "
    "now. Make that folder writable before you stop it."
)


def _save_in_temporary_folder(live: sqlite3.Connection) -> None:
    try:
        target = Path(tempfile.mkdtemp(prefix="vislang-rescued-")) / "vislang.db"
        with copied(live, target) as copy:
            copy.replace(target)
    except _DISK_ERRORS as error:
        log.error("The database could not be saved anywhere (%s). Restore a backup.", error)
    else:
        log.error("The database was saved as %s. Move it into the data folder before the next start.", target)
