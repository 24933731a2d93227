"""The engine's interface for the cogs. They never use `tables`, and so never see a game's state."""

import random
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from bot.computer.eyes import Eyes
from bot.decks.noise import noise_cards
from bot.engine import privacy
from bot.engine.computers.decks import ComputerDecks, Seating
from bot.engine.computers.players import ComputerPlayers
from bot.engine.daily.dailies import Dailies
from bot.engine.daily.roster import Roster
from bot.engine.daily.visitor import Visitor
from bot.engine.daily.visits import Visits
from bot.engine.members import FRESH_TO_MOVE
from bot.engine.missed_messages import MissedMessages, awaits_dm, missed_messages
from bot.engine.moderation import Moderation
from bot.engine.packs import Packs
from bot.engine.participant import Participant
from bot.engine.practice import Practices
from bot.engine.presenter import Access, Place
from bot.engine.retention import Retention
from bot.engine.review.afterwards import Afterwards
from bot.engine.review.reviewer import Reviewer
from bot.engine.runtime.shards import DMS
from bot.engine.services import Services
from bot.engine.sketches import old_drafts, time_up
from bot.engine.sketches.interrupted import Interrupted
from bot.engine.sketches.routing import Routing
from bot.engine.table import Table
from bot.engine.tables import Tables
from bot.engine.welcomes import Welcomes
from bot.rules.apply import open_lobby
from bot.rules.model import actions
from bot.rules.model.computers import check_doodles
from bot.rules.model.plans import Plan
from bot.rules.model.refusals import Reason, Refusal, require
from bot.rules.model.settings import Pace
from bot.rules.model.state import Game
from bot.rules.model.views import Person
from bot.rules.play import powers, removals
from bot.store import finales, results


class Opened(NamedTuple):
    left_out: Reason | None
    """Why the computers that were asked for have no seat."""
    unlearnt: int
    """How many cards the computers are still learning."""


