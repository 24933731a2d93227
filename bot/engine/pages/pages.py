"""The engine as the canvas's server knows it: a link's token in, a page or a picture out."""

from functools import partial
from weakref import WeakSet, WeakValueDictionary

from cachetools import TTLCache

from bot.art.sketch import first_lines
from bot.engine.pages.draft import Draft
from bot.engine.pages.links import Links
from bot.engine.pages.page import Page
from bot.engine.pages.seats import Finale, PartySeat, PracticeSeat, RoundSeat, Seat, WayBack
from bot.engine.practice import Practices
from bot.engine.presenter import channel_url
from bot.engine.sketches.sheets import PRACTICE, WHOLE_PARTY, RoundSheet
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.rules.model.views import Phase, ScoreCard
from bot.rules.play.scoring import score_card
from bot.store import sketches

FINALE_SECONDS = 15 * 60
"""How long a page can still be told who won. Nothing else of the game is kept, and this only in memory."""


class Pages:
    """Every method raises `BadLink`."""

    def __init__(self, tables: Tables, practices: Practices, links: Links) -> None:
        self.way_back: WayBack = channel_url
        self.links = links
        self._tables = tables
        self._practices = practices
        self._drafts = WeakValueDictionary[str, Draft]()
        self._followed = WeakSet[Table]()
        self._finales = TTLCache[str, tuple[ScoreCard, str]](
            1000, FINALE_SECONDS, tables.services.clock.awake
        )
        tables.services.tasks.on_pulse(self._finales.expire)

    def open(self, token: str) -> Page:
        return Page(self._seat(token), self._drafts, partial(self._may_look, token))

    async def picture(self, token: str, kind: str, key: int) -> bytes | None:
        """The kinds are listed in `protocol`. None unless the player may see that picture now."""
        if not await self._may_look(token):
            return None
        seat = self._seat(token)
        if kind in ("drawn", "received"):
            return await seat.sketch(key, noisy=kind == "received")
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
        table = self._tables.get(name.game)
        return table is None or await table.gate.may_look(user)

    def _seat(self, token: str) -> Seat:
        name, user = self.links.read(token)
        if name.game == PRACTICE:
            return PracticeSeat(self._practices, name.round, user, self.way_back)
        table = self._tables.get(name.game)
        if table is None:
            scores, back_url = self._finales.get(name.game, (None, None))
            return Finale(scores, user, back_url)
        if name.round != WHOLE_PARTY:
            return RoundSeat(table, name.round, user, self.way_back)
        if table not in self._followed:
            self._followed.add(table)
            table.watchers.add(partial(self._note_finale, table))
        return PartySeat(table, user, self.way_back)

    def _note_finale(self, table: Table) -> None:
        """The engine drops a game once its album is out, and a hidden page only asks after that."""
        game = table.game
        if game.phase is Phase.OVER:
            self._finales[game.id] = score_card(game), self.way_back(game.guild, game.channel)
