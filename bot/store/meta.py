"""A small key-value table for facts about the bot itself."""

import secrets

import msgspec

from bot.store.database import Database, Statement


class Heartbeat(msgspec.Struct, frozen=True):
    """The last time at which the bot is known to have been running."""

    at: float = 0
    stopped: dict[str, float] = {}
    """The games whose timers were already stopped at that time, and when each stopped."""


async def get(db: Database, key: str) -> str | None:
    rows = await db.read("SELECT value FROM meta WHERE key = ?", key)
    return rows[0][0] if rows else None


def put(key: str, value: str) -> Statement:
    return Statement("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


async def link_secret(db: Database) -> bytes:
    """Returns the key that signs the canvas's links. It is stored so that links work after a restart."""
    secret = await get(db, "link secret")
    if secret is None:
        secret = secrets.token_hex(32)
        await db.write(put("link secret", secret))
    return bytes.fromhex(secret)


async def heartbeat(db: Database) -> Heartbeat:
    try:
        return msgspec.json.decode(await get(db, "heartbeat") or "{}", type=Heartbeat)
    except msgspec.DecodeError:
        return Heartbeat()


def save_heartbeat(beat: Heartbeat) -> Statement:
    return put("heartbeat", msgspec.json.encode(beat).decode())
