"""The scripted members of a daily: who comes on which day, and what they do in a visit.

They cannot see a drawing, so they read the cards and use chance.
"""

from collections.abc import Callable
from random import Random

from simcord import MemberActor

from bot.demo import sketching
from bot.demo.players import DECK, Players
from bot.rules.daily import steps
from bot.rules.model.daily import Daily
from bot.rules.model.round_state import Round
from bot.rules.model.state import Game
from bot.rules.model.steps import Drawing, Feedback, Puzzle, Reveal

HABITS = (0.9, 0.45, 0.7, 0.35, 0.6)
"""The share of days on which a member comes, by seat."""
FINDS = {1: 0.85, 2: 0.65}
"""The chance that a sketch is guessed, in round 1 and in round 2."""
APPLAUDS = 0.4
SHARES = 0.2
PAUSE = 6
"""Seconds between two presses."""


class Members:
    def __init__(self, players: Players, seed: int, followed: MemberActor) -> None:
        self.followed = followed
        """The member through whose eyes the daily is seen."""
        self._players = players
        self._discord = players.discord
        self._seed = seed

    @property
    def daily(self) -> Daily:
        daily = self._discord.bot.engine.dailies.of(self._discord.guild.id)
        assert daily is not None
        return daily

    async def open_daily(self) -> None:
        players = self._players
        await players.command(players.dealer, "settings defaults", packs=DECK)
        await players.command(players.dealer, "settings daily", channel=players.channel)

    def coming(self) -> tuple[list[MemberActor], list[MemberActor]]:
        """Returns who visits today before the followed member, and who after."""
        dice = Random(f"{self._seed} {self.daily.day}")
        others = [member for member in self._players.members.values() if member is not self.followed]
        coming = [who for seat, who in enumerate(others) if dice.random() < HABITS[seat % len(HABITS)]]
        if self.daily.day == 1:  # Enough come to fill the first visit, and to guess its sketch.
            coming = list(dict.fromkeys([*coming, *others[:6]]))
        dice.shuffle(coming)
        return coming[: len(coming) // 2], coming[len(coming) // 2 :]

    async def end_day(self) -> None:
        await self._discord.wait(self.daily.ends - self._discord.clock.now() + 1)

    def visit_of(self, who: MemberActor) -> Game | None:
        table = self._discord.bot.engine.visits.running(self._discord.guild.id, who.id)
        return table.game if table else None

    async def visit(self, who: MemberActor, look: Callable[[], None] = lambda: None) -> None:
        """Plays today's visit from wherever it stands. `look` is called as each step appears."""
        players, dice = self._players, Random(f"{self._seed} {self.daily.day} {who.name}")
        await players.command(who, "daily")
        drew = False
        while game := self.visit_of(who):
            look()
            await self._discord.wait(PAUSE)
            match steps.step(game):
                case Feedback():
                    await players.press_in_visit(who, "visit-on")
                case Puzzle():
                    await self._guess(who, game, dice)
                case Reveal() as reveal:
                    if reveal.can_applaud and not reveal.applauded and self._likes(game.rounds[-1], dice):
                        await players.press_in_visit(who, "visit-applaud")
                    await players.press_in_visit(who, "visit-on")
                case Drawing() if drew := sketching.can_draw(game.rounds[-1]):
                    sketch = sketching.sketch(game.rounds[-1], dice.getrandbits(32))
                    await players.send_in_visit(who, sketch)
            if self.visit_of(who) == game:  # They have no doodle of the card, or the bot has refused them.
                return
        look()
        if drew and dice.random() < SHARES:
            await players.press_in_visit(who, "share")

    async def _guess(self, who: MemberActor, game: Game, dice: Random) -> None:
        round_ = game.rounds[-1]
        right, wrong = sketching.unfound(round_), sketching.mistakes(round_)
        dice.shuffle(wrong)
        if finds := self._finds(who, game, dice):
            tries = [*wrong[: dice.choice((0, 0, 1, 1, 2))], *right]
        else:
            tries = [*wrong[:1], *right[1:], *wrong[1 : dice.randint(2, 3)]]
        for text in tries:
            if self._is_guessing(who):
                await self._players.guess_in_visit(who, text)
                await self._discord.wait(PAUSE)
        if not finds and self._is_guessing(who):
            await self._players.press_in_visit(who, "visit-give-up")

    def _is_guessing(self, who: MemberActor) -> bool:
        return bool((game := self.visit_of(who)) and game.live)

    def _finds(self, who: MemberActor, game: Game, dice: Random) -> bool:
        """The followed member's first day goes well, and on the second they miss, to be dealt a round 2."""
        round_, day = game.rounds[-1], game.visit.day
        # Whoever comes earlier on that day finds every sketch, which leaves no round 2 to begin with.
        if day == 1 and (self.followed.id in (who.id, round_.illustrator) or who in self.coming()[0]):
            return True
        if day == 2 and who is self.followed and round_.origin and round_.number == 1:
            return any(not earlier.found for earlier in game.rounds[:-1] if earlier.number == 1)
        return dice.random() < FINDS[round_.number]

    def _likes(self, round_: Round, dice: Random) -> bool:
        return dice.random() < APPLAUDS * (1.5 if round_.number == 2 else 1)
