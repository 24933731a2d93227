"""Opening a lobby, and the changes to a game for which cards have to be fetched and shuffled."""

import random
from collections.abc import Awaitable, Callable
from typing import NamedTuple

from msgspec.structs import replace

from bot.decks.noise import noise_cards
from bot.engine.computers.decks import ComputerDecks, Seating
from bot.engine.members import FRESH_TO_MOVE
from bot.engine.packs import Packs
from bot.engine.presenter import Access, Place
from bot.engine.tables import Tables
from bot.rules.apply import open_lobby
from bot.rules.model import actions
from bot.rules.model.computers import check_doodles
from bot.rules.model.plans import Plan
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.state import Game
from bot.rules.play import powers
from bot.store import finales, results


class Opened(NamedTuple):
    left_out: Reason | None
    """Why the computers that were asked for have no seat."""
    unlearnt: int
    """How many cards the computers are still learning."""


class Lobbies:
    """Any method may raise `Refusal`."""

    def __init__(self, tables: Tables, packs: Packs, decks: ComputerDecks, *, chance: random.Random) -> None:
        self._tables = tables
        self._services = tables.services
        self._packs = packs
        self._decks = decks
        self._chance = chance

    async def open(
        self,
        plan: Plan,
        *,
        guild: int,
        channel: int,
        opener: int,
        speaks: str = "en",
        follows: str | None = None,
    ) -> Opened:
        """If the plan's computers cannot play, the lobby opens without them.

        If no language is set, the lobby offers to switch to the one that its opener `speaks`.
        The pages of the game that it `follows` come along.
        """
        require(not self._tables.in_channel(channel), Reason.CHANNEL_BUSY)
        seed, settings = self._chance.getrandbits(48), plan.settings
        packs = await self._packs.chosen(guild, settings)
        hindrance = await self._decks.hindrance(packs, settings)
        seating, left_out = Seating((), 0), None
        if computers := sum(who.computer for who in plan.players):
            try:
                seating = await self._decks.seating(guild, packs, settings, seed, hindrance)
                check_doodles(seating.doodles, computers)
            except Refusal as refusal:
                left_out = refusal.reason
                plan = replace(plan, players=tuple(who for who in plan.players if not who.computer))
        game, told = open_lobby(
            plan,
            id=self._tables.new_id(),
            guild=guild,
            channel=channel,
            opener=opener,
            seed=seed,
            messages=await self._packs.shuffled(guild, packs, settings, seed),
            doodles=seating.doodles,
            hindrance=hindrance,
            offer=None if settings.language or speaks == "en" else speaks,
            noise=noise_cards().values(),
            canvas=self._tables.canvas,
            now=self._tables.now(),
        )
        noted = [finales.note_rematch(follows, game.id)] if follows else []
        await self._tables.open(game, told, *await self._packs.keep(game, packs), *noted)
        if follows:
            self._services.finales.changed(follows)
        return Opened(left_out, 0 if left_out else seating.unlearnt)

    async def rematch(
        self, game: str, *, guild: int, channel: int, opener: int, speaks: str = "en"
    ) -> Opened:
        plan = await results.rematch(self._services.db, channel, game)
        if plan is None:
            raise Refusal(Reason.NO_REMATCH)
        require(plan.person(opener), Reason.NOT_IN_REMATCH)
        plan = await self._still_welcome(plan, Place(game, guild, channel), opener)
        return await self.open(plan, guild=guild, channel=channel, opener=opener, speaks=speaks, follows=game)

    async def _still_welcome(self, plan: Plan, place: Place, opener: int) -> Plan:
        """A rematch seats only those who could press Join. If its dealer could not, its opener deals."""
        members = self._services.members
        people = {who.id for who in (plan.dealer, *plan.players) if not who.computer}
        for answered in [members.look_up(place, user, FRESH_TO_MOVE, people, rush=True) for user in people]:
            if answered:
                await answered.wait()
        out = {user for user in people - {opener} if members.access(place, user) < Access.NO_FILES}
        plan = replace(plan, players=tuple(who for who in plan.players if who.id not in out))
        if plan.dealer.id not in out:
            return plan
        return replace(plan, dealer=plan.person(opener), settings=replace(plan.settings, dealer_plays=True))

    async def add_computers(self, game: str, action: actions.AddComputers) -> int:
        """Fill in the action's doodles and apply it. Returns how many cards are still being learnt."""
        seating = Seating((), 0)

        async def with_doodles(seen: Game) -> actions.Action:
            nonlocal seating
            packs = await self._packs.kept(seen, seen.settings)
            hindrance = await self._decks.hindrance(packs, seen.settings)
            seating = await self._decks.seating(seen.guild, packs, seen.settings, seen.seed, hindrance)
            return replace(action, doodles=seating.doodles)

        await self._act_with_cards(game, action, with_doodles)
        return seating.unlearnt

    async def switch_language(self, game: str, action: actions.SwitchLanguage) -> None:
        """Fill in the action's cards in the new language, and apply it."""

        async def with_cards(seen: Game) -> actions.Action:
            settings = replace(seen.settings, language=action.language)
            deck = seen.guild, await self._packs.kept(seen, settings), settings, seen.seed
            messages = tuple(await self._packs.shuffled(*deck))
            doodles = await self._decks.doodles(*deck) if seen.computers else ()
            return replace(action, messages=messages, doodles=doodles)

        await self._act_with_cards(game, action, with_cards)

    async def _act_with_cards(
        self, game: str, power: actions.Power, completed: Callable[[Game], Awaitable[actions.Action]]
    ) -> None:
        """Cards are shuffled outside the table's lock, and again if the game has changed meanwhile."""
        table = self._tables.named(game)
        powers.check_power(table.game, power)
        while not await table.act_if_unchanged(seen := table.game, await completed(seen)):
            pass
