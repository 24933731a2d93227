"""What each member may do in a game's channel, as far as Discord has told the bot.

Discord announces neither a leave nor a time-out without a privileged intent. A press or a message in the
channel shows what its member may do, at no cost. Whoever plays by DM or on a page has to be looked up.
"""

import asyncio
import math
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable, Collection
from contextvars import ContextVar
from typing import NamedTuple

from cachetools import TTLCache

from bot.engine.presenter import Access, Place, Presenter, TryLater
from bot.engine.runtime.clock import Clock
from bot.engine.runtime.shards import Shards
from bot.engine.runtime.tasks import Tasks
from bot.engine.safeguards import ServerSafeguards
from bot.rules.model.refusals import Reason, require
from bot.rules.model.traits import TRAITS

FRESH_TO_MOVE = 60
"""A move is taken on news of its member that is at most this many seconds old."""
FRESH_TO_LOOK = 15 * 60
"""The same for drawing on a page and looking at it, which show nothing to anybody else."""
FRESH_TO_SHOW = 5 * 60
"""The same for showing what a member made on an earlier occasion."""
ACCESS_SECONDS = 24 * 3600
REMEMBERED = 20_000
PATIENCE = 3
"""How long a move waits for a lookup. After that, what was last known holds."""
RETRY = 15
"""A member whom Discord did not answer for is not looked up again for this long."""

# One message on the gateway looks up a whole table, outside the limit on requests. Each shard takes 120
# messages a minute. Each kind of lookup may use it while fewer than this many went in the last minute.
_AHEAD, _FOR_ONE, _FOR_MANY = 40, 85, 100
IN_ONE_MESSAGE = 100
FEW = 8
"""So many of a day's post's people can have a request each. Most servers have no more, and share an hour."""

before_waiting = ContextVar[Callable[[], Awaitable[None]] | None]("before_waiting", default=None)
"""Acknowledges the current task's interaction, since Discord waits only three seconds for that."""


async def wait_for(answered: asyncio.Event) -> None:
    if acknowledge := before_waiting.get():
        await acknowledge()
    await answered.wait()


class _Known(NamedTuple):
    access: Access
    at: float
    unanswered_at: float = -math.inf


_UNKNOWN = _Known(Access.FULL, -math.inf)


