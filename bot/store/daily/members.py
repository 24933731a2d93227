"""Those who have visited a daily, with their streaks and their points in each season."""

from typing import NamedTuple

from msgspec import json

from bot.rules.model.daily import Member, Summary
from bot.rules.model.daily_views import Ranked
from bot.rules.model.views import Person
from bot.store.database import Database, Statement

UNLISTED_DAYS = 30
"""Someone who is banned or has left may be unable to ask to be forgotten, so their data goes by itself."""

_OF_SEASON = (
    "FROM daily_scores JOIN daily_members USING (guild, user) WHERE guild = ? AND season = ? AND listed"
)


class Season(NamedTuple):
    """One member's month."""

    season: int
    visits: int
    cards: int
    sender_points: int


async def get(db: Database, guild: int, user: int) -> Member | None:
    rows = await db.read(
        "SELECT person, day, streak, best_streak, summary FROM daily_members WHERE guild = ? AND user = ?",
        guild,
        user,
    )
    for person, day, streak, best, summary in rows:
        return Member(_person(person), day, streak, best, summary and json.decode(summary, type=Summary))
    return None


def note_visit(guild: int, member: Member, season: int, now: float) -> list[Statement]:
    return [
        Statement(
            "INSERT INTO daily_members (guild, user, person, day, visited, streak, best_streak) "
            "VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7) ON CONFLICT DO UPDATE "
            "SET person = ?3, day = ?4, visited = ?5, streak = ?6, best_streak = ?7, "
            "summary = NULL, listed = 1",
            (
                guild,
                member.who.id,
                json.encode(member.who),
                member.day,
                now,
                member.streak,
                member.best_streak,
            ),
        ),
        score(guild, member.who.id, season, visits=1),
    ]


def save_summary(guild: int, user: int, summary: Summary) -> Statement:
    return Statement(
        "UPDATE daily_members SET summary = ? WHERE guild = ? AND user = ? AND day = ?",
        (json.encode(summary), guild, user, summary.day),
    )


async def shared(db: Database, guild: int, user: int) -> int:
    """The last day whose result they posted."""
    rows = await db.read("SELECT shared FROM daily_members WHERE guild = ? AND user = ?", guild, user)
    return rows[0][0] if rows else 0


def note_shared(guild: int, user: int, day: int) -> Statement:
    return Statement("UPDATE daily_members SET shared = ? WHERE guild = ? AND user = ?", (day, guild, user))


def score(
    guild: int, user: int, season: int, *, visits: int = 0, cards: int = 0, sender_points: int = 0
) -> Statement:
    """Adds to a member's season, unless they have had their data deleted."""
    return Statement(
        "INSERT INTO daily_scores SELECT guild, ?3, user, ?4, ?5, ?6 FROM daily_members "
        "WHERE guild = ?1 AND user = ?2 ON CONFLICT DO UPDATE "
        "SET visits = visits + ?4, cards = cards + ?5, sender_points = sender_points + ?6",
        (guild, user, season, visits, cards, sender_points),
    )


async def recent(db: Database, guild: int, since: float, most: int) -> list[int]:
    rows = await db.read(
        "SELECT user FROM daily_members WHERE guild = ? AND visited > ? AND listed LIMIT ?",
        guild,
        since,
        most,
    )
    return [user for (user,) in rows]


async def visitors(db: Database, guild: int, day: int, since: float) -> list[Person]:
    """Those whose latest visit was on this day, which began at `since`, in the order in which they came."""
    rows = await db.read(
        "SELECT person FROM daily_members WHERE guild = ? AND visited >= ? AND day = ? AND listed "
        "ORDER BY visited",
        guild,
        since,
        day,
    )
    return [_person(person) for (person,) in rows]


async def streaks(db: Database, guild: int, earliest: int, most: int) -> list[Ranked]:
    """The longest of two days or more, among those whose latest visit was not before day `earliest`."""
    rows = await db.read(
        "SELECT person, streak FROM daily_members WHERE guild = ? AND day >= ? AND streak > 1 AND listed "
        "ORDER BY streak DESC, visited LIMIT ?",
        guild,
        earliest,
        most,
    )
    return [Ranked(_person(person), streak) for person, streak in rows]


async def leaders(db: Database, guild: int, season: int, most: int) -> list[Ranked]:
    rows = await db.read(
        f"SELECT person, points {_OF_SEASON} AND points ORDER BY points DESC, visits, user LIMIT ?",
        guild,
        season,
        most,
    )
    return [Ranked(_person(person), points) for person, points in rows]


async def standing(db: Database, guild: int, season: int, user: int) -> tuple[int, int]:
    """A member's points in a season, and their place. Equal points share a place."""
    own = await db.read(f"SELECT points {_OF_SEASON} AND user = ?", guild, season, user)
    points = own[0][0] if own else 0
    ((ahead,),) = await db.read(
        "SELECT coalesce(sum(members), 0) - ("
        "SELECT count(*) FROM daily_members INDEXED BY daily_members_unlisted CROSS JOIN daily_scores "
        "USING (guild, user) WHERE guild = ?1 AND NOT listed AND season = ?2 AND points > ?3"
        ") FROM daily_tallies WHERE guild = ?1 AND season = ?2 AND points > ?3",
        guild,
        season,
        points,
    )
    return points, ahead + 1


async def seasons(db: Database, guild: int, user: int) -> list[Season]:
    rows = await db.read(
        "SELECT season, visits, cards, sender_points FROM daily_scores WHERE guild = ? AND user = ? "
        "ORDER BY season",
        guild,
        user,
    )
    return [Season(*row) for row in rows]


async def servers_of(db: Database, user: int) -> list[int]:
    return [guild for (guild,) in await db.read("SELECT guild FROM daily_members WHERE user = ?", user)]


def unlist(guild: int, user: int) -> Statement:
    return Statement("UPDATE daily_members SET listed = 0 WHERE guild = ? AND user = ?", (guild, user))


def delete(guild: int, user: int) -> Statement:
    return Statement("DELETE FROM daily_members WHERE guild = ? AND user = ?", (guild, user))


def delete_old(now: float) -> Statement:
    return Statement(
        "DELETE FROM daily_members INDEXED BY daily_members_unlisted WHERE NOT listed AND visited <= ?",
        (now - UNLISTED_DAYS * 86400,),
    )


def delete_results(guild: int, user: int | None) -> list[Statement]:
    """Points and streaks, of one member or of all."""
    whose = "WHERE guild = ?1 AND (user = ?2 OR ?2 IS NULL)"
    return [
        Statement(f"DELETE FROM daily_scores {whose}", (guild, user)),
        Statement(f"UPDATE daily_members SET streak = 0, best_streak = 0 {whose}", (guild, user)),
    ]


def _person(stored: bytes) -> Person:
    return json.decode(stored, type=Person)
