"""Deleting what has been kept long enough."""

from collections.abc import Callable, Collection
from contextlib import suppress

from bot.engine.daily.dailies import Dailies
from bot.engine.services import Services
from bot.store import decks, direct_channels, finales, finished, results, servers, welcomes
from bot.store.daily import members, pool, reports, shown
from bot.store.database import NotSaved

SWEEP_SECONDS = 3600

Guilds = Callable[[], Collection[int]]
"""The servers that the bot is on, which is known only once every shard has been up."""


class Retention:
    def __init__(self, services: Services, dailies: Dailies) -> None:
        self._services = services
        self._dailies = dailies
        self._guilds: Guilds | None = None

    async def start(self, guilds: Guilds) -> None:
        """A second call does nothing."""
        if self._guilds is None:
            self._guilds = guilds
            await self._sweep()

    async def note_membership(self, guilds: Collection[int]) -> None:
        if not self._services.shards.all_seen:
            return
        with suppress(NotSaved):
            await self._services.db.write(servers.note_membership(guilds, self._services.clock.now()))

    async def _sweep(self) -> None:
        now = self._services.clock.now()
        self._services.tasks.at(now + SWEEP_SECONDS, "deleting old data", self._sweep)
        if not self._services.shards.up or self._guilds is None:
            return
        await self.note_membership(self._guilds())
        with suppress(NotSaved):
            await self._services.db.write(
                *servers.delete_removed(now),
                results.delete_old_rematches(now),
                finished.delete_old(now),
                finales.delete_old(now),
                welcomes.delete_old(now),
                decks.delete_old_sources(now),
                direct_channels.delete_old(now),
                pool.delete_old(now + SWEEP_SECONDS),
                shown.delete_old(now + SWEEP_SECONDS),
                reports.delete_old(now),
                members.delete_old(now),
            )
            await self._services.safeguards.load()  # those of a deleted server go from memory too
        await self._dailies.drop_deleted()
