"""One open page: it is told what its seat sees whenever that changes, and its requests are carried out."""

import asyncio
import logging
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, MutableMapping

from msgspec.structs import replace

from bot.engine.pages import protocol
from bot.engine.pages.draft import Draft
from bot.engine.pages.protocol import Done, Draw, Extend, Marks, ToPage, Undo
from bot.engine.pages.seats import Seat, Seen, ended
from bot.engine.runtime.turnstile import Turnstile
from bot.engine.sketches.sheets import RoundSheet
from bot.engine.waiting_pages import Watchers
from bot.language import WordedError, deferred
from bot.rules.model import actions
from bot.rules.model.refusals import Reason, Refusal

log = logging.getLogger(__name__)

_FAILED = deferred("Something went wrong in the bot, so that was not taken. Try again.")
_MOVED_ON = deferred("The game has moved on, so that was not taken.")
_NOT_SAVED = deferred("The bot cannot save anything just now. Keep this page open and try again in a moment.")
_NO_REMATCH = deferred("A rematch cannot be opened from here. Look for the next game in the channel.")
_REFUSALS = {
    Reason.BARRED: deferred("You cannot play on this server. Its moderators can tell you why."),
    Reason.MAY_NOT_WRITE: deferred(
        "You cannot write in the game's channel just now, so you cannot play. Join again once you can."
    ),
    Reason.PAUSED: deferred("The game is paused. Try again once it goes on."),
    Reason.TOO_LATE: deferred("The timer had run out by then."),
    Reason.TOO_FAST: deferred("That was too fast. Try again in a moment."),
    Reason.BAD_TEXT: deferred("A guess takes from 1 to {most} characters.", most=actions.MAX_GUESS_LENGTH),
    Reason.ALREADY_GUESSED: deferred("That has been guessed already, so it costs no guess. Try another."),
    Reason.CHANNEL_BUSY: _NO_REMATCH,
    Reason.NO_REMATCH: _NO_REMATCH,
    Reason.NOT_IN_REMATCH: _NO_REMATCH,
    Reason.TOO_FEW_PLAYERS: deferred("There are too few players. The game goes on when someone joins."),
    Reason.NO_SWAP: deferred("You can swap once a game, and only before you send your sketch."),
}


