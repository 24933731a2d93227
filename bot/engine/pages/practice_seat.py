"""What a practice's link lets its holder see and do. One link carries card after card."""

from msgspec.structs import replace

from bot.engine.pages.protocol import How, NextCard, Request
from bot.engine.pages.seats import PlayerSeat, Seen, WayBack
from bot.engine.practice import Practices
from bot.engine.table import Table
from bot.language import _
from bot.language.cards import noise_card
from bot.rules.model.views import Phase
from bot.rules.modes import practice


class PracticeSeat(PlayerSeat):
    def __init__(self, table: Table, practices: Practices, user: int, way_back: WayBack) -> None:
        super().__init__(table, user, way_back)
        self._practices = practices

    def look(self) -> Seen:
        if self._table.game.phase is Phase.OVER:
            return self._ended(How.PRACTICE_OVER)
        step = practice.step(self._table.game)
        view, sheet, _deadline = self._in_play(self._sheet(step.round))
        cards = view.sheet and replace(view.sheet, receiver_card="" if step.computer else _("Just you"))
        step = replace(step, noise=step.noise and noise_card(step.noise))
        return Seen(replace(view, sheet=cards, timer=None, practice=step), sheet)

    async def play(self, move: Request) -> bool:
        if not isinstance(move, NextCard):
            return await super().play(move)
        self._table.throttle(self._table.services.limits.requests, self._user)
        await self._practices.go_on(self._user, self._table.game.id, move.after)
        return False

    def _is_due(self, key: int, *, noisy: bool) -> bool:
        return self._table.game.phase is not Phase.OVER
