"""Runs the parts one after another and prints one table. Exits with 1 if a target does not hold."""

import argparse
import asyncio
import gc
import sys

from bot.cli.tuning import allow_many_connections
from tests.benchmarks.load import busy, stored, uploads, workload
from tests.benchmarks.load.report import print_table

PARTS = ("busy", "uploads", "stored")


def options():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.load", description=__doc__)

    def number(name, default, meaning):
        parser.add_argument(
            name, type=int, default=default, metavar="N", help=f"{meaning} (default: {default})"
        )

    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS, help="the parts to run")
    number("--games", 400, "games at once, and the smaller number of stored games")
    number("--ramp", 100, "seconds over which the games come in, about the length of a round")
    number("--seconds", 300, "seconds that are measured after that")
    number("--idle-sketches", 120, "sketches that the idle bot is measured with")
    chosen = parser.parse_args()
    if chosen.games < stored.OWN_TABLES or min(chosen.ramp, chosen.seconds, chosen.idle_sketches) < 1:
        parser.error(f"It takes at least {stored.OWN_TABLES} games, and at least 1 of everything else.")
    return chosen


async def measure(chosen):
    rows, pictures = [], workload.pictures()
    if "busy" in chosen.only:
        lengths = {"ramp": chosen.ramp, "seconds": chosen.seconds, "idle_sketches": chosen.idle_sketches}
        rows += await busy.measure(chosen.games, pictures, **lengths)
    if "uploads" in chosen.only:
        rows += await uploads.measure(pictures)
    if "stored" in chosen.only:
        rows += await stored.measure(chosen.games)
    return rows


def main():
    chosen = options()
    allow_many_connections()
    gc.disable()  # A pause of this process would be charged to the bots.
    rows = asyncio.run(measure(chosen))
    print_table(rows)
    return any(row.holds is False for row in rows)


if __name__ == "__main__":
    sys.exit(main())
