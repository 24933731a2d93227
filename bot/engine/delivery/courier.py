"""Sends one post or edit to Discord, and decides what to do if that fails."""

import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import Protocol, TypeVar

from msgspec.structs import replace

from bot.engine.delivery import daily_reports, day_posts, reports
from bot.engine.presenter import (
    ChannelGone,
    GuessesRefused,
    NoAccess,
    Place,
    Rejected,
    Sent,
    TryLater,
    Undelivered,
)
from bot.engine.services import Services
from bot.rules.model import actions
from bot.rules.model.daily_events import DailyReported, DayPost
from bot.rules.model.events import CHANNEL, Album
from bot.rules.model.moderation_events import Reported
from bot.rules.model.state import Game
from bot.rules.model.told import Told
from bot.rules.model.typed_words import typed_in
from bot.rules.play.second_look import as_it_stands
from bot.rules.play.word_gate import gated_again
from bot.store.database import NotSaved
from bot.store.games import Posted, Queued, Standing

log = logging.getLogger(__name__)

T = TypeVar("T")

PATIENCE = 120
"""After failing this long, a channel post is also tried without its pictures; a DM or an edit is given up."""
ALBUM_KEPT = 7 * 24 * 3600
"""How long an album is kept if it can be sent neither to the channel nor to the dealer."""
ALBUM_RETRY = 15 * 60


class Listener(Protocol):
    """The table, which is told whether its posts get through."""

    @property
    def place(self) -> Place: ...

    @property
    def game(self) -> Game: ...

    async def report(self, action: actions.Action) -> None: ...

    def channel_failed(self, since: float) -> None: ...

    async def channel_works(self) -> None: ...

    async def all_told(self) -> None: ...


