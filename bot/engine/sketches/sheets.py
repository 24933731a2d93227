"""Somewhere that one player draws: a round of a game, or a practice. A picture comes by any route."""

import secrets
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from bot.art.intake import check_size
from bot.engine.practice import Practices
from bot.engine.presenter import Place, channel_url
from bot.engine.sketches import arrivals
from bot.engine.sketches.downloads import downloaded
from bot.engine.sketches.page import Draft, PageState
from bot.engine.table import Table
from bot.language import _
from bot.language.cards import noise_card, receiver_label
from bot.rules.model import actions
from bot.rules.model.cards import NoiseKind
from bot.rules.model.refusals import Reason, require
from bot.rules.model.state import Round
from bot.rules.model.views import Hand, Phase, round_key
from bot.rules.modes.party_view import sketch_id
from bot.rules.play import checks, deadlines, take_back, visibility
from bot.store import practices, sketches
from bot.store.practices import Practice

PRACTICE = "practice"
"""In buttons and links it stands where a game's id would, with the hand's serial number for the round."""
WHOLE_PARTY = 0
"""In a link it stands where a round would."""

Accepted = Callable[[], Awaitable[None]]
"""Runs once the quick checks have passed, before the slow part."""


class SheetName(NamedTuple):
    game: str
    round: int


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


class Practised(NamedTuple):
    practice: Practice
    received: bytes


class RoundSheet:
    """Whatever needs the pencil refuses a player who does not hold it."""

    def __init__(self, table: Table, key: int, user: int) -> None:
        self.name = SheetName(table.game.id, key)
        self.place = table.place
        self._table = table
        self._key = key
        self._user = user
        self._db = table.services.db

    def check(self) -> None:
        self._round()

    def _round(self) -> Round:
        return checks.check_drawing(self._table.game, self._user, self._key)

    def check_open(self) -> None:
        self.check()
        require(not self._table.game.halt, Reason.PAUSED)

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

    def page(self) -> PageState:
        table, game, round_, hand = self._table, self._table.game, self._round(), self.hand()
        assert game.timer is not None
        deadline = game.timer.deadline
        return PageState(
            messages=hand.messages,
            noise=round_.noise and noise_card(round_.noise),
            receiver_card=receiver_label(round_.card),
            receivers=tuple(person.name for person in hand.round.receivers),
            seconds_left=deadlines.seconds_left(game.timer, table.now()),
            running=deadline is not None and table.running,
            paused=game.halt is not None,
            has_first_sketch=round_.number == 2 and not game.round(round_key(round_.turn, 1)).taken_down,
            back_url=channel_url(game.guild, game.channel),
            sketch=sketch_id(round_),
            arriving=game.traits.replaceable_sketches and bool(round_.pending),
            can_swap=visibility.can_swap(game, round_, self._user),
            edition=self._edition(),
        )

    def _edition(self) -> int:
        return sum(player.swapped for player in self._table.game.players if player.person.id == self._user)

    async def first_sketch(self) -> bytes | None:
        return await arrivals.first_sketch(self._table, self._round())

    async def strokes(self) -> bytes | None:
        self.check()
        return await sketches.draft_strokes(self._db, *self.name)

    async def draft_picture(self) -> bytes | None:
        self.check()
        return await sketches.draft_picture(self._db, *self.name)

    async def save(self, draft: Draft) -> None:
        """Its picture is kept only if it was drawn in the knowledge of the sketch that is sent."""
        action, current = actions.SaveDraft(self._user, self._key), sketch_id(self._round())
        picture = draft.picture if draft.replaces == current else None
        edition = self._edition()
        await self._table.act(action, sketches.save_draft(*self.name, draft.strokes, picture))
        if self._edition() != edition:  # a swap got in while this waited its turn
            await self._table.act(action, sketches.delete_draft(*self.name))
        elif sketch_id(self._table.game.round(self._key)) != current:  # or a sketch did
            await self._table.act(action, sketches.withdraw_draft(*self.name))

    async def send(self, picture: bytes) -> None:
        arrived = actions.SketchArrives(secrets.randbits(62), by=self._user, round=self._key)
        await arrivals.send(self._table, arrived, picture)

    async def upload(self, upload: Upload, source: int, accepted: Accepted | None = None) -> Uploaded:
        """`source` is the message or interaction that brought it, which counts once."""
        check_size(upload.size)
        self._table.throttle(self._table.services.limits.uploads, self._user)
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


class PracticeSheet:
    """It has no timer to send a draft, so it keeps only the strokes."""

    def __init__(self, all_practices: Practices, practice: Practice) -> None:
        self.name = SheetName(PRACTICE, practice.serial)
        self.practice = practice
        self._practices = all_practices
        self._services = all_practices.services

    def check(self) -> None:
        self._practices.named(self.practice.user, self.practice.serial)

    check_open = check

    def page(self) -> PageState:
        return PageState(
            messages=(self.practice.message,),
            noise=noise_card(self.practice.noise),
            receiver_card=_("Just you"),
            receivers=(self.practice.name,),
            seconds_left=None,
            running=True,
            paused=False,
            has_first_sketch=False,
            back_url=channel_url(self.practice.guild, self.practice.channel),
        )

    async def first_sketch(self) -> None:
        return None

    async def strokes(self) -> bytes | None:
        return await practices.strokes(self._services.db, self.practice.user)

    async def draft_picture(self) -> None:
        return None

    async def save(self, draft: Draft) -> None:
        await self._services.db.write(practices.save_strokes(self.practice.user, draft.strokes))

    async def send(self, picture: bytes) -> bytes:
        """Returns it as it would be received."""
        return await self._practices.send(self.practice, picture)

    async def upload(self, upload: Upload, source: int, accepted: Accepted | None = None) -> Practised:
        check_size(upload.size)
        require(self._services.limits.uploads.allows(self.practice.user), Reason.TOO_FAST)
        if accepted:
            await accepted()
        async with downloaded(self._services, upload.url, upload.size) as data:
            return Practised(self.practice, await self.send(data))


Sheet = RoundSheet | PracticeSheet
