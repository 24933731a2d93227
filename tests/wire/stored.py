"""A look into the bot's database from outside."""

import sqlite3
from contextlib import closing

import msgspec

from bot.rules.model.state import Game
from tests.wire.standin.watch import until


def query(database, sql, *values):
    """Read-only, so a killed bot's log is left for its next start to recover."""
    with closing(sqlite3.connect(f"{database.as_uri()}?mode=ro", uri=True)) as connection:
        return connection.execute(sql, values).fetchall()


def is_sound(database):
    return query(database, "PRAGMA integrity_check") == [("ok",)] and not query(
        database, "PRAGMA foreign_key_check"
    )


def stored_games(database):
    rows = query(database, "SELECT id, state FROM games")
    return {game: msgspec.json.decode(state, type=Game) for game, state in rows}


def only_game(database):
    (game,) = stored_games(database).values()
    return game


async def all_delivered(database):
    """A post is on screen a moment before the bot has stored that. Its timer starts only then."""
    await until(lambda: not query(database, "SELECT 1 FROM outbox"))
