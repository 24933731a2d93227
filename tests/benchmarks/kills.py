"""Kills the real bot in every mode, and audits what players were told: `python -m tests.benchmarks.kills`."""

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
    parser.add_argument("--only", choices=PARTS, help="spend all the kills on one part")
    parser.add_argument("--kills", type=int, default=200, help="in all, of which the daily gets 35%%")
    parser.add_argument("--seed", type=int, default=1, help="of the players and of the moments")
    arguments, started = parser.parse_args(), time.monotonic()
    in_the_daily = round(0.35 * arguments.kills)
    shares = {"games": arguments.kills - in_the_daily, "daily": in_the_daily}
    made = faults = 0
    for part, kills in ({arguments.only: arguments.kills} if arguments.only else shares).items():
        audit, rows = asyncio.run(PARTS[part](kills, arguments.seed))
        aims = {f"… aimed at {aim}": count for aim, count in audit.kills.items()}
        print("| Measure | Count |\n|---|---:|")
        for measure, count in {f"Kills: {part}": audit.kills.total(), **aims, **rows}.items():
            print(f"| {measure} | {count:,} |")
        print("", *dict.fromkeys(audit.problems), sep="\n", flush=True)
        made, faults = made + audit.kills.total(), faults + len(set(audit.problems))
    print(f"{made} kills in {time.monotonic() - started:,.0f} s. Lost, doubled or otherwise wrong: {faults}.")
    return bool(faults)


async def games(kills, seed):
    eyes = "the real model" if built_model() else "a stand-in, since the model is not built"
    print(f"The computers see with {eyes}.\n", flush=True)
    audit = await play_through_kills(kills, seed=seed)
    ledgers = audit.ledgers
    parties = [ledger for ledger in ledgers if isinstance(ledger, PartyLedger)]
    sheets = [sheet for ledger in ledgers for sheet in ledger.sheets]
    runs = [run for practiser in audit.practisers for run in practiser.runs]
    return audit, {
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
        "Acknowledged side guesses": audit.on_pages["side guess"],
        "Acknowledged claps": audit.on_pages["clap"],
        "Beats of a show that pages saw": audit.on_pages["beat"],
        "Times that players tried again": sum(ledger.retries for ledger in ledgers),
        "Practice runs, all played to their end": len(runs),
        "… their cards": sum(map(len, runs)),
        "… cards that got through": sum(sum(practiser.scores) for practiser in audit.practisers),
    }


async def daily(kills, seed):
    audit = await visit_through_kills(kills, seed=seed)
    posts = [post for server in audit.servers for post in server.channel.posts]
    return audit, {
        **{f"Visits caught: {phase}": count for phase, count in sorted(audit.phases.items())},
        "Posts caught in the outbox": audit.unposted,
        "Days": audit.days,
        "The days' posts": sum(bool(day_told_by(post)) for post in posts),
        "Visits, all played to their end": len(audit.visits),
        "… on the page": sum(visit.screens[-1].post is None for visit in audit.visits),
        "… that drew a round 2": sum(len(visit.hand) == 2 for visit in audit.visits),
        "Guesses": sum(len(puzzle.guesses) for puzzle in audit.puzzles),
        "Sketches found": sum(bool(puzzle.points) for puzzle in audit.puzzles),
        "Times that visitors in Discord tried again": sum(server.retries for server in audit.servers),
    }


PARTS = {"games": games, "daily": daily}

if __name__ == "__main__":
    sys.exit(main())
