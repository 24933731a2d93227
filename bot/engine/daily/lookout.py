"""Finding out who has been banned or has left, before the daily shows what they made.

The bot is not told of either, and a sketch waits for days in which its artist makes no move.
"""

from collections.abc import Collection

from bot.engine.daily import editions
from bot.engine.daily.dailies import Dailies
from bot.engine.daily.roster import Roster
from bot.engine.members import IN_ONE_MESSAGE
from bot.engine.presenter import Access, Place
from bot.engine.services import Services
from bot.rules.daily.days import HOUR
from bot.rules.model.daily import Daily

AHEAD = 3 * HOUR
"""How long before a day's post the looking up of its people begins."""
PAUSE = 3
"""Seconds between two such lookups for each shard. That is 20 of its 120 messages a minute, 3,600 in all."""


class Lookout:
    def __init__(self, services: Services, dailies: Dailies, roster: Roster) -> None:
        self._services = services
        self._members = services.members
        self._dailies = dailies
        self._roster = roster
        self._begun: dict[int, float] = {}
        """For each server, the time of the latest post that has been looked ahead for."""
        self._waiting: list[tuple[Daily, list[int]]] = []
        self._busy = False
        dailies.before_post, dailies.alarm.on_ring = self._before_post, self._wake

    def vouches_for(self, daily: Daily, users: Collection[int]) -> bool:
        """Whether recent news shows that they are all still members."""
        gone = any(self._members.access(_place(daily), user) is Access.BARRED for user in users)
        return not gone and not self._members.stale(_place(daily), users)

    async def check(self, daily: Daily, users: Collection[int], others: Collection[int] = ()) -> None:
        """For those whom a visit is about to show. The `others` are asked about too if that is free.

        Do not hold the server's lock.
        """
        await self._members.confirm(_place(daily), users, others)
        await self._expel_the_gone(daily, users)

    async def _before_post(self, daily: Daily) -> None:
        """Many servers share an hour, and only some can be asked about once more without holding posts up."""
        users = await editions.people(self._services.db, daily)
        await self._members.confirm_if_quiet(_place(daily), users)
        await self._expel_the_gone(daily, users)

    async def _expel_the_gone(self, daily: Daily, users: Collection[int]) -> None:
        for user in users:
            if self._members.access(_place(daily), user) is Access.BARRED:
                await self._roster.expel(daily.guild, user)

    def _wake(self) -> None:
        if not self._busy:
            self._busy = True
            self._services.tasks.start("looking ahead of the days' posts", self._look_ahead)

    async def _look_ahead(self) -> None:
        """Ask about one message's worth of people. `Members.on_gone` acts on the answer."""
        now = self._services.clock.now()
        try:
            self._waiting = [(daily, users) for daily, users in self._waiting if daily.ends > now]
            while not self._waiting and (daily := self._next(now)):
                self._begun[daily.guild] = daily.ends
                users = await editions.people(self._services.db, daily)
                starts = range(0, len(users), IN_ONE_MESSAGE)
                self._waiting = [(daily, users[at : at + IN_ONE_MESSAGE]) for at in starts]
        except BaseException:
            self._busy = False
            raise
        self._busy = bool(self._waiting)
        if self._waiting:
            daily, users = self._waiting[0]
            if self._members.ask_if_room(_place(daily), users):
                del self._waiting[0]
            again = now + PAUSE / self._services.shards.count
            self._services.tasks.at(again, "looking ahead of the days' posts", self._look_ahead)

    def _next(self, now: float) -> Daily | None:
        soon = (each for each in self._dailies.all_reached() if now < each.ends <= now + AHEAD)
        waiting = (each for each in soon if self._begun.get(each.guild) != each.ends)
        return min(waiting, key=lambda each: each.ends, default=None)


def _place(daily: Daily) -> Place:
    return Place("", daily.guild, daily.channel)
