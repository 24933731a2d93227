"""A picture that an illustrator posts in the game's channel, where everyone sees it without its noise."""

from bot.art.intake import UnusableSketch
from bot.art.intake.snapshot import could_be_drawn
from bot.engine.runtime.pools import Rank, ranked
from bot.engine.sketches.sheets import RoundSheet
from bot.engine.table import Table
from bot.rules.model.refusals import Reason
from bot.rules.model.round_state import Round
from bot.rules.model.views import Phase
from bot.rules.modes import mode_of

LONGEST_WAIT = 60
"""Seconds to wait for a picture that is being read after a restart."""


class Drop:
    """A picture is `awaited` if it may become the round's sketch, and not if it is a second one or late."""

    def __init__(self, table: Table, key: int, user: int, *, awaited: bool) -> None:
        self.sheet = RoundSheet(table, key, user)
        self.awaited = awaited
        self._table = table
        self._key = key
        self._user = user

    @property
    def _round(self) -> Round:
        return self._table.game.round(self._key)

    @property
    def spoils(self) -> bool:
        """Whether it shows the table something that is still hidden, or shows it too soon."""
        game = self._table.game
        too_soon = self._round.outcome is None and not self._round.sent
        return too_soon or (
            self.sheet.spoils and self._round.turn in mode_of(game.settings).secret_turns(game)
        )

    @property
    def replaceable(self) -> bool:
        """Whether the sketch is sent and can still be replaced by another route."""
        return self._round.sent and self._round.outcome is None and self._table.game.phase is Phase.DRAWING

    @property
    def why_not(self) -> Reason:
        """The reason to give when the picture is not `awaited`."""
        if self._round.outcome is None and self._round.sent:
            return Reason.ALREADY_SENT
        paused = self._round.outcome is None and self._table.game.halt
        return Reason.PAUSED if paused else Reason.ROUND_OVER

    def throttle(self) -> None:
        self._table.throttle(self._table.services.limits.uploads, self._user)

    async def is_the_sketch(self, source: int) -> bool:
        """Whether this message's picture became the sketch, before a restart or just after it."""
        clock = self._table.services.clock
        latest = clock.now() + LONGEST_WAIT
        while any(arrival.id == source for arrival in self._round.pending) and clock.now() < latest:
            await self._table.next_change(latest)
        return self._round.sketch == source

    async def could_be_drawn(self, data: bytes) -> bool:
        try:
            with ranked(Rank.FIRST):  # until it is deleted, it may spoil the round
                return await self._table.services.pools.read(could_be_drawn, data)
        except UnusableSketch:  # It is too costly to read. Its sender is told so when it is sent.
            return True
