"""One game being played: its lock, its alarm, and the one path by which it is written."""

import asyncio
import weakref
from collections import defaultdict
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from enum import Enum, auto
from functools import partial

from msgspec.structs import replace

from bot.engine.consequences import clearing, consequences
from bot.engine.delivery.outbox import Outbox
from bot.engine.gate import Gate
from bot.engine.presenter import Place
from bot.engine.runtime.clock import Alarm
from bot.engine.runtime.overload import RECENT_SECONDS
from bot.engine.runtime.tasks import Job
from bot.engine.runtime.throttle import Throttle
from bot.engine.runtime.watchdog import Watchdog
from bot.engine.services import Services
from bot.rules.apply import apply
from bot.rules.model import actions
from bot.rules.model.events import Event
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.round_state import only_people
from bot.rules.model.state import Game
from bot.rules.model.told import Told
from bot.rules.model.views import Phase
from bot.rules.play import deadlines, timers
from bot.store import games, servers
from bot.store.database import NotSaved, Statement

DISK_RETRY = 5
EXTRA_TIMERS = 3
"""How often an overload may restart one timer. Without a limit, abandoned games would prolong it."""

BeforeTick = Callable[["Table"], Awaitable[None]]
"""A last chance to act before whatever has fallen due is done."""


class Outage(Enum):
    GATEWAY = auto()
    DMS = auto()
    """The table's own shard may be up, but it waits for a DM and their shard is down."""
    CHANNEL = auto()
    CLOCK = auto()


