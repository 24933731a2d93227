"""Every server's daily: opening and closing it, and ending its day at its hour."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from msgspec.structs import replace

from bot.engine.daily import editions
from bot.engine.packs import Packs
from bot.engine.runtime.clock import Alarm
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.rules.daily import days
from bot.rules.model import actions
from bot.rules.model.daily import Daily
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.views import Person
from bot.store.daily import schedules
from bot.store.database import NotSaved

log = logging.getLogger(__name__)

UPTIME_EVERY = 15 * 60
"""How often the bot notes that it is up. A downtime is overestimated by up to this much."""
RETRY = 60
POSTS_AT_ONCE = 4
"""Many servers share an hour. Their posts take turns, so that running games do not wait behind them."""
SLOW_POST = 10
"""After this many seconds, a post that Discord has not taken holds up no other."""


class Dailies:
    def __init__(self, tables: Tables, packs: Packs) -> None:
        self._packs = packs
        self._tables = tables
        self._services = tables.services
        self._dailies: dict[int, Daily] = {}
        self._locks = defaultdict[int, asyncio.Lock](asyncio.Lock)
        self._uptime = schedules.Uptime()
        self._alarm: Alarm | None = None
        self._due: float | None = None
        self._busy = False
        self._posting: dict[Table, float] = {}
        self._failed: dict[int, float] = {}
        """When to try again to end a server's day."""
        self.before_post: Callable[[Daily], Awaitable[None]] | None = None
        """It is awaited, outside the lock, before a day is told."""
        self.on_wake: Callable[[], object] = lambda: None
        """Called at least every `UPTIME_EVERY` while the bot is connected and a daily is open."""

    async def load(self) -> None:
        self._dailies = {daily.guild: daily for daily in await schedules.load(self._services.db)}
        self._uptime = await schedules.uptime(self._services.db)
        self._services.tasks.on_pulse(self._pulse)

    def of(self, guild: int) -> Daily | None:
        """A daily that has been closed is still there, for its members' streaks and points."""
        return self._dailies.get(guild)

    def is_open(self, guild: int) -> bool:
        return guild in self._dailies and self._dailies[guild].open

    def all_open(self) -> list[Daily]:
        return [daily for daily in self._dailies.values() if daily.open]

    async def drop_deleted(self) -> None:
        """Drop the dailies that the store has deleted with their servers."""
        known = set(self._dailies)
        for guild in known - await schedules.guilds(self._services.db):
            del self._dailies[guild]

    @asynccontextmanager
    async def locked(self, guild: int) -> AsyncIterator[None]:
        """Whatever reads a server's pool and then changes it holds this meanwhile. Raises `Refusal`."""
        async with self._locks[guild]:
            try:
                yield
            except NotSaved as error:
                raise Refusal(Reason.NOT_SAVED) from error

    @asynccontextmanager
    async def today(self, guild: int) -> AsyncIterator[Daily]:
        """The same for an open daily, whose day is ended first if its hour has come."""
        await self._prepare_to_post(guild)
        async with self.locked(guild):
            if not self.is_open(guild):
                raise Refusal(Reason.NO_DAILY)
            await self._end_day_if_due(guild)
            yield self._dailies[guild]

    async def _prepare_to_post(self, guild: int) -> None:
        if self.before_post and self._is_due(guild):
            await self.before_post(self._dailies[guild])

    # A manager's choices

    async def open(
        self, guild: int, channel: int, manager: Person, hour: int | None = None, zone: str | None = None
    ) -> Daily:
        """Open a daily, or change its channel, hour or zone. `zone` is a key of `zoneinfo`."""
        await self._prepare_to_post(guild)
        async with self.locked(guild):
            await self._note_uptime()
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
        self.wake()
        return daily

    async def close(self, guild: int) -> None:
        """Streaks and points stay for its reopening, and a visit that has begun has the rest of its day."""
        async with self.locked(guild):
            if not self.is_open(guild):
                raise Refusal(Reason.NO_DAILY)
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

    def managed_by(self, user: int) -> list[int]:
        return [each.guild for each in self._dailies.values() if each.manager and each.manager.id == user]

    async def _save(self, daily: Daily) -> None:
        await self._services.db.write(schedules.save(daily))
        self._set(daily)

    def _set(self, daily: Daily) -> None:
        self._dailies[daily.guild] = daily
        self._services.waiting_pages.tell(daily.guild)

    # The end of a day

    def wake(self) -> None:
        """Call this when the bot has connected. It ends the days that are due, and sets the alarm."""
        if not self._busy and any(daily.open for daily in self._dailies.values()):
            self._busy = True
            self._services.tasks.start("ending the dailies' days", self._end_days)

    def _pulse(self) -> None:
        """An alarm can ring late after the machine has slept."""
        if self._due is not None and self._services.clock.now() >= self._due:
            self.on_wake()
            self.wake()

    async def _end_days(self) -> None:
        try:
            with suppress(NotSaved):
                await self._note_uptime()
            now = self._services.clock.now()
            for guild in [
                each.guild for each in self._dailies.values() if each.open and self._next_try(each) <= now
            ]:
                if len(self._unposted()) >= POSTS_AT_ONCE:
                    break
                await self._post(guild)
        finally:
            self._busy = False
            self._set_alarm()

    async def _post(self, guild: int) -> None:
        try:
            await self._prepare_to_post(guild)
            async with self.locked(guild):
                edition = await self._end_day_if_due(guild)
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("The daily of server %s could not end its day", guild)
            self._failed[guild] = self._services.clock.now() + RETRY
            return
        if edition:
            self._posting[edition] = self._services.clock.now() + SLOW_POST
            edition.watchers.add(self.wake)

    def _unposted(self) -> list[float]:
        """When each of the posts that are on their way stops holding up the next."""
        now = self._services.clock.now()
        self._posting = {table: at for table, at in self._posting.items() if at > now and not table.cleared}
        return list(self._posting.values())

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        now, unposted = self._services.clock.now(), self._unposted()
        ends = min((self._next_try(each) for each in self._dailies.values() if each.open), default=None)
        self._due = None
        if ends is not None and self._tables.connected:
            room = min(unposted) if len(unposted) >= POSTS_AT_ONCE else now
            self._due = min(now + UPTIME_EVERY, max(ends, room))
            self._alarm = self._services.tasks.at(self._due, "the dailies' alarm", self._ring)

    def _next_try(self, daily: Daily) -> float:
        return max(daily.ends, self._failed.get(daily.guild, 0))

    async def _ring(self) -> None:
        self.on_wake()
        self.wake()

    def _is_due(self, guild: int) -> bool:
        due = self.is_open(guild) and self._dailies[guild].ends <= self._services.clock.now()
        return due and self._tables.connected

    async def _end_day_if_due(self, guild: int) -> Table | None:
        if not self._is_due(guild):
            return None
        await self._note_uptime()
        ended, now = self._dailies[guild], self._tables.now()
        daily = days.turn_over(ended, now, self._uptime.downtimes)
        await self._tell_visits(ended, daily.season)
        daily, edition = await editions.end_day(self._tables, self._packs, ended, daily, now)
        self._set(daily)
        return edition

    async def _tell_visits(self, daily: Daily, season: int) -> None:
        for table in self._tables.alone_in(daily.guild):
            if table.game.visit.day:
                with suppress(Refusal):
                    await table.act(actions.DayEnds(daily.day, daily.ends, season))

    async def _note_uptime(self) -> None:
        """A gap between two notes is downtime, whether the bot was stopped, asleep or cut off."""
        now, (until, downtimes) = self._services.clock.now(), (self._uptime.until, self._uptime.downtimes)
        if not self._tables.connected or (until is not None and 0 <= now - until < RETRY):
            return
        if until is not None and now - until > 2 * UPTIME_EVERY:
            downtimes += ((until, now),)
        self._uptime = schedules.Uptime(
            now, tuple(each for each in downtimes if each[1] > now - 3 * days.DAY)
        )
        await self._services.db.write(schedules.save_uptime(self._uptime))
