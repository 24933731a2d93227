"""Every server's daily: opening and closing it, and going on to its next day."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from msgspec.structs import replace

from bot.engine.daily import editions
from bot.engine.daily.day_alarm import DayAlarm
from bot.engine.daily.uptime import Uptime
from bot.engine.packs import Packs
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.rules.daily import days
from bot.rules.model import actions
from bot.rules.model.daily import Daily
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.views import Person
from bot.store.daily import schedules


class Dailies:
    def __init__(self, tables: Tables, packs: Packs) -> None:
        self._packs = packs
        self._tables = tables
        self._services = tables.services
        self._dailies: dict[int, Daily] = {}
        self._locks = defaultdict[int, asyncio.Lock](asyncio.Lock)
        self._uptime = Uptime(tables)
        self._connects = asyncio.Event()
        self._alarm = DayAlarm(tables, self._uptime, self._all_reached, self._end_day)

    async def load(self) -> None:
        self._dailies = {daily.guild: daily for daily in await schedules.load(self._services.db)}
        await self._uptime.load()
        self._services.tasks.on_pulse(self._alarm.pulse)

    def connect(self) -> None:
        self._connects.set()
        self._alarm.wake()

    def of(self, guild: int) -> Daily | None:
        """A daily that has been closed is still there, for its members' streaks and points."""
        return self._dailies.get(guild)

    def is_open(self, guild: int) -> bool:
        return guild in self._dailies and self._dailies[guild].open

    def _all_reached(self) -> list[Daily]:
        """The open dailies whose shards are up."""
        return [
            each for each in self._dailies.values() if each.open and self._services.shards.reaches(each.guild)
        ]

    async def drop_deleted(self) -> None:
        """Drop the dailies that the store has deleted with their servers."""
        known = set(self._dailies)
        for guild in known - await schedules.guilds(self._services.db):
            del self._dailies[guild]

    def locked(self, guild: int) -> asyncio.Lock:
        """Whatever reads a server's pool and then changes it holds this meanwhile."""
        return self._locks[guild]

    @asynccontextmanager
    async def today(self, guild: int) -> AsyncIterator[Daily]:
        """The same for an open daily, whose day is ended first if its hour has come."""
        await self._until_day_can_end(guild)
        async with self.locked(guild):
            require(self.is_open(guild), Reason.NO_DAILY)
            await self._end_day_if_due(guild)
            yield self._dailies[guild]

    async def _until_day_can_end(self, guild: int) -> None:
        """A press can come before the bot is fully connected, and must not land on a day that is over."""
        while self._is_past(guild) and not self._services.shards.reaches(guild):
            self._connects.clear()
            await self._connects.wait()

    # A manager's choices

    async def open(
        self, guild: int, channel: int, manager: Person, hour: int | None = None, zone: str | None = None
    ) -> Daily:
        """Open a daily, or change its channel, hour or zone. `zone` is a key of `zoneinfo`."""
        await self._until_day_can_end(guild)
        async with self.locked(guild):
            await self._uptime.note()
            await self._end_day_if_due(guild)
            before, now = self.of(guild), self._tables.now()
            daily = days.set_up(
                before, guild=guild, channel=channel, manager=manager, hour=hour, zone=zone, now=now
            )
            if before and before.open and before.channel == channel:
                await self._services.db.write(schedules.save(daily))
            else:
                await editions.announce(self._tables, daily)
            self._set(daily)
            await self._tell_visits(daily, daily.season)
        self._alarm.wake()
        return daily

    async def close(self, guild: int) -> None:
        """Streaks and points stay for its reopening, and a visit that has begun has the rest of its day."""
        async with self.locked(guild):
            require(self.is_open(guild), Reason.NO_DAILY)
            await self._save(days.close(self._dailies[guild]))

    async def lose_channel(self, channel: int) -> None:
        for daily in list(self._dailies.values()):
            if daily.channel == channel:
                with suppress(Refusal):
                    await self.close(daily.guild)

    async def forget_manager(self, user: int) -> None:
        for guild in self.managed_by(user):
            async with self.locked(guild):
                await self._save(replace(self._dailies[guild], manager=None))

    def managed_by(self, user: int) -> dict[int, Person]:
        """The servers whose daily they last set up, each with the name that they had there."""
        dailies = self._dailies.values()
        return {each.guild: each.manager for each in dailies if each.manager and each.manager.id == user}

    async def _save(self, daily: Daily) -> None:
        await self._services.db.write(schedules.save(daily))
        self._set(daily)

    def _set(self, daily: Daily) -> None:
        self._dailies[daily.guild] = daily
        self._services.waiting_pages.tell(daily.guild)

    # The end of a day

    async def _end_day(self, guild: int) -> Table | None:
        async with self.locked(guild):
            return await self._end_day_if_due(guild)

    def _is_past(self, guild: int) -> bool:
        return self.is_open(guild) and self._dailies[guild].ends <= self._services.clock.now()

    async def _end_day_if_due(self, guild: int) -> Table | None:
        if not (self._is_past(guild) and self._services.shards.reaches(guild)):
            return None
        await self._uptime.note()
        ended, now = self._dailies[guild], self._tables.now()
        daily = days.turn_over(ended, now, self._uptime.downtimes(guild))
        await self._tell_visits(ended, daily.season)
        daily, edition = await editions.end_day(self._tables, self._packs, ended, daily, now)
        self._set(daily)
        return edition

    async def _tell_visits(self, daily: Daily, season: int) -> None:
        for table in self._tables.alone_in(daily.guild):
            if table.game.is_visit:
                with suppress(Refusal):
                    await table.act(actions.DayEnds(daily.day, daily.ends, season))
