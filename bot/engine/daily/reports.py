"""Reporting a sketch of a daily, and what a moderator decides on it."""

from collections.abc import Collection

from bot.engine.daily import editions
from bot.engine.daily.dailies import Dailies
from bot.engine.daily.roster import Roster
from bot.engine.delivery.daily_reports import report_of
from bot.engine.presenter import Place, Report, Undelivered
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.rules.daily import pool, reports
from bot.rules.model import actions
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.views import Person
from bot.rules.modes.visit_withholding import reportable
from bot.store.daily import pool as pooled
from bot.store.daily import reports as stored
from bot.store.daily import shown


class DailyReports:
    """Any method may raise `Refusal`. The caller checks that whoever decides is a moderator."""

    def __init__(self, tables: Tables, dailies: Dailies, roster: Roster) -> None:
        self._tables = tables
        self._dailies = dailies
        self._roster = roster
        self._services = tables.services
        self._db = tables.services.db

    # For anyone. Each returns whether the report holds its sketch back, and so is decided on.

    async def from_visit(self, table: Table, who: Person, key: int) -> bool:
        guild, action = table.game.guild, actions.Report(who, by=who.id, round=key)
        await table.gate.wait(action)
        async with self._dailies.locked(guild):
            table.gate.check(action)
            sketch = reportable(table.game, who.id, key).origin
            holds = await self._file(guild, who, sketch)
            try:
                await table.act(action)
            finally:
                await self._tell_visits(guild, [sketch])
        return holds

    async def from_post(self, guild: int, who: Person, sketch: str) -> bool:
        self._services.members.check_not_blocked(guild, who.id)
        async with self._dailies.locked(guild):
            require(await shown.get(self._db, guild, sketch), Reason.NO_SUCH_SKETCH)
            holds = await self._file(guild, who, sketch)
            await self._tell_visits(guild, [sketch])
        return holds

    async def in_post(self, guild: int, message: int) -> list[shown.Shown]:
        return await shown.in_post(self._db, guild, message)

    async def _file(self, guild: int, who: Person, sketch: str) -> bool:
        """The hold and the post that tells of it are stored together."""
        daily, now = self._dailies.of(guild), self._services.clock.now()
        assert daily is not None
        own = await stored.of_member(self._db, guild, who.id)
        earlier = await stored.of_sketch(self._db, guild, sketch)
        held = any(each.holds for each in earlier)
        if any(each.sketch == sketch for each in own):
            return held
        there = await pooled.with_sketches(self._db, [sketch]) or await shown.get(self._db, guild, sketch)
        holds = bool(there) and reports.can_hold(own, earlier, now)
        filed = stored.add(guild, sketch, who, now, holds=holds)
        if holds and not held:
            await editions.pass_on(self._tables, daily, sketch, *filed)
        else:
            await self._db.write(*filed)
        return holds or held

    # For moderators

    async def review(self, guild: int, moderator: int, sketch: str) -> Report:
        """Whoever looks at a sketch to decide on it is not dealt it afterwards."""
        async with self._dailies.locked(guild):
            if (report := await report_of(self._db, guild, sketch)) is None:
                raise Refusal(Reason.NOT_HELD)
            await self._db.write(pooled.note_seen(sketch, moderator))
        return report

    async def let_through(self, guild: int, moderator: int, sketch: str) -> None:
        """A reporter who is overruled once too often stops holding their other sketches back too."""
        async with self._dailies.locked(guild):
            now = self._services.clock.now()
            holders = [each.user for each in await stored.of_sketch(self._db, guild, sketch) if each.holds]
            require(holders, Reason.NOT_HELD)
            await self._db.write(*stored.overrule(guild, sketch, now), pooled.note_seen(sketch, moderator))
            freed = [sketch]
            for user in holders:
                own = await stored.of_member(self._db, guild, user)
                for each in own if not reports.is_trusted(own, now) else ():
                    await self._db.write(*stored.release(guild, each))
                    freed.append(each.sketch)
            await self._tell_visits(guild, freed)

    async def take_down(self, guild: int, sketch: str) -> None:
        """Delete a sketch from the pool, and its picture from the day's post that shows it."""
        await self._roster.take_down(guild, sketch)
        if posted := await shown.get(self._db, guild, sketch):
            await self._remove_pictures(guild, posted.channel, posted.message, [posted.turn], [posted])

    async def take_down_turns(self, guild: int, channel: int, message: int, turns: Collection[int]) -> None:
        """Remove a picture from a day's post, however old that is, and delete the sketches in it."""
        posted = [each for each in await shown.in_post(self._db, guild, message) if each.turn in turns]
        for each in posted:
            await self._roster.take_down(guild, each.sketch)
        await self._remove_pictures(guild, channel, message, turns, posted)

    async def _remove_pictures(
        self, guild: int, channel: int, message: int, turns: Collection[int], posted: list[shown.Shown]
    ) -> None:
        try:
            await self._services.presenter.remove_turns(Place("", guild, channel), message, turns)
        except Undelivered as error:
            raise Refusal(Reason.NOT_DELETED) from error
        async with self._dailies.locked(guild):
            await self._db.write(*map(shown.delete, posted))

    async def _tell_visits(self, guild: int, sketches: Collection[str]) -> None:
        """Bring the running visits, and a post that is on its way, in line with the pool."""
        turns = await pooled.with_sketches(self._db, sketches)
        held = tuple(each.id for turn in turns for each in pool.held_back(turn))
        freed = tuple(each.id for turn in turns for each in turn.sketches if each.id not in held)
        await self._roster.tell_tables(guild, actions.Hold(held, freed))
        for turn in turns:  # The end of a visit shows a round 2 with the sketch under it.
            self._services.waiting_pages.tell(guild, turn.sketches[-1].artist.id)
