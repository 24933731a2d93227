"""The bot's own few facts."""

import secrets

from bot.store.database import Database, Statement


async def get(db: Database, key: str) -> str | None:
    rows = await db.read("SELECT value FROM meta WHERE key = ?", key)
    return rows[0][0] if rows else None


def put(key: str, value: str) -> Statement:
    return Statement("INSERT OR REPLACE INTO meta VALUES (?, ?)", (key, value))


async def link_secret(db: Database) -> bytes:
    """Signs the canvas's links. It is kept so that a link outlives a restart."""
    secret = await get(db, "link secret")
    if secret is None:
        secret = secrets.token_hex(32)
        await db.write(put("link secret", secret))
    return bytes.fromhex(secret)
