"""A consistent copy of the database, also while the bot is writing to it."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.store.database import UnusableDatabase, stored_version


def back_up(source: Path, target: Path) -> None:
    """An earlier backup at `target` is replaced once the new one is whole; any other file is left alone."""
    if not stored_version(source):
        raise UnusableDatabase(
            f"There is no database at {source} yet. Check DATA_DIR, or start the bot first."
        )
    if target.exists() and not _is_backup(target, source):
        raise UnusableDatabase(f"{target} is there already and is no backup. Name a new file.")
    try:
        handle, scratch = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.")
        os.close(handle)
        try:
            with closing(sqlite3.connect(source)) as live, closing(sqlite3.connect(scratch)) as copy:
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")  # one file, with no -wal beside it
            Path(scratch).replace(target)
        finally:
            Path(scratch).unlink(missing_ok=True)
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(
            f"The backup could not be written to {target} ({error}). Name a file in a folder that has room."
        ) from error


def _is_backup(target: Path, source: Path) -> bool:
    try:
        return not target.samefile(source) and stored_version(target) > 0
    except UnusableDatabase:
        return False
