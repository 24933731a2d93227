"""Somewhere that one player draws: a round of a game. A picture comes by any route."""

import secrets
from collections.abc import Awaitable, Callable
from functools import partial
from typing import NamedTuple

from bot.art.intake import check_size
from bot.art.sketch import first_lines
from bot.engine.drawings import Drawn, stored_drawing
from bot.engine.presenter import Place
from bot.engine.runtime.pools import ranked
from bot.engine.sketches import arrivals
from bot.engine.table import Table
from bot.rules.model import actions
from bot.rules.model.cards import NoiseKind
from bot.rules.model.pen_rules import PenRule, pen_rule
from bot.rules.model.refusals import Reason, require
from bot.rules.model.round_state import Round
from bot.rules.model.views import Hand, Phase, round_key
from bot.rules.play import checks, take_back, visibility
from bot.store.database import Database, Statement
from bot.store.drafts import DraftKey

PRACTICE = "practice"
"""A practice's id is this and a number."""
DAILY = "daily"
"""In a link it stands where a game's id would, with the server's id for the round. It works on any day."""
WHOLE_PARTY = 0
BIG_SCREEN = 1
DESK = 2
"""In a link these three stand where a round would."""

_BLANK = Drawn(b"[]")

Accepted = Callable[[], Awaitable[None]]
"""Runs once the quick checks have passed, before the slow part."""


class SheetName(NamedTuple):
    game: str
    round: int

    @property
    def is_practice(self) -> bool:
        return self.game.startswith(PRACTICE)

    @property
    def is_screen(self) -> bool:
        return self.round == BIG_SCREEN and self.game != DAILY

    @property
    def is_desk(self) -> bool:
        return self.round == DESK and self.game != DAILY

    def resolved(self) -> "SheetName":
        """Buttons and links from database version 11 and before have a practice's number as their round."""
        return SheetName(f"{PRACTICE}{self.round}", round_key(1, 1)) if self.game == PRACTICE else self


class Canvas(NamedTuple):
    """Where a sheet's marks are stored, and which of them it takes."""

    db: Database
    key: DraftKey
    rule: PenRule
    save: Callable[[Statement, bool], Awaitable[object]]
    """It takes a change and whether to hurry. It raises `Refusal` if the sheet may not be drawn on."""


class Upload(NamedTuple):
    url: str
    size: int
    filename: str


class Uploaded(NamedTuple):
    place: Place
    round: int
    replaceable: bool
    """The drawing goes on, so another picture can still replace this one."""
    can_take_back: bool = False


class RoundSheet:
    """Whatever needs the pencil refuses a player who does not hold it."""

    def __init__(self, table: Table, key: int, user: int) -> None:
        self.name = SheetName(table.game.id, key)
        self.place = table.place
        self._table = table
        self._key = key
        self._user = user
        self._db = table.services.db
        self._draft = DraftKey(table.game.id, key)

    def check(self) -> None:
        self._round()

    def _round(self) -> Round:
        return checks.check_drawing(self._table.game, self._user, self._key)

    def check_open(self) -> None:
        """Whether an upload would be taken."""
        self.check()
        self._table.gate.check_upload(self._user)
        require(not self._table.game.halt or self.alone, Reason.PAUSED)

    @property
    def alone(self) -> bool:
        """Its player has the game to themselves, so their picture also ends a pause."""
        return self._table.game.traits.alone

    def hand(self) -> Hand:
        game = self._table.game
        return visibility.hand(game, checks.check_round(game, self._key), self._user)

    @property
    def spoils(self) -> bool:
        """Whether the picture, seen as it is, shows what its noise or its mode is meant to hide."""
        noise = self._table.game.round(self._key).noise
        return self._table.game.traits.private_sketches or bool(
            noise and (noise.kind is NoiseKind.LINE or noise.glimpse)
        )

    async def first_sketch(self) -> bytes | None:
        return await arrivals.first_sketch(self._table, self._round())

    async def first_lines(self) -> bytes | None:
        """The first sketch without its paper."""
        if (first := await self.first_sketch()) is None:
            return None
        with ranked(arrivals.rank_of(self._table.game.traits)):
            return await self._table.services.pools.sketches.run(first_lines, first)

    def canvas(self) -> Canvas:
        game, round_ = self._table.game, self._round()
        action = actions.SaveDraft(self._user, self._key, game.players[game.seat(self._user)].swapped)
        return Canvas(self._db, self._draft, pen_rule(round_.noise), partial(self._table.save_draft, action))

    async def send_draft(self) -> None:
        """Sending the same drawing twice changes nothing, and does not undo an upload in between."""
        if self._round().is_drawn_on:
            self._table.throttle(self._table.services.limits.uploads, self._user)
            arrived = actions.SketchArrives(secrets.randbits(62), by=self._user, round=self._key)
            await self._table.act(arrived)
            await arrivals.take_in(
                self._table, arrived, await stored_drawing(self._db, self._draft) or _BLANK
            )

    async def upload(self, upload: Upload, source: int, accepted: Accepted | None = None) -> Uploaded:
        """`source` is the message or interaction that brought it, which counts once."""
        check_size(upload.size)
        self._table.throttle(self._table.services.limits.uploads, self._user)
        if self.alone and self._table.game.halt:
            await self._table.act(actions.ComeBack(self._user))
        arrived = actions.SketchArrives(source, upload.url, by=self._user, round=self._key)
        await self._table.act(arrived)
        if accepted:
            await accepted()
        await arrivals.take_in(self._table, arrived, size=upload.size)
        game = self._table.game
        return Uploaded(
            self.place,
            self._key,
            game.phase is Phase.DRAWING and game.round(self._key) in game.live,
            take_back.is_open(game.round(self._key)),
        )
