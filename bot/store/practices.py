"""Stores practice hands. Each player has at most one."""

import msgspec
from msgspec import Struct

from bot.rules.model.cards import Noise
from bot.store.database import Database, Statement


class Practice(Struct, frozen=True):
    user: int
    serial: int
    """Tells this hand from the player's earlier ones, and seeds its noise."""
    guild: int | None
    channel: int
    expires: float
    name: str
    message: str
    noise: Noise


async def load(db: Database, now: float) -> list[Practice]:
    rows = await db.read("SELECT hand FROM practices WHERE expires > ?", now)
    return [msgspec.json.decode(hand, type=Practice) for (hand,) in rows]


def save(practice: Practice) -> Statement:
    return Statement(
        "INSERT OR REPLACE INTO practices VALUES (?, ?, ?)",
        (practice.user, practice.expires, msgspec.json.encode(practice)),
    )


def delete(user: int) -> Statement:
    return Statement("DELETE FROM practices WHERE user = ?", (user,))


def delete_expired(now: float) -> Statement:
    return Statement("DELETE FROM practices WHERE expires <= ?", (now,))
