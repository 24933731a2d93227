"""How long an upload takes to become the bytes that are posted, and how much memory the worst ones need.

Run with `python -m tests.benchmarks.intake`. The memory table needs Linux.
"""

import multiprocessing
import re
import statistics
import time
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps

from bot.art.effects import EFFECTS
from bot.art.sketch import make_sketch
from bot.demo.doodles import doodle, layer
from tests.art.uploads import house, opened, photograph, saved

ROUNDS = 5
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


def posted(data, noise, first=None):
    return make_sketch(data, noise=noise, seed=1, first=first).received


def measure(jobs):
    """Each job's median wall and CPU milliseconds, and its kilobytes. Taking turns evens out load."""
    runs = {name: [] for name in jobs}
    for _ in range(ROUNDS):
        for name, job in jobs.items():
            wall, cpu = time.perf_counter(), time.process_time()
            size = len(job())
            runs[name].append(
                (1000 * (time.perf_counter() - wall), 1000 * (time.process_time() - cpu), size / 1000)
            )
    return {name: medians(rows) for name, rows in runs.items()}


def medians(rows):
    return [statistics.median(column) for column in zip(*rows, strict=True)]


def print_speeds(title, jobs):
    """Prints the jobs, with one more row for the median of those that are noise cards."""
    rows = measure(jobs)
    rows["median noise"] = medians([rows[key] for key in EFFECTS])
    plain = rows.get("plain Pillow")
    print(f"\n{title:34}{'wall ms':>9}{'CPU ms':>9}{'kB':>7}", "  times faster: wall, CPU" if plain else "")
    for name, (wall, cpu, size) in rows.items():
        gain = f"{plain[0] / wall:19.1f}{plain[1] / cpu:6.1f}" if plain else ""
        print(f"{name:34}{wall:9.0f}{cpu:9.0f}{size:7.0f}{gain}")


def with_every_noise(data):
    return {key or "no noise": partial(posted, data, key) for key in (None, *EFFECTS)}


def megabytes(field):
    return int(re.search(rf"{field}:\s+(\d+)", STATUS.read_text())[1]) / 1024


def memory_of(data):
    """What one upload adds to a process, at its peak and afterwards."""
    before, cpu = megabytes("VmRSS"), time.process_time()
    posted(data, "torn")
    return megabytes("VmHWM") - before, megabytes("VmRSS") - before, 1000 * (time.process_time() - cpu)


def print_memory(photo, canvas):
    largest = partial(house, (5000, 5000), pen=30)
    clear = partial(largest, "#0000", mode="RGBA")
    uploads = {
        "canvas PNG": lambda: canvas,
        "12 MP JPEG": lambda: photo,
        "108 MP JPEG": lambda: saved(house((12_000, 9_000), pen=60), "JPEG"),
        "25 MP progressive CMYK JPEG": lambda: saved(largest().convert("CMYK"), "JPEG", progressive=True),
        "25 MP transparent PNG": lambda: saved(clear(), compress_level=1),
        "25 MP AVIF": lambda: saved(largest(), "AVIF", speed=10),
        "25 MP transparent lossless WebP": lambda: saved(clear(), "WEBP", lossless=True, method=0),
    }
    print(f"\n{'One upload, in a fresh process':34}{'peak MB':>9}{'kept MB':>9}{'CPU ms':>9}")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), max_tasks_per_child=1) as pool:
        for name, build in uploads.items():
            peak, kept, cpu = pool.submit(memory_of, build()).result()
            print(f"{name:34}{peak:9.0f}{kept:9.0f}{cpu:9.0f}")


def main():
    photo, canvas = phone_photo(), layer("whale")
    title = f"12 MP photo of paper, {len(photo) / 1e6:.1f} MB"
    print_speeds(title, {"plain Pillow": partial(plain_pillow, photo), **with_every_noise(photo)})
    second = partial(posted, canvas, None, posted(doodle("cat"), None))
    print_speeds("Canvas PNG", {"round 2, no noise": second, **with_every_noise(canvas)})
    if STATUS.exists():
        print_memory(photo, canvas)


if __name__ == "__main__":
    main()
