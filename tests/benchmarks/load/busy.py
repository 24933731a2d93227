"""Tabletop games, parties and visits at once, and the games' sketches against those of an idle bot."""

from tests.benchmarks.load.crowd import Table, gathered
from tests.benchmarks.load.parties import PartyTable
from tests.benchmarks.load.report import Row, percentile, ratio_row
from tests.benchmarks.load.visits import open_dailies
from tests.benchmarks.load.window import spread, watch
from tests.wire.party import PRIVATELY
from tests.wire.reading import Moment

WARMING_SKETCHES = 10


async def idle_waits(sketches, pictures):
    """The same mix of pictures, noise and rounds, one sketch at a time."""
    async with gathered({Table: WARMING_SKETCHES + sketches}, pictures) as crowd:
        for table in crowd.tables:
            await table.send_one_sketch()
        return crowd.waits[WARMING_SKETCHES:]


async def measure(pictures, *, games=0, parties=0, visits=0, screens=False, ramp, seconds, idle_sketches):
    idle = games and await idle_waits(idle_sketches, pictures)
    async with gathered({Table: games, PartyTable: parties}, pictures) as crowd:
        for number, table in enumerate(crowd.tables):
            table.has_screen = screens and number % table.SCREEN_EVERY == 0
        doors = await open_dailies(crowd, visits, pictures)
        window = await watch(crowd, doors, ramp=ramp, seconds=seconds)
        return _rows(window, idle, games, parties, visits)


def _rows(window, idle, games, parties, visits):
    crowd, seconds, seen, done = window.crowd, window.seconds, window.seen, window.seen.tally
    rounds, waves = done[Moment.DRAWING], sum(done[stage] for stage in PRIVATELY) / len(PRIVATELY)
    at_once = f"{games}, {parties}, {visits}, {sum(table.has_screen for table in crowd.tables)}"
    rows = [Row("Tabletop games, parties, visits, big screens", "", at_once), *window.ack_rows()]
    if games:
        tails = percentile(seen.waits, 0.95), percentile(idle, 0.95)
        rows.append(ratio_row("Sketch received to posted, p95", *tails, "an idle bot", most=3))
    if parties:
        rows.append(Row("Between a stage's post and a DM", "", spread(seen.dm_waits)))
    unit, units = (
        ("second", seconds) if games and parties else ("round", rounds) if games else ("wave", waves)
    )
    played = f"{rounds:,} rounds, {waves:,.0f} waves, {done['visit']:,} visits"
    return [
        *rows,
        *window.request_rows(unit, units),
        *window.closing_rows(played),
        Row("Moves on a page that came too late", "", str(done["overtaken"])),
    ]