class Engine:
    def __init__(
        self, services: Services, *, chance: random.Random, canvas: bool, eyes: Eyes | None = None
    ) -> None:
        self.services = services
        self.packs = Packs(services)
        self.computer_decks = ComputerDecks(services, self.packs, eyes)
        self._computers = ComputerPlayers(services, self.computer_decks, eyes)
        self.tables = Tables(
            services, chance=chance, canvas=canvas, before_tick=time_up.send_if_due, stirred=self._stirred
        )
        """Only the engine's own parts, the demo and the tests use this."""
        self.practices = Practices(self.tables, self.packs, self.computer_decks, chance=chance)
        self.dailies = Dailies(self.tables, self.packs)
        self.roster = Roster(self.tables, self.dailies)
        self.visits = Visits(self.tables, self.dailies, self.roster, self.packs, chance=chance)
        self.daily_reports = self.visits.reports
        self.sheets = Routing(self.tables)
        self.moderation = Moderation(self.tables)
        self.retention = Retention(services, self.dailies)
        self.afterwards = Afterwards(self.tables)
        self.welcomes = Welcomes(services)
        self._chance = chance
        services.members.on_gone = lambda guild, user: services.tasks.start(
            "keeping a member out", lambda: self.keep_out(guild, user)
        )

    def _stirred(self, table: Table) -> None:
        self._computers.follow(table)
        self.sheets.follow(table)

    # The connection

    async def load(self) -> None:
        """Read what is stored. The games' time stands still until `connect`."""
        await self.services.safeguards.load()
        await self.tables.load()
        await self.dailies.load()
        await self.services.finales.start()
        await old_drafts.convert(self.tables)
        interrupted = Interrupted()
        for table in self.tables.all():
            interrupted.take_up(table)
        games = (table.game for table in self.tables.all())
        await self.packs.prepare_judge(card for game in games for card in game.cards)

    @property
    def connected(self) -> bool:
        return self.services.shards.all_up

    async def connect(self, shard: int = 0) -> None:
        await self.tables.connect(shard)
        self.dailies.connect()

    def disconnect(self, shard: int = 0, since: float | None = None) -> None:
        self.tables.disconnect(shard, since)

    def awaits_dm(self, game: str) -> bool:
        table = self.tables.get(game)
        return table is not None and awaits_dm(table.game)

    async def switch_canvas(self, *, on: bool) -> None:
        await self.tables.switch_canvas(on=on)

    def missed_messages(self, shard: int = 0, *, typing: bool) -> list[MissedMessages]:
        """Where players may have written while a shard was away. Games by post come last.

        A table's DMs are not read before its own shard has been up, since it could not yet act on them.
        """
        shards, found = self.services.shards, []
        for table in sorted(self.tables.all(), key=lambda table: table.game.settings.pace is Pace.BY_POST):
            own = shards.of(table.game.guild)
            if own == shard or (shard == DMS and own in shards.seen):
                found += missed_messages(table, typing=typing and own == shard)
        return found

    # Finding one's table

    def in_channel(self, channel: int, who: Person) -> Participant | None:
        table = self.tables.in_channel(channel)
        return Participant(table, who) if table else None

    def in_game(self, game: str, who: Person) -> Participant:
        """Raises `Refusal` if it is over."""
        return Participant(self.tables.named(game), who)

    def reviewer(self, game: str, who: Person) -> Reviewer | None:
        """None once the game's last post is out. What is left to do then is in `afterwards`."""
        table = self.tables.get(game)
        return Reviewer(table, who) if table else None

    def games_of(self, who: Person) -> list[Participant]:
        """The games in which someone has a seat or deals, apart from those that they play alone."""
        return [Participant(table, who) for table in self.tables.of(who.id) if not table.game.traits.alone]

    def visitor(self, guild: int, who: Person) -> Visitor:
        return Visitor(self.visits, guild, who)

    def knows(self, user: int) -> bool:
        """Whether this user is in a game or a practice, so that their messages could be moves."""
        return bool(self.tables.of(user))

    # Opening and losing a table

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
        require(not self.tables.in_channel(channel), Reason.CHANNEL_BUSY)
        seed, settings = self._chance.getrandbits(48), plan.settings
        packs = await self.packs.chosen(guild, settings)
        hindrance = await self.computer_decks.hindrance(packs, settings)
        seating, left_out = Seating((), 0), None
        if computers := sum(who.computer for who in plan.players):
            try:
                seating = await self.computer_decks.seating(guild, packs, settings, seed, hindrance)
                check_doodles(seating.doodles, computers)
            except Refusal as refusal:
                left_out = refusal.reason
                plan = replace(plan, players=tuple(who for who in plan.players if not who.computer))
        game, told = open_lobby(
            plan,
            id=self.tables.new_id(),
            guild=guild,
            channel=channel,
            opener=opener,
            seed=seed,
            messages=await self.packs.shuffled(guild, packs, settings, seed),
            doodles=seating.doodles,
            hindrance=hindrance,
            offer=None if settings.language or speaks == "en" else speaks,
            noise=noise_cards().values(),
            canvas=self.tables.canvas,
            now=self.tables.now(),
        )
        noted = [finales.note_rematch(follows, game.id)] if follows else []
        await self.tables.open(game, told, *await self.packs.keep(game, packs), *noted)
        if follows:
            self.services.finales.changed(follows)
        return Opened(left_out, 0 if left_out else seating.unlearnt)

    async def rematch(
        self, game: str, *, guild: int, channel: int, opener: int, speaks: str = "en"
    ) -> Opened:
        plan = await results.rematch(self.services.db, channel, game)
        if plan is None:
            raise Refusal(Reason.NO_REMATCH)
        require(plan.person(opener), Reason.NOT_IN_REMATCH)
        plan = await self._still_welcome(plan, Place(game, guild, channel), opener)
        return await self.open(plan, guild=guild, channel=channel, opener=opener, speaks=speaks, follows=game)

    async def _still_welcome(self, plan: Plan, place: Place, opener: int) -> Plan:
        """A rematch seats only those who could press Join. If its dealer could not, its opener deals."""
        members = self.services.members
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
            packs = await self.packs.kept(seen, seen.settings)
            hindrance = await self.computer_decks.hindrance(packs, seen.settings)
            seating = await self.computer_decks.seating(
                seen.guild, packs, seen.settings, seen.seed, hindrance
            )
            return replace(action, doodles=seating.doodles)

        await self._act_with_cards(game, action, with_doodles)
        return seating.unlearnt

    async def switch_language(self, game: str, action: actions.SwitchLanguage) -> None:
        """Fill in the action's cards in the new language, and apply it."""

        async def with_cards(seen: Game) -> actions.Action:
            settings = replace(seen.settings, language=action.language)
            deck = seen.guild, await self.packs.kept(seen, settings), settings, seen.seed
            messages = tuple(await self.packs.shuffled(*deck))
            doodles = await self.computer_decks.doodles(*deck) if seen.computers else ()
            return replace(action, messages=messages, doodles=doodles)

        await self._act_with_cards(game, action, with_cards)

    async def _act_with_cards(
        self, game: str, power: actions.Power, completed: Callable[[Game], Awaitable[actions.Action]]
    ) -> None:
        """Cards are shuffled outside the table's lock, and again if the game has changed meanwhile."""
        table = self.tables.named(game)
        powers.check_power(table.game, power)
        while not await table.act_if_unchanged(seen := table.game, await completed(seen)):
            pass

    async def lose_channel(self, channel: int) -> None:
        await _report(self.tables.in_channel(channel), actions.LoseChannel())
        await self.dailies.lose_channel(channel)

    async def lose_access(self, channel: int) -> None:
        await _report(self.tables.in_channel(channel), actions.LoseAccess())

    async def lose_server(self, guild: int) -> None:
        for table in self.tables.all():
            if table.game.guild == guild:
                await _report(table, actions.LoseChannel())
        with suppress(Refusal):
            await self.dailies.close(guild)

    # Members whom a server shuts out

    async def keep_out(self, guild: int, user: int) -> None:
        """Take a member who is banned, blocked or gone out of the server's games, as if kicked."""
        for table in self.tables.all():
            if table.game.guild == guild and removals.has_taken_part(table.game, user):
                if not self.services.members.is_blocked(guild, user):
                    self.services.members.note(table.game.channel, user, Access.BARRED)
                await table.shut_out(user)
        if (daily := self.dailies.of(guild)) and not self.services.members.is_blocked(guild, user):
            self.services.members.note(daily.channel, user, Access.BARRED)
        await self.services.finales.forget(user, guild)
        await self.roster.expel(guild, user)

    def look_up_again(self, guild: int, user: int) -> None:
        """A moderator has done something to this member."""
        for table in self.tables.of(user):
            if table.game.guild == guild:
                self.services.members.look_up(table.place, user, older_than=0)
        if daily := self.dailies.of(guild):
            self.services.tasks.start("looking up a member", lambda: self.roster.look_up_again(daily, user))

    # A player's own data

    async def export(self, user: int) -> bytes:
        return await privacy.export(self.tables, self.practices, self.roster, user)

    async def forget(self, user: int) -> None:
        await privacy.forget(self.tables, self.roster, user)
        await self.afterwards.forget(user)
        self.services.members.forget(user)


async def _report(table: Table | None, action: actions.Action) -> None:
    """If this is refused, the table finds out when its next post fails."""
    if table:
        with suppress(Refusal):
            await table.act(action)
