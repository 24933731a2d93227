"""Opening a member's visit, and bringing it each next sketch."""

import asyncio
import random
from collections.abc import Callable
from functools import partial
from weakref import WeakValueDictionary

from bot.computer import doodles
from bot.decks.noise import noise_cards
from bot.engine.computers.decks import Chosen, doodle_of
from bot.engine.daily.dailies import Dailies
from bot.engine.daily.reports import DailyReports
from bot.engine.daily.roster import Roster
from bot.engine.drawings import Drawn, sketch_of
from bot.engine.members import FRESH_TO_MOVE, wait_for
from bot.engine.packs import Packs
from bot.engine.presenter import Place
from bot.engine.runtime.pools import Pools
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.rules.daily import days, opening, pool, telling
from bot.rules.model import actions
from bot.rules.model.cards import Message
from bot.rules.model.daily import Daily, Member
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.settings import MIN_MESSAGES, Settings
from bot.rules.model.views import Person, round_key
from bot.rules.modes import visit
from bot.store import servers, sketches
from bot.store.daily import members, reports
from bot.store.daily import pool as stored


class Visits:
    """Any method may raise `Refusal`."""

    def __init__(
        self, tables: Tables, dailies: Dailies, roster: Roster, packs: Packs, *, chance: random.Random
    ) -> None:
        self.reports = DailyReports(tables, dailies, roster)
        self._roster = roster
        self.dailies = dailies
        self.services = tables.services
        self._tables = tables
        self._packs = packs
        self._chance = chance
        self._db = tables.services.db
        self.sharing = WeakValueDictionary[tuple[int, int], asyncio.Lock]()
        """By server and user. It is held while their result is being posted."""

    def running(self, guild: int, user: int) -> Table | None:
        return next((t for t in self._tables.of(user) if t.game.guild == guild and t.game.is_visit), None)

    async def begin(self, guild: int, who: Person) -> None:
        """Open today's visit, or take it up again. One that is over stays over."""
        finishing = None if self.dailies.is_open(guild) else self.running(guild, who.id)
        if table := finishing or await self._todays(guild, who):
            await table.act(actions.ComeBack(who.id))
            if not (table.game.rounds or table.game.visit.feedback):
                await self.go_on(table, 0)

    async def _todays(self, guild: int, who: Person) -> Table | None:
        if not self.running(guild, who.id) and (daily := self.dailies.of(guild)):
            await self._prepare(daily, who.id)
        async with self.dailies.today(guild) as daily:
            if table := self.running(guild, who.id):
                return table
            member = await members.get(self._db, guild, who.id)
            return None if member and member.day == daily.day else await self._open(daily, member, who)

    async def _prepare(self, daily: Daily, user: int) -> None:
        """Look up the visitor, who may come by an old link, and those whom their feedback would name.

        That may take people out of the feedback, so it is read again under the server's lock.
        """
        place, known = Place.of_daily(daily), self.services.members
        named = [who.id for who in telling.people_in(await stored.with_news_for(self._db, daily.guild, user))]
        if answered := known.look_up(place, user, FRESH_TO_MOVE, named):
            await wait_for(answered)
        known.check_may_write(place, user)
        await self._roster.confirm(daily, named)

    async def go_on(self, table: Table, after: int) -> None:
        """Take the step that follows `after` rounds: the next sketch, or the visitor's own cards."""
        try:
            await self._go_on(table, after)
        except Refusal as refusal:
            if refusal.reason is not Reason.ROUND_OVER:  # That is a second press, which came too late.
                raise

    async def _go_on(self, table: Table, after: int) -> None:
        user, guild, checked = table.game.opener, table.game.guild, set[int]()
        while True:
            async with self.dailies.locked(guild):
                visit.check_step(table.game, user, after)
                if not visit.guesses_next(table.game):
                    await table.act(actions.DealMyCards(user, after, await self._sketch_to_draw_on(table)))
                    return
                now, daily = self.services.clock.now(), self.dailies.of(guild)
                in_line = await stored.first_in_line(self._db, guild, now)
                turn = pool.next_for(user, in_line, now, novice=table.game.visit.first and not after)
                if daily is None or turn is None:
                    break
                artists, sketch = {each.artist.id for each in turn.sketches}, turn.sketches[-1]
                if artists <= checked or self._roster.vouches_for(daily, artists):
                    await table.act(
                        actions.Receive(user, after, sketch.artist, sketch.messages, sketch.noise, sketch.id)
                    )
                    return
            # Expelling an artist takes the lock, and the line may have changed afterwards.
            others = [each.artist.id for turn in in_line for each in turn.sketches]
            await self._roster.confirm(daily, artists, others)
            checked |= artists
        await self._receive_doodle(table, after)

    async def _open(self, daily: Daily, before: Member | None, who: Person) -> Table:
        guild, seed, now = daily.guild, self._chance.getrandbits(48), self._tables.now()
        settings = opening.visit_settings(await servers.settings(self._db, guild))
        packs = await self._packs.chosen(guild, settings)
        deck = partial(self._deck, guild, packs, settings, seed)
        member, news = days.visiting(before, who, daily), await stored.with_news_for(self._db, guild, who.id)
        game = opening.open_visit(
            daily,
            member,
            news,
            id=self._tables.new_id(),
            seed=seed,
            first=before is None,
            reported={each.sketch for each in await reports.of_member(self._db, guild, who.id)},
            settings=settings,
            messages=await deck(least=MIN_MESSAGES),
            drawable=await deck(least=opening.SPARE_DOODLES, only=doodle_of),
            packs=packs,
            noise=noise_cards().values(),
            canvas=self._tables.canvas,
            now=now,
        )
        shown = (each.round for turn in game.visit.feedback for each in turn)
        table = await self._tables.open(
            game,
            [],
            *members.note_visit(guild, member, daily.season, now),
            *(stored.lend(round_.origin, game.id, round_.key) for round_ in shown),
        )
        self.services.waiting_pages.tell(guild, who.id)
        return table

    async def _deck(
        self,
        guild: int,
        packs: Chosen,
        settings: Settings,
        seed: int,
        *,
        least: int,
        only: Callable[[Message], object] | None = None,
    ) -> list[Message]:
        """The built-in packs stand in if the server's own fall short."""
        deck = await self._packs.shuffled(guild, (filter(only, pack) for pack in packs), settings, seed)
        if len(deck) < least:
            built_in = (await self._packs.built_in(settings.packs_language)).values()
            deck = await self._packs.shuffled(
                guild, (filter(only, pack) for pack in built_in), settings, seed
            )
        return deck

    async def _sketch_to_draw_on(self, table: Table) -> int | None:
        missed = {round_.origin: round_.key for round_ in visit.missed_firsts(table.game)}
        if not missed:
            return None
        since = self.services.clock.now() - pool.RECENT
        recent = await members.recent(self._db, table.game.guild, since, pool.MOST_WHO_SEE + 1)
        turns = await stored.with_sketches(self._db, missed)
        return next((missed[turn.id] for turn in turns if pool.may_draw_on(turn, recent)), None)

    async def _receive_doodle(self, table: Table, after: int) -> None:
        game, pools = table.game, self.services.pools
        doodle, key = visit.next_doodle(game), round_key(game.turn + 1, 1)
        marks = await _marks_of(pools, doodle.message, game.seed + key)
        noise = doodle.noise.key if doodle.noise else None
        sketch = await sketch_of(pools, Drawn(marks), noise=noise, seed=game.seed + key)
        await table.act(
            actions.Receive(game.opener, after, doodle.by, (doodle.message,), doodle.noise),
            sketches.save(game.id, key, sketch.drawn, sketch.received, marks),
        )


async def _marks_of(pools: Pools, message: Message, seed: int) -> bytes:
    return await pools.sketches.run(doodles.sketch, doodle_of(message) or "", seed)
