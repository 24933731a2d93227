"""Checks that a file is a VisLang database, and migrates it to the current version."""

import sqlite3
from contextlib import closing
from importlib.resources import files
from pathlib import Path

import msgspec

from bot.rules.judge import detect
from bot.rules.model.cards import UNKNOWN_LANGUAGE, Message

APPLICATION_ID = 0x5669734C  # "VisL"


class UnusableDatabase(Exception):
    """The message tells the owner how to fix the problem."""


def migrations() -> list[str]:
    """The script at index n takes a database from version n to n + 1."""
    scripts = sorted(files("bot.store").joinpath("migrations").iterdir(), key=lambda path: path.name)
    return [script.read_text("utf-8") for script in scripts if script.name.endswith(".sql")]


def stored_version(path: Path) -> int:
    """Returns the schema version. Raises `UnusableDatabase` for a damaged, foreign or newer file."""
    try:
        if not path.exists():
            return 0
        # The check must change nothing. On closing, a writer would merge a log that a crash left behind,
        # and a reader would leave a new log where there was none.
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


def migrate(connection: sqlite3.Connection, version: int) -> None:
    connection.create_function("language_of", 1, _language_of)
    for number, script in enumerate(migrations()[version:], version + 1):
        connection.executescript(
            f"BEGIN; {script}; PRAGMA application_id = {APPLICATION_ID};"
            f"PRAGMA user_version = {number}; COMMIT;"
        )


def _language_of(cards: bytes) -> str:
    try:
        return detect(msgspec.json.decode(cards, type=tuple[Message, ...]))
    except (msgspec.DecodeError, ValueError):  # one damaged deck must not keep the bot from starting
        return UNKNOWN_LANGUAGE
