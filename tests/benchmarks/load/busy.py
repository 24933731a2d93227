"""Many tabletop games at once, and their sketches against those of a bot with nothing else to do."""

from tests.benchmarks.load.crowd import gathered
from tests.benchmarks.load.report import Row, percentile, ratio_row
from tests.benchmarks.load.window import watch
from tests.wire.reading import Moment

RAMP = 100
"""Seconds, about the length of a round."""
WARMING_SKETCHES = 10


async def idle_waits(sketches, pictures):
    """The same mix of pictures, noise and rounds, one sketch at a time."""
    async with gathered(WARMING_SKETCHES + sketches, pictures) as crowd:
        for table in crowd.tables:
            await table.send_one_sketch()
        return crowd.waits[WARMING_SKETCHES:]


async def measure(games, pictures, *, ramp, seconds, idle_sketches):
    idle = await idle_waits(idle_sketches, pictures)
    async with gathered(games, pictures) as crowd:
        window = await watch(crowd, ramp=ramp or RAMP, seconds=seconds)
        rounds, waits = window.seen.tally[Moment.DRAWING], window.seen.waits
        each, tails = window.requests_each(rounds), (percentile(waits, 0.95), percentile(idle, 0.95))
        return [
            Row("Tabletop games at once", "", str(games)),
            *window.ack_rows(),
            ratio_row("Sketch received to posted, p95", *tails, "an idle bot", most=3),
            Row("Requests a round, reactions aside", "", f"{each:.2f}"),
            *window.request_rows(rounds),
            *window.closing_rows(f"{rounds:,} rounds, {len(waits):,} sketches"),
        ]
