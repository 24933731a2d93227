"""Makes the computers' moves when they fall due, through the same actions as anyone's."""

import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from bot.computer import doodles
from bot.computer.eyes import Blind, Eyes, Sight
from bot.engine.computers.candidates import Candidates
from bot.engine.computers.decks import ComputerDecks, doodle_of
from bot.engine.computers.precedence import Precedence
from bot.engine.drawings import Drawn
from bot.engine.runtime.clock import Alarm
from bot.engine.runtime.pools import ranked
from bot.engine.services import Services
from bot.engine.sketches import arrivals
from bot.engine.table import Table
from bot.rules.model import actions
from bot.rules.model.refusals import Refusal
from bot.rules.model.settings import Settings
from bot.rules.model.views import Phase
from bot.rules.play.computer_moves import Drawing, Guessing, Pending, pause_after, pending
from bot.store import sketches

log = logging.getLogger(__name__)

RANKED = 30
"""How many cards to rank for each message, so that five are left if people name the likeliest."""
LAST_MOMENT = 1
"""Computers stop waiting for the model this many seconds before the time is up."""

Ranked = Sequence[Sequence[str]]


@dataclass
class _Errand:
    """The progress of a computer's move in one round. A restart loses it, which only costs time."""

    alarm: Alarm | None = None
    busy: bool = False
    rests_until: float = 0.0
    ranked: Ranked | None = None


class ComputerPlayers:
    def __init__(self, services: Services, decks: ComputerDecks, eyes: Eyes | None) -> None:
        self._services = services
        self._decks = decks
        self._eyes = eyes
        self._errands: dict[str, dict[tuple[int, type], _Errand]] = {}
        self._candidates: dict[str, tuple[Settings, Candidates]] = {}
        """By game, with the settings that they were chosen by, which a practice changes as it goes."""
        self._precedence = Precedence()

    def follow(self, table: Table) -> None:
        """Schedule the moves. Call this whenever a game changes, or its time stops or starts."""
        if table.game.phase is Phase.OVER:
            self._candidates.pop(table.game.id, None)
        before, errands = self._errands.pop(table.game.id, {}), {}
        for errand in before.values():
            if errand.alarm:
                errand.alarm.cancel()
        at, task = self._services.tasks.at, f"a computer of game {table.game.id}"
        for move in pending(table.game) if table.running else ():
            name = move.round, type(move)
            errand = errands[name] = before.get(name) or _Errand()
            if not errand.busy:
                due = max(move.not_before, errand.rests_until)
                errand.alarm = at(due, task, partial(self._run, table, move, errand))
            elif isinstance(move, Guessing) and errand.ranked is None:
                due = move.deadline - LAST_MOMENT
                errand.alarm = at(due, task, partial(_stop_waiting, table, move, errand))
        if errands:
            self._errands[table.game.id] = errands

    async def _run(self, table: Table, move: Pending, errand: _Errand) -> None:
        if errand.busy or self._errands.get(table.game.id, {}).get((move.round, type(move))) is not errand:
            return
        errand.busy = True
        self.follow(table)
        try:
            if isinstance(move, Drawing):
                await self._draw(table, move)
            else:
                await self._guess(table, move, errand)
        except Refusal:
            pass  # The game has moved on, or its time stands still.
        # After an unexpected error the errand stays busy, and the timer moves the game on.
        now = self._services.clock.now()
        errand.busy, errand.rests_until = False, now + pause_after(move, now)
        self.follow(table)

    async def _draw(self, table: Table, move: Drawing) -> None:
        key, seed = doodle_of(move.message), table.game.seed + move.round
        round_ = table.game.round(move.round)
        if key is None:
            raise LookupError("A computer holds a card that has lost its doodle since it was dealt.")
        first = await arrivals.first_sketch(table, round_)
        noise = round_.noise.key if round_.noise else None
        draw = partial(doodles.layer, under=first, noise=noise) if first else doodles.sketch
        with ranked(arrivals.rank_of(table.game.traits)):
            marks = await self._services.pools.sketches.run(draw, key, seed)
        arrived = actions.SketchArrives(secrets.randbits(62), by=move.by, round=move.round)
        await arrivals.send(table, arrived, Drawn(marks))

    async def _guess(self, table: Table, seen: Guessing, errand: _Errand) -> None:
        if errand.ranked is None:
            async with self._precedence.turn(gives_way=table.game.traits.unseen):
                if table.game.traits.unseen and not _guessing(table, seen.round):
                    return  # Its time ran out while it gave way.
                errand.ranked = await self._look(table, seen)
        # People may have guessed meanwhile.
        await _answer(table, seen.round, errand.ranked)

    async def _look(self, table: Table, move: Guessing) -> Ranked:
        """Rank the cards, knowing only the picture, its NOISE card, the packs and the numbers of words."""
        game, nothing = table.game, [()] * len(move.words)
        picture = await sketches.received(self._services.db, game.id, move.round)
        if picture is None or self._eyes is None:
            return nothing
        kept = self._candidates.get(game.id)
        cards = kept[1] if kept and kept[0] == game.settings else await self._decks.candidates(game)
        if table.game.phase is not Phase.OVER:
            self._candidates[game.id] = game.settings, cards
        if cards.unlearnt:  # A restart may have broken off the learning.
            cards.unlearnt = await self._decks.learn(cards.unlearnt)
        sight = Sight(picture, tuple(map(cards.keys, move.words)), move.noise)
        try:
            seen = await self._eyes.look(sight, RANKED)
        except Blind as error:
            log.warning("Game %s: a computer cannot see. %s", game.id, error)
            return nothing
        return [cards.texts(words, keys) for words, keys in zip(move.words, seen, strict=True)]


async def _answer(table: Table, key: int, ranked: Ranked) -> None:
    """Make one guess. If none is left, all the computers of a group give up."""
    while table.running and (move := _guessing(table, key)):
        action = move.choose(ranked, secrets.randbits(62))
        await table.act(action)
        if isinstance(action, actions.Guess):
            return


async def _stop_waiting(table: Table, move: Guessing, errand: _Errand) -> None:
    """Give up if the model has not answered, so that the round does not count as a miss."""
    if errand.ranked is None:
        with suppress(Refusal):
            await _answer(table, move.round, [()] * len(move.words))


def _guessing(table: Table, key: int) -> Guessing | None:
    return next((m for m in pending(table.game) if isinstance(m, Guessing) and m.round == key), None)
