"""The only connection that writes. It runs each whole transaction in one call on its own thread.

aiosqlite returns to the event loop after each statement, which would keep every other game waiting.
"""

import asyncio
import sqlite3
import time
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple, TypeVar

T = TypeVar("T")

LOCK_WAIT = 1.0
"""How many seconds writes may wait for another program's lock. They share this time, since they queue."""
_REFILL = 0.2
"""How much of that wait comes back each second."""
_POLL = 0.01


class Statement(NamedTuple):
    """One change. The other modules of the store build these, and callers commit several together."""

    sql: str
    values: Sequence[object] = ()


def is_locked(error: BaseException) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY


class _Unstoppable(asyncio.Future[BaseException | None]):
    """`asyncio.shield` would add passes of the event loop to every move, and those are slow on a busy bot."""

    def cancel(self, msg: object = None) -> bool:
        return False


class Writer:
    """Runs writes one at a time. Closing it waits for those that have started."""

    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="database")
        self._wait_left = LOCK_WAIT
        self._counted = time.monotonic()

    async def run(self, work: Callable[[sqlite3.Connection], T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._thread, work, self._connection)

    def transact(self, statements: Sequence[Statement]) -> asyncio.Future[BaseException | None]:
        """Its result is the error, if any. A task that waits for it is cancelled only once that is known."""
        outcome = _Unstoppable()
        self._thread.submit(self._transact_when_unlocked, statements).add_done_callback(
            lambda job: outcome.get_loop().call_soon_threadsafe(outcome.set_result, job.exception())
        )
        return outcome

    async def close(self) -> None:
        await self.run(sqlite3.Connection.close)
        self._thread.shutdown()

    def _transact_when_unlocked(self, statements: Sequence[Statement]) -> None:
        while True:
            try:
                return self._transact(statements)
            except sqlite3.OperationalError as error:
                if not (is_locked(error) and self._wait()):
                    raise

    def _transact(self, statements: Sequence[Statement]) -> None:
        with self._connection as connection:
            if len(statements) > 1:  # a lone statement is a transaction by itself
                connection.execute("BEGIN")
            for statement in statements:
                connection.execute(*statement).fetchall()

    def _wait(self) -> bool:
        """Waits for a lock, using a token bucket. SQLite's own timeout would restart for each write."""
        now = time.monotonic()
        self._wait_left = min(LOCK_WAIT, self._wait_left + (now - self._counted) * _REFILL)
        self._counted = now
        if self._wait_left < _POLL:
            return False
        time.sleep(_POLL)
        self._wait_left -= time.monotonic() - now
        return True
