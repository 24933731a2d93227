"""Games that have just ended. Each is on disk for a while, and in memory only while a page shows it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.engine.runtime.clock import Clock
from bot.engine.runtime.tasks import Tasks
from bot.engine.safeguards import ServerSafeguards
from bot.rules.apply import apply
from bot.rules.model import actions
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.state import Game
from bot.rules.model.views import Presence, ScoreCard
from bot.rules.play.removals import has_taken_part
from bot.rules.play.scoring import score_card
from bot.store import finales
from bot.store.database import Database, NotSaved, Statement


def final_scores(game: Game) -> ScoreCard:
    """Without those who were kicked or have left, who may have asked to be forgotten."""
    card = score_card(game)
    seats = (s for s in card.seats if s.presence is not Presence.LEFT and s.person.id not in game.kicked)
    return replace(card, seats=tuple(seats))


class Finale:
    """One game's last screen, shared by all of its pages. `stored` is as of the latest `Finales.load`."""

    def __init__(self, game: str) -> None:
        self.game = game
        self.watchers: set[Callable[[], object]] = set()
        self.stored: finales.Stored | None = None
        self.stale = True
        self.lock = asyncio.Lock()


class Finales:
    def __init__(self, db: Database, clock: Clock, tasks: Tasks, safeguards: ServerSafeguards) -> None:
        self._db = db
        self._clock = clock
        self._tasks = tasks
        self._safeguards = safeguards
        self._shown = WeakValueDictionary[str, Finale]()
        self._changing = asyncio.Lock()

    async def start(self) -> None:
        for when in await finales.expiries(self._db):
            self._expire_at(when)

    def of(self, game: str) -> Finale:
        return self._shown.setdefault(game, Finale(game))

    async def load(self, finale: Finale) -> None:
        async with finale.lock:
            while finale.stale:
                finale.stale = False
                try:
                    finale.stored = await self._read(finale.game)
                except BaseException:
                    finale.stale = True
                    raise

    def ended(self, game: str) -> None:
        """Call this whenever a game that is over has been stored."""
        self._expire_at(self._clock.now() + finales.KEPT_SECONDS)
        self.changed(game)

    def changed(self, game: str) -> None:
        if finale := self._shown.get(game):
            finale.stale = True
            for watcher in finale.watchers:
                watcher()

    def changed_on(self, guild: int) -> None:
        """The server's safeguards have changed. A finale that is being read gets them anyway."""
        for game, finale in list(self._shown.items()):
            if finale.stored and finale.stored.guild == guild:
                self.changed(game)

    async def report(self, game: str, action: actions.Report) -> None:
        """For a game whose table is gone. This only takes the sketch off the last screen."""
        async with self._changing:
            stored = await self._read(game)
            if not (stored and stored.game):
                raise Refusal(Reason.GAME_OVER)
            reported, _ = apply(stored.game, action, self._clock.now())
            await self._write(game, finales.correct(reported, stored.scores))

    async def take_down(self, game: str) -> None:
        """Delete all but the scores."""
        async with self._changing:
            if stored := await self._read(game):
                await self._write(game, finales.keep_only(game, stored.scores))

    async def delete(self, game: str) -> None:
        await self._write(game, finales.delete(game))

    async def games_of(self, user: int) -> list[Game]:
        return [stored.game for _, stored in await self._naming(user) if stored.game]

    async def forget(self, user: int, guild: int | None = None) -> None:
        """Delete the albums that someone is in, and take them out of the scores, on one server or on all."""
        async with self._changing:
            for game, stored in await self._naming(user):
                if guild in (None, stored.guild):
                    seats = tuple(seat for seat in stored.scores.seats if seat.person.id != user)
                    winners = tuple(who for who in stored.scores.winners if who.id != user)
                    scores = replace(stored.scores, seats=seats, winners=winners)
                    await self._write(game, finales.keep_only(game, scores))

    async def _write(self, game: str, statement: Statement) -> None:
        await self._db.write(statement)
        self.changed(game)

    async def _naming(self, user: int) -> list[tuple[str, finales.Stored]]:
        found = [(game, await self._read(game)) for game in await finales.may_name(self._db, user)]
        return [(game, stored) for game, stored in found if stored and _names(stored, user)]

    async def _read(self, game: str) -> finales.Stored | None:
        stored = await finales.read(self._db, game, self._clock.now())
        if stored and stored.game:
            return stored._replace(game=replace(stored.game, unfit=self._safeguards.of(stored.guild).unfit))
        return stored

    def _expire_at(self, when: float) -> None:
        self._tasks.at(when, "deleting a last screen", self._expire)

    async def _expire(self) -> None:
        with suppress(NotSaved):  # the hourly sweep tries again
            await self._db.write(finales.delete_old(self._clock.now()))
        for game, finale in list(self._shown.items()):
            if finale.stored and finale.stored.expires <= self._clock.now():
                self.changed(game)


def _names(stored: finales.Stored, user: int) -> bool:
    seated = any(seat.person.id == user for seat in stored.scores.seats)
    return seated or bool(stored.game and has_taken_part(stored.game, user))
