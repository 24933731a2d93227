"""What a link lets its holder see. A link names one round of a game, or a seat at a party."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.engine.pages import moves, scenes, sheet_views, shows
from bot.engine.pages.party_protocol import Scene
from bot.engine.pages.protocol import Ending, How, Request, Timer, Turns, View
from bot.engine.participant import Participant
from bot.engine.sketches.sheets import RoundSheet
from bot.engine.table import Table
from bot.engine.waiting_pages import Watchers
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.rules.modes import party_view
from bot.rules.play import deadlines, withholding
from bot.store import sketches

WayBack = Callable[[int | None, int], str]
"""The address of a server's channel."""


class Seen(NamedTuple):
    view: View
    sheet: RoundSheet | None = None
    """The one that the view shows."""
    deadline: float | None = None


def timed(table: Table, view: View, sheet: RoundSheet | None = None) -> Seen:
    """A view with the table's timer."""
    timer = table.game.timer
    deadline = timer.deadline if timer and table.running else None
    shown = Timer(deadlines.seconds_left(timer, table.now()), deadline is not None) if timer else None
    return Seen(replace(view, timer=shown), sheet, deadline)


def ended(how: How, key: int = 0, back_url: str | None = None) -> Seen:
    return Seen(View(ending=Ending(how, key), back_url=back_url))


class Seat(ABC):
    """What one link shows and allows. It has no pictures and no moves but those that its kind adds."""

    shut_out = How.NO_SEAT
    """What it shows while `may_look` is false."""

    @abstractmethod
    def look(self) -> Seen: ...

    def watched(self) -> tuple[Watchers, ...]:
        """Whoever is in these is called when what the seat sees may have changed."""
        return ()

    async def may_look(self) -> bool:
        """Whether its holder may still read the game's channel."""
        return True

    async def sketch(self, key: int, *, noisy: bool) -> bytes | None:
        """None unless its holder may see that round's sketch now."""
        return None

    async def animation(self, key: int) -> bytes | None:
        return None

    def turns(self, *, latest: bool) -> Turns:
        raise Refusal(Reason.NOT_SEATED)

    def player(self) -> Participant:
        raise Refusal(Reason.NOT_SEATED)

    async def play(self, move: Request) -> bool:
        """Whether it was a guess that left nothing to find."""
        return await moves.play(self.player(), move)


class TableSeat(Seat):
    """At a game that is being played."""

    def __init__(self, table: Table, user: int) -> None:
        self._table = table
        self._user = user

    def watched(self) -> tuple[Watchers, ...]:
        return (self._table.watchers,)

    async def may_look(self) -> bool:
        return await self._table.gate.may_look(self._user)

    async def sketch(self, key: int, *, noisy: bool) -> bytes | None:
        picture = await sketches.picture(self._table.services.db, self._table.game.id, key, noisy=noisy)
        # This is asked after the reading, during which the sketch may have been taken down.
        return picture if self._may_see(key, noisy=noisy) else None

    @abstractmethod
    def _may_see(self, key: int, *, noisy: bool) -> bool: ...


class PlayerSeat(TableSeat):
    def __init__(self, table: Table, user: int, way_back: WayBack) -> None:
        super().__init__(table, user)
        self._back_url = way_back(table.game.guild, table.game.channel)

    def player(self) -> Participant:
        game = self._table.game
        if not (game.player(self._user) and game.at_table(self._user)):
            raise Refusal(Reason.NOT_SEATED)
        return Participant(self._table, game.person(self._user))

    def _may_see(self, key: int, *, noisy: bool) -> bool:
        return withholding.may_show(self._table.game, key, self._user) and self._is_due(key, noisy=noisy)

    @abstractmethod
    def _is_due(self, key: int, *, noisy: bool) -> bool:
        """Whether the game has come to where this player sees that sketch."""

    def _sheet(self, key: int) -> RoundSheet | None:
        sheet = RoundSheet(self._table, key, self._user)
        try:
            sheet.check()
        except Refusal:
            return None
        return sheet

    def _in_play(self, sheet: RoundSheet | None, scene: Scene | None = None) -> Seen:
        table = self._table
        table.outbox.has_cards(self._user)
        to_draw = sheet_views.of_round(table.game, sheet.name.round, self._user) if sheet else None
        return timed(table, View(to_draw, scene, back_url=self._back_url), sheet)

    def _ended(self, how: How, key: int = 0) -> Seen:
        return ended(how, key, self._back_url)


class RoundSeat(PlayerSeat):
    def __init__(self, table: Table, key: int, user: int, way_back: WayBack) -> None:
        super().__init__(table, user, way_back)
        self._key = key

    def look(self) -> Seen:
        if sheet := self._sheet(self._key):
            return self._in_play(sheet)
        if self._table.cleared:
            return self._ended(How.GAME_OVER)
        return self._ended(_how(self._table.game, self._key, self._user), self._key)

    def _is_due(self, key: int, *, noisy: bool) -> bool:
        return key == self._key and not noisy and self.look().view.ending == Ending(How.SENT, key)


class PartySeat(PlayerSeat):
    """From a rematch's lobby until the game's end, when `LastScreen` takes over."""

    def look(self) -> Seen:
        game = self._table.game
        if game.phase is Phase.OVER:
            return self._ended(How.GAME_OVER)
        if game.phase is Phase.LOBBY and game.player(self._user):
            return Seen(View(scene=scenes.lobby(game, self._user), back_url=self._back_url))
        try:
            seen = party_view.view(game, self._user)
        except Refusal:
            return self._ended(How.NO_SEAT)
        sheet = self._sheet(seen.outgoing.round.key) if seen.outgoing else None
        table, showing = self._table, game.phase is Phase.SHOW
        show = shows.show(game, self._user, table.now(), running=table.running) if showing else None
        return self._in_play(sheet, scenes.scene(seen, self._user, show))

    def turns(self, *, latest: bool) -> Turns:
        party_view.check_seat(self._table.game, self._user)
        return shows.turns(self._table.game, self._user, latest=latest)

    def _is_due(self, key: int, *, noisy: bool) -> bool:
        with suppress(Refusal):
            return party_view.may_see(self._table.game, self._user, key, noisy=noisy)
        return False


class Gone(Seat):
    """A round or a practice whose game is over."""

    def __init__(self, how: How) -> None:
        self._how = how

    def look(self) -> Seen:
        return ended(self._how)


def _how(game: Game, key: int, user: int) -> How:
    """Whoever lost the pencil, or was kicked, learns nothing of what became of the round."""
    round_ = next((round_ for round_ in game.rounds if round_.key == key), None)
    if round_ is None or round_.illustrator != user or user in game.kicked:
        return How.PENCIL_LOST
    if round_.taken_down:
        return How.TAKEN_DOWN
    if round_.sent:
        return How.SENT
    if round_.cut_short:
        return How.CUT_SHORT
    return How.UNSENT if round_.outcome else How.PENCIL_LOST
