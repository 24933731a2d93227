"""When each shard was down. A day with a long downtime breaks no streak."""

from bot.engine.tables import Tables
from bot.rules.daily.days import DAY, Downtime
from bot.store.daily import schedules

EVERY = 15 * 60
"""How often the bot notes that it is up. A downtime is overestimated by up to this much."""
_AT_MOST_EVERY = 60
_KEPT_FOR = 3 * DAY


class Uptime:
    def __init__(self, tables: Tables) -> None:
        self._db, self._clock = tables.services.db, tables.services.clock
        self._shards = tables.services.shards
        self._noted: list[schedules.Uptime] = []
        """By shard."""

    async def load(self) -> None:
        self._noted = await schedules.uptimes(self._db)

    def downtimes(self, guild: int) -> tuple[Downtime, ...]:
        return self._by_shard()[self._shards.of(guild)].downtimes

    async def note(self) -> None:
        if not self._shards.up:
            return
        before, now = self._by_shard(), self._clock.now()
        noted = [_up_at(now, each) if shard in self._shards.up else each for shard, each in enumerate(before)]
        if noted != before:
            self._noted = noted
            await self._db.write(schedules.save_uptimes(noted))

    def _by_shard(self) -> list[schedules.Uptime]:
        """Servers change shards when their number changes, so each then starts from the worst record."""
        if len(self._noted) != self._shards.count:
            worst = max(self._noted, key=self._seconds_down, default=schedules.Uptime())
            self._noted = [worst] * self._shards.count
        return self._noted

    def _seconds_down(self, noted: schedules.Uptime) -> float:
        return sum(end - start for start, end in _up_at(self._clock.now(), noted).downtimes)


def _up_at(now: float, noted: schedules.Uptime) -> schedules.Uptime:
    """A gap between two notes is downtime, whether the bot was stopped, asleep or cut off."""
    until, downtimes = noted.until, noted.downtimes
    if until is not None and 0 <= now - until < _AT_MOST_EVERY:
        return noted
    if until is not None and now - until > 2 * EVERY:
        downtimes += ((until, now),)
    return schedules.Uptime(now, tuple(each for each in downtimes if each[1] > now - _KEPT_FOR))
