"""All the tables: finding one, and stopping and starting their time together."""

import logging
import random
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from bot.engine.missed_messages import awaits_dm
from bot.engine.runtime.shards import DMS
from bot.engine.runtime.watchdog import Watchdog
from bot.engine.services import Services
from bot.engine.table import BeforeTick, Outage, Table
from bot.rules.model.actions import SwitchCanvas
from bot.rules.model.events import Event
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.rules.play import timers
from bot.store import games, meta
from bot.store.database import NotSaved, Statement

log = logging.getLogger(__name__)

HEARTBEAT = 10
"""Seconds between heartbeats. After a crash, the downtime is overestimated by up to this much."""


class Tables:
    def __init__(
        self,
        services: Services,
        *,
        chance: random.Random,
        canvas: bool,
        before_tick: BeforeTick,
        stirred: Callable[[Table], None],
    ) -> None:
        self.services = services
        self.canvas = canvas
        self._shards = services.shards
        self._chance = chance
        self._before_tick = before_tick
        self._stirred = stirred
        self._tables: dict[str, Table] = {}
        self._by_channel: dict[int, Table] = {}
        self._by_player: defaultdict[int, dict[str, Table]] = defaultdict(dict)
        self._alone: defaultdict[int, dict[str, Table]] = defaultdict(dict)
        self._people: dict[str, set[int]] = {}
        self._watchdog = Watchdog(services.clock, services.tasks, self._clock_jumped, tolerance=timers.BLIP)
        self._next_beat = 0.0
        services.members.on_shut_out = self._shut_out

    async def load(self) -> None:
        """Read the stored games. Their time stands still until `connect`."""
        beat = await meta.heartbeat(self.services.db)
        for stored in await games.load(self.services.db):
            try:
                self._restore(stored, beat)
            except Exception:
                log.exception("Game %s makes no sense and is left out", stored.game.id)
        self._watchdog.check()
        self.services.tasks.on_pulse(self._pulse)
        self.services.tasks.on_stop("the heartbeat", self._beat)

    def _table(self, game: Game, events_so_far: int = 0) -> Table:
        return Table(
            game,
            self.services,
            self._watchdog,
            changed=self._index,
            before_tick=self._before_tick,
            stirred=self._stirred,
            events_so_far=events_so_far,
        )

    def _restore(self, stored: games.StoredGame, beat: meta.Heartbeat) -> None:
        table = self._table(stored.game, stored.events)
        if bool(table.game.live) != (table.game.phase in (Phase.HUDDLE, Phase.DRAWING, Phase.GUESSING)):
            raise ValueError("its rounds do not fit its phase, so it would never move again")
        ran_until = beat.stopped.get(stored.game.id, beat.at)
        if ran_until > self.services.clock.now():  # by a clock that has been set back since
            ran_until = stored.updated
        table.interrupt(Outage.GATEWAY, max(stored.updated, ran_until))
        table.outbox.add(stored.outbox, stored.open_posts)
        self._index(table)

    def _pulse(self) -> None:
        self._watchdog.check()
        if (awake := self.services.clock.awake()) >= self._next_beat:
            self._next_beat = awake + HEARTBEAT
            self.services.tasks.start("the heartbeat", self._beat)
            self.services.members.drop_expired()
            if self._shards.up and any(
                table.game.canvas != self.canvas for table in self._by_channel.values()
            ):
                # Some game could not save the change of canvas, so try again.
                self.services.tasks.start("following the canvas", lambda: self.switch_canvas(on=self.canvas))

    async def _beat(self) -> None:
        """Store that the games have run until now, so that the next start knows how long they stood still."""
        self._watchdog.check()
        if self._shards.up and self._tables:
            stopped = {game: table.now() for game, table in self._tables.items() if not table.running}
            beat = meta.Heartbeat(self.services.clock.now(), stopped)
            with suppress(NotSaved):
                await self.services.db.write(meta.save_heartbeat(beat))

    def _clock_jumped(self, stopped_at: float) -> None:
        for table in self._tables.values():
            table.interrupt(Outage.CLOCK, stopped_at)
        self.services.tasks.start("following the clock", self._follow_clock)

    async def _follow_clock(self) -> None:
        for table in self.all():
            try:
                await table.end_outage(Outage.CLOCK)
            except Exception:
                log.exception("Game %s could not be taken up again", table.game.id)
        await self._beat()

    def disconnect(self, shard: int, since: float | None = None) -> None:
        self._shards.up.discard(shard)
        since = since or self.services.clock.now()
        for table in self._tables.values():
            if self._shards.of(table.game.guild) == shard:
                table.begin_outage(Outage.GATEWAY, since)
            elif shard == DMS and self._lacks_dms(table):
                table.begin_outage(Outage.DMS, since)

    async def connect(self, shard: int) -> None:
        self._shards.up.add(shard)
        self._shards.seen.add(shard)
        for table in self.all():
            if shard not in self._shards.up:
                return
            self._follow_dms(table)
            if self._shards.of(table.game.guild) != shard:
                continue
            try:
                await self._tell_of_canvas(table)
                if shard in self._shards.up:
                    await table.end_outage(Outage.GATEWAY)
                for user in self.services.safeguards.of(table.game.guild).blocked:
                    await table.shut_out(user)  # the bot may have stopped just after blocking them
                table.outbox.wake()
                await table.all_told()
            except Exception:
                log.exception("Game %s could not be taken up again", table.game.id)

    def _lacks_dms(self, table: Table) -> bool:
        """A table on the shard of the DMs stands still with that shard anyway."""
        game = table.game
        return DMS not in self._shards.up and self._shards.of(game.guild) != DMS and awaits_dm(game)

    def _follow_dms(self, table: Table) -> None:
        """While DMs cannot arrive, a table's time stands still for as long as it waits for one."""
        lacks, stopped = self._lacks_dms(table), table.is_in(Outage.DMS)
        if lacks and not stopped:
            table.begin_outage(Outage.DMS, self.services.clock.now())
        elif stopped and not lacks:
            self.services.tasks.start(f"the timer of game {table.game.id}", partial(self._go_on, table))

    async def _go_on(self, table: Table) -> None:
        if not self._lacks_dms(table):
            await table.end_outage(Outage.DMS)

    async def switch_canvas(self, *, on: bool) -> None:
        self.canvas = on
        for table in self.all():
            await self._tell_of_canvas(table)

    async def _tell_of_canvas(self, table: Table) -> None:
        if table.game.canvas != self.canvas:
            try:
                with suppress(Refusal):
                    await table.act(SwitchCanvas(self.canvas))
            except Exception:
                log.exception("Game %s could not follow the canvas", table.game.id)

    def _shut_out(self, channel: int, user: int) -> None:
        for table in {*self.of(user), self.in_channel(channel)}:
            if table and table.game.channel == channel and table.gate.due(user):
                self.services.tasks.start(f"the gate of game {table.game.id}", partial(table.shut_out, user))

    def all(self) -> list[Table]:
        return list(self._tables.values())

    def on_server(self, guild: int) -> list[Table]:
        return [table for table in self._tables.values() if table.game.guild == guild]

    def get(self, game: str) -> Table | None:
        """This also finds a finished game whose album is still to be posted."""
        return self._tables.get(game)

    def named(self, game: str) -> Table:
        table = self._tables.get(game)
        if table is None or table.game.phase is Phase.OVER:
            raise Refusal(Reason.GAME_OVER)
        return table

    def in_channel(self, channel: int) -> Table | None:
        return self._by_channel.get(channel)

    def of(self, user: int) -> list[Table]:
        """The running games in which someone has a seat or deals."""
        return list(self._by_player.get(user, {}).values())

    def now(self) -> float:
        """The time for a new game. Any jump of the clock is handled first, so that it is not affected."""
        self._watchdog.check()
        return self.services.clock.now()

    def alone_in(self, guild: int) -> list[Table]:
        """A server's games for one, including those that are over but not yet cleared."""
        return list(self._alone.get(guild, {}).values())

    def new_id(self) -> str:
        return f"{self._chance.getrandbits(56):014x}"

    async def open(self, game: Game, told: list[Event], *also: Statement) -> Table:
        table = self._table(game)
        if not game.traits.alone:
            require(game.channel not in self._by_channel, Reason.CHANNEL_BUSY)
            self._by_channel[game.channel] = table
        try:
            await table.open(told, also)
        except BaseException:
            if self._by_channel.get(game.channel) is table:
                del self._by_channel[game.channel]
            raise
        return table

    def reopen(self, game: Game) -> None:
        """Give a finished game a table again. It is cleared once it has nothing to post."""
        self._index(self._table(game))

    def _index(self, table: Table) -> None:
        game = table.game
        before, people = self._people.pop(game.id, set()), set()
        if game.phase is not Phase.OVER:
            people = self._people[game.id] = {game.dealer.id, *(player.person.id for player in game.players)}
        if game.traits.alone:
            self._alone[game.guild][game.id] = table
        elif game.phase is not Phase.OVER:
            self._by_channel[game.channel] = table
        elif self._by_channel.get(game.channel) is table:
            del self._by_channel[game.channel]
        for user in people - before:
            self._by_player[user][game.id] = table
        for user in before - people:
            del self._by_player[user][game.id]
            if not self._by_player[user]:
                del self._by_player[user]
        if game.phase is Phase.OVER and game.rounds and not game.traits.alone:
            self.services.finales.ended(game.id)
        self._follow_dms(table)
        if table.cleared:
            self._tables.pop(game.id, None)
            self._alone.get(game.guild, {}).pop(game.id, None)
        else:
            self._tables[game.id] = table
