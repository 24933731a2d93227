"""How long an upload takes to become the bytes that are posted, and how much memory the worst ones need.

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
from bot.art.intake.canvas_ink import labelled
from bot.art.noise.effects import EFFECTS
from bot.art.sketch import make_sketch
from bot.demo.doodles import doodle, layer
from bot.engine.runtime.pools import Pools
from tests.art.decoding.costly_files import COSTLY
from tests.art.uploads import heic, house, opened, photograph, saved
from tests.benchmarks.memory import PeakMemory, status

ROUNDS = 9
TARGETS = {"median noise": 6, **dict.fromkeys(EFFECTS, 5)}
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


def processor_seconds(pools):
    """Of this process and the two workers for sketches, which take jobs in turn."""
    return sum(asyncio.run(pools.sketches.run(time.process_time)) for _ in range(2)) + time.process_time()


def measure(pools, jobs):
    """Each job's least CPU milliseconds, least by the clock, and kilobytes. Other work only adds time."""
    runs = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            worked, start = processor_seconds(pools), time.perf_counter()
            size = len(job())
            waited = time.perf_counter() - start
            runs[name].append((1000 * (processor_seconds(pools) - worked), 1000 * waited, size / 1000))
    return {name: tuple(map(min, zip(*rows, strict=True))) for name, rows in runs.items()}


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


def with_every_noise(pools, data):
    return {key or "no noise": partial(posted, pools, data, key) for key in (None, *EFFECTS)}


def print_costs(title, uploads):
    """Each file goes to new pools, so its time includes starting the workers."""
    print(f"\n{title:34}{'seconds':>9}{'workers MB':>12}")
    for name, build in uploads.items():
        data, outcome = build(), "taken"
        with closing(Pools()) as pools, PeakMemory(os.getpid()) as peak:
            start = time.perf_counter()
            try:
                posted(pools, data, "torn")
            except UnusableSketch as error:
                outcome = f"refused: {error.code}"
            seconds = time.perf_counter() - start
        megabytes = (peak.together - status(os.getpid(), "VmRSS")) / 1e6
        print(f"{name:34}{seconds:9.1f}{megabytes:12.0f}  {outcome}")


def large_files(photo, canvas):
    largest = partial(house, (5000, 5000), pen=30)
    return {
        "canvas PNG": lambda: canvas,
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
    photo, canvas = phone_photo(), labelled(layer("whale"))
    title = f"12 MP photo of paper, {len(photo) / 1e6:.1f} MB"
    with closing(Pools()) as pools:
        print_speeds(
            pools, title, {"plain Pillow": partial(plain_pillow, photo), **with_every_noise(pools, photo)}
        )
        second = partial(posted, pools, canvas, None, posted(pools, doodle("cat"), None))
        print_speeds(pools, "Canvas PNG", {"round 2, no noise": second, **with_every_noise(pools, canvas)})
    if STATUS.exists():
        print_costs("A large file", large_files(photo, canvas))
        print_costs("A costly file", COSTLY)


if __name__ == "__main__":
    main()
