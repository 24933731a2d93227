"""The MESSAGE cards that a server can play with: its own decks and the built-in packs."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain

from bot.decks.packs import built_in_packs, shuffled_deck
from bot.engine.services import Services
from bot.rules.judge import warm_up
from bot.rules.model.cards import Message
from bot.rules.model.settings import Settings
from bot.rules.model.state import Game
from bot.rules.model.traits import TRAITS
from bot.store import decks, game_decks, servers
from bot.store.database import Statement


class Packs:
    def __init__(self, services: Services) -> None:
        self._db = services.db
        self._judged: set[str] = set()

    async def own(self, guild: int) -> dict[str, int]:
        return await decks.sizes(self._db, guild)

    async def built_in(self, language: str | None) -> Mapping[str, tuple[Message, ...]]:
        return await asyncio.to_thread(built_in_packs, language) if language else built_in_packs()

    async def cards(self, guild: int, name: str, language: str | None = None) -> tuple[Message, ...] | None:
        """`language` is that of the built-in packs."""
        return await decks.cards(self._db, guild, name) or (await self.built_in(language)).get(name)

    async def chosen(self, guild: int, settings: Settings) -> list[Sequence[Message]]:
        """A table's packs, with cards of every difficulty."""
        if not settings.packs:
            return list((await self.built_in(settings.packs_language)).values())
        return [await self.cards(guild, name, settings.packs_language) or () for name in settings.packs]

    async def keep(self, game: Game, chosen: Sequence[Sequence[Message]]) -> list[Statement]:
        """The statements that store a new game's copy of the server's decks among its `chosen` packs."""
        built_in = await self.built_in(game.settings.packs_language)
        named = dict(zip(game.settings.packs, chosen, strict=False))
        return [
            game_decks.save(game.id, name, pack)
            for name, pack in named.items()
            if pack is not built_in.get(name)
        ]

    async def kept(self, game: Game, settings: Settings) -> list[Sequence[Message]]:
        """A game's packs as they were when its lobby opened, with `settings` for their language."""
        own, chosen = await game_decks.load(self._db, game.id), await self.chosen(game.guild, settings)
        return [own.get(name, pack) for name, pack in zip(settings.packs, chosen, strict=False)] or chosen

    async def prepare_judge(self, cards: Iterable[Message]) -> None:
        """Load the judge's dictionaries, which the first guess would otherwise read on the event loop."""
        for language in {card.language or "en" for card in cards} - self._judged:
            await asyncio.to_thread(warm_up, language)
            self._judged.add(language)

    async def shuffled(
        self, guild: int, packs: Iterable[Iterable[Message]], settings: Settings, seed: int
    ) -> list[Message]:
        deck = await asyncio.to_thread(
            shuffled_deck,
            chain.from_iterable(packs),
            settings.mix,
            seen=await servers.seen(self._db, guild),
            seed=seed,
            cards_to_win=settings.cards_to_win * TRAITS[settings.mode].deck_size,
        )
        await self.prepare_judge(deck)
        return deck
