"""A timer starts once its post is on screen and the players who must act have their cards.

So a backlog or an outage costs no player their time. When Discord holds up a DM, its player is asked in the
channel to press **My cards**, and the timer does not keep the other players waiting for it.
"""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import partial

from msgspec.structs import replace

from bot.engine.delivery.courier import PATIENCE, Listener
from bot.engine.presenter import URGENT
from bot.engine.runtime.clock import Alarm
from bot.engine.services import Services
from bot.rules.model import actions
from bot.rules.model.events import CHANNEL, Closing, Live
from bot.rules.model.told import Told
from bot.rules.play.timers import BLIP
from bot.store.database import NotSaved
from bot.store.games import Queued

HEAD_START = 1
"""Added to the deadline that a post shows, for the time that it takes to arrive."""
POSTS_A_SECOND = 15
"""The head start grows by a second for this many posts, since all must show the same deadline."""
DM_PATIENCE = 10
"""A DM is held up once it is this many seconds behind the timer's other posts and the bot's own backlog."""


@dataclass
class _Waiting:
    posts: dict[int, int] = field(default_factory=dict)
    """The number of each event that the timer waits for, and the channel or player it goes to."""
    promised: float = 0
    shown: list[float] = field(default_factory=list)
    """The deadlines that the posts show."""
    someone_is_ready: bool = False
    held: bool = False
    """The players whose DMs are held up have been told."""
    alarm: Alarm | None = None


class TimerStarter:
    def __init__(self, table: Listener, services: Services) -> None:
        self._table = table
        self._services = services
        self._name = f"starting the timer of game {table.place.game}"
        self._timers: defaultdict[int, _Waiting] = defaultdict(_Waiting)

    def expect(self, item: Queued) -> None:
        if timer := _timer_of(item.event):
            self._timers[timer].posts[item.number] = item.event.to

    def with_deadline(self, event: Told) -> Told:
        """If the event's timer has not started yet, fill in the deadline that it will have."""
        if not (isinstance(event, Live) and event.deadline is None):
            return event
        running = self._table.game.timer
        if running and running.serial == event.timer and running.deadline:
            return replace(event, deadline=running.deadline)
        backlog = 0 if isinstance(event, URGENT) else self._services.presenter.backlog
        waiting, soonest = self._timers[event.timer], self._services.clock.now() + event.seconds
        if not soonest <= waiting.promised <= soonest + backlog + BLIP:
            waiting.promised = soonest + int(backlog) + HEAD_START + len(waiting.posts) // POSTS_A_SECOND
        return replace(event, deadline=waiting.promised)

    async def settled(self, item: Queued, shown: Told) -> None:
        """Call this when a post is delivered or given up. If it raises, it may be called again."""
        if timer := _timer_of(item.event):
            waiting = self._timers[timer]
            waiting.posts.pop(item.number, None)
            waiting.someone_is_ready |= item.event.to != CHANNEL
            if isinstance(shown, Live) and shown.deadline:
                waiting.shown.append(shown.deadline)
            await self._review(timer)

    def has_cards(self, user: int) -> None:
        """A player has seen their cards in another way than by DM."""
        for timer, waiting in self._timers.items():
            if user in waiting.posts.values():
                waiting.posts = {number: to for number, to in waiting.posts.items() if to != user}
                waiting.someone_is_ready = True
                self._services.tasks.start(self._name, partial(self._on_its_own, timer))

    def close(self) -> None:
        self._timers.clear()

    async def _review(self, timer: int) -> None:
        waiting = self._timers[timer]
        if CHANNEL in waiting.posts.values():
            return
        if waiting.posts and not (waiting.held and waiting.someone_is_ready):
            self._wait(timer, PATIENCE if waiting.held else DM_PATIENCE)
            return
        shown = min(waiting.shown, default=0)
        agree = max(waiting.shown, default=0) - shown <= BLIP
        await self._table.report(actions.TurnTimer(timer, shown if agree else 0))
        if waiting.alarm:
            waiting.alarm.cancel()
        self._timers.pop(timer, None)

    def _wait(self, timer: int, seconds: float) -> None:
        waiting, services = self._timers[timer], self._services
        if waiting.alarm:
            waiting.alarm.cancel()
        # A first DM is two requests: one opens its channel.
        due = services.clock.now() + seconds + 2 * services.presenter.backlog
        waiting.alarm = services.tasks.at(due, self._name, partial(self._on_its_own, timer, overdue=True))

    async def _on_its_own(self, timer: int, *, overdue: bool = False) -> None:
        """Review a timer outside any lane. No lane will retry it, so it retries a failed write itself."""
        if not (waiting := self._timers.get(timer)):
            return
        try:
            if overdue and waiting.held:  # they were pinged twice, so they are like players with closed DMs
                waiting.someone_is_ready = True
            elif overdue:
                await self._table.report(
                    actions.HandsHeld(timer, tuple(dict.fromkeys(waiting.posts.values())))
                )
                waiting.held = True
            if timer in self._timers:
                await self._review(timer)
        except NotSaved:
            self._wait(timer, DM_PATIENCE)


def _timer_of(event: Told) -> int:
    """The number of the timer that waits for an event, or 0."""
    if isinstance(event, Live):
        return event.timer if event.deadline is None else 0
    return event.starts if isinstance(event, Closing) else 0
