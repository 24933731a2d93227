"""Runs the parts one after another and prints a table for each. Exits with 1 if a target does not hold."""

import argparse
import asyncio
import gc
import sys
import time
from functools import partial

from bot.cli.tuning import allow_many_connections
from tests.benchmarks.load import busy, overload, stored, uploads, workload
from tests.benchmarks.load.report import LEAST_SECONDS, print_table

PARTS = ("mixed", "busy", "overload", "parties", "uploads", "stored")


def options():
    parser = argparse.ArgumentParser("python -m tests.benchmarks.load", description=__doc__)

    def number(name, default, meaning):
        parser.add_argument(
            name, type=int, default=default, metavar="N", help=f"{meaning} (default: {default})"
        )

    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS, help="the parts to run")
    number("--games", 600, "tabletop games at once, which `mixed` halves and `overload` doubles")
    number("--parties", 80, "parties of eight at once, which `mixed` halves")
    number("--visits", 100, "visits of the daily at once, in `mixed`")
    number("--stored", 4000, "games by post at start-up")
    number("--ramp", 120, "seconds over which the games come in")
    number("--seconds", 300, "seconds that are measured after that")
    number("--idle-sketches", 120, "sketches that the idle bot is measured with")
    chosen = parser.parse_args()
    least = {"stored": 10 * stored.OWN_TABLES, "seconds": LEAST_SECONDS, "ramp": 0, "visits": 0}
    for name in ("games", "parties", "idle_sketches", *least):
        if getattr(chosen, name) < least.get(name, 1):
            parser.error(f"--{name.replace('_', '-')} takes at least {least.get(name, 1)}.")
    return chosen


def measure(part, chosen):
    lengths = {"ramp": chosen.ramp, "seconds": chosen.seconds}
    play = partial(busy.measure, workload.pictures(), **lengths, idle_sketches=chosen.idle_sketches)
    match part:
        case "mixed":
            halves = {"games": chosen.games // 2, "parties": chosen.parties // 2}
            return play(**halves, visits=chosen.visits, screens=True)
        case "busy":
            return play(games=chosen.games)
        case "parties":
            return play(parties=chosen.parties)
        case "overload":
            return overload.measure(2 * chosen.games, workload.pictures(), **lengths)
        case "uploads":
            return uploads.measure(workload.pictures())
    return stored.measure(chosen.stored // 10)


def main():
    chosen, missed = options(), False
    allow_many_connections()
    gc.disable()  # A pause of this process would be charged to the bots.
    for part in chosen.only:
        started = time.monotonic()
        rows = asyncio.run(measure(part, chosen))
        print_table(rows)
        print(f"The part {part} took {time.monotonic() - started:.0f} s.\n", flush=True)
        missed |= any(row.holds is False for row in rows)
        gc.collect()
    return missed


if __name__ == "__main__":
    sys.exit(main())
