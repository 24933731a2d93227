"""Stores each player's result in each finished game. All statistics are computed from these rows."""

from collections.abc import Iterable

import msgspec
from msgspec import Struct

from bot.rules.model import points
from bot.rules.model.plans import Plan
from bot.rules.model.state import Game
from bot.rules.play.results import Result
from bot.store.database import Database, Statement

REMATCH_DAYS = 7


class Stats(Struct, frozen=True):
    user: int
    games: int
    wins: int
    cards: int
    sender_points: int
    sketches: int
    sketches_received: int
    rounds_guessing: int
    rounds_right: int

    @property
    def points(self) -> int:
        return points.total(self.sender_points, self.cards)


# If nobody scored, the whole table ties, and that does not count as a win.
_STATS = (
    "SELECT user, count(*), sum(won AND cards + sender_points > 0), sum(cards), sum(sender_points), "
    "sum(sketches), sum(sketches_received), sum(rounds_guessing), sum(rounds_right) FROM results"
)


def save(game: Game, results: Iterable[Result], now: float) -> list[Statement]:
    return [
        Statement(
            "INSERT INTO results (guild, game, ended, user, won, cards, sender_points, sketches, "
            "sketches_received, rounds_guessing, rounds_right, ranked) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (game.guild, game.id, now, *msgspec.structs.astuple(result)),
        )
        for result in results
    ]


def correct(game: Game, results: Iterable[Result]) -> list[Statement]:
    return [
        Statement(
            "UPDATE results SET won = ?, cards = ?, sender_points = ?, sketches = ?, sketches_received = ?, "
            "rounds_guessing = ?, rounds_right = ?, ranked = ? WHERE guild = ? AND game = ? AND user = ?",
            (*msgspec.structs.astuple(result)[1:], game.guild, game.id, result.user),
        )
        for result in results
    ]


async def stats(db: Database, guild: int, user: int) -> Stats | None:
    rows = await db.read(f"{_STATS} WHERE guild = ? AND user = ? GROUP BY user", guild, user)
    return Stats(*rows[0]) if rows else None


async def leaderboard(db: Database, guild: int) -> list[Stats]:
    """Everyone with a game that counts on a server, by wins and then by points."""
    rows = await db.read(f"{_STATS} WHERE guild = ? AND ranked GROUP BY user", guild)
    return sorted((Stats(*row) for row in rows), key=lambda row: (-row.wins, -row.points, row.games))


async def facts(db: Database, user: int) -> list[tuple[int, float, Result]]:
    """Each of a player's results, with its server and when it ended."""
    rows = await db.read(
        "SELECT guild, ended, won, ranked, cards, sender_points, sketches, sketches_received, "
        "rounds_guessing, rounds_right FROM results WHERE user = ? ORDER BY ended",
        user,
    )
    return [
        (guild, ended, msgspec.structs.replace(Result(user, bool(won), *counts), ranked=bool(ranked)))
        for guild, ended, won, ranked, *counts in rows
    ]


def remove(guild: int, user: int | None) -> Statement:
    """Deletes one member's results on a server, or with None everyone's."""
    return Statement("DELETE FROM results WHERE guild = ? AND user = coalesce(?, user)", (guild, user))


async def forget(db: Database, user: int) -> None:
    """Deletes a player's results and takes them out of stored rematches, which the others can still play."""
    await db.write(Statement("DELETE FROM results WHERE user = ?", (user,)))
    while naming := await rematches_naming(db, user):
        await db.write(*(_replace_plan(stored, plan.without(user)) for _, stored, plan in naming))


def _replace_plan(stored: str, plan: Plan | None) -> Statement:
    """Skips a plan that has changed since it was read, so that a deleted name cannot come back."""
    if plan is None:
        return Statement("DELETE FROM rematches WHERE plan = ?", (stored,))
    encoded = msgspec.json.encode(plan).decode()
    return Statement("UPDATE rematches SET plan = ? WHERE plan = ?", (encoded, stored))


async def rematches_naming(db: Database, user: int) -> list[tuple[int, str, Plan]]:
    """Returns the rematches that include a player, each with its channel and its stored JSON."""
    return [(channel, stored, plan) for channel, stored, plan in await _plans(db, user) if plan.person(user)]


async def rematches_barring(db: Database, user: int) -> list[int]:
    """The channels whose rematch a kick keeps this player out of. Forgetting does not undo a kick."""
    return [channel for channel, _, plan in await _plans(db, user) if user in plan.kicked]


async def _plans(db: Database, user: int) -> list[tuple[int, str, Plan]]:
    rows = await db.read("SELECT channel, plan FROM rematches WHERE instr(plan, ?)", str(user))
    return [(channel, stored, msgspec.json.decode(stored, type=Plan)) for channel, stored in rows]


def save_rematch(game: Game, plan: Plan, now: float) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO rematches VALUES (?, ?, ?, ?, ?)",
        (game.channel, game.guild, game.id, now, msgspec.json.encode(plan).decode()),
    )


def correct_rematch(game: Game, plan: Plan | None) -> Statement:
    if plan is None:
        return Statement("DELETE FROM rematches WHERE channel = ? AND game = ?", (game.channel, game.id))
    encoded = msgspec.json.encode(plan).decode()
    return Statement(
        "UPDATE rematches SET plan = ? WHERE channel = ? AND game = ?", (encoded, game.channel, game.id)
    )


async def rematch(db: Database, channel: int, game: str) -> Plan | None:
    rows = await db.read("SELECT plan FROM rematches WHERE channel = ? AND game = ?", channel, game)
    return msgspec.json.decode(rows[0][0], type=Plan) if rows else None


def delete_old_rematches(now: float) -> Statement:
    return Statement("DELETE FROM rematches WHERE ended <= ?", (now - REMATCH_DAYS * 86400,))
