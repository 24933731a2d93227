"""Locks the files in the data folder, notices when they are deleted, and puts them back."""

import sqlite3
import time
from contextlib import suppress
from pathlib import Path

from bot.store.backup import copied
from bot.store.schema import UnusableDatabase
from bot.store.writer import is_locked

_SIDE_FILES = ("-wal", "-shm")


class DatabaseInUse(UnusableDatabase):
    pass


class OpenFile:
    """Holds a file open, so that it stays readable after it is deleted or replaced."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._identity = _identity(path)

    @property
    def in_place(self) -> bool:
        return _identity(self.path) == self._identity


class Claim:
    """A lock that is released when the process ends, even in a crash. It works wherever SQLite does."""

    def __init__(self, database: Path) -> None:
        database.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        path = _beside(database, "-lock")
        self._lock = sqlite3.connect(path, timeout=0, isolation_level=None)
        try:
            self._lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.Error as error:
            self._lock.close()
            if not is_locked(error):
                raise
            raise DatabaseInUse(
                f"Another VisLang is already running on {database}. "
                "Stop that one, or give this one its own DATA_DIR."
            ) from error
        self.file = OpenFile(path)

    def close(self) -> None:
        self._lock.close()


class DatabaseFiles:
    """The files of an open database."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._main = OpenFile(path)
        self._sides = [OpenFile(_beside(path.resolve(), suffix)) for suffix in _SIDE_FILES]

    @property
    def in_place(self) -> bool:
        return all(file.in_place for file in (self._main, *self._sides))

    def rescue(self, live: sqlite3.Connection, home: Path) -> Path:
        """Copies `live` to `home`, or beside it if another file is there, and returns the path used."""
        with copied(live, home) as copy:
            ours = home == self.path and self._main.in_place
            target = home if ours or not home.exists() else _rescue_name(home)
            # SQLite would apply a log that is left behind to whichever file has the database's name.
            for side in self._sides:
                if side.in_place:
                    with suppress(OSError):
                        side.path.unlink()
            for suffix in _SIDE_FILES:
                _beside(target, suffix).unlink(missing_ok=True)
            copy.replace(target)
        return target


def _rescue_name(home: Path) -> Path:
    stamp = int(time.time())
    while (name := home.with_stem(f"{home.stem}-rescued-{stamp}")).exists():
        stamp += 1
    return name


def _beside(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


def _identity(path: Path) -> tuple[int, int] | None:
    try:
        found = path.stat()
    except OSError:
        return None
    return found.st_dev, found.st_ino
