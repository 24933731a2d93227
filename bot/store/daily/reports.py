"""The reports of a daily's sketches."""

from msgspec import json

from bot.rules.daily.pool import KEPT_FOR, fingerprint
from bot.rules.daily.reports import OVERRULED_FOR
from bot.rules.model.daily import Complaint
from bot.rules.model.views import Person
from bot.store.database import Database, Statement

_STILL_THERE = (
    "(EXISTS (SELECT 1 FROM daily_sketches WHERE id = r.sketch) "
    "OR EXISTS (SELECT 1 FROM daily_shown AS s WHERE s.sketch = r.sketch))"
)


async def of_sketch(db: Database, guild: int, sketch: str) -> list[Complaint]:
    return await _read(db, "guild = ? AND sketch = ?", guild, sketch)


async def of_member(db: Database, guild: int, user: int) -> list[Complaint]:
    """They include those from before the member had their data deleted."""
    return await _read(db, "guild = ? AND user IN (?, ?)", guild, user, _nameless(guild, user))


async def servers_of(db: Database, user: int) -> list[int]:
    rows = await db.read("SELECT DISTINCT guild FROM daily_reports WHERE user = ?", user)
    return [guild for (guild,) in rows]


def add(guild: int, sketch: str, by: Person, now: float, *, holds: bool) -> list[Statement]:
    values = guild, sketch, by.id, json.encode(by), now, holds
    return [Statement("INSERT INTO daily_reports VALUES (?, ?, ?, ?, ?, ?, NULL)", values), _update(sketch)]


def overrule(guild: int, sketch: str, now: float) -> list[Statement]:
    sql = "UPDATE daily_reports SET holds = 0, overruled = ? WHERE guild = ? AND sketch = ? AND holds"
    return [Statement(sql, (now, guild, sketch)), _update(sketch)]


def release(guild: int, report: Complaint) -> list[Statement]:
    sql = "UPDATE daily_reports SET holds = 0 WHERE guild = ? AND sketch = ? AND user = ?"
    return [Statement(sql, (guild, report.sketch, report.user)), _update(report.sketch)]


def forget(guild: int, user: int) -> Statement:
    """The reports stay without a name. Otherwise this would free their sketches, or lift their limits."""
    sql = "UPDATE OR REPLACE daily_reports SET user = ?, person = NULL WHERE guild = ? AND user = ?"
    return Statement(sql, (_nameless(guild, user), guild, user))


def delete_old(now: float) -> Statement:
    return Statement(
        f"DELETE FROM daily_reports AS r WHERE made <= ? AND NOT {_STILL_THERE} "
        "AND coalesce(overruled, 0) <= ?",
        (now - KEPT_FOR, now - OVERRULED_FOR),
    )


def _nameless(guild: int, user: int) -> int:
    return -1 - fingerprint(str(guild), user)


def _update(sketch: str) -> Statement:
    return Statement(
        "UPDATE daily_sketches AS s SET held = EXISTS "
        "(SELECT 1 FROM daily_reports WHERE guild = s.guild AND sketch = s.id AND holds) WHERE id = ?",
        (sketch,),
    )


async def _read(db: Database, where: str, *values: object) -> list[Complaint]:
    rows = await db.read(
        f"SELECT sketch, user, person, made, holds AND {_STILL_THERE}, overruled "
        f"FROM daily_reports AS r WHERE {where} ORDER BY made",
        *values,
    )
    return [
        Complaint(sketch, user, person and json.decode(person, type=Person), made, bool(holds), overruled)
        for sketch, user, person, made, holds, overruled in rows
    ]
