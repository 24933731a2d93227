"""Each member's best practice run on a server."""

from bot.store.database import Database, Statement


async def of(db: Database, guild: int, user: int) -> int:
    rows = await db.read("SELECT score FROM bests WHERE guild = ? AND user = ?", guild, user)
    return int(rows[0][0]) if rows else 0


async def by_server(db: Database, user: int) -> dict[int, int]:
    return dict(await db.read("SELECT guild, score FROM bests WHERE user = ? ORDER BY guild", user))


def reach(guild: int, user: int, score: int) -> Statement:
    return Statement(
        "INSERT INTO bests VALUES (?, ?, ?) ON CONFLICT DO UPDATE SET score = max(score, excluded.score)",
        (guild, user, score),
    )


def remove(guild: int, user: int | None) -> Statement:
    """Deletes one member's best on a server, or with None everyone's."""
    return Statement("DELETE FROM bests WHERE guild = ? AND user = coalesce(?, user)", (guild, user))


def forget(user: int) -> Statement:
    return Statement("DELETE FROM bests WHERE user = ?", (user,))
