"""Which sheet a picture is for."""

import math

from cachetools import TTLCache

from bot.engine.sketches.drops import Drop
from bot.engine.sketches.sheets import RoundSheet, SheetName
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.rules.model.practice import IDLE_SECONDS
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.round_state import Round
from bot.rules.model.views import Outcome, Phase
from bot.rules.modes import mode_of

JUST_TOO_LATE = 30
"""For this many seconds after a round ends without a sketch, a picture is taken as meant for it."""
LATE_FOR_A_VISIT = 5 * 60
"""The same for a visit of the daily, if nothing else waits for a picture."""
REMEMBERED_VISITS = 5000


class Routing:
    def __init__(self, tables: Tables) -> None:
        self._tables = tables
        self._unsent = TTLCache[int, float](REMEMBERED_VISITS, LATE_FOR_A_VISIT, tables.services.clock.now)
        """When each user's visit ended without its sketch. Its table is gone at once."""

    def follow(self, table: Table) -> None:
        game = table.game
        if game.is_visit and game.phase is Phase.OVER:
            for round_ in game.rounds[-1:]:
                if round_.outcome is Outcome.UNSENT and not round_.cut_short:
                    self._unsent[game.opener] = round_.ended

    def is_late_for_visit(self, user: int) -> bool:
        return user in self._unsent

    def named(self, name: SheetName, user: int) -> RoundSheet:
        """The sheet that a button or a link names. Raises `Refusal` if its game or practice is over."""
        name = name.resolved()
        if name.is_practice:
            table = self._tables.get(name.game)
            require(table and any(each.key == name.round for each in table.game.live), Reason.PRACTICE_OVER)
        return RoundSheet(self._tables.named(name.game), name.round, user)

    def waiting(self, user: int, channel: int | None = None) -> list[RoundSheet]:
        """The sheets that wait for a picture, in one channel or in all. A game comes before practice.

        A huddle counts, so that a picture sent too early is told what to do.
        """
        tables = [table for table in self._tables.of(user) if channel in (None, table.game.channel)]
        sheets: list[RoundSheet] = [
            RoundSheet(table, round_.key, user)
            for table in tables
            if table.game.phase in (Phase.HUDDLE, Phase.DRAWING)
            for round_ in table.game.live
            if user in round_.senders and round_.illustrator in (None, user) and table.game.is_here(user)
        ]
        in_games = [sheet for sheet in sheets if not sheet.name.is_practice]
        if in_games or not sheets:
            return in_games
        # A picture that comes just too late for its round must not be taken for a practice sketch.
        dealt = (self._tables.named(sheets[0].name.game).game.idle_until or 0) - IDLE_SECONDS
        since = max(dealt, self._tables.services.clock.now() - JUST_TOO_LATE)
        late = any(
            round_.illustrator == user and round_.outcome is Outcome.UNSENT and round_.ended >= since
            for table in tables
            for round_ in _recent(table)
        )
        return [] if late or self._unsent.get(user, -math.inf) >= since else sheets

    def dropped(self, user: int, channel: int, *, late: bool = False) -> Drop | None:
        """Find the round that a picture in the channel may belong to. A `late` one is never `awaited`."""
        drop = self._dropped_in_game(user, channel, late=late)
        if late or (drop and drop.spoils):
            return drop
        for table in self._tables.of(user):
            game = table.game
            if game.is_visit and game.channel == channel and game.phase is Phase.DRAWING:
                return Drop(table, game.live[0].key, user, awaited=True)
        return drop

    def _dropped_in_game(self, user: int, channel: int, *, late: bool) -> Drop | None:
        table = self._tables.in_channel(channel)
        if table is None:
            return None
        game = table.game
        for sheet in self.waiting(user, channel):
            if sheet.name.game == game.id:
                # A picture that is shared in the channel never replaces a sketch that is already sent.
                awaited = not (late or game.round(sheet.name.round).sent)
                return Drop(table, sheet.name.round, user, awaited=awaited)
        secret = mode_of(game.settings).secret_turns(game)
        for round_ in reversed(_recent(table)):
            just_missed = round_.outcome is Outcome.UNSENT and round_.ended >= table.now() - JUST_TOO_LATE
            if round_.illustrator == user and (just_missed or round_.turn in secret):
                return Drop(table, round_.key, user, awaited=False)
        return None

    def for_dm(self, user: int) -> list[RoundSheet]:
        """The waiting sheets, or else the round that the picture was meant for, which gives the refusal."""
        missed: list[RoundSheet] = [
            RoundSheet(table, round_.key, user)
            for table in self._tables.of(user)
            if not table.game.traits.unseen
            for round_ in reversed(_recent(table))
            if user in round_.senders and round_.outcome in (None, Outcome.UNSENT)
        ]
        return self.waiting(user) or missed[:1]

    def for_command(self, user: int, channel: int | None) -> RoundSheet:
        """`channel` is None in a DM. Raises `Refusal`."""
        sheets = self.waiting(user, channel)
        if len(sheets) > 1:
            raise Refusal(Reason.SEVERAL_SHEETS)
        if sheets:
            return sheets[0]
        if channel is None:
            raise Refusal(Reason.NOT_ILLUSTRATOR)
        table = self._tables.in_channel(channel)
        if table is None:
            raise Refusal(Reason.NO_GAME)
        return RoundSheet(table, table.game.key_for(user, sending=True), user)  # it gives the refusal


def _recent(table: Table) -> list[Round]:
    return mode_of(table.game.settings).recent_rounds(table.game)
