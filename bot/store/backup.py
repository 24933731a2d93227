"""Makes a consistent copy of the database, even while the bot is writing to it."""

import os
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from bot.store.schema import UnusableDatabase, stored_version


def back_up(source: Path, target: Path) -> None:
    """Replaces an earlier backup at `target` once the new one is complete, but never any other file."""
    if not stored_version(source):
        raise UnusableDatabase(
            f"There is no database at {source} yet. Check DATA_DIR, or start the bot first."
        )
    if target.exists() and not _is_backup(target, source):
        raise UnusableDatabase(f"{target} is there already and is no backup. Name a new file.")
    try:
        with closing(sqlite3.connect(source)) as live, copied(live, target) as copy:
            copy.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(
            f"The backup could not be written to {target} ({error}). Name a file in a folder that has room."
        ) from error


@contextmanager
def copied(live: sqlite3.Connection, beside: Path) -> Iterator[Path]:
    """Yields a complete copy under a temporary name. It is deleted unless the caller renames it."""
    handle, name = tempfile.mkstemp(dir=beside.parent, prefix=f".{beside.name}.")
    os.close(handle)
    try:
        with closing(sqlite3.connect(name)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no -wal beside it
        yield Path(name)
    finally:
        Path(name).unlink(missing_ok=True)


def _is_backup(target: Path, source: Path) -> bool:
    try:
        return not target.samefile(source) and stored_version(target) > 0
    except UnusableDatabase:
        return False
