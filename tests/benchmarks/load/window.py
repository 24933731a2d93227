"""A crowd at play beside a bare bot that only acknowledges, and the rows that hold for any mix of modes."""

import asyncio
import re
import time
from collections import Counter
from random import Random
from statistics import median
from typing import NamedTuple

from tests.benchmarks.load.crowd import Crowd
from tests.benchmarks.load.report import Row, memory_rows, percentile, ratio_row
from tests.wire.process import BotProcess
from tests.wire.reading import Moment, presses
from tests.wire.standin import StandIn

FAULTS = ("lost", "failed", "refused edit")
BARE_PRESSES_A_SECOND = 10
"""About as many interactions as the real bot gets."""


class Reading(NamedTuple):
    """Running totals, or what was added to them in the window."""

    acks: list
    bare_acks: list
    waits: list
    dm_waits: list
    edits: list
    requests: Counter
    member_queries: int
    tally: Counter
    cpu: float
    loop_cpu: float
    own_cpu: float

    @classmethod
    def of(cls, crowd, bare):
        stats = crowd.wire.stats
        return cls(
            *map(list, (stats.ack_seconds, bare.stats.ack_seconds, crowd.waits, crowd.dm_waits, crowd.edits)),
            stats.requests.copy(),
            stats.member_queries,
            crowd.tally.copy(),
            crowd.bot.cpu_seconds(),
            crowd.bot.cpu_seconds(thread=crowd.bot.pid),
            time.process_time(),
        )

    def since(self, start):
        pairs = zip(self, start, strict=True)
        return Reading(*(now[len(then) :] if isinstance(now, list) else now - then for now, then in pairs))


class Window(NamedTuple):
    crowd: Crowd
    seconds: int
    seen: Reading
    memory: list
    """Resident bytes, once a second."""

    def ack_rows(self):
        stats, acks, bare = self.crowd.wire.stats, self.seen.acks, self.seen.bare_acks
        late = stats.late + len(self.crowd.wire.unanswered())
        count = f"{late} of {stats.interactions:,}; the slowest took {1000 * max(stats.ack_seconds):.0f} ms"
        tails = percentile(acks, 0.99), percentile(bare, 0.99)
        return [
            Row("Interactions past the deadline", "0", count, late == 0),
            ratio_row("Time to acknowledge, median", median(acks), median(bare), "a bare bot", most=2.5),
            ratio_row("Time to acknowledge, p99", *tails, "a bare bot", most=5),
        ]

    def request_rows(self, unit, units):
        """Reactions are counted apart, since the bot drops them when requests are scarce."""
        requests, refused = self.seen.requests, self.crowd.wire.stats.rate_limited["global"]
        each = (requests.total() - requests["add_reaction"]) / max(1, units)
        kinds = ", ".join(f"{count / max(1, units):.1f} {kind}" for kind, count in requests.most_common())
        rate = f"{refused}, at {requests.total() / self.seconds:.1f} requests a second"
        queries = f"{60 * self.seen.member_queries / self.seconds:.0f} a minute"
        return [
            Row(f"Requests a {unit}, reactions aside", "", f"{each:.1f}"),
            Row("  by kind", "", kinds),
            Row("Global 429s", "0", rate, not refused),
            Row("Tables looked up on the gateway", "", queries),
        ]

    def closing_rows(self, played):
        """Memory, what was really played, and that nothing went wrong unseen."""
        crowd, seen, done = self.crowd, self.seen, self.seen.tally
        # On loopback a heartbeat's answer can overtake discord.py's note of sending it, which it warns of.
        errors = len(re.findall(r" (?:ERROR|WARNING) (?!discord.gateway: Can't keep up)", crowd.bot.output))
        faults = errors + len(crowd.wire.violations) + sum(crowd.tally[kind] for kind in FAULTS)
        if faults:
            print({kind: crowd.tally[kind] for kind in FAULTS})
            print(crowd.bot.output[-4000:], *crowd.wire.violations[:10], sep="\n")
        kinds = [kind for kind in ("edit", "move", "view", "picture", "file") if done[kind]]
        return [
            *memory_rows(max(crowd.bot.peak_rss(), *self.memory), self.memory),
            Row("Errors, breaches, lost sketches", "0", str(faults), faults == 0),
            Row("Played", "", f"{played} ({done['photo']:,} photos), {len(seen.acks):,} interactions"),
            Row("Games", "", f"{done[Moment.GAME_ENDED]} finished, {done[Moment.LOBBY]} opened"),
            Row("For pages, each second", "", ", ".join(f"{done[k] / self.seconds:.0f} {k}s" for k in kinds)),
            Row("An edit, until it is stored", "", spread(seen.edits)),
            Row(
                "Cores in use",
                "",
                f"{seen.cpu / self.seconds:.2f} by the bot, {seen.loop_cpu / self.seconds:.2f} of it in its "
                f"event loop; {seen.own_cpu / self.seconds:.2f} by the stand-in and the players",
            ),
        ]


def spread(seconds):
    return f"median {1000 * median(seconds):,.0f} ms, p99 {1000 * percentile(seconds, 0.99):,.0f} ms"


async def watch(crowd, visits=(), *, ramp, seconds):
    """The games and visits come in evenly over `ramp` seconds, and the next `seconds` are measured."""
    async with StandIn(openapi=None) as bare, BotProcess(bare, module="tests.wire.bare_bot") as bare_bot:
        bare.world.guilds.update(crowd.wire.world.guilds)
        await bare_bot.start()
        memory, comers = [], [*crowd.tables, *visits]
        Random(1).shuffle(comers)
        async with asyncio.TaskGroup() as group:
            tasks = [
                group.create_task(_press_on(bare, crowd)),
                *(group.create_task(each.play_on(n * ramp / len(comers))) for n, each in enumerate(comers)),
            ]
            await asyncio.sleep(ramp)
            start, began = Reading.of(crowd, bare), time.monotonic()
            for second in range(1, seconds + 1):
                await asyncio.sleep(began + second - time.monotonic())
                memory.append(crowd.bot.rss())
            seen = Reading.of(crowd, bare).since(start)
            for task in tasks:
                task.cancel()
    return Window(crowd, seconds, seen, memory)


async def _press_on(bare, crowd):
    """The bare bot gets presses on the real bot's posts, at random moments, from this same event loop."""
    rng = Random(1)
    while True:
        await asyncio.sleep(rng.expovariate(BARE_PRESSES_A_SECOND))
        table = rng.choice(crowd.tables)
        if table.ledger.steps and (buttons := presses(post := table.ledger.steps[-1].post)):
            source = post.snapshot()
            source.current = None
            bare.press(table.users[0], source, next(iter(buttons.values())).custom_id)
