"""One member at one server's daily: all that a cog or a page may see of it, and do in it."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.art.picture import Sketch
from bot.engine.daily.visits import Visits
from bot.engine.participant import Participant
from bot.engine.presenter import Place
from bot.engine.sketches.sheets import RoundSheet, SheetName
from bot.engine.table import Table
from bot.rules.daily import steps
from bot.rules.model import actions
from bot.rules.model.daily import Summary
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.steps import Done, Step
from bot.rules.model.views import Person, Phase
from bot.store import sketches
from bot.store.daily import members, pool


class Visitor:
    """Any method may raise `Refusal`."""

    def __init__(self, visits: Visits, guild: int, who: Person) -> None:
        self.guild = guild
        self.who = who
        self._visits = visits
        self._db = visits.services.db

    async def begin(self) -> None:
        """Open today's visit, or take it up again. It can take a moment, since a doodle may be drawn."""
        await self._visits.begin(self.guild, self.who)

    async def step(self) -> Step:
        if table := self._running:
            return steps.step(table.game)
        daily, summary = self._visits.dailies.of(self.guild), await self._summary()
        assert daily is not None
        points, place = await members.standing(self._db, self.guild, daily.season, self.who.id)
        return Done(summary, daily.ends if summary.day == daily.day else daily.began, points, place)

    async def go_on(self, game: str, after: int) -> None:
        """Go on from the step that has this `Progress`. If the visit is past it, nothing changes."""
        table = self._table
        require(table.game.id == game, Reason.VISIT_OVER)
        await self._visits.go_on(table, after)

    @property
    def in_visit(self) -> bool:
        return self._running is not None

    @property
    def player(self) -> Participant:
        """For guessing and giving up."""
        return Participant(self._table, self.who)

    @property
    def sheet(self) -> RoundSheet:
        table = self._table
        return RoundSheet(table, table.game.key_for(self.who.id, sending=True), self.who.id)

    @property
    def channel(self) -> int | None:
        """The channel whose permissions count for them. A visit keeps the one in which it began."""
        if table := self._running:
            return table.game.channel
        daily = self._visits.dailies.of(self.guild)
        return daily.channel if daily else None

    @property
    def guessing(self) -> SheetName | None:
        """The round that waits for their guess."""
        return self._live(Phase.GUESSING)

    @property
    def drawing(self) -> SheetName | None:
        """The round that waits for their sketch."""
        return self._live(Phase.DRAWING)

    def _live(self, phase: Phase) -> SheetName | None:
        table = self._running
        return (
            SheetName(table.game.id, table.game.live[0].key) if table and table.game.phase is phase else None
        )

    def when_over(self, then: Callable[[], object]) -> None:
        """Call `then` once, when the visit ends or at once if it has."""
        if (table := self._running) is None:
            then()
            return
        table.once_over.append(then)

    async def come_back(self) -> None:
        """Call this before each move. It takes the visit up again after a long outage or a time-out."""
        await self._table.act(actions.ComeBack(self.who.id))

    async def swap(self, key: int) -> None:
        await self._table.act(actions.Swap(by=self.who.id, round=key))

    async def report(self, key: int) -> bool:
        """For a sketch of the visit or of its feedback. Returns whether it is held back from everyone."""
        return await self._visits.reports.from_visit(self._table, self.who, key)

    async def applaud(self, key: int) -> None:
        await self._table.act(actions.Clap(by=self.who.id, round=key))

    async def sketch(self, key: int, *, noisy: bool) -> bytes | None:
        """A sketch of the visit or of its feedback. None unless they may see it now."""
        if (table := self._running) is None:
            return None
        picture = await sketches.picture(self._db, table.game.id, key, noisy=noisy)
        return picture if steps.may_see(table.game, key, noisy=noisy) else None

    async def own_sketch(self) -> Sketch | None:
        """What they drew in the visit that is over."""
        with suppress(Refusal):
            id = (await self._summary()).sketch
            turns = await pool.with_sketches(self._db, [id] if id else [])
            on_reported = any(turn.id != id and turn.sketches[0].held for turn in turns)
            if id and not on_reported and (pictures := await pool.pictures(self._db, id)):
                return Sketch(*pictures)
        return None

    async def share(self, post: Callable[[Summary], Awaitable[bool]]) -> None:
        """Post their result, once for each visit. If `post` fails or the bot dies, they can try again."""
        if daily := self._visits.dailies.of(self.guild):
            self._visits.services.members.check_may_write(Place.of_daily(daily), self.who.id)
        async with self._visits.sharing.setdefault((self.guild, self.who.id), asyncio.Lock()):
            summary = await self._summary()
            require(await members.shared(self._db, self.guild, self.who.id) < summary.day, Reason.SHARED)
            if await post(summary):
                await self._db.write(members.note_shared(self.guild, self.who.id, summary.day))

    async def _summary(self) -> Summary:
        member = await members.get(self._db, self.guild, self.who.id)
        if member is None or member.summary is None:
            raise Refusal(Reason.VISIT_OVER)
        return member.summary

    @property
    def _running(self) -> Table | None:
        return self._visits.running(self.guild, self.who.id)

    @property
    def _table(self) -> Table:
        if table := self._running:
            return table
        raise Refusal(Reason.VISIT_OVER)
