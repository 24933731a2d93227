"""The engine's side of the canvas. A round's link is alive exactly while its player holds the pencil."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress

from bot.art.intake import canvas_ink
from bot.art.sketch import first_lines
from bot.engine.party_pages import PartyPages
from bot.engine.presenter import channel_url
from bot.engine.sketches.links import Links
from bot.engine.sketches.page import DeadLink, Draft, Ending, How, NotNow, PageState
from bot.engine.sketches.party_protocol import Move, PartyState
from bot.engine.sketches.routing import Routing
from bot.engine.sketches.sheets import PRACTICE, Sheet
from bot.engine.tables import Tables
from bot.language import deferred
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.state import Game
from bot.store import sketches
from bot.store.database import NotSaved

_NOT_NOW = {
    Reason.PAUSED: deferred(
        "The game is paused. Your drawing is kept, and you can send it when the game goes on."
    ),
    Reason.NOT_SAVED: deferred(
        "The bot cannot save anything just now. Keep this page open and try again in a moment."
    ),
    Reason.TOO_LATE: deferred("Time is up. What was last saved is sent for you."),
}


class CanvasPages:
    def __init__(self, tables: Tables, sheets: Routing, links: Links) -> None:
        self._tables = tables
        self._sheets = sheets
        self._links = links
        self._pools = tables.services.pools
        self._parties = PartyPages(tables, links)

    async def look(self, token: str) -> PageState:
        return self._sheet(token).page()

    async def first_sketch(self, token: str) -> bytes | None:
        return await self._sheet(token).first_sketch()

    async def first_lines(self, token: str) -> bytes | None:
        first = await self.first_sketch(token)
        return first and await self._pools.sketches.run(first_lines, first)

    async def strokes(self, token: str) -> bytes | None:
        return await self._sheet(token).strokes()

    async def save(self, token: str, draft: Draft) -> None:
        labelled = Draft(draft.strokes, draft.picture and canvas_ink.labelled(draft.picture), draft.replaces)
        with _refusals():
            await self._sheet(token).save(labelled)

    async def over_draft(self, token: str, picture: bytes | None) -> bytes | None:
        sheet = self._sheet(token)
        saved = await sheet.draft_picture()
        if not saved and sheet.page().sketch:
            return None  # the sending withdrew the older marks' picture, so this is only a part of the sheet
        if saved and picture:
            return await self._pools.read(canvas_ink.stacked, saved, picture)
        return saved or picture

    async def send(self, token: str, picture: bytes) -> bytes | None:
        with _refusals():
            return await self._sheet(token).send(canvas_ink.labelled(picture))

    async def ending(self, token: str) -> Ending:
        with suppress(DeadLink):
            self._sheet(token)
            raise NotNow(deferred("This round is still being drawn."))
        name, user = self._links.read(token)
        table = self._tables.get(name.game)
        if table is None:
            return Ending(How.PRACTICE_OVER if name.game == PRACTICE else How.GAME_OVER)
        return Ending(_how(table.game, name.round, user), channel_url(table.game.guild, table.game.channel))

    async def sent(self, token: str) -> bytes | None:
        name, _user = self._links.read(token)
        picture = await sketches.drawn(self._tables.services.db, *name)
        # Asked after the reading, in which it may have been taken down.
        return picture if (await self.ending(token)).how is How.SENT else None

    def check_party(self, token: str) -> None:
        self._parties.read(token)

    async def party(self, token: str) -> PartyState:
        return self._parties.look(token)

    async def party_picture(self, token: str, key: int, *, noisy: bool) -> bytes | None:
        return await self._parties.picture(token, key, noisy=noisy)

    async def play(self, token: str, move: Move) -> bool:
        return await self._parties.play(token, move)

    def _sheet(self, token: str) -> Sheet:
        with _refusals():
            sheet = self._sheets.named(*self._links.read(token))
            sheet.check()
            return sheet


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except NotSaved as error:
        raise NotNow(_NOT_NOW[Reason.NOT_SAVED]) from error
    except Refusal as refusal:
        if refusal.reason in _NOT_NOW:
            raise NotNow(_NOT_NOW[refusal.reason]) from refusal
        raise DeadLink from refusal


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
