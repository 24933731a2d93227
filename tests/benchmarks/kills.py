"""Kills the real bot throughout whole games, and audits them: `python -m tests.benchmarks.kills`."""

import argparse
import asyncio
import sys
import time

from tests.wire.computers import built_model
from tests.wire.killing import play_through_kills
from tests.wire.ledger import PartyLedger


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1, help="of the players and of the moments")
    arguments = parser.parse_args()
    started = time.monotonic()
    audit = asyncio.run(play_through_kills(arguments.kills, seed=arguments.seed))
    ledgers = audit.ledgers
    parties = [ledger for ledger in ledgers if isinstance(ledger, PartyLedger)]
    sheets = [sheet for ledger in ledgers for sheet in ledger.sheets]
    rows = {
        "Kills": audit.kills.total(),
        **{f"… {moment}": count for moment, count in sorted(audit.kills.items())},
        **{f"Games caught: {mode}, {phase}": count for (mode, phase), count in sorted(audit.phases.items())},
        "Games, all played to their end": len(ledgers),
        "… parties": len(parties),
        "… with computers": sum(bool(ledger.record["computers"]) for ledger in ledgers),
        **{
            f"Computers' moves: {mode}, {kind}": count
            for (mode, kind), count in sorted(audit.computers.items())
        },
        "Phase posts": sum(len(ledger.steps) for ledger in ledgers),
        "A party's hands and sketches by DM": sum(len(ledger.dms) for ledger in parties),
        "Acknowledged uploads": sum(move.acknowledged for ledger in ledgers for move in ledger.sketches),
        "Sketches drawn on the canvas": len(sheets),
        "… times that a page came back with edits to deliver": sum(sheet.breaks for sheet in sheets),
        **{f"Acknowledged marks looked up {when}": count for when, count in sorted(audit.marks.items())},
        "Acknowledged guesses": sum(move.acknowledged for ledger in ledgers for move in ledger.guesses),
        "Times that players tried again": sum(ledger.retries for ledger in ledgers),
        "Posts, sketches, marks, guesses or points lost or doubled": len(audit.problems),
        "Seconds": round(time.monotonic() - started),
    }
    eyes = "the real model" if built_model() else "a stand-in, since the model is not built"
    print(f"The computers see with {eyes}.\n")
    print("| Measure | Count |\n|---|---:|")
    for measure, count in rows.items():
        print(f"| {measure} | {count:,} |")
    for problem in audit.problems:
        print(problem, file=sys.stderr)
    return 1 if audit.problems else 0


if __name__ == "__main__":
    sys.exit(main())