class Members:
    """This is kept in memory only. Computers, and games outside a server, have full access."""

    def __init__(
        self, clock: Clock, tasks: Tasks, presenter: Presenter, safeguards: ServerSafeguards, shards: Shards
    ) -> None:
        self._clock = clock
        self._tasks = tasks
        self._presenter = presenter
        self._safeguards = safeguards
        self._shards = shards
        self._known = TTLCache[tuple[int, int], _Known](REMEMBERED, ACCESS_SECONDS, clock.now)
        """By channel and user."""
        self._asking: dict[tuple[int, int], asyncio.Event] = {}
        self._tables_asked = defaultdict[int, deque[float]](deque)
        """By shard."""
        self.on_shut_out: Callable[[int, int], object] = lambda channel, user: None
        """Called when someone turns out to be unable to write in a channel."""
        self.on_gone: Callable[[int, int], object] = lambda guild, user: None
        """Called when a lookup finds that someone is no member of the server."""

    def access(self, place: Place, user: int) -> Access:
        if self.is_blocked(place.guild, user):
            return Access.BARRED
        known = self._of(place.channel, user).access if place.guild else Access.FULL
        return Access.FULL if TRAITS[place.mode].unseen and known is not Access.BARRED else known

    def is_blocked(self, guild: int | None, user: int) -> bool:
        return user in self._safeguards.of(guild or 0).blocked

    def check_not_blocked(self, guild: int | None, user: int) -> None:
        require(not self.is_blocked(guild, user), Reason.BARRED)

    def check_may_write(self, place: Place, user: int) -> None:
        access = self.access(place, user)
        require(access is not Access.BARRED, Reason.BARRED)
        require(access >= Access.NO_FILES, Reason.MAY_NOT_WRITE)

    async def may_look(self, place: Place, user: int) -> bool:
        if answered := self.look_up(place, user, FRESH_TO_LOOK):
            await answered.wait()
        return self.access(place, user) >= Access.READS

    def why_no_uploads(self, place: Place, user: int) -> Reason | None:
        if self._safeguards.of(place.guild).canvas_only and not TRAITS[place.mode].unseen:
            return Reason.CANVAS_ONLY
        return Reason.MAY_NOT_ATTACH if self.access(place, user) is Access.NO_FILES else None

    def note(self, channel: int, user: int, access: Access) -> None:
        self._known[channel, user] = _Known(access, self._clock.now())
        if access < Access.NO_FILES:
            self.on_shut_out(channel, user)

    def forget(self, user: int) -> None:
        for key in [key for key in self._known if key[1] == user]:
            self._known.pop(key, None)

    def drop_expired(self) -> None:
        self._known.expire()

    def look_up(
        self, place: Place, user: int, older_than: float, table: Collection[int] = (), *, rush: bool = False
    ) -> asyncio.Event | None:
        """Ask about a member unless recent news of them is at hand. The event is set within `PATIENCE`.

        The others at the `table` are asked about too if that is free. In a `rush` many of them will move.
        """
        if not self.is_stale(place, user, older_than):
            return None
        if (place.channel, user) not in self._asking:
            everyone = {user, *table}
            together = len(everyone) > 1 and self._take_gateway(place, _FOR_MANY if rush else _FOR_ONE)
            self._ask(place, everyone if together else {user})
        return self._asking[place.channel, user]

    def look_ahead(self, place: Place, table: Collection[int], older_than: float) -> None:
        """Ask about a whole table if that is free, so that no move has to wait for it."""
        due = (u for u in table if self.is_stale(place, u, older_than))
        unasked = any((place.channel, user) not in self._asking for user in due)
        if unasked and len(table) > 1 and self._take_gateway(place, _AHEAD):
            self._ask(place, table)

    async def confirm(self, place: Place, users: Collection[int], others: Collection[int] = ()) -> None:
        """Look up a few members whose work is about to be shown, and the `others` if that is free."""
        due = self.stale(place, [*users, *others])[:IN_ONE_MESSAGE]
        for answered in {self.look_up(place, user, FRESH_TO_SHOW, due) for user in users}:
            if answered:
                await wait_for(answered)

    async def confirm_all(self, place: Place, users: Collection[int]) -> None:
        """The same for any number, with nobody waiting. Raises `TryLater` while the gateway has no room."""
        due = self.stale(place, users)
        for at in range(0, len(due), IN_ONE_MESSAGE):
            batch = due[at : at + IN_ONE_MESSAGE]
            if self._take_gateway(place, _FOR_MANY if len(batch) > FEW else _AHEAD):
                await self._hear(place, batch)
            elif len(batch) > FEW:
                raise TryLater("too many lookups")
            else:
                await asyncio.gather(*(self._hear(place, [user]) for user in batch))

    def stale(self, place: Place, users: Collection[int]) -> list[int]:
        """Those of whom the news is too old for showing their work."""
        return [user for user in dict.fromkeys(users) if self.is_stale(place, user, FRESH_TO_SHOW)]

    def _of(self, channel: int, user: int) -> _Known:
        try:
            return self._known[channel, user]  # `get` would look it up twice, and every stroke comes here
        except KeyError:
            return _UNKNOWN

    def is_stale(self, place: Place, user: int, older_than: float) -> bool:
        """A time in the future, by a clock that has been set back since, counts as long ago."""
        known, now = self._of(place.channel, user), self._clock.now()
        recent = 0 <= now - known.at < older_than or 0 <= now - known.unanswered_at < RETRY
        return bool(place.guild) and user > 0 and not recent and not TRAITS[place.mode].unseen

    def _take_gateway(self, place: Place, most: int) -> bool:
        now, asked = self._clock.awake(), self._tables_asked[self._shards.of(place.guild)]
        while asked and asked[0] <= now - 60:
            asked.popleft()
        if free := len(asked) < most:
            asked.append(now)
        return free

    def _ask(self, place: Place, users: Collection[int]) -> None:
        """An answer that comes after `PATIENCE` still counts from then on."""
        over, keys = asyncio.Event(), [(place.channel, user) for user in users]
        for key in keys:
            self._asking.setdefault(key, over)
        alarm = self._clock.call_at(self._clock.now() + PATIENCE, over.set)

        async def ask() -> None:
            try:
                await self._hear(place, users)
            finally:
                for key in keys:
                    if self._asking.get(key) is over:
                        del self._asking[key]
                alarm.cancel()
                over.set()

        self._tasks.start("looking up members", ask)

    async def _hear(self, place: Place, users: Collection[int]) -> None:
        before = {user: self._of(place.channel, user) for user in users}
        answers: dict[int, Access] = {}
        try:
            answers = await self._presenter.access(place, list(users))
        finally:
            for user, known in before.items():
                key = place.channel, user
                if self._of(*key) is not known:
                    continue  # newer news has come meanwhile
                if user in answers:
                    self.note(*key, answers[user])
                    if answers[user] is Access.BARRED:
                        self.on_gone(place.guild, user)
                else:
                    self._known[key] = known._replace(unanswered_at=self._clock.now())
