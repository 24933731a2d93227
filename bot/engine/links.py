"""The engine's side of the canvas: who a link belongs to, and what may be done with it."""

import base64
import hmac
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from bot.art.labels import YOURSELF
from bot.engine import intake
from bot.engine.easel import DeadLink, Draft, Easel, NotNow
from bot.engine.engine import Engine
from bot.engine.practice import Practices
from bot.engine.presenter import channel_url
from bot.engine.table import Table
from bot.rules import playing, showing
from bot.rules.actions import SketchArrives
from bot.rules.refusals import No, Refusal
from bot.rules.views import Hand
from bot.store import practices, sketches
from bot.store.database import NotSaved
from bot.store.practices import Practice

PRACTICE = "practice"
"""Stands where a game's id would, with the hand's serial number for the round."""

_NOT_NOW = {
    No.PAUSED: "The game is paused. Your drawing is kept, and you can send it when the game goes on.",
    No.NOT_SAVED: "The bot cannot save anything just now. Keep this page open and try again in a moment.",
    No.TOO_LATE: "Time is up. What was last saved is sent for you.",
}


class _Drawing(NamedTuple):
    table: Table
    round: int
    user: int


class Links:
    """A token is signed, not stored: it is alive exactly while its player holds the pencil in its round."""

    def __init__(self, engine: Engine, practices: Practices, secret: bytes) -> None:
        self._engine = engine
        self._practices = practices
        self._db = engine.services.db
        self._secret = secret

    def token(self, game: str, round_: int, user: int) -> str:
        claim = f"{game}_{round_}_{user}"
        return f"{claim}-{self._sign(claim)}"

    async def look(self, token: str) -> Easel:
        await self._engine.services.studio.lull.over()  # every request of a page begins with a look
        holder = self._holder(token)
        if isinstance(holder, Practice):
            return _easel(holder.hand, channel_url(holder.guild, holder.channel))
        table, game = holder.table, holder.table.game
        assert game.timer is not None
        deadline = game.timer.deadline
        return _easel(
            showing.hand(game, holder.user),
            channel_url(game.guild, game.channel),
            seconds_left=game.timer.left if deadline is None else max(0, deadline - table.now()),
            running=deadline is not None and table.running,
            paused=game.halt is not None,
            has_first_sketch=game.round.number == 2 and not game.rounds[-2].taken_down,
        )

    async def first_sketch(self, token: str) -> bytes | None:
        holder = self._holder(token)
        if isinstance(holder, Practice) or holder.table.game.round.number == 1:
            return None
        return await intake.first_sketch(holder.table, holder.table.game.turn)

    async def strokes(self, token: str) -> bytes | None:
        holder = self._holder(token)
        if isinstance(holder, Practice):
            return await practices.strokes(self._db, holder.user)
        return await sketches.draft_strokes(self._db, holder.table.game.id)

    async def save(self, token: str, draft: Draft) -> None:
        holder = self._holder(token)
        with self._refusals():
            if isinstance(holder, Practice):
                await self._db.write(practices.save_strokes(holder.user, draft.strokes))
                return
            async with holder.table.lock:
                self._holder(token)  # the round may have ended while this waited for the lock
                await self._db.write(sketches.save_draft(holder.table.game.id, draft.strokes, draft.picture))

    async def send(self, token: str, picture: bytes) -> bytes | None:
        holder = self._holder(token)
        with self._refusals():
            if isinstance(holder, Practice):
                return await self._practices.send(holder, picture)
            arrived = SketchArrives(secrets.randbits(62), by=holder.user, round=holder.round)
            await intake.send(holder.table, arrived, picture)
        return None

    def _sign(self, claim: str) -> str:
        signature = hmac.digest(self._secret, claim.encode(errors="replace"), "sha256")[:18]
        return base64.urlsafe_b64encode(signature).decode()

    def _holder(self, token: str) -> _Drawing | Practice:
        claim, _, signature = token.partition("-")
        if not token.isascii() or not hmac.compare_digest(signature, self._sign(claim)):
            raise DeadLink
        game, round_, user = claim.split("_")
        with self._refusals():
            if game == PRACTICE:
                return self._practices.named(int(user), int(round_))
            drawing = _Drawing(self._engine.table(game), int(round_), int(user))
            playing.check_drawing(drawing.table.game, drawing.user, drawing.round)
            return drawing

    @contextmanager
    def _refusals(self) -> Iterator[None]:
        try:
            yield
        except NotSaved as error:
            raise NotNow(_NOT_NOW[No.NOT_SAVED]) from error
        except Refusal as refusal:
            if refusal.reason in _NOT_NOW:
                raise NotNow(_NOT_NOW[refusal.reason]) from refusal
            raise DeadLink from refusal


def _easel(
    hand: Hand,
    back_url: str,
    *,
    seconds_left: float | None = None,
    running: bool = True,
    paused: bool = False,
    has_first_sketch: bool = False,
) -> Easel:
    return Easel(
        messages=hand.messages,
        noise=hand.round.noise,
        receiver_card=YOURSELF if hand.round.is_practice else hand.round.receiver_card.label,
        receivers=tuple(person.name for person in hand.round.receivers),
        seconds_left=seconds_left,
        running=running,
        paused=paused,
        has_first_sketch=has_first_sketch,
        back_url=back_url,
    )
