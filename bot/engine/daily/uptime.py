"""When the bot was down. A day with a long downtime breaks no streak."""

from bot.engine.tables import Tables
from bot.rules.daily.days import DAY, Downtime
from bot.store.daily import schedules

EVERY = 15 * 60
"""How often the bot notes that it is up. A downtime is overestimated by up to this much."""
_AT_MOST_EVERY = 60
_KEPT_FOR = 3 * DAY


class Uptime:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._db = tables.services.db
        self._noted = schedules.Uptime()

    async def load(self) -> None:
        self._noted = await schedules.uptime(self._db)

    @property
    def downtimes(self) -> tuple[Downtime, ...]:
        return self._noted.downtimes

    async def note(self) -> None:
        """A gap between two notes is downtime, whether the bot was stopped, asleep or cut off."""
        now, until, downtimes = self._tables.services.clock.now(), self._noted.until, self.downtimes
        if not self._tables.connected or (until is not None and 0 <= now - until < _AT_MOST_EVERY):
            return
        if until is not None and now - until > 2 * EVERY:
            downtimes += ((until, now),)
        self._noted = schedules.Uptime(now, tuple(each for each in downtimes if each[1] > now - _KEPT_FOR))
        await self._db.write(schedules.save_uptime(self._noted))
