"""Which of a table's cards the computers can draw, and which they can guess."""

import asyncio
import logging
from collections.abc import Iterable, Sequence
from functools import cache, partial
from itertools import chain
from operator import attrgetter
from typing import NamedTuple

from bot.computer import doodles
from bot.computer.eyes import Blind, Eyes
from bot.decks.packs import cards_in
from bot.engine.computers.candidates import Candidates
from bot.engine.packs import Packs
from bot.engine.services import Services
from bot.rules.model.cards import Message
from bot.rules.model.computers import DOODLES_EACH
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.settings import MIN_PLAYERS, Settings
from bot.rules.model.state import Game
from bot.rules.model.views import Hindrance

log = logging.getLogger(__name__)

DOODLES_PER_CARD_TO_WIN = 10
"""The most that computers could use. The other cards with a doodle stay in the people's deck."""
FEWEST_DOODLES = 40
"""Enough for a table full of computers, however short the game."""
_REFUSALS = {Hindrance.LANGUAGE: Reason.COMPUTERS_LANGUAGE, Hindrance.FEW_DOODLES: Reason.TOO_FEW_DOODLES}

Chosen = Sequence[Sequence[Message]]


class Seating(NamedTuple):
    doodles: tuple[Message, ...]
    unlearnt: int
    """How many cards they cannot name yet."""


class ComputerDecks:
    def __init__(self, services: Services, packs: Packs, eyes: Eyes | None) -> None:
        self._services = services
        self._packs = packs
        self._eyes = eyes
        self._learning: set[str] = set()

    @property
    def ready(self) -> bool:
        return self._eyes is not None and self._eyes.ready

    async def hindrance(self, packs: Chosen, settings: Settings) -> Hindrance | None:
        """Why computers cannot play these packs. It is None if they can, or if the bot has none."""
        return await asyncio.to_thread(_hindrance, packs, settings) if self.ready else None

    async def seating(
        self, guild: int, packs: Chosen, settings: Settings, seed: int, hindrance: Hindrance | None
    ) -> Seating:
        """Raises `Refusal` if computers cannot play."""
        require(self.ready, Reason.NO_MODEL)
        if hindrance:
            raise Refusal(_REFUSALS[hindrance])
        doodles = await self.doodles(guild, packs, settings, seed)
        unlearnt = await self.learn(card.key for card in _dealable(packs, settings))
        return Seating(doodles, len(unlearnt))

    async def candidates(self, game: Game) -> Candidates:
        """Every card of the table's packs, including those that were not shuffled into this game."""
        # The game's own cards are added in case an upgrade has changed a pack since they were dealt.
        packs = [*await self._packs.kept(game, game.settings), sorted(game.cards, key=attrgetter("text"))]
        return await asyncio.to_thread(Candidates, _dealable(packs, game.settings))

    async def doodles(self, guild: int, packs: Chosen, settings: Settings, seed: int) -> tuple[Message, ...]:
        drawable = (filter(doodle_of, pack) for pack in packs)
        shuffled = await self._packs.shuffled(guild, drawable, settings, seed)
        return tuple(shuffled[: max(FEWEST_DOODLES, DOODLES_PER_CARD_TO_WIN * settings.cards_to_win)])

    async def added(self, deck: Sequence[Message]) -> None:
        """Start learning a server's new deck, so that it is ready for its first game."""
        if self.ready and all(map(_is_known, deck)):
            await self.learn(card.key for card in deck)

    async def learn(self, keys: Iterable[str]) -> frozenset[str]:
        """Start learning the keys in the background. Returns those that are not known yet."""
        assert self._eyes is not None
        unknown = await self._eyes.unknown(keys)
        if new := unknown - self._learning:
            self._learning |= new
            self._services.tasks.start("learning a deck", partial(self._learn, self._eyes, new))
        return unknown

    async def _learn(self, eyes: Eyes, keys: frozenset[str]) -> None:
        """If this fails, the rest is learnt when a computer next needs it."""
        try:
            await eyes.learn(keys)
        except Blind as error:
            log.warning("Computers could not learn a deck. %s", error)
        finally:
            self._learning -= keys


def _dealable(packs: Chosen, settings: Settings) -> list[Message]:
    return cards_in(chain.from_iterable(packs), settings.mix)


def doodle_of(card: Message) -> str | None:
    """A server's own "Whale" has the doodle of the built-in "whale"."""
    return _doodles().get(card.key.casefold())


@cache
def _doodles() -> dict[str, str]:
    return {key.casefold(): key for key in doodles.drawable()}


def _is_known(card: Message) -> bool:
    """The model only understands English, so a card needs an English name."""
    return card.language == "en" or card.english is not None


def _hindrance(packs: Chosen, settings: Settings) -> Hindrance | None:
    if not all(map(_is_known, chain.from_iterable(packs))):
        return Hindrance.LANGUAGE
    drawable = sum(doodle_of(card) is not None for card in _dealable(packs, settings))
    return Hindrance.FEW_DOODLES if drawable < DOODLES_EACH * (MIN_PLAYERS - 1) else None
