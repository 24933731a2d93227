"""The sketches in the days' posts, which can be reported and taken down after they have left the pool."""

from collections.abc import Iterator
from typing import NamedTuple

from msgspec import json

from bot.rules.daily.pool import KEPT_FOR
from bot.rules.model.state import Game
from bot.rules.model.views import Person
from bot.rules.play.withholding import may_show
from bot.store.database import Database, Statement


class Shown(NamedTuple):
    sketch: str
    first: str
    """The id of its turn's round 1, which may be itself."""
    channel: int
    message: int
    turn: int
    """The number of its turn in the post."""
    card: str
    artist: Person | None
    """None once they have had their data deleted."""


def add(edition: Game, message: int, now: float) -> Iterator[Statement]:
    for round_ in edition.rounds:
        if may_show(edition, round_.key):
            first, card = edition.rounds_of(round_.turn)[0].origin, round_.messages[-1].text
            post = edition.guild, edition.channel, message, round_.turn
            yield Statement(
                "INSERT OR REPLACE INTO daily_shown SELECT ?, ?, guild, ?4, ?5, ?6, ?7, ?8, ?9 "
                "FROM dailies WHERE guild = ?3",
                (round_.origin, first, *post, card, round_.illustrator, now),
            )


async def in_post(db: Database, guild: int, message: int) -> list[Shown]:
    return await _read(db, "s.guild = ? AND message = ?", guild, message)


async def get(db: Database, guild: int, sketch: str) -> Shown | None:
    return next(iter(await _read(db, "s.guild = ? AND sketch = ?", guild, sketch)), None)


async def by_artist(db: Database, guild: int, user: int) -> list[Shown]:
    return await _read(db, "s.guild = ? AND artist = ?", guild, user)


def delete(sketch: Shown) -> Statement:
    """A round 2 goes with its first sketch."""
    sql = "DELETE FROM daily_shown WHERE message = ? AND ? IN (sketch, first)"
    return Statement(sql, (sketch.message, sketch.sketch))


def forget(guild: int, user: int) -> Statement:
    return Statement("UPDATE daily_shown SET artist = NULL WHERE guild = ? AND artist = ?", (guild, user))


def delete_old(now: float) -> Statement:
    return Statement("DELETE FROM daily_shown WHERE posted <= ?", (now - KEPT_FOR,))


async def _read(db: Database, where: str, *values: object) -> list[Shown]:
    rows = await db.read(
        "SELECT sketch, first, channel, message, turn, card, person FROM daily_shown AS s "
        "LEFT JOIN daily_members AS m ON m.guild = s.guild AND m.user = s.artist "
        f"WHERE {where} ORDER BY turn, sketch != first",
        *values,
    )
    return [
        Shown(sketch, first, channel, message, turn, card, person and json.decode(person, type=Person))
        for sketch, first, channel, message, turn, card, person in rows
    ]
