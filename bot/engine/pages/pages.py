"""The engine as the canvas's server knows it: a link's token in, a page or a picture out."""

from functools import partial
from weakref import WeakValueDictionary

from bot.engine.engine import Engine
from bot.engine.pages.big_screen import ClosingSeat, ScreenSeat
from bot.engine.pages.desk import DeskPage, DeskSeat
from bot.engine.pages.draft import Draft
from bot.engine.pages.ended_seat import EndedSeat
from bot.engine.pages.last_screen import LastScreen
from bot.engine.pages.links import Links
from bot.engine.pages.page import Page
from bot.engine.pages.practice_seat import PracticeSeat
from bot.engine.pages.protocol import How
from bot.engine.pages.seats import Gone, PartySeat, RoundSeat, Seat, WayBack
from bot.engine.pages.tiles import Tiles
from bot.engine.pages.visit_seat import VisitSeat
from bot.engine.presenter import channel_url
from bot.engine.sketches.sheets import DAILY, WHOLE_PARTY, SheetName
from bot.rules.model.views import Phase
from bot.store import sketches


class Pages:
    """Every method raises `BadLink`."""

    def __init__(self, engine: Engine, links: Links) -> None:
        self.way_back: WayBack = channel_url
        self.links = links
        self._engine = engine
        self._drafts = WeakValueDictionary[str, Draft]()
        self._tiles = Tiles(engine.services.pools.sketches)

    def open(self, token: str) -> Page:
        name, user = self.links.read(token)
        kind = DeskPage if name.is_desk else Page
        next_seat = partial(self._loaded_seat, name, user)
        return kind(self._seat(name, user), self._drafts, next_seat, self._engine.services.turnstile)

    async def picture(self, token: str, kind: str, key: int) -> bytes | None:
        """The kinds are listed in `protocol`. None unless the player may see that picture now."""
        name, user = self.links.read(token)
        await self._engine.services.turnstile.wait()
        seat = self._seat(name, user)
        if not await seat.may_look():
            return None
        seat = await self._loaded_seat(name, user) or seat
        if isinstance(seat, VisitSeat):
            key = seat.key(key)
            if kind == "marks":
                return await seat.marks(key)
        if kind == "animation":
            return await seat.animation(key)
        if kind in ("drawn", "received"):
            return await seat.sketch(key, noisy=kind == "received")
        if kind == "tile":
            drawn = await seat.sketch(key, noisy=False)
            small = drawn and await self._tiles.of(drawn)
            # It may have been taken down meanwhile.
            return small if small and await seat.sketch(key, noisy=False) else None
        if kind == "marks":
            marks = await sketches.marks(self._engine.services.db, name.game, key)
            return (marks or b"[]") if await seat.sketch(key, noisy=False) else None
        sheet = seat.look().sheet
        if sheet is None or sheet.name.round != key:
            return None
        return await (sheet.first_lines() if kind == "lines" else sheet.first_sketch())

    async def _loaded_seat(self, name: SheetName, user: int) -> Seat | None:
        """The link's seat, if it is of a kind that has to be read anew after each change."""
        seat = self._seat(name, user)
        if not isinstance(seat, EndedSeat | VisitSeat):
            return None
        await seat.load()
        return seat

    def _seat(self, name: SheetName, user: int) -> Seat:
        engine, way_back = self._engine, self.way_back
        if name.game == DAILY:
            return VisitSeat(engine, name.round, user, way_back)
        table = engine.tables.get(name.game)
        in_play = table if table and table.game.phase is not Phase.OVER else None
        if name.is_screen or name.is_desk:
            kind = ScreenSeat if name.is_screen else DeskSeat
            return kind(in_play, user) if in_play else ClosingSeat(engine, name, user, self.links)
        if name.is_practice:
            return PracticeSeat(table, engine.practices, user, way_back) if table else Gone(How.PRACTICE_OVER)
        if name.round != WHOLE_PARTY:
            return RoundSeat(table, name.round, user, way_back) if table else Gone(How.GAME_OVER)
        if in_play:
            return PartySeat(in_play, user, way_back)
        return LastScreen(engine, name, user, self.links, way_back)
