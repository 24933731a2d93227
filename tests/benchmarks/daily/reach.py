"""The share of sketches that a person receives, on new servers of each size. `model` says how people play."""

from math import ceil
from random import Random

from bot.rules.daily.days import DAY
from bot.rules.daily.pool import OPEN_FOR
from tests.benchmarks.daily.model import COMING, Community, Workers, bench_with, live_a_day
from tests.benchmarks.load.report import Row

SIZES = (2, 3, 5, 12, 50, 300)
TARGET = 0.95
MONTH = 30


async def measure(sketches):
    return [await _row(size, sketches) for size in SIZES]


async def _row(size, sketches):
    """The last three days are played only so that the sketches before them have had their whole time."""
    days = ceil(sketches / (size * COMING))
    servers, days, chance = ceil(days / MONTH), min(days, MONTH), Random(size)
    async with bench_with(Workers()) as bench:
        communities = [await Community(bench, guild, size).open() for guild in range(1, servers + 1)]
        until = bench.clock.now() + days * DAY
        for _ in range(days + OPEN_FOR // DAY):
            await live_a_day(bench, communities, chance)
    fates = [id in each.received for each in communities for id, sent in each.drawn.items() if sent < until]
    share = sum(fates) / len(fates)
    result = f"{share:.1%} of {len(fates):,}, in {days} days of {servers} servers"
    measure = f"Sketches that reach a person, {size} members"
    return Row(measure, "", result) if size < 3 else Row(measure, f"{TARGET:.0%}", result, share >= TARGET)
