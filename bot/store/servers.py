"""Stores each server's settings and recently played cards, and deletes them after the bot is removed."""

import json
from collections.abc import Collection, Iterable

import msgspec

from bot.rules.model.safeguards import Safeguards
from bot.rules.model.settings import Settings
from bot.store.database import Database, Statement

KEPT_DAYS = 30
"""How long a server's data is kept after it removes the bot."""
REMEMBERED_CARDS = 1000


def ensure(guild: int) -> Statement:
    return Statement("INSERT OR IGNORE INTO servers (guild) VALUES (?)", (guild,))


async def settings(db: Database, guild: int) -> Settings:
    rows = await db.read("SELECT settings FROM servers WHERE guild = ? AND settings IS NOT NULL", guild)
    return msgspec.json.decode(rows[0][0], type=Settings) if rows else Settings()


def save_settings(guild: int, chosen: Settings) -> Statement:
    return Statement(
        "INSERT INTO servers (guild, settings) VALUES (?, ?) "
        "ON CONFLICT DO UPDATE SET settings = excluded.settings",
        (guild, msgspec.json.encode(chosen)),
    )


async def safeguards(db: Database) -> dict[int, Safeguards]:
    """Those of every server that has changed any."""
    rows = await db.read("SELECT guild, safeguards FROM servers WHERE safeguards IS NOT NULL")
    return {guild: msgspec.json.decode(chosen, type=Safeguards) for guild, chosen in rows}


def save_safeguards(guild: int, chosen: Safeguards) -> Statement:
    return Statement(
        "INSERT INTO servers (guild, safeguards) VALUES (?, ?) "
        "ON CONFLICT DO UPDATE SET safeguards = excluded.safeguards",
        (guild, msgspec.json.encode(chosen)),
    )


async def seen(db: Database, guild: int) -> list[str]:
    """The messages that were played lately, oldest first."""
    return [
        text for (text,) in await db.read("SELECT message FROM seen WHERE guild = ? ORDER BY played", guild)
    ]


def note_seen(guild: int, messages: Iterable[str], now: float) -> list[Statement]:
    return [
        Statement(
            "INSERT OR REPLACE INTO seen SELECT ?, value, ? FROM json_each(?)",
            (guild, now, json.dumps(list(messages))),
        ),
        Statement(
            "DELETE FROM seen WHERE guild = ? AND message IN "
            "(SELECT message FROM seen WHERE guild = ? ORDER BY played DESC LIMIT -1 OFFSET ?)",
            (guild, guild, REMEMBERED_CARDS),
        ),
    ]


def note_membership(guilds: Collection[int], now: float) -> Statement:
    """Start the countdown for every server that is not among `guilds`, and call it off for the rest."""
    return Statement(
        "UPDATE servers SET removed = CASE WHEN removed IS NULL THEN ? END "
        "WHERE (guild IN (SELECT value FROM json_each(?))) = (removed IS NOT NULL)",
        (now, json.dumps(list(guilds))),
    )


def delete_removed(now: float) -> list[Statement]:
    cutoff = (now - KEPT_DAYS * 86400,)
    return [
        Statement("DELETE FROM games WHERE guild IN (SELECT guild FROM servers WHERE removed <= ?)", cutoff),
        Statement("DELETE FROM servers WHERE removed <= ?", cutoff),
    ]
