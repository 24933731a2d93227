"""Records which servers have been welcomed."""

from bot.store import meta
from bot.store.database import Database, Statement
from bot.store.servers import KEPT_DAYS


async def last(db: Database, guild: int) -> int:
    """Returns the latest time of joining that needs no welcome, or 0 if the server has had none."""
    ((latest,),) = await db.read(
        "SELECT max(CAST(value AS INTEGER)) FROM meta WHERE key IN (?, 'welcomes since')", f"welcomed {guild}"
    )
    return int(latest or 0)


def note(guild: int, joined: int) -> Statement:
    return meta.put(f"welcomed {guild}", str(joined))


def delete_old(now: float) -> Statement:
    return Statement(
        "DELETE FROM meta WHERE key GLOB 'welcomed *' AND CAST(value AS INTEGER) <= ?",
        (now - KEPT_DAYS * 86400,),
    )