class Courier:
    """Each method raises `TryLater` for as long as trying again is worth it."""

    def __init__(self, table: Listener, services: Services) -> None:
        self._table = table
        self._services = services
        self._album: tuple[Told, Queued] | None = None
        """The album as it stood when its first post was tried, and the item with that try's nonce."""
        self._outdated: list[tuple[int, int]] = []
        """The channel and message of each post of an album that is to be sent again."""

    async def send(self, event: Told, item: Queued, failing_for: float) -> Sent | None:
        """Returns None if Discord will never accept the post, or if nothing is left of it."""
        if isinstance(event, DayPost):
            for action in await day_posts.withdrawals(self._services.members, self._table.game, event):
                await self._table.report(action)
            if day_posts.is_empty(self._table.game, event):
                return None
        return await (self._send_album if isinstance(event, Album) else self._send)(event, item, failing_for)

    async def _send_album(self, album: Told, item: Queued, failing_for: float) -> Sent | None:
        """An album is slow to draw and upload. If a kick or a report changes it meanwhile, it is replaced."""
        while True:
            while self._outdated:
                with suppress(Rejected):
                    await self._services.presenter.delete(*self._outdated[-1])
                self._outdated.pop()
            begun, item = self._album = self._album or (as_it_stands(self._table.game, album), item)
            sent = await self._send(album, item, failing_for)
            if sent is None or (current := as_it_stands(self._table.game, album)) == begun:
                self._album = None
                return sent
            self._outdated = [(sent.channel, message) for message in sent.messages]
            self._album = current, Queued(item.number, album)

    async def _send(self, event: Told, item: Queued, failing_for: float) -> Sent | None:
        in_channel, impatient = event.to == CHANNEL, failing_for > PATIENCE
        started, event = self._services.clock.now(), as_it_stands(self._table.game, event)
        if isinstance(event, Reported):
            game = self._table.game
            return await reports.deliver_event(self._services, game, event, item.nonce, patient=not impatient)
        if isinstance(event, DailyReported):
            return await daily_reports.deliver_event(
                self._services, self._table.place, event, item.nonce, patient=not impatient
            )
        try:
            return await self._despite_automod(
                event, partial(self._post, item=item, plain_if_failing=impatient)
            )
        except NotSaved:
            raise
        except TryLater:
            if in_channel:
                self._table.channel_failed(started)
            if in_channel or not impatient:
                raise
        except Rejected as error:
            if isinstance(event, Album):
                return await self._rescue(event, item, error, failing_for)
            if isinstance(event, DayPost) and isinstance(error, NoAccess) and started < event.next_post:
                # Its turns are told nowhere else, so it waits for the right to post until the next is due.
                raise TryLater(after=min(failing_for + 15, ALBUM_RETRY)) from error
            if in_channel:
                await self._report_refusal(error)
        except Exception:
            log.exception("Game %s: a post could not be made, and is left out", self._table.place.game)
        return None

    async def edit(self, post: Posted, failing_for: float, *, redraw: bool = False) -> None:
        async def rewrite(event: Told) -> None:
            await self._services.presenter.rewrite(
                self._table.place, replace(post, event=event), redraw=redraw
            )

        try:
            if not isinstance(post.event, Reported):
                await self._despite_automod(as_it_stands(self._table.game, post.event), rewrite)
            elif (report := reports.report_of(self._table.game, post.event)).decision:
                sent = Sent(post.channel, post.message)
                await self._services.presenter.edit_report(self._table.place, report, sent)
        except NotSaved:
            raise
        except TryLater:
            if failing_for <= PATIENCE:
                raise
        except Rejected:
            pass  # The post was deleted, or its thread is archived. The game goes on without it.
        except Exception:
            log.exception("Game %s: a post could not be edited", self._table.place.game)

    async def _despite_automod(self, event: Told, show: Callable[[Told], Awaitable[T]]) -> T:
        """AutoMod does not say which words it means, so all the post's guesses are left out from here on."""
        try:
            return await show(event)
        except GuessesRefused:
            log.warning("Game %s: AutoMod refused a post, so its guesses are left out", self._table.game.id)
        await self._table.report(actions.Withhold(typed_in(event)))
        return await show(gated_again(self._table.game, event))

    async def _post(self, event: Told, item: Queued, *, plain_if_failing: bool) -> Sent:
        send = partial(self._services.presenter.send, self._table.place, event, item.nonce)
        try:
            return await send()
        except Undelivered as error:
            if not (isinstance(error, TryLater) and plain_if_failing):
                raise
        except Exception:
            log.exception("Game %s: a post goes out without its pictures", self._table.place.game)
            return await send(plain=True)
        sent = await send(plain=True)
        # The pictures may not have been to blame: the outage may have ended between the two tries.
        with suppress(TryLater):
            await self.edit(
                Posted(item.number, sent.channel, sent.message, Standing.LIVE, event), 0, redraw=True
            )
        return sent

    async def _rescue(self, album: Album, item: Queued, error: Rejected, failing_for: float) -> Sent | None:
        """An album is the only copy of a game's sketches. If the channel refuses it, the dealer gets it."""
        game, hopeful = self._table.game, isinstance(error, NoAccess)
        if not failing_for:
            log.warning("Game %s: Discord refused its album (%s), so it goes to the dealer", game.id, error)
        if game.dealer.id not in (*game.kicked, *game.forgotten):
            try:
                to_dealer = replace(album, to=game.dealer.id)
                return await self._services.presenter.send(self._table.place, to_dealer, f"{item.nonce}d")
            except Undelivered as failure:
                hopeful |= isinstance(failure, TryLater)
        ended = max(round_.ended for round_ in game.rounds)
        if hopeful and self._services.clock.now() < ended + ALBUM_KEPT:
            raise TryLater(after=min(failing_for + 15, ALBUM_RETRY))
        log.warning("Game %s: its album could not be delivered, and is deleted", game.id)
        return None

    async def _report_refusal(self, error: Rejected) -> None:
        log.warning("Game %s: Discord refused a post (%s)", self._table.place.game, error)
        if isinstance(error, ChannelGone):
            await self._table.report(actions.LoseChannel())
        elif isinstance(error, NoAccess):
            await self._table.report(actions.LoseAccess())
