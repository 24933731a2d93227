"""Twice the games that the bot can carry. It may be slow, but has to say so and lose no round."""

import asyncio

from tests.benchmarks.load.crowd import Table, gathered
from tests.benchmarks.load.report import Row
from tests.benchmarks.load.window import spread, watch
from tests.wire.reading import Moment


async def measure(games, pictures, *, ramp, seconds):
    async with gathered({Table: games}, pictures) as crowd:
        # Only the end of the log is kept.
        saying = asyncio.create_task(crowd.bot.said("The bot is overloaded", timeout=None))
        window = await watch(crowd, ramp=ramp, seconds=seconds)
        log, stats, rounds = crowd.bot.output, crowd.wire.stats, window.seen.tally[Moment.DRAWING]
        lost, errors, said = crowd.tally["lost"], log.count(" ERROR "), not saying.cancel()
        if lost or errors:
            print(log[-4000:])
        return [
            Row("Tabletop games at once", "", str(games)),
            Row(
                "Rounds that ended with no sketch",
                "0",
                f"{lost} of {crowd.tally[Moment.DRAWING]:,}",
                not lost,
            ),
            Row("Errors in the log", "0", str(errors), not errors),
            Row("The log says that the bot is overloaded", "yes", "yes" if said else "no", said),
            Row("Interactions past the deadline", "", f"{stats.late} of {stats.interactions:,}"),
            Row("Sketch received to posted", "", spread(window.seen.waits)),
            Row("Rounds a minute", "", f"{60 * rounds / seconds:.0f}"),
            Row("Global 429s", "", str(stats.rate_limited["global"])),
            Row("Peak memory", "", f"{crowd.bot.peak_rss() / 1e6:.0f} MB"),
        ]
