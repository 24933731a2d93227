"""The engine's interface for the cogs. They never use `tables`, and so never see a game's state."""

import random
from contextlib import suppress

from bot.computer.eyes import Eyes
from bot.engine import privacy
from bot.engine.computers.decks import ComputerDecks
from bot.engine.computers.players import ComputerPlayers
from bot.engine.daily.dailies import Dailies
from bot.engine.daily.roster import Roster
from bot.engine.daily.visitor import Visitor
from bot.engine.daily.visits import Visits
from bot.engine.lobbies import Lobbies
from bot.engine.missed_messages import MissedMessages, awaits_dm, missed_messages
from bot.engine.moderation import Moderation
from bot.engine.packs import Packs
from bot.engine.participant import Participant
from bot.engine.practice import Practices
from bot.engine.presenter import Access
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
from bot.rules.model import actions
from bot.rules.model.refusals import Refusal
from bot.rules.model.settings import Pace
from bot.rules.model.views import Person
from bot.rules.play import removals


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
        self.lobbies = Lobbies(self.tables, self.packs, self.computer_decks, chance=chance)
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

    # Losing a channel or a server

    async def lose_channel(self, channel: int) -> None:
        await _report(self.tables.in_channel(channel), actions.LoseChannel())
        await self.dailies.lose_channel(channel)

    async def lose_access(self, channel: int) -> None:
        await _report(self.tables.in_channel(channel), actions.LoseAccess())

    async def lose_server(self, guild: int) -> None:
        for table in self.tables.on_server(guild):
            await _report(table, actions.LoseChannel())
        with suppress(Refusal):
            await self.dailies.close(guild)

    # Members whom a server shuts out

    async def keep_out(self, guild: int, user: int) -> None:
        """Take a member who is banned, blocked or gone out of the server's games, as if kicked."""
        for table in self.tables.on_server(guild):
            if removals.has_taken_part(table.game, user):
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
        return await privacy.export(self.tables, self.practices, self.dailies, user)

    async def forget(self, user: int) -> None:
        await privacy.forget(self.tables, self.roster, user)
        await self.afterwards.forget(user)
        self.services.members.forget(user)


async def _report(table: Table | None, action: actions.Action) -> None:
    """If this is refused, the table finds out when its next post fails."""
    if table:
        with suppress(Refusal):
            await table.act(action)
