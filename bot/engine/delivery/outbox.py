"""Posts a game's stored events to Discord, in order."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from itertools import chain, islice

from msgspec.structs import replace

from bot.engine.delivery.courier import Courier, Listener
from bot.engine.delivery.lane import Lane
from bot.engine.delivery.timer_starter import TimerStarter
from bot.engine.presenter import Sent, TryLater
from bot.engine.services import Services
from bot.rules.model import events
from bot.rules.model.events import CHANNEL, Closing, Live
from bot.rules.model.moderation_events import Redrawn, Reported, TakenDown, Voided
from bot.rules.model.told import Told, sketches_in
from bot.rules.model.views import Halt
from bot.rules.play import second_look
from bot.store import finished, games
from bot.store.finished import Pictured
from bot.store.games import Posted, Queued, Standing

_CALLS = events.RoundOpen | events.SketchShown | events.Stage | events.TimerTurned | events.HandsLate
_Redraws = TakenDown | Redrawn | Voided


class Outbox:
    """The channel and each player's DMs have their own queue (a lane), so none waits for another.

    Huddle talk has a second lane for each player, which lets their hand go first. A huddle can write faster
    than Discord lets the bot pass it on. Reports have one too, since they may go to another channel.
    """

    def __init__(self, table: Listener, services: Services) -> None:
        self._game = table.place.game
        self._table = table
        self._services = services
        self._courier = Courier(table, services)
        self._timers = TimerStarter(table, services)
        self._name = f"the outbox of game {self._game}"
        self._lanes: dict[int, Lane[Queued]] = {}
        self._talk: dict[int, Lane[Queued]] = {}
        self._reports: Lane[Queued] = Lane(self._name, services, self._tell, self._done)
        self._live: dict[int, Posted] = {}
        self._stale: Lane[Posted] = Lane(self._name, services, self._close, self._done)
        # Posts that Discord has accepted but that are not stored yet. They must not be sent again.
        self._unrecorded: dict[int, tuple[Told, Sent | None]] = {}
        self._changes = 0
        """How often it has changed what may be shown."""
        self.waiting_since: float | None = None
        """When the bot began to wait for Discord to answer the channel's next post or edit."""

    @property
    def empty(self) -> bool:
        return not self._stale.queue and not any(lane.queue for lane in self._all_lanes())

    def has_news_for(self, to: int) -> bool:
        return to in self._lanes and bool(self._lanes[to].queue)

    def live_post(self, to: int) -> Posted | None:
        return self._live.get(to)

    def has_cards(self, user: int) -> None:
        """A player has seen their cards in another way than by DM, so the timer need not wait for that."""
        self._timers.has_cards(user)

    def add(self, queued: Iterable[Queued] = (), posts: Iterable[Posted] = ()) -> None:
        for post in posts:
            if post.standing is Standing.LIVE:
                self._live[post.event.to] = post
            elif post.standing is Standing.STALE:
                self._live.pop(post.event.to, None)
                self._stale.queue.append(post)
            elif (live := self._live.get(post.event.to)) and live.number == post.number:
                del self._live[post.event.to]
        for item in queued:
            self._lane(item.event).queue.append(item)
            self._timers.expect(item)
            if isinstance(item.event, _Redraws):
                self._changes += 1
                self._services.presenter.sketches_changed(self._table.place)

    def wake(self) -> None:
        for lane in self._all_lanes():
            lane.wake()
        self._stale.wake()

    def close(self) -> None:
        """Call this when it is empty for good. It holds its table weakly, so nothing may run after that."""
        self._stale.close()
        for lane in self._all_lanes():
            lane.close()
        self._timers.close()

    def _all_lanes(self) -> Iterable[Lane[Queued]]:
        return chain(self._lanes.values(), self._talk.values(), [self._reports])

    def _lane(self, event: Told) -> Lane[Queued]:
        if isinstance(event, Reported):
            return self._reports
        to = event.to
        if to not in self._lanes:
            self._lanes[to] = Lane(self._name, self._services, self._tell, partial(self._lane_done, to))
        if not isinstance(event, events.Talked):
            return self._lanes[to]
        if to not in self._talk:
            self._talk[to] = Lane(self._name, self._services, self._tell, self._done, behind=self._lanes[to])
        return self._talk[to]

    async def _lane_done(self, to: int) -> None:
        if to in self._talk:
            self._talk[to].wake()
        await self._done()

    async def _done(self) -> None:
        await self._table.all_told()

    async def _tell(self, item: Queued) -> None:
        """Deliver the first item of a lane. If this raises, the lane tries again."""
        in_channel = item.event.to == CHANNEL and self._lane(item.event) is not self._reports
        changes = self._changes
        if in_channel:
            self.waiting_since = self.waiting_since or self._services.clock.now()
        shown, posts = await self._show(item)
        if in_channel:
            self.waiting_since = None
            await self._table.channel_works()
        # Start the timer before deleting the event, or a crash in between would leave it stopped.
        await self._timers.settled(item, shown)
        await self._record(item, posts)
        # A sketch that was withheld while this was on its way: the redrawing may not have known of the post.
        if changes != self._changes and not in_channel:
            for post in posts:
                if post.standing is not Standing.STALE and sketches_in(post.event):
                    with suppress(TryLater):
                        await self._courier.edit(post, 0, redraw=True)

    async def _show(self, item: Queued) -> tuple[Told, list[Posted]]:
        """Returns the event as it was shown, and the posts whose stored record must change."""
        event, live = item.event, self._live.get(item.event.to)
        if item.number not in self._unrecorded and second_look.is_dropped(self._table.game, event):
            return event, []
        rewriting = live is not None and _same_post(live.event, event)
        if self._overtaken(event, rewriting=rewriting):
            return event, []
        if live and rewriting:
            edited = replace(live, event=self._timers.with_deadline(event))
            redraw = _needs_redrawing(live.event, event)
            await self._courier.edit(edited, self._lane(event).failing_for, redraw=redraw)
            return edited.event, [edited]
        event, sent = await self._send_once(item)
        posts = [_closed(live)] if live and isinstance(event, Live | Closing) else []
        if sent and (isinstance(event, Live) or sketches_in(event)):
            standing = Standing.LIVE if isinstance(event, Live) else Standing.CLOSED
            posts.append(Posted(item.number, sent.channel, sent.message, standing, event))
        return event, posts

    async def _record(self, item: Queued, posts: list[Posted]) -> None:
        game = self._game
        statements = [games.dequeue(game, item.number), *(games.save_post(game, post) for post in posts)]
        if isinstance(item.event, events.Album):
            _, sent = self._unrecorded[item.number]
            album = [Pictured(sent.channel, each) for each in sent.messages] if sent else []
            statements.append(finished.save_album(self._table.game, album, self._services.clock.now()))
        await self._services.db.write(*statements)
        self._unrecorded.pop(item.number, None)
        self.add(posts=posts)
        self._stale.wake()

    def _overtaken(self, event: Told, *, rewriting: bool) -> bool:
        """Whether an edit, a hand or a warning can be dropped because something newer is queued.

        A hand is not dropped for its own edit. Discord may have it already, and only its nonce can tell.
        """
        perishable = (
            rewriting
            or isinstance(event, events.TimeRunningOut)
            or (isinstance(event, Live) and event.to != CHANNEL)
        )
        behind = [later.event for later in islice(self._lane(event).queue, 1, None)]
        if isinstance(event, _CALLS) and any(map(_paused_by_outage, behind)):
            return True  # it would call people to a game that they left long ago
        if isinstance(event, events.RoundTold):  # only its own next edit would lift its spoiler
            behind = [later for later in behind if _same_post(event, later)]
        if isinstance(event, events.TimeRunningOut) and event.last_call:  # it holds for the rest of its stage
            behind = [e for e in behind if not (isinstance(e, events.Stage) and e.phase is event.phase)]
        return perishable and any(
            isinstance(later, Live | Closing) and (rewriting or not _same_post(event, later))
            for later in behind
        )

    async def _send_once(self, item: Queued) -> tuple[Told, Sent | None]:
        """Returns the event as it was shown, and its message, which is None if Discord refused it."""
        if item.number not in self._unrecorded:
            event, sent = self._timers.with_deadline(item.event), None
            if isinstance(event, _Redraws):
                await self._redraw(event)
            if _has_post(event):
                sent = await self._courier.send(event, item, self._lane(event).failing_for)
            self._unrecorded[item.number] = (event, sent)
        return self._unrecorded[item.number]

    async def _close(self, post: Posted) -> None:
        await self._courier.edit(post, self._stale.failing_for)
        await self._services.db.write(games.save_post(self._game, replace(post, standing=Standing.CLOSED)))

    async def _redraw(self, event: _Redraws) -> None:
        only_for = event.only_for if isinstance(event, Redrawn) else None
        for post in await games.posts(self._services.db, self._game):
            if set(event.rounds) & set(sketches_in(post.event)) and only_for in (None, post.event.to):
                await self._courier.edit(post, 0, redraw=True)  # never given up, however long it takes


def _has_post(event: Told) -> bool:
    """An event without a post only closes the post before it."""
    if isinstance(event, events.RoundEnded):
        return event.posted
    return not isinstance(event, events.HandClosed | Redrawn)


def _closed(post: Posted) -> Posted:
    """A show's post looks the same when it is closed, unless it tells of a hold, so it needs no edit."""
    unchanged = isinstance(post.event, events.RoundTold) and not post.event.held
    return replace(post, standing=Standing.CLOSED if unchanged else Standing.STALE)


def _same_post(shown: Told, event: Told) -> bool:
    return isinstance(shown, Live) and isinstance(event, Live) and shown.post == event.post


def _paused_by_outage(event: Told) -> bool:
    return isinstance(event, events.Paused) and event.halt is Halt.OUTAGE


def _needs_redrawing(shown: Told, event: Told) -> bool:
    """After a swap, or when the canvas has come or gone, more than a hand's first line changes.

    A show's post gets another picture when its message is due.
    """
    if isinstance(shown, events.RoundTold) and isinstance(event, events.RoundTold):
        return shown.due != event.due
    return (
        isinstance(shown, events.HandDealt)
        and isinstance(event, events.HandDealt)
        and (shown.hand, shown.canvas) != (event.hand, event.canvas)
    )
