"""Modelled members, who visit through the real engine, rules and store while a clock is moved by hand.

Each member comes on a day with a chance of 60%, whatever they did before, in a random hour of it. They play
the whole visit, find 60% of the sketches, and give up on the others after one wrong guess.
"""

import tempfile
from collections import defaultdict
from contextlib import asynccontextmanager
from functools import cache
from itertools import cycle
from pathlib import Path

from bot.art.sketch import make_sketch
from bot.computer import doodles
from bot.engine.sketches import arrivals
from bot.rules.daily.days import HOUR
from bot.rules.model import actions
from bot.rules.model.steps import Done, Drawing, Puzzle
from bot.rules.model.views import Person
from tests.engine.bench import picture, running
from tests.engine.daily.server import Server

COMING = 0.6
FINDING = 0.6


class Workers:
    """Takes the place of the picture workers, and gives the same small sketch for everything."""

    @property
    def sketches(self):
        return self

    async def run(self, work, data, *details, noise=None, seed=0, first=None, replayed=False):
        if work is doodles.sketch:
            return _doodle()
        return self.sketch(work, data, noise, first)

    read = run

    def sketch(self, work, data, noise, first):
        return small_sketch()

    def close(self):
        pass


class RealWorkers(Workers):
    """Makes real sketches, but each only once: for its drawing, its noise, and round 1 or 2."""

    def __init__(self):
        self._made = {}

    def sketch(self, work, data, noise, first):
        if (key := (data, noise, first is None)) not in self._made:
            self._made[key] = work(data, noise=noise, seed=len(self._made), first=first)
        return self._made[key]


@cache
def small_sketch():
    return make_sketch(picture(), noise=None, seed=0)


@cache
def _doodle():
    return doodles.sketch("cat", 0)


@asynccontextmanager
async def bench_with(workers):
    with tempfile.TemporaryDirectory(prefix="vislang-daily-") as folder:
        async with running(Path(folder, "vislang.db")) as bench:
            bench.services.pools.close()
            object.__setattr__(bench.services, "pools", workers)
            yield bench


def member(guild, number):
    """Nobody is on two servers."""
    return Person(guild * 10**5 + number, f"Member {number}", f"member{number}")


class Community(Server):
    def __init__(self, bench, guild, size, drawings=None):
        """`drawings` are uploads, or `Drawn` on the canvas."""
        super().__init__(bench, guild)
        self.members = [member(guild, number) for number in range(size)]
        self.drawn = {}
        """When each sketch was sent, by its id in the pool."""
        self.received = set()
        self._drawings = cycle(drawings or [picture()])

    async def play(self, who, chance):
        visitor = self.visitor(who)
        await visitor.begin()
        while not isinstance(step := await visitor.step(), Done):
            if isinstance(step, Drawing):
                await self.send(who, step)
                continue
            if isinstance(step, Puzzle) and not step.guesses:
                finding = chance.random() < FINDING
                self.received.add(self.table(who).game.live[0].origin)
            await self.take(who, step, finding=isinstance(step, Puzzle) and finding)
        self.drawn[step.summary.sketch] = self.bench.clock.now()

    async def send(self, who, step):
        arrived = actions.SketchArrives(next(self.bench.ids), by=who.id, round=step.dealt.hand.round.key)
        await arrivals.send(self.table(who), arrived, next(self._drawings))


async def live_a_day(bench, communities, chance, each_hour=lambda: None):
    hours = defaultdict(list)
    for community in communities:
        for who in chance.sample(community.members, len(community.members)):
            if chance.random() < COMING:
                hours[chance.randrange(24)].append((community, who))
    for hour in range(24):
        for community, who in hours[hour]:
            await community.play(who, chance)
            await bench.clock.advance(0.01, bench.settle)
        await bench.settle()
        each_hour()
        await bench.wait(HOUR - 0.01 * len(hours[hour]))
