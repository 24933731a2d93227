"""Runs the parts one after another and prints a table for each. Exits with 1 if a target does not hold."""

import argparse
import asyncio
import sys
import time
from pathlib import Path

from bot.cli.tuning import allow_many_connections
from tests.benchmarks.daily import disk, posts, reach, requests, steps
from tests.benchmarks.load.report import print_table

PARTS = {
    "reach": lambda chosen: reach.measure(chosen.sketches),
    "requests": lambda chosen: requests.measure(),
    "steps": lambda chosen: steps.measure(chosen.open, chosen.visits),
    "posts": lambda chosen: posts.measure(chosen.servers, chosen.games),
    "disk": lambda chosen: disk.measure(chosen.visitors, chosen.photos),
}


def options():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.daily", description=__doc__)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS, help="the parts to run")
    numbers = {
        "sketches": (1000, 1, "reach: sketches to follow at each size of server, at least"),
        "open": (20_000, 100, "steps: open sketches, which are compared with a tenth as many"),
        "visits": (200, 1, "steps: visits that are timed on each side"),
        "servers": (2000, 1, "posts: servers with the same hour"),
        "games": (100, 1, "posts: tabletop games that run meanwhile"),
        "visitors": (300, 3, "disk: visitors a day"),
    }
    for name, (default, _, meaning) in numbers.items():
        parser.add_argument(
            f"--{name}", type=int, default=default, metavar="N", help=f"{meaning} ({default})"
        )
    parser.add_argument(
        "--photos", type=Path, nargs="+", metavar="FILE", help="disk: photos of drawings (generated ones)"
    )
    chosen = parser.parse_args()
    for name, (_, least, _) in numbers.items():
        if getattr(chosen, name) < least:
            parser.error(f"--{name} takes at least {least}.")
    if "steps" in chosen.only and chosen.visits > chosen.open // 100:
        parser.error("--visits takes at most a hundredth of --open, or they would use the pool up.")
    return chosen


def main():
    chosen, missed = options(), False
    allow_many_connections()
    for part in chosen.only:
        started = time.monotonic()
        rows = asyncio.run(PARTS[part](chosen))
        print_table(rows)
        print(f"The part {part} took {time.monotonic() - started:.0f} s.\n", flush=True)
        missed |= any(row.holds is False for row in rows)
    return missed


if __name__ == "__main__":
    sys.exit(main())
