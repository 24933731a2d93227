"""Opening a practice and dealing its cards. Each user has one at most, in a server or in their DMs."""

import asyncio
import random
from collections.abc import Callable
from contextlib import suppress
from weakref import WeakValueDictionary

from msgspec.structs import replace

from bot.decks.noise import noise_cards
from bot.engine.computers.decks import ComputerDecks
from bot.engine.packs import Packs
from bot.engine.sketches.sheets import PRACTICE
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.rules.apply import apply
from bot.rules.model import actions
from bot.rules.model.cards import Message, Noise, NoiseKind
from bot.rules.model.computers import COMPUTERS, can_receive
from bot.rules.model.practice import PracticeStep
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.settings import Mix, Settings
from bot.rules.model.views import Person
from bot.rules.modes import practice
from bot.store import bests, sketches


class Practice:
    """All that a cog may see of a practice."""

    def __init__(self, table: Table) -> None:
        self.game = table.game.id
        self.user = table.game.opener
        self.computer = next(iter(table.game.computers), None)
        self.watchers: set[Callable[[], object]] = table.watchers
        self._table = table

    @property
    def step(self) -> PracticeStep:
        """Raises `Refusal` once the practice is over."""
        return practice.step(self._table.game)

    async def received(self, key: int) -> bytes | None:
        """Only the latest round's sketch is kept."""
        return await sketches.received(self._table.services.db, self.game, key)


class Practices:
    """Any method may raise `Refusal`."""

    def __init__(self, tables: Tables, packs: Packs, decks: ComputerDecks, *, chance: random.Random) -> None:
        self._tables = tables
        self._packs = packs
        self._decks = decks
        self._chance = chance
        self._locks = WeakValueDictionary[int, asyncio.Lock]()

    def of(self, user: int) -> Practice | None:
        table = self._table(user)
        return Practice(table) if table else None

    async def begin(
        self,
        who: Person,
        guild: int,
        channel: int,
        noise: Noise | None = None,
        *,
        language: str | None = None,
        card_language: str | None = None,
    ) -> Practice:
        """Deal a first card, or take up the run that is under way here or, from a DM, anywhere.

        `guild` is 0 in a DM.
        """
        self._tables.services.members.check_not_blocked(guild, who.id)
        settings = replace(practice.SETTINGS, language=language, card_language=card_language)
        async with self._locks.setdefault(who.id, asyncio.Lock()):
            table = self._table(who.id)
            if table and noise is None and guild in (0, table.game.guild) and practice.under_way(table.game):
                here = channel if guild == table.game.guild else table.game.channel
                await table.act(actions.NextCard(here, by=who.id, round=table.game.rounds[-1].key))
                return Practice(table)
            run = await self._run(who.id, guild, channel, settings, noise)
            if table and table.game.guild == guild:
                await table.act(run)
                return Practice(table)
            if table:
                with suppress(Refusal):
                    await table.act(actions.LoseChannel())
            seed = self._chance.getrandbits(48)
            game = practice.opened(
                who,
                id=f"{PRACTICE}{self._chance.getrandbits(48)}",
                guild=guild,
                channel=channel,
                seed=seed,
                canvas=self._tables.canvas,
            )
            return Practice(await self._tables.open(*apply(game, run, self._tables.now())))

    async def go_on(self, user: int, game: str, after: int) -> None:
        """Deal the card that follows this round, of a new run if need be. A repeat changes nothing."""
        async with self._locks.setdefault(user, asyncio.Lock()):
            table = self._table(user)
            if table is None or table.game.id != game:
                raise Refusal(Reason.PRACTICE_OVER)
            seen = table.game
            if practice.is_spent(seen) and seen.rounds[-1].key == after:
                noise = seen.noise[0] if seen.run.chosen else None
                await table.act(await self._run(user, seen.guild, seen.channel, seen.settings, noise))
            else:
                await table.act(actions.NextCard(seen.channel, by=user, round=after))

    def _table(self, user: int) -> Table | None:
        return next((table for table in self._tables.of(user) if table.game.traits.unseen), None)

    async def _run(
        self, user: int, guild: int, channel: int, settings: Settings, noise: Noise | None
    ) -> actions.BeginRun:
        packs = await self._packs.chosen(guild, settings)
        guessed = self._decks.ready and (noise is None or can_receive(noise))
        guessed = guessed and not await self._decks.hindrance(packs, settings)
        scored = guessed and noise is None
        cards = [[card for card in pack if can_receive(card) or not guessed] for pack in packs]
        messages: list[Message] = []
        for mix in (Mix.HARD, Mix.MEDIUM, Mix.EASY) if scored else (Mix.EASY,):
            seed = self._chance.getrandbits(48)
            messages += await self._packs.shuffled(guild, cards, replace(settings, mix=mix), seed)
        return actions.BeginRun(
            by=user,
            channel=channel,
            settings=settings,
            messages=tuple(messages),
            noise=(noise,) if noise else _noise(on_the_hand=scored and self._tables.canvas),
            chosen=noise is not None,
            computer=self._chance.choice(COMPUTERS) if guessed else None,
            best=await self._best(guild, user),
        )

    async def _best(self, guild: int, user: int) -> int:
        """A DM has no server to remember it, so there a best lasts as long as the practice."""
        if guild:
            return await bests.of(self._tables.services.db, guild, user)
        table = self._table(user)
        return max(table.game.run.best, practice.score(table.game)) if table and not table.game.guild else 0


def _noise(*, on_the_hand: bool) -> tuple[Noise, ...]:
    """Only cards that the bot or the canvas enforces, since a computer cannot hold anyone to their honour."""
    kinds = (NoiseKind.LINE, NoiseKind.HAND) if on_the_hand else (NoiseKind.LINE,)
    return tuple(card for card in noise_cards().values() if card.kind in kinds and not card.honour)
