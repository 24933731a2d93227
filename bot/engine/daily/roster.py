"""The members of the dailies: their figures, and taking them or their sketches out."""

from collections.abc import Collection
from typing import NamedTuple

from bot.engine.daily.dailies import Dailies
from bot.engine.presenter import Access, Place
from bot.engine.tables import Tables
from bot.rules.daily import days, telling
from bot.rules.model import actions
from bot.rules.model.daily import Daily, PoolTurn
from bot.rules.model.daily_views import Ranked
from bot.store.daily import members, reports, shown
from bot.store.daily import pool as stored
from bot.store.database import Statement


class Figures(NamedTuple):
    streak: int
    best_streak: int
    visits: int
    season: int
    points: int
    place: int


class SeasonTable(NamedTuple):
    season: int
    leaders: tuple[Ranked, ...]
    streaks: tuple[Ranked, ...]


class Roster:
    def __init__(self, tables: Tables, dailies: Dailies) -> None:
        self._tables = tables
        self._dailies = dailies
        self._db = tables.services.db
        self._members = tables.services.members

    async def figures(self, guild: int, user: int) -> Figures | None:
        daily, member = self._dailies.of(guild), await members.get(self._db, guild, user)
        if daily is None or member is None:
            return None
        visits = sum(each.visits for each in await members.seasons(self._db, guild, user))
        if not visits and not member.best_streak:  # Their results have been removed.
            return None
        standing = await members.standing(self._db, guild, daily.season, user)
        return Figures(days.streak(member, daily), member.best_streak, visits, daily.season, *standing)

    async def season_table(self, guild: int, most: int) -> SeasonTable | None:
        """None unless the daily is open, and someone has points or a streak."""
        if (daily := self._dailies.of(guild)) is None or not daily.open:
            return None
        leaders = await members.leaders(self._db, guild, daily.season, most)
        streaks = await members.streaks(self._db, guild, days.earliest_unbroken(daily), most)
        if not (leaders or streaks):
            return None
        named = telling.told_apart(each.who for each in (*leaders, *streaks))
        if not await self.confirm(daily, named):
            return await self.season_table(guild, most)
        return SeasonTable(daily.season, telling.renamed(leaders, named), telling.renamed(streaks, named))

    # The bot is not told who is banned or has left, so it looks before it shows a member's name or sketch.

    def vouches_for(self, daily: Daily, users: Collection[int]) -> bool:
        """Whether recent news shows that they are all still members."""
        return not (self._gone(daily, users) or self._members.stale(Place.of_daily(daily), users))

    async def confirm(self, daily: Daily, users: Collection[int], others: Collection[int] = ()) -> bool:
        """Expel those who are gone, and say whether all are still there. Do not hold the server's lock.

        The `others` are asked about too if that is free.
        """
        await self._members.confirm(Place.of_daily(daily), users, others)
        for user in (gone := self._gone(daily, users)):
            await self.expel(daily.guild, user)
        return not gone

    def _gone(self, daily: Daily, users: Collection[int]) -> list[int]:
        return [user for user in users if self._members.access(Place.of_daily(daily), user) is Access.BARRED]

    # Taking out

    async def forget(self, user: int) -> None:
        await self._dailies.forget_manager(user)
        for guild in await members.servers_of(self._db, user):
            await self._take_out(guild, user, members.delete(guild, user), shown.forget(guild, user))
        for guild in await reports.servers_of(self._db, user):
            await self._db.write(reports.forget(guild, user))

    async def expel(self, guild: int, user: int) -> None:
        """For someone who is blocked, banned or gone. Their points are listed again if they are soon back."""
        if await members.get(self._db, guild, user):
            await self._take_out(guild, user, members.unlist(guild, user))

    async def look_up_again(self, daily: Daily, user: int) -> None:
        if await members.get(self._db, daily.guild, user):
            self._members.look_up(Place.of_daily(daily), user, older_than=0)

    async def take_down(self, guild: int, sketch: str) -> None:
        async with self._dailies.locked(guild):
            await self._withdraw(guild, (sketch,), None)
            turns = await stored.with_sketches(self._db, (sketch,))
            await self._remove(guild, _with_those_on_top(turns, (sketch,)), None)

    async def _take_out(self, guild: int, user: int, *last: Statement) -> None:
        async with self._dailies.locked(guild):
            for table in self._tables.of(user):
                if table.game.guild == guild and table.game.is_visit:
                    await table.offer(actions.Forget(user))
            turns = await stored.seen_by(self._db, guild, user)
            own = [each.id for turn in turns for each in turn.sketches if each.artist.id == user]
            await self._withdraw(guild, own, user)
            # That has stopped any round 2 on their sketches, but one may have been sent just before.
            turns = await stored.seen_by(self._db, guild, user)
            prints = (stored.note_seen(turn.id, user) for turn in turns)
            also = (*prints, stored.drop_receptions(guild, user), *last)
            await self._remove(guild, _with_those_on_top(turns, own), user, *also)

    async def _remove(self, guild: int, ids: Collection[str], member: int | None, *also: Statement) -> None:
        await self._withdraw(guild, ids, member)
        await self._db.write(*stored.remove(ids), *also)
        self._tables.services.waiting_pages.tell(guild, member)

    async def _withdraw(self, guild: int, ids: Collection[str], member: int | None) -> None:
        await self.tell_tables(guild, actions.Withdraw(tuple(ids), member))

    async def tell_tables(self, guild: int, action: actions.Withdraw | actions.Hold) -> None:
        """Apply it to the server's visits, and to its posts that are on their way. Hold the server's lock."""
        for table in self._tables.alone_in(guild):
            if table.game.traits.daily:
                await table.offer(action)


def _with_those_on_top(turns: list[PoolTurn], ids: Collection[str]) -> list[str]:
    return [each.id for turn in turns for each in turn.sketches if each.id in ids or turn.id in ids]
