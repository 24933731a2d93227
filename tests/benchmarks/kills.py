"""Kills the real bot throughout games and dailies, and audits them: `python -m tests.benchmarks.kills`."""

import argparse
import asyncio
import sys
import time

from tests.wire.computers import built_model
from tests.wire.daily.killing import visit_through_kills
from tests.wire.daily.reading import day_told_by
from tests.wire.killing import play_through_kills
from tests.wire.ledger import PartyLedger


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=PARTS, nargs="+", default=PARTS, help="the parts to run")
    parser.add_argument("--kills", type=int, default=200, help="in each part")
    parser.add_argument("--seed", type=int, default=1, help="of the players and of the moments")
    arguments, failed = parser.parse_args(), False
    for part in arguments.only:
        started = time.monotonic()
        rows, problems = PARTS[part](arguments.kills, arguments.seed)
        print("| Measure | Count |\n|---|---:|")
        for measure, count in (rows | {"Seconds": round(time.monotonic() - started)}).items():
            print(f"| {measure} | {count:,} |")
        print(flush=True)
        for problem in problems:
            print(problem, file=sys.stderr)
        failed |= bool(problems)
    return failed


def games(kills, seed):
    audit = asyncio.run(play_through_kills(kills, seed=seed))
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
    }
    eyes = "the real model" if built_model() else "a stand-in, since the model is not built"
    print(f"The computers see with {eyes}.\n")
    return rows, audit.problems


def daily(kills, seed):
    audit = asyncio.run(visit_through_kills(kills, seed=seed))
    visits = [visit for server in audit.servers for visit in server.visits]
    puzzles = [puzzle for visit in visits for puzzle in visit.puzzles.values()]
    posts = [post for server in audit.servers for post in server.channel.posts]
    rows = {
        "Kills in the daily": audit.kills.total(),
        **{f"… aimed at {aim}, {moment}": count for (aim, moment), count in sorted(audit.kills.items())},
        **{f"Visits caught: {phase}": count for phase, count in sorted(audit.phases.items())},
        "Posts caught in the outbox": audit.unposted,
        "Days": audit.days,
        "The days' posts": sum(bool(day_told_by(post)) for post in posts),
        "Visits, all played to their end": len(visits),
        "… that drew a round 2": sum(len(visit.hand) == 2 for visit in visits),
        "Guesses": sum(len(puzzle.guesses) for puzzle in puzzles),
        "Sketches found": sum(bool(puzzle.points) for puzzle in puzzles),
        "Times that visitors tried again": sum(server.retries for server in audit.servers),
        "Steps, sketches, guesses, points, streaks or posts lost or doubled": len(audit.problems),
    }
    return rows, audit.problems


PARTS = {"games": games, "daily": daily}

if __name__ == "__main__":
    sys.exit(main())
