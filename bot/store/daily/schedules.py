"""Each server's daily, and the times at which the bot was down."""

from msgspec import Struct, json

from bot.rules.daily.days import Downtime
from bot.rules.model.daily import Daily
from bot.store import meta
from bot.store.database import Database, Statement


class Uptime(Struct, frozen=True):
    until: float | None = None
    """When the bot last noted that this shard was connected."""
    downtimes: tuple[Downtime, ...] = ()


async def load(db: Database) -> list[Daily]:
    return [json.decode(daily, type=Daily) for (daily,) in await db.read("SELECT daily FROM dailies")]


async def guilds(db: Database) -> set[int]:
    return {guild for (guild,) in await db.read("SELECT guild FROM dailies")}


def save(daily: Daily) -> Statement:
    return Statement(
        "INSERT INTO dailies VALUES (?, ?) ON CONFLICT DO UPDATE SET daily = excluded.daily",
        (daily.guild, json.encode(daily)),
    )


async def uptimes(db: Database) -> list[Uptime]:
    return json.decode(await meta.get(db, "uptimes") or "[]", type=list[Uptime])


def save_uptimes(noted: list[Uptime]) -> Statement:
    return meta.put("uptimes", json.encode(noted).decode())
