"""The engine as the canvas's server knows it: a link's token in, a page or a picture out."""

from functools import partial
from weakref import WeakValueDictionary

from bot.art.sketch import first_lines
from bot.engine.engine import Engine
from bot.engine.pages.big_screen import ClosingSeat, ScreenSeat
from bot.engine.pages.desk import DeskPage, DeskSeat
from bot.engine.pages.draft import Draft
from bot.engine.pages.last_screen import LastScreen
from bot.engine.pages.links import Links
from bot.engine.pages.page import Page
from bot.engine.pages.practice_seat import PracticeSeat
from bot.engine.pages.protocol import How
from bot.engine.pages.seats import Gone, PartySeat, RoundSeat, Seat, WayBack
from bot.engine.pages.tiles import Tiles
from bot.engine.pages.visit_seat import VisitSeat
from bot.engine.presenter import Place, channel_url
from bot.engine.sketches.sheets import DAILY, WHOLE_PARTY, RoundSheet
from bot.rules.model.views import Phase
from bot.store import sketches


class Pages:
    """Every method raises `BadLink`."""

    def __init__(self, engine: Engine, links: Links) -> None:
        self.way_back: WayBack = channel_url
        self.links = links
        self._engine = engine
        self._tables = engine.tables
        self._practices = engine.practices
        self._drafts = WeakValueDictionary[str, Draft]()
        self._tiles = Tiles(engine.services.pools.sketches)

    def open(self, token: str) -> Page:
        kind = DeskPage if self.links.read(token)[0].is_desk else Page
        return kind(
            self._seat(token), self._drafts, partial(self._may_look, token), partial(self._loaded_seat, token)
        )

    async def picture(self, token: str, kind: str, key: int) -> bytes | None:
        """The kinds are listed in `protocol`. None unless the player may see that picture now."""
        if not await self._may_look(token):
            return None
        seat = await self._loaded_seat(token) or self._seat(token)
        if isinstance(seat, VisitSeat):
            key = seat.key(key)
            if kind == "marks":
                return await seat.marks(key)
        if kind == "animation":
            return await seat.animation(key) if isinstance(seat, LastScreen) else None
        if kind in ("drawn", "received"):
            return await seat.sketch(key, noisy=kind == "received")
        if kind == "tile":
            drawn = await seat.sketch(key, noisy=False)
            small = drawn and await self._tiles.of(drawn)
            # It may have been taken down meanwhile.
            return small if small and await seat.sketch(key, noisy=False) else None
        if kind == "marks":
            marks = await sketches.marks(self._tables.services.db, self.links.read(token)[0].game, key)
            return (marks or b"[]") if await seat.sketch(key, noisy=False) else None
        sheet = seat.look().sheet
        first = (
            await sheet.first_sketch() if isinstance(sheet, RoundSheet) and sheet.name.round == key else None
        )
        if first and kind == "lines":
            return await self._tables.services.pools.sketches.run(first_lines, first)
        return first

    async def _may_look(self, token: str) -> bool:
        name, user = self.links.read(token)
        if name.game == DAILY:
            return await VisitSeat(self._engine, name.round, user, self.way_back).may_look()
        if table := self._tables.get(name.game):
            return await table.gate.may_look(user)
        services = self._tables.services
        await services.finales.load(finale := services.finales.of(name.game))
        ended = finale.stored
        return not ended or await services.members.may_look(
            Place(name.game, ended.guild, ended.channel), user
        )

    async def _loaded_seat(self, token: str) -> LastScreen | VisitSeat | ClosingSeat | None:
        seat = self._seat(token)
        if not isinstance(seat, LastScreen | VisitSeat | ClosingSeat):
            return None
        await seat.load()
        return seat

    def _seat(self, token: str) -> Seat:
        name, user = self.links.read(token)
        if name.game == DAILY:
            return VisitSeat(self._engine, name.round, user, self.way_back)
        table = self._tables.get(name.game)
        if name.is_screen or name.is_desk:
            if table is None or table.game.phase is Phase.OVER:
                return ClosingSeat(self._engine, name, user, self.links)
            return ScreenSeat(table) if name.is_screen else DeskSeat(table, user)
        if name.is_practice:
            return (
                PracticeSeat(table, self._practices, user, self.way_back)
                if table
                else Gone(How.PRACTICE_OVER)
            )
        if table and name.round != WHOLE_PARTY:
            return RoundSeat(table, name.round, user, self.way_back)
        if table and table.game.phase is not Phase.OVER:
            return PartySeat(table, user, self.way_back)
        if name.round != WHOLE_PARTY:
            return Gone()
        return LastScreen(self._engine, name.game, user, self.links, self.way_back)
