"""How long an upload or a drawing takes to become a post, and how much memory the worst ones need.

Run with `python -m tests.benchmarks.intake`. The tables of memory need Linux.
"""

import asyncio
import os
import statistics
import time
from contextlib import closing
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from bot.art.intake import UnusableSketch
from bot.art.noise.effects import EFFECTS
from bot.art.sketch import draw_sketch, make_sketch
from bot.demo.doodles import doodle
from bot.engine.runtime.pools import Pools
from bot.rules.model.marks import to_json
from tests.art import drawings
from tests.art.decoding.costly_files import COSTLY
from tests.art.uploads import heic, house, opened, photograph, saved
from tests.benchmarks.memory import PeakMemory, status

ROUNDS = 9
TARGETS = dict.fromkeys(("no noise", "median noise", *EFFECTS), 5)
"""Times as fast as plain Pillow."""
STATUS = Path("/proc/self/status")


def phone_photo():
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(
        photograph(opened(doodle("cat", pen=0.5)).resize((4032, 3024))), "JPEG", quality=92, exif=exif
    )


def plain_pillow(data):
    picture = ImageOps.exif_transpose(Image.open(BytesIO(data)))
    picture.thumbnail((1024, 1024))
    return saved(picture)


def posted(pools, data, noise, first=None):
    """Through the workers, as the bot does it."""
    return asyncio.run(pools.read(make_sketch, data, noise=noise, seed=1, first=first)).received


def drawn(pools, drawing, noise, first=None):
    return asyncio.run(pools.sketches.run(draw_sketch, drawing, noise=noise, seed=1, first=first)).received


def processor_seconds(pools):
    """Of this process and the two workers."""
    first, second = (runner._worker for runner in pools._runners[:2])
    return first.run(time.process_time) + second.run(time.process_time) + time.process_time()


def measure(pools, jobs):
    """Each job's least CPU milliseconds, least by the clock, and kilobytes. Other work only adds time."""
    jobs = {"reading the clocks": bytes, **jobs}
    runs = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            worked, start = processor_seconds(pools), time.perf_counter()
            size = len(job())
            waited = time.perf_counter() - start
            runs[name].append((1000 * (processor_seconds(pools) - worked), 1000 * waited, size / 1000))
    least = {name: tuple(map(min, zip(*rows, strict=True))) for name, rows in runs.items()}
    overhead = least.pop("reading the clocks")[0]
    return {name: (cpu - overhead, clock, size) for name, (cpu, clock, size) in least.items()}


def print_speeds(pools, title, jobs):
    """Prints the jobs, with one more row for the median of those that are noise cards."""
    rows = measure(pools, jobs)
    rows["median noise"] = statistics.median_high(rows[key] for key in EFFECTS)
    plain = rows.get("plain Pillow")
    print(f"\n{title:34}{'CPU ms':>9}{'clock ms':>10}{'kB':>7}", "  times as fast  target" if plain else "")
    for name, (cpu, clock, size) in rows.items():
        line = f"{name:34}{cpu:9.0f}{clock:10.0f}{size:7.0f}"
        if plain:
            line += f"{plain[0] / cpu:16.1f}"
            if target := TARGETS.get(name):
                line += f"{target:8}  {'holds' if plain[0] / cpu >= target else 'MISSED'}"
        print(line)


def with_every_noise(post, pools, data):
    return {key or "no noise": partial(post, pools, data, key) for key in (None, *EFFECTS)}


def print_costs(title, uploads, post=posted):
    """Each file goes to new pools, so its time includes starting the workers."""
    print(f"\n{title:34}{'seconds':>9}{'workers MB':>12}")
    for name, build in uploads.items():
        data, outcome = build(), "taken"
        with closing(Pools()) as pools, PeakMemory(os.getpid()) as peak:
            start = time.perf_counter()
            try:
                post(pools, data, "torn")
            except UnusableSketch as error:
                outcome = f"refused: {error.code}"
            seconds = time.perf_counter() - start
        megabytes = (peak.together - status(os.getpid(), "VmRSS")) / 1e6
        print(f"{name:34}{seconds:9.1f}{megabytes:12.0f}  {outcome}")


def large_files(photo):
    largest = partial(house, (5000, 5000), pen=30)
    return {
        "12 MP JPEG": lambda: photo,
        "108 MP JPEG": lambda: saved(house((12_000, 9_000), pen=60), "JPEG"),
        "12 MP PNG": lambda: saved(opened(photo), compress_level=1),
        "12 MP WebP": lambda: saved(opened(photo), "WEBP", method=0),
        "24 MP HEIC": lambda: heic(house((5712, 4284), pen=30), tile_size=512),
        "25 MP transparent PNG": lambda: saved(largest("#0000", mode="RGBA"), compress_level=1),
        "17 MP AVIF": lambda: saved(house((4123, 4123), pen=30), "AVIF", speed=10),
        "25 MP progressive JPEG": lambda: saved(largest(), "JPEG", progressive=True, subsampling=0),
    }


def main():
    photo, usual = phone_photo(), to_json(drawings.usual())
    title = f"12 MP photo of paper, {len(photo) / 1e6:.1f} MB"
    with closing(Pools()) as pools:
        print_speeds(
            pools,
            title,
            {"plain Pillow": partial(plain_pillow, photo), **with_every_noise(posted, pools, photo)},
        )
        first = posted(pools, doodle("cat"), None)
        second = {"round 2, no noise": partial(drawn, pools, usual, None, first)}
        print_speeds(pools, "30 strokes and 3 fills", second | with_every_noise(drawn, pools, usual))
    if STATUS.exists():
        print_costs("A large file", large_files(photo))
        print_costs("A costly file", COSTLY)
        costly = {name: partial(to_json, build()) for name, build in drawings.COSTLY.items()}
        print_costs("A costly drawing, in round 2", costly, partial(drawn, first=first))


if __name__ == "__main__":
    main()
