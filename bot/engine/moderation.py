"""What a server's managers can do to all of its games at once."""

from collections.abc import Callable

from msgspec.structs import replace

from bot.engine.tables import Tables
from bot.rules.model.safeguards import Safeguards
from bot.store import bests, results
from bot.store.daily import members


class Moderation:
    """Every method raises `NotSaved`."""

    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._services = tables.services

    async def change(self, guild: int, changed: Callable[[Safeguards], Safeguards]) -> Safeguards:
        """Store the server's safeguards, and bring its open pages up to date."""
        chosen = await self._services.safeguards.change(guild, changed)
        for table in self._tables.on_server(guild):
            table.tell_watchers()
        self._services.finales.changed_on(guild)
        self._services.waiting_pages.tell(guild)
        return chosen

    async def block(self, guild: int, user: int) -> None:
        await self.change(guild, lambda chosen: replace(chosen, blocked=(*_others(chosen, user), user)))

    async def unblock(self, guild: int, user: int) -> None:
        await self.change(guild, lambda chosen: replace(chosen, blocked=_others(chosen, user)))

    async def remove_results(self, guild: int, user: int | None) -> None:
        """Delete all that one member has won on a server, or with None all that anyone has."""
        await self._services.db.write(
            results.remove(guild, user), *members.delete_results(guild, user), bests.remove(guild, user)
        )


def _others(chosen: Safeguards, user: int) -> tuple[int, ...]:
    return tuple(other for other in chosen.blocked if other != user)
