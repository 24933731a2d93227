"""The heaviest uploads that the bot takes: alone, and many of them in the same instant."""

import asyncio

from bot.art.intake import MAX_UPLOAD_BYTES
from tests.art.uploads import house, saved
from tests.benchmarks.load.crowd import Table, gathered
from tests.benchmarks.load.report import Row
from tests.benchmarks.memory import PeakMemory
from tests.wire.standin import Upload

AT_ONCE = 30
OTHERS = 10
PATIENCE = 30
"""By then a file that found no room has been refused, as happens on a slow machine."""


def heaviest():
    """Files of many pixels, two of them padded to a large size."""
    picture = house((3605, 3605), "#0000", pen=30, mode="RGBA")
    webp = saved(picture, "WEBP", lossless=True, method=0)
    smaller = saved(picture.resize((2900, 2900)))
    return {
        "8-megapixel PNG": Upload("sketch.png", smaller),
        "13-megapixel PNG of 25 MB": Upload("sketch.png", saved(picture).ljust(MAX_UPLOAD_BYTES, b"\0")),
        "13-megapixel WebP of 9 MB": Upload("sketch.webp", webp.ljust(9 << 20, b"\0")),
    }


async def measure(pictures):
    return [row for name, upload in heaviest().items() for row in await measure_one(name, upload, pictures)]


async def measure_one(name, upload, pictures):
    async with gathered({Table: 2 + AT_ONCE + OTHERS}, pictures) as crowd:
        warming, lone, *rest = crowd.tables
        flood, others = rest[:AT_ONCE], rest[AT_ONCE:]
        for table in (lone, *flood):
            table.photo, table.photos = upload, 1
        await warming.send_one_sketch()
        idle = crowd.bot.rss()
        with PeakMemory(crowd.bot.pid) as one:
            await lone.send_one_sketch()

        with PeakMemory(crowd.bot.pid) as many:
            together = asyncio.Barrier(AT_ONCE + 1)
            flooding = {asyncio.create_task(table.send_one_sketch(together.wait)): table for table in flood}
            await together.wait()
            for table in others:
                await table.send_one_sketch()
            done, refused = await asyncio.wait(flooding, timeout=PATIENCE)
        for task in refused:
            task.cancel()
        await asyncio.gather(*done)
        waits = [flooding[task].waited for task in done]
    return [
        Row(f"One {name}, from {idle / 1e6:.0f} MB", "450 MB", peaks(one), one.together < 450e6),
        Row(f"  {AT_ONCE} of those at once", "", peaks(many)),
        Row("  posted", "", f"{len(waits)}, the last after {max(waits, default=0):.1f} s"),
        Row(
            "  an ordinary sketch meanwhile",
            "",
            f"{1000 * max(table.waited for table in others):.0f} ms at worst of {OTHERS}",
        ),
    ]


def peaks(memory):
    return f"{memory.alone / 1e6:.0f} MB; {memory.together / 1e6:.0f} MB with its workers"
