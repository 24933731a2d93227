"""What a link lets its holder see. A link names one round of a game, or a seat at a party."""

from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple, Protocol, runtime_checkable

from msgspec.structs import replace

from bot.engine.pages import scenes, sheet_views, shows
from bot.engine.pages.party_protocol import Scene
from bot.engine.pages.protocol import Ending, How, Timer, Turns, View
from bot.engine.participant import Participant
from bot.engine.sketches.sheets import RoundSheet
from bot.engine.table import Table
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


class Seat(Protocol):
    @property
    def watchers(self) -> set[Callable[[], object]]:
        """These are called when what the seat sees may have changed."""

    def look(self) -> Seen: ...

    def player(self) -> Participant:
        """Raises `Refusal` unless the link can make moves in a game."""

    async def sketch(self, key: int, *, noisy: bool) -> bytes | None:
        """None unless the player may see that round's sketch now."""


@runtime_checkable
class Browsable(Protocol):
    """A seat that has a party's turns to browse."""

    def turns(self, *, latest: bool) -> Turns:
        """Raises `Refusal`."""


class _AtTable:
    def __init__(self, table: Table, user: int, way_back: WayBack) -> None:
        self._table = table
        self._user = user
        self._back_url = way_back(table.game.guild, table.game.channel)
        self.watchers = table.watchers

    def player(self) -> Participant:
        game = self._table.game
        if not (game.player(self._user) and game.at_table(self._user)):
            raise Refusal(Reason.NOT_SEATED)
        return Participant(self._table, game.person(self._user))

    async def sketch(self, key: int, *, noisy: bool) -> bytes | None:
        picture = await sketches.picture(self._table.services.db, self._table.game.id, key, noisy=noisy)
        # This is asked after the reading, during which the sketch may have been taken down.
        shown = withholding.may_show(self._table.game, key, self._user) and self._may_see(key, noisy=noisy)
        return picture if shown else None

    def _may_see(self, key: int, *, noisy: bool) -> bool:
        raise NotImplementedError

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
        return Seen(View(ending=Ending(how, key), back_url=self._back_url))


class RoundSeat(_AtTable):
    def __init__(self, table: Table, key: int, user: int, way_back: WayBack) -> None:
        super().__init__(table, user, way_back)
        self._key = key

    def look(self) -> Seen:
        if sheet := self._sheet(self._key):
            return self._in_play(sheet)
        if self._table.cleared:
            return self._ended(How.GAME_OVER)
        return self._ended(_how(self._table.game, self._key, self._user), self._key)

    def _may_see(self, key: int, *, noisy: bool) -> bool:
        return key == self._key and not noisy and self.look().view.ending == Ending(How.SENT, key)


class PartySeat(_AtTable):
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

    def _may_see(self, key: int, *, noisy: bool) -> bool:
        with suppress(Refusal):
            return party_view.may_see(self._table.game, self._user, key, noisy=noisy)
        return False


class Gone:
    """A round of a game that is over."""

    def __init__(self, how: How = How.GAME_OVER) -> None:
        self._how = how
        self.watchers: set[Callable[[], object]] = set()

    def look(self) -> Seen:
        return Seen(View(ending=Ending(self._how)))

    def player(self) -> Participant:
        raise Refusal(Reason.GAME_OVER)

    async def sketch(self, key: int, *, noisy: bool) -> None:
        return None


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
