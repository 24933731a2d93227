"""A server with a daily, on the bench."""

from bot.engine.sketches import arrivals
from bot.rules.model import actions
from bot.rules.model.daily_events import DayPost
from bot.rules.model.steps import Done, Drawing, Puzzle
from tests.engine.bench import GUILD, PEOPLE, picture

CHANNEL = 70


class Server:
    def __init__(self, bench, guild=GUILD):
        self.bench = bench
        self.guild = guild

    async def open(self, **choices):
        await self.bench.engine.dailies.open(self.guild, CHANNEL + self.guild, PEOPLE[0], **choices)
        await self.bench.settle()
        return self

    @property
    def daily(self):
        return self.bench.engine.dailies.of(self.guild)

    @property
    def posts(self):
        return [post.event for post in self.bench.screen.shown(DayPost)]

    async def next_day(self):
        await self.bench.wait(self.daily.ends - self.bench.clock.now() + 1)

    def visitor(self, who):
        return self.bench.engine.visitor(self.guild, who)

    def table(self, who):
        return self.bench.engine.visits.running(self.guild, who.id)

    async def visit(self, who, *, finding=True, until=Done):
        """Returns every step that they saw."""
        await self.visitor(who).begin()
        seen = [await self.visitor(who).step()]
        while not isinstance(seen[-1], until):
            await self.take(who, seen[-1], finding=finding)
            seen.append(await self.visitor(who).step())
        await self.bench.settle()
        return seen

    async def take(self, who, step, *, finding=True):
        """Does what one step asks for."""
        visitor, table, id = self.visitor(who), self.table(who), next(self.bench.ids)
        if isinstance(step, Puzzle) and finding:
            await visitor.player.guess(id, table.game.live[0].messages[step.found.index(False)].text)
        elif isinstance(step, Puzzle) and not step.guesses:
            await visitor.player.guess(id, f"zork of {who.name}")
        elif isinstance(step, Puzzle):
            await visitor.player.give_up(step.round.key)
        elif isinstance(step, Drawing):
            arrived = actions.SketchArrives(id, by=who.id, round=step.dealt.hand.round.key)
            await arrivals.send(table, arrived, picture())
        else:
            await visitor.go_on(step.progress.game, step.progress.after)

    async def count(self, table):
        return (await self.bench.db.read(f"SELECT count(*) FROM {table}"))[0][0]

    async def figures(self, who):
        return await self.bench.engine.roster.figures(self.guild, who.id)


def artists(seen):
    """Who drew the sketches that a visitor guessed at."""
    puzzles = (step for step in seen if isinstance(step, Puzzle))
    return list({step.round.key: step.round.illustrator for step in puzzles}.values())


def people(seen):
    return [who for who in artists(seen) if not who.computer]


def hand(seen):
    return next(step.dealt.hand for step in seen if isinstance(step, Drawing))
