"""Ending each daily's day at its hour, a few servers at a time."""

import logging
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.engine.daily import uptime
from bot.engine.runtime.clock import Alarm
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.rules.model.daily import Daily
from bot.rules.model.refusals import Refusal
from bot.store.database import NotSaved

log = logging.getLogger(__name__)

RETRY = 60
POSTS_AT_ONCE = 4
"""Many servers share an hour. Their posts take turns, so that running games do not wait behind them."""
SLOW_POST = 10
"""After this many seconds, a post that Discord has not taken holds up no other."""

EndDay = Callable[[int], Awaitable[Table | None]]
"""It takes a server, and returns the table that carries the day's post if there is one."""


class DayAlarm:
    def __init__(
        self, tables: Tables, up: uptime.Uptime, all_reached: Callable[[], list[Daily]], end_day: EndDay
    ) -> None:
        self._clock, self._tasks = tables.services.clock, tables.services.tasks
        self._uptime = up
        self._all_reached = all_reached
        self._end_day = end_day
        self._alarm: Alarm | None = None
        self._due: float | None = None
        self._busy = False
        self._queue: deque[int] = deque()
        """The servers whose hour has come. All dailies are gone through only when this is empty."""
        self._posting: dict[Table, float] = {}
        self._failed: dict[int, float] = {}
        """When to try again to end a server's day."""

    def wake(self) -> None:
        """Call this when a shard has connected. It ends the days that are due, and sets the alarm."""
        if not self._busy and (self._queue or self._all_reached()):
            self._busy = True
            self._tasks.start("ending the dailies' days", self._end_days)

    def pulse(self) -> None:
        """An alarm can ring late after the machine has slept."""
        if self._due is not None and self._clock.now() >= self._due:
            self.wake()

    async def _ring(self) -> None:
        self.wake()

    async def _end_days(self) -> None:
        try:
            with suppress(NotSaved):
                await self._uptime.note()
            now = self._clock.now()
            if not self._queue:
                self._queue.extend(each.guild for each in self._all_reached() if self._next_try(each) <= now)
            while self._queue and len(self._unposted()) < POSTS_AT_ONCE:
                await self._post(self._queue.popleft())
        finally:
            self._busy = False
            self._set_alarm()

    async def _post(self, guild: int) -> None:
        try:
            edition = await self._end_day(guild)
        except Exception as error:
            if not isinstance(error, Refusal):
                log.exception("The daily of server %s could not end its day", guild)
            self._failed[guild] = self._clock.now() + RETRY
            return
        if edition:
            self._posting[edition] = self._clock.now() + SLOW_POST
            edition.watchers.add(self.wake)

    def _unposted(self) -> list[float]:
        """When each of the posts that are on their way stops holding up the next."""
        now = self._clock.now()
        self._posting = {table: at for table, at in self._posting.items() if at > now and not table.cleared}
        return list(self._posting.values())

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        now, unposted = self._clock.now(), self._unposted()
        ends = now if self._queue else min(map(self._next_try, self._all_reached()), default=None)
        self._due = None
        if ends is not None:
            room = min(unposted) if len(unposted) >= POSTS_AT_ONCE else now
            self._due = min(now + uptime.EVERY, max(ends, room))
            self._alarm = self._tasks.at(self._due, "the dailies' alarm", self._ring)

    def _next_try(self, daily: Daily) -> float:
        return max(daily.ends, self._failed.get(daily.guild, 0))
