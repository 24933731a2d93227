"""The size of the database for one large server, once it has stopped growing. `model` says how people play.

A sketch waits for its artist to come back, and after a week only 0.2% of the artists have not.
"""

from random import Random

from msgspec import json

from bot.engine.drawings import Drawn
from bot.rules.model.marks import Stroke, Tool
from tests.benchmarks.daily.model import COMING, Community, RealWorkers, bench_with, live_a_day
from tests.benchmarks.load import workload
from tests.benchmarks.load.report import Row

DAYS = 8
DRAWINGS = 4


async def measure(visitors, photos):
    uploads = (
        [path.read_bytes() for path in photos] if photos else [p.data for p in workload.pictures().photos]
    )
    return [
        await _row("all on the canvas", visitors, [_drawing(Random(seed)) for seed in range(DRAWINGS)]),
        await _row("all with photos", visitors, uploads),
    ]


def _drawing(chance):
    """As many strokes as a player makes in the usual time, each with a point for every frame."""
    points = (tuple(workload.stroke(chance)) for _ in range(workload.USUAL_STROKES))
    return Drawn(json.encode([Stroke(Tool.PEN, "#22223B", 13, each) for each in points]))


async def _row(how, visitors, drawings):
    chance, peaks = Random(1), []
    async with bench_with(RealWorkers()) as bench:
        community = await Community(bench, 1, round(visitors / COMING), drawings).open()

        def weigh():
            peaks[-1] = max(peaks[-1], sum(file.stat().st_size for file in bench.path.parent.iterdir()))

        for _ in range(DAYS):
            peaks.append(0)
            await live_a_day(bench, [community], chance, weigh)
        sql = (
            "SELECT count(*), avg(length(drawn) + coalesce(length(received), 0) + coalesce(length(marks), 0))"
        )
        ((kept, each),) = await bench.db.read(f"{sql} FROM daily_pictures")
    by_day = ", ".join(f"{peak / 1e6:.0f}" for peak in peaks)
    result = f"{max(peaks) / 1e6:.0f} MB (by day: {by_day}); {kept} sketches of {each / 1e3:.0f} kB are kept"
    return Row(f"Disk for {visitors} visitors a day, {how}", "", result)