class Table:
    """The table's time stands still while the bot cannot receive, post or save."""

    def __init__(
        self,
        game: Game,
        services: Services,
        watchdog: Watchdog,
        *,
        changed: Callable[["Table"], None],
        before_tick: BeforeTick,
        stirred: Callable[["Table"], None],
        events_so_far: int = 0,
    ) -> None:
        self._game = game
        self.services = services
        # Weak, because `gc.freeze` hides the loaded tables from the collector, and a cycle would keep them.
        weak: Table = weakref.proxy(self)
        self.outbox = Outbox(weak, services)
        self.gate = Gate(lambda: weak.game, services)
        self._lock = asyncio.Lock()
        self.taking_in: defaultdict[int, asyncio.Lock] = defaultdict(asyncio.Lock)
        """One picture at a time for each player, so that a flood leaves a worker free for the others."""
        self.cleared = False
        """The game is over, its posts are delivered, and it has been deleted from the database."""
        self.on_screen = False
        """A big screen has been opened. Nothing else replays the sketches of a tabletop game."""
        self.watchers: set[Callable[[], object]] = set()
        """Each is called whenever the game changes, and when its time stops or starts."""
        self.once_over: list[Callable[[], object]] = []
        """Each is called once, when the game ends."""
        self._watchdog = watchdog
        self._changed = changed
        self._before_tick = before_tick
        self._stirred = stirred
        """Called on every change, and also when the table's time stops or starts."""
        self._events = events_so_far
        self._alarm: Alarm | None = None
        self._outages: set[Outage] = set()
        self._stopped_at: float | None = None
        self._extra_timers: list[int] = []
        """The current timer's number, repeated once for each time that an overload has restarted it."""

    @property
    def game(self) -> Game:
        """The game, with the words that its server does not want repeated at this moment."""
        unfit = self.services.safeguards.of(self._game.guild).unfit
        if unfit != self._game.unfit:
            self._game = replace(self._game, unfit=unfit)
        return self._game

    @game.setter
    def game(self, game: Game) -> None:
        self._game = game

    @property
    def place(self) -> Place:
        return Place.of(self.game)

    @property
    def running(self) -> bool:
        return self._stopped_at is None

    def now(self) -> float:
        return self.services.clock.now() if self._stopped_at is None else self._stopped_at

    def throttle(self, limit: Throttle, user: int | None = None) -> None:
        """Refuses a flood from one player, or from the table. Each round brings a fresh allowance."""
        require(limit.allows(user, self.game.id, len(self.game.rounds)), Reason.TOO_FAST)

    async def act(self, action: actions.Action, *also: Statement, at: float | None = None) -> list[Event]:
        """Apply an action and store the result, together with `also`. Raises `Refusal`."""
        async with self._admitted(action) as arrived:
            return await self._commit(*apply(self.game, action, at or arrived), also)

    async def offer(self, action: actions.Action, at: float | None = None) -> None:
        """Apply an action of the engine's own, unless the game has no use for it. Raises `NotSaved`."""
        try:
            await self.act(action, at=at)
        except NotSaved:
            raise
        except Refusal:
            pass

    async def save_draft(self, action: actions.SaveDraft, change: Statement, hurry: bool) -> None:
        """Like `act`. Most strokes change nothing in the game, and those do not hold the table meanwhile.

        Unless they are in a `hurry`, they also wait to share a transaction with other strokes.
        """
        async with self._admitted(action) as arrived:
            game, told = apply(self.game, action, arrived)
            if hurry or game is not self.game:
                await self._commit(game, told, [change])
                return
            saved = self.services.db.write_soon(change)
        await saved

    async def act_if_unchanged(self, seen: Game, action: actions.Action) -> bool:
        """Apply an action that was worked out from `seen`. Returns False if the game has changed since."""
        async with self._admitted(action) as arrived:
            if unchanged := self.game is seen:
                await self._commit(*apply(seen, action, arrived), ())
            return unchanged

    @asynccontextmanager
    async def _admitted(self, action: actions.Action) -> AsyncIterator[float]:
        """Pass the gate and hold the lock. Yields when the action arrived, which is the time that counts."""
        self._watchdog.check()  # the machine may have woken this instant
        arrived = self.services.clock.now()
        await self.gate.wait(action)
        async with self._lock:
            self.gate.check(action)
            require(not self.cleared, Reason.GAME_OVER)
            yield min(arrived, self.now()) if self.running else self.now()

    async def shut_out(self, user: int) -> None:
        """Take a member out of the game if they may not play. If that is not stored, it is tried again."""
        try:
            if action := self.gate.due(user):
                await self.offer(action)
        except NotSaved:
            self.retry(lambda: self.shut_out(user))

    def retry(self, job: Job) -> Alarm:
        """Do something again once the disk has had a moment to recover."""
        due = self.services.clock.now() + DISK_RETRY
        return self.services.tasks.at(due, f"a retry in game {self.game.id}", job)

    def tell_watchers(self) -> None:
        for watcher in self.watchers:
            watcher()
        while self.once_over and self._game.phase is Phase.OVER:
            self.once_over.pop()()

    async def next_change(self, latest: float) -> None:
        """Wait until the game may have changed, or until `latest`."""
        over = asyncio.Event()
        alarm = self.services.clock.call_at(latest, over.set)
        self.watchers.add(over.set)
        try:
            await over.wait()
        finally:
            self.watchers.remove(over.set)
            alarm.cancel()

    async def open(self, told: list[Event], also: Sequence[Statement]) -> None:
        opener = self.game.opener
        if self.game.phase is not Phase.OVER:  # such a game only carries a post, which is nobody's move
            self.gate.check_member(opener, to_draw=self.game.is_here(opener))
        server = [servers.ensure(self.game.guild)] if self.game.guild else []  # a DM has none
        async with self._lock:
            await self._commit(self.game, told, [*server, *also], new=True)

    async def _commit(
        self,
        game: Game,
        told: list[Event],
        also: Sequence[Statement],
        *,
        new: bool = False,
        as_of: float | None = None,
    ) -> list[Event]:
        """Store the game with the table's own time, so that an outage still counts after a crash."""
        if new or told or game != self.game:
            await self._store(game, told, also, as_of or self.now(), new=new)
        elif also:
            # A full disk may refuse a large draft and still take moves, so this failure does not stop time.
            await self.services.db.write(*also)
        return told

    async def _store(
        self, game: Game, told: list[Event], also: Sequence[Statement], as_of: float, *, new: bool
    ) -> None:
        now = self.services.clock.now()
        posts = [event for event in told if isinstance(event, Told)]
        queued = [games.Queued(number, event) for number, event in enumerate(posts, self._events + 1)]
        statements = [
            games.save(game, self._events + len(queued), as_of),
            *(games.enqueue(game.id, item) for item in queued),
            *also,
            *consequences(self.game, game, posts, now),
        ]
        try:
            await self.services.db.write(*statements, then=partial(self._stored, game, queued))
        except NotSaved:
            if not new:
                self._stop_time(now)
            raise

    def _stored(self, game: Game, queued: list[games.Queued]) -> None:
        self.game = game
        self._events += len(queued)
        self._changed(self)
        self.outbox.add(queued)
        self.outbox.wake()
        if game.phase is Phase.OVER and self.outbox.empty:
            self.services.tasks.start(f"clearing game {game.id}", self.all_told)
        self._set_alarm()

    # Outages

    def is_in(self, outage: Outage) -> bool:
        return outage in self._outages

    def begin_outage(self, outage: Outage, since: float) -> None:
        self._outages.add(outage)
        self._stop_time(since)

    async def end_outage(self, outage: Outage) -> None:
        if outage in self._outages:
            self._outages.remove(outage)
            await self._restart_time()

    def interrupt(self, outage: Outage, stopped_at: float) -> None:
        """Begin an outage at a moment on the game's timeline, which may be ahead of the clock."""
        self._outages.add(outage)
        self._stopped_at = self._stopped_at or stopped_at
        self._set_alarm()

    def _stop_time(self, at: float) -> None:
        self._watchdog.check()  # the machine may have been asleep before the outage was noticed
        self._stopped_at = self._stopped_at or min(at, self.services.clock.now())
        self._set_alarm()

    async def _restart_time(self) -> None:
        async with self._lock:
            self._watchdog.check()
            if self._outages or self._stopped_at is None:
                return
            now = self.services.clock.now()
            seconds = now - self._stopped_at
            action = actions.Outage(seconds) if seconds >= 0 else actions.ClockSetBack(-seconds)
            try:
                await self._commit(*apply(self.game, action, now), (), as_of=now)
            except NotSaved:
                return
            except Refusal:
                pass  # The game has no timer to change.
            jumped_meanwhile = abs(self.services.clock.now() - now) > timers.BLIP
            self._stopped_at = now if self._outages or jumped_meanwhile else None
            self._set_alarm()

    # The alarm

    def _set_alarm(self) -> None:
        if self._alarm:
            self._alarm.cancel()
        self._alarm = None
        self._stirred(self)
        self.tell_watchers()
        if self._outages:
            return
        if not self.running:
            self._alarm = self.retry(self._restart_time)
        elif (when := deadlines.next_alarm(self.game)) is not None:
            self._alarm = self.services.tasks.at(when, f"the timer of game {self.game.id}", self._ring)

    async def _ring(self) -> None:
        """An outage does not always announce itself, so look for one before anyone's time runs out."""
        self._watchdog.check()
        now, waiting, expiry = self.now(), self.outbox.waiting_since, deadlines.expiry(self.game)
        if waiting and now - waiting > timers.BLIP and expiry and now >= expiry:  # the warning is stuck
            self.channel_failed(waiting)
        elif self.running:
            await self.gate.let_through()
            await self._before_tick(self)
            if self.running:
                with suppress(Refusal):
                    await self.act(
                        actions.Outage(RECENT_SECONDS) if self._gets_extra_timer() else actions.Tick()
                    )
        self._set_alarm()

    def _gets_extra_timer(self) -> bool:
        """Whether to restart an expired timer, because an overloaded bot may have missed the move."""
        game, expiry = self.game, deadlines.expiry(self.game)
        if not (self.services.overload.recent and game.timer and expiry and self.now() >= expiry):
            return False
        self._extra_timers = [serial for serial in self._extra_timers if serial == game.timer.serial]
        self._extra_timers.append(game.timer.serial)
        return bool(only_people(game.must_act)) and len(self._extra_timers) <= EXTRA_TIMERS

    # What the outbox reports

    async def report(self, action: actions.Action) -> None:
        """Like `offer`, but a post gets through at the real time, even while the table's stands still."""
        self._watchdog.check()
        await self.offer(action, at=max(self.services.clock.now(), self.now()))

    def channel_failed(self, since: float) -> None:
        self.begin_outage(Outage.CHANNEL, since)

    async def channel_works(self) -> None:
        await self.end_outage(Outage.CHANNEL)

    async def all_told(self) -> None:
        """Once a finished game's album is delivered, its sketches and guesses are deleted."""
        if self.game.phase is Phase.OVER:
            async with self._lock:
                if self.outbox.empty and not self.cleared:
                    await self._clear()

    async def _clear(self) -> None:
        try:
            await self.services.db.write(*await clearing(self.services.db, self.game, self.now()))
        except NotSaved:
            self.retry(self.all_told)
            return
        self.cleared = True
        self.outbox.close()
        self._changed(self)
        self.tell_watchers()
