"""What all links to a game that is over have in common: its finale, and the way on to its rematch."""

from abc import abstractmethod

from bot.engine.engine import Engine
from bot.engine.pages.links import Links
from bot.engine.pages.seats import Seat
from bot.engine.presenter import Place
from bot.engine.sketches.sheets import SheetName
from bot.engine.table import Table
from bot.engine.waiting_pages import Watchers
from bot.rules.model.state import Game
from bot.rules.model.views import Phase
from bot.store import sketches


class EndedSeat(Seat):
    def __init__(self, engine: Engine, name: SheetName, user: int, links: Links) -> None:
        self._engine = engine
        self._services = engine.services
        self._finale = engine.services.finales.of(name.game)
        self._name = name
        self._user = user
        self._links = links

    async def load(self) -> None:
        """Call this before anything else, and again after each change."""
        await self._services.finales.load(self._finale)

    def watched(self) -> tuple[Watchers, ...]:
        return tuple(each.watchers for each in (self._finale, self._rematch) if each)

    async def may_look(self) -> bool:
        await self.load()
        stored = self._finale.stored
        return stored is None or await self._services.members.may_look(
            Place(self._name.game, stored.guild, stored.channel), self._user
        )

    async def sketch(self, key: int, *, noisy: bool) -> bytes | None:
        picture = await sketches.picture(self._services.db, self._name.game, key, noisy=noisy)
        return await self._if_shown(key, picture)

    @abstractmethod
    def _shows(self, key: int) -> bool: ...

    async def _if_shown(self, key: int, picture: bytes | None) -> bytes | None:
        """This is asked last, since the album may have been taken down while the picture was made."""
        await self.load()
        return picture if self._shows(key) else None

    @property
    def _game(self) -> Game | None:
        """None once the album is gone."""
        return self._finale.stored.game if self._finale.stored else None

    @property
    def _rematch(self) -> Table | None:
        stored = self._finale.stored
        table = self._engine.tables.get(stored.rematch) if stored and stored.rematch else None
        return table if table and table.game.phase is not Phase.OVER else None

    def _link_to(self, rematch: Table) -> str:
        """The token of the same kind of link."""
        return self._links.token(self._name._replace(game=rematch.game.id), self._user)
