"""The heaviest upload that the bot takes: alone, and many of them in the same instant."""

import asyncio

from bot.art.intake import MAX_UPLOAD_BYTES
from tests.art.uploads import house, saved
from tests.benchmarks.load.crowd import gathered
from tests.benchmarks.load.report import Row
from tests.wire.standin import Upload

AT_ONCE = 30
OTHERS = 10


def heaviest():
    """As many pixels as are allowed, in the format that needs most memory, padded to the largest size."""
    picture = house((5000, 5000), "#0000", pen=30, mode="RGBA")
    data = saved(picture, "WEBP", lossless=True, method=0)
    return Upload("sketch.webp", data.ljust(MAX_UPLOAD_BYTES, b"\0"))


async def measure(pictures):
    upload = heaviest()
    async with gathered(2 + AT_ONCE + OTHERS, pictures) as crowd:
        warming, lone, *rest = crowd.tables
        flood, others = rest[:AT_ONCE], rest[AT_ONCE:]
        for table in (lone, *flood):
            table.photo, table.photos = upload, 1
        await warming.send_one_sketch()
        before = crowd.bot.rss()
        await lone.send_one_sketch()
        one = crowd.bot.peak_rss() - before

        together = asyncio.Barrier(AT_ONCE + 1)
        flooding = asyncio.gather(*(table.send_one_sketch(together.wait) for table in flood))
        await together.wait()
        for table in others:
            await table.send_one_sketch()
        await asyncio.wait_for(flooding, 120)
        many = crowd.bot.peak_rss() - before
    return [
        Row("One upload at worst: 25 MB, 25 megapixels", "", f"adds {one / 1e6:.0f} MB"),
        Row(
            f"{AT_ONCE} of those at once",
            "",
            f"add {many / 1e6:.0f} MB; the last is posted after {max(t.waited for t in flood):.1f} s",
        ),
        Row(
            "  an ordinary sketch meanwhile",
            "",
            f"{1000 * max(table.waited for table in others):.0f} ms at worst of {OTHERS}",
        ),
    ]