class Page:
    """One task runs through `messages`, while another calls `answer` for one request after the other."""

    def __init__(
        self,
        seat: Seat,
        drafts: MutableMapping[str, Draft],
        next_seat: Callable[[], Awaitable[Seat | None]],
        turnstile: Turnstile,
    ) -> None:
        """`drafts` holds those of all open pages, by the names of their sheets.

        `next_seat` gives the seat that takes over, if one does: the last screen, or a visit as it stands.
        """
        self._seat = seat
        self._turnstile = turnstile
        self._drafts = drafts
        self._next_seat = next_seat
        self._watched: tuple[Watchers, ...] = ()
        self._told: object = None
        self._sheet = ""
        self._draft: Draft | None = None
        self._request: protocol.Request | None = None
        self._outgoing: deque[ToPage] = deque()
        self._stale = True
        self._news = asyncio.Event()

    @property
    def unsent(self) -> int:
        return len(self._outgoing)

    async def messages(self) -> AsyncGenerator[ToPage]:
        """All that the page is to be sent. Changes that come in a rush make one `View`."""
        self._watch(self._seat.watched())
        try:
            while True:
                self._news.clear()
                if self._stale:
                    self._stale = False
                    for message in await self._look():
                        yield message
                elif self._outgoing:
                    yield self._outgoing.popleft()
                else:
                    await self._news.wait()
        finally:
            self._watch(())
            self._follow("", None)

    async def answer(self, request: protocol.Request) -> Done:
        self._request = request
        try:
            done = Done(request.n, solved=await self._carry_out(request))
        except WordedError as error:
            done = Done(request.n, str(error.sentence))
        except Refusal as refusal:
            done = _refused(request, refusal.reason)
        except Exception:
            # Unanswered, it would come again after each break, and hold up every request behind it.
            log.exception("Unexpected failure in a page's %s", type(request).__name__)
            done = Done(request.n, str(_FAILED))
        self._stale |= done.refusal is not None or not isinstance(request, protocol.Edit | protocol.Ping)
        self._tell(done)
        return done

    def _watch(self, watched: tuple[Watchers, ...]) -> None:
        for watchers in self._watched:
            watchers.discard(self._changed)
        self._watched = watched
        for watchers in watched:
            watchers.add(self._changed)

    def _changed(self) -> None:
        """News waits its turn, unless an answer takes it along."""
        if not self._stale:
            self._stale = True
            self._turnstile.set_in_turn(self._news)

    def _tell(self, message: ToPage) -> None:
        self._outgoing.append(message)
        self._news.set()

    def _edited(self, edit: Draw | Extend | Undo) -> None:
        if edit is not self._request:
            self._tell(edit)

    async def _look(self) -> list[ToPage]:
        welcome = await self._seat.may_look()
        if seat := await self._next_seat():
            self._seat = seat
            self._watch(seat.watched())
        seen = self._seat.look() if welcome else ended(self._seat.shut_out)
        name = seen.view.sheet.name if seen.view.sheet else ""
        if seen.sheet and name != self._sheet:
            draft = await self._draft_of(seen.sheet, name)
            self._follow(name, draft)
            self._told = _essence(seen)
            return [seen.view, Marks(name, draft.marks)]
        if name != self._sheet:
            self._follow("", None)
        told, self._told = self._told, _essence(seen)
        return [] if told == self._told else [seen.view]

    def _follow(self, sheet: str, draft: Draft | None) -> None:
        if self._draft:
            self._draft.watchers.discard(self._edited)
        self._sheet, self._draft = sheet, draft
        if draft:
            draft.watchers.add(self._edited)

    async def _draft_of(self, sheet: RoundSheet, name: str) -> Draft:
        draft = self._shared(sheet, name)
        await draft.load()
        return draft

    def _shared(self, sheet: RoundSheet, name: str) -> Draft:
        return self._drafts.get(name) or self._drafts.setdefault(name, Draft(sheet.canvas()))

    def _named(self, name: str) -> RoundSheet:
        seen = self._seat.look()
        if not (seen.sheet and seen.view.sheet and seen.view.sheet.name == name):
            raise Refusal(Reason.ROUND_OVER)
        return seen.sheet

    async def _carry_out(self, request: protocol.Request) -> bool:
        """Whether it was a guess that left nothing to find."""
        match request:
            case protocol.Ping():
                pass
            case Draw() | Extend() | Undo():
                known = self._draft if request.sheet == self._sheet else None
                await (known or await self._draft_of(self._named(request.sheet), request.sheet)).edit(request)
            case protocol.Send():
                await self._named(request.sheet).send_draft()
            case protocol.DrawOn() | protocol.Keep():
                key, player = self._named(request.sheet).name.round, self._seat.player()
                kind = actions.DrawOn if isinstance(request, protocol.DrawOn) else actions.KeepSketch
                await player.act(kind(by=player.who.id, round=key))
            case protocol.Browse():
                self._tell(self._seat.turns(latest=request.latest))
            case _:
                return await self._seat.play(request)
        return False


def _refused(request: protocol.Request, reason: Reason) -> Done:
    if reason is Reason.NOT_SAVED:
        return Done(request.n, str(_NOT_SAVED), again=True)
    # The view shows what became of a sheet that is closed, and it may well be that this very Send closed it.
    closed = isinstance(request, protocol.Send) and reason in (Reason.ROUND_OVER, Reason.ALREADY_SENT)
    return Done(
        request.n, None if closed or reason is Reason.REPEATED else str(_REFUSALS.get(reason, _MOVED_ON))
    )


def _essence(seen: Seen) -> object:
    """A view that differs only by the time that has passed is no news."""
    view = seen.view
    if view.scene and view.scene.show and seen.deadline:
        view = replace(view, scene=replace(view.scene, show=replace(view.scene.show, elapsed=0)))
    return (replace(view, timer=None), seen.deadline) if seen.deadline else view
