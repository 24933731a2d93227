"""What a daily's link lets its holder see and do. One link carries each day's visit.

Looking changes nothing. A visit or a timer starts only at a request, which a page sends only at a tap.
"""

from contextlib import suppress

from msgspec.structs import replace

from bot.engine.daily.visitor import Visitor
from bot.engine.engine import Engine
from bot.engine.members import FRESH_TO_MOVE
from bot.engine.pages import protocol, visit_views
from bot.engine.pages.protocol import How, Timer, View
from bot.engine.pages.seats import RoundSeat, Seat, Seen, WayBack, ended
from bot.engine.pages.visit_views import KEYS_A_VISIT, OWN_SKETCH, page_key
from bot.engine.presenter import Place
from bot.engine.table import Table
from bot.engine.waiting_pages import Watchers
from bot.rules.daily import steps
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.steps import Done, Drawing
from bot.rules.model.views import Phase
from bot.store import sketches
from bot.store.daily import members


class VisitSeat(Seat):
    """It is made and loaded anew for each look, since a visit's table comes and goes."""

    shut_out = How.NO_VISIT

    def __init__(self, engine: Engine, guild: int, user: int, way_back: WayBack) -> None:
        self._engine = engine
        self._services = engine.services
        self._guild = guild
        self._user = user
        self._way_back = way_back
        self._done: Done | None = None
        self._kept = False

    async def load(self) -> None:
        if self._table is None:
            with suppress(Refusal):
                visitor = await self._visitor()
                self._kept, step = bool(await visitor.own_sketch()), await visitor.step()
                self._done = step if isinstance(step, Done) else None

    def watched(self) -> tuple[Watchers, ...]:
        table = self._table
        return (table.watchers if table else self._services.waiting_pages.of(self._guild, self._user),)

    async def may_look(self) -> bool:
        place = self._place
        return place is not None and await self._services.members.may_look(place, self._user)

    def look(self) -> Seen:
        if table := self._table:
            return self._in_visit(table)
        daily = self._engine.dailies.of(self._guild)
        if daily is None or self._done is None:
            return ended(How.NO_VISIT)
        opens = self._done.next_visit
        left = opens - self._services.clock.now() if daily.open else 0
        view = View(
            timer=Timer(left, running=True) if left > 0 else None,
            back_url=self._way_back(daily.guild, daily.channel),
            visit=visit_views.over(self._done, kept=self._kept, closed=not daily.open),
        )
        return Seen(view, deadline=opens if view.timer else None)

    def _in_visit(self, table: Table) -> Seen:
        game, step = table.game, steps.step(table.game)
        visit = visit_views.running(step, self._user)
        if not isinstance(step, Drawing):
            return Seen(View(back_url=self._way_back(game.guild, game.channel), visit=visit))
        key = step.dealt.hand.round.key
        seen = RoundSeat(table, key, self._user, self._way_back).look()
        if (sheet := seen.view.sheet) is None:
            return ended(How.NO_VISIT)
        sheet = replace(sheet, round=page_key(game.id, key))
        return seen._replace(view=replace(seen.view, sheet=sheet, visit=visit))

    # Pictures

    def key(self, named: int) -> int:
        """The key of the round that a page names, or 0 if it is another visit's."""
        game = self._table.game.id if self._table else self._done and self._done.summary.sketch
        key = named % KEYS_A_VISIT
        return key if game and named == page_key(game, key) else 0

    async def sketch(self, key: int, *, noisy: bool) -> bytes | None:
        with suppress(Refusal):
            visitor = await self._visitor()
            if key != OWN_SKETCH:
                return await visitor.sketch(key, noisy=noisy)
            if own := await visitor.own_sketch():
                return own.received if noisy else own.drawn
        return None

    async def marks(self, key: int) -> bytes | None:
        """For whoever may see the sketch as it was drawn."""
        if (table := self._table) is None:
            return None
        marks = await sketches.marks(self._services.db, table.game.id, key)
        return (marks or b"[]") if await self.sketch(key, noisy=False) else None

    # Moves

    async def play(self, move: protocol.Request) -> bool:
        if isinstance(move, protocol.BeginVisit):
            await self._begin()
            return False
        visitor = await self._visitor()
        if (table := self._table) is None:
            raise Refusal(Reason.VISIT_OVER)
        if not isinstance(move, protocol.Guess):  # guesses have a limit of their own
            table.throttle(self._services.limits.requests, self._user)
        # Coming back to a drawing starts its timer, which a request that is sent again must not do.
        if isinstance(move, protocol.Rejoin) or table.game.phase is not Phase.DRAWING:
            await visitor.come_back()
        match move:
            case protocol.GoOn():
                await visitor.go_on(move.game, move.after)
            case protocol.Guess():
                judged = await visitor.player.guess(move.id, move.text, self._named(move.round))
                return judged is not None and not judged.more_to_find
            case protocol.GiveUp():
                await visitor.player.give_up(self._named(move.round))
            case protocol.Applaud():
                await visitor.applaud(self._named(move.round))
            case protocol.Report():
                await visitor.report(self._named(move.round))
            case protocol.Swap():
                await visitor.swap(self._named(move.round))
        return False

    async def _begin(self) -> None:
        """There is no table yet whose gate would check them."""
        if (place := self._place) is None:
            raise Refusal(Reason.NO_DAILY)
        if answered := self._services.members.look_up(place, self._user, FRESH_TO_MOVE):
            await answered.wait()
        self._services.members.check_may_write(place, self._user)
        if self._table is None:
            await (await self._visitor()).begin()

    def _named(self, named: int) -> int:
        key = self.key(named)
        require(key, Reason.ROUND_OVER)
        return key

    async def _visitor(self) -> Visitor:
        """A link has no name in it, so it plays only for someone whom the daily knows."""
        if table := self._table:
            return self._engine.visitor(self._guild, table.game.dealer)
        member = await members.get(self._services.db, self._guild, self._user)
        if member is None or self._engine.dailies.of(self._guild) is None:
            raise Refusal(Reason.VISIT_OVER)
        return self._engine.visitor(self._guild, member.who)

    @property
    def _place(self) -> Place | None:
        if table := self._table:
            return table.place
        daily = self._engine.dailies.of(self._guild)
        return Place.of_daily(daily) if daily else None

    @property
    def _table(self) -> Table | None:
        return self._engine.visits.running(self._guild, self._user)
