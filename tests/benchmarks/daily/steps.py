"""Each kind of step with many open sketches against a tenth as many, in processor time and without pictures.

Every open sketch has an artist of its own, with points in the season, so the members grow with the pool.
Two engines take turns, step by step, so that whatever else the machine does weighs on both.
"""

import time
from collections import defaultdict
from contextlib import AsyncExitStack
from functools import partial
from random import Random
from statistics import median

from bot.rules.daily.days import DAY
from bot.rules.daily.pool import RECEIVERS
from bot.rules.model.steps import Done, Drawing, Feedback, Puzzle
from tests.benchmarks.daily import seeding
from tests.benchmarks.daily.model import Community, Workers, bench_with, small_sketch
from tests.benchmarks.load.report import Row

MOST = 1.2
SMALL_SERVER = 10


async def measure(sketches, visits):
    rows = []
    for layout, one in (("spread over servers", False), ("in one server", True)):
        few, many = await _compare(sketches, visits, one_server=one)
        rows.append(Row(f"{sketches:,} open sketches against {sketches // 10:,}, {layout}", "", ""))
        for kind, times in many.items():
            more, fewer = median(times), median(few[kind])
            result = f"{more / fewer:.2f} times: {1000 * more:.2f} ms against {1000 * fewer:.2f} ms"
            rows.append(Row(f"  {kind}", f"within {MOST} times", result, more <= MOST * fewer))
    return rows


async def _compare(sketches, visits, *, one_server):
    async with AsyncExitStack() as stack:
        sides = []
        for count in (sketches // 10, sketches):
            bench = await stack.enter_async_context(bench_with(Workers()))
            size = count if one_server else SMALL_SERVER
            servers = [await _seeded(bench, guild, size) for guild in range(1, count // size + 1)]
            people = [(server, who) for server in servers for who in server.members]
            sides.append((Random(1).sample(people, visits), defaultdict(list)))
        for number in range(visits):
            playing = [_visit(*people[number], times) for people, times in sides][:: 1 if number % 2 else -1]
            while playing:
                playing = [visit for visit in playing if await anext(visit, False)]
        return [times for _, times in sides]


async def _seeded(bench, guild, size):
    """Each sketch is from yesterday, and has had one or two receivers. So every artist has feedback."""
    server, chance, statements = await Community(bench, guild, size).open(), Random(guild), []
    began, daily = bench.clock.now() - DAY, server.daily
    for who in server.members:
        statements += seeding.visited(daily, who, daily.day - 1, began, chance)
    for number, who in enumerate(server.members):
        round_, stored = seeding.sketch(guild, who, small_sketch(), began + number, chance)
        statements += stored
        for ahead in range(1, chance.randrange(2, RECEIVERS + 1)):
            statements += seeding.reception(round_, server.members[(number + ahead) % size], began, chance)
    await bench.db.write(*statements)
    return server


async def _visit(server, who, times):
    """Yields after each step. The first sketch is found and applauded, and the others are given up."""
    visitor, bench = server.visitor(who), server.bench

    async def timed(kind, move):
        began = time.process_time()
        await move()
        step = await visitor.step()
        await bench.settle()
        times[kind].append(time.process_time() - began)
        return step

    step = await timed("opening the visit, with feedback", visitor.begin)
    while not isinstance(step, Done):
        yield True
        step = await timed(*_next_move(server, who, step))


def _next_move(server, who, step):
    visitor, first = server.visitor(who), step.progress.after == 1
    take = partial(server.take, who, step, finding=first)
    if isinstance(step, Puzzle):
        return "a right guess" if first else "giving up" if step.guesses else "a wrong guess", take
    if isinstance(step, Drawing):
        if step.dealt.can_swap:
            return "swapping", partial(visitor.swap, step.dealt.hand.round.key)
        return "sending the sketch, with the result", partial(server.send, who, step)
    if not isinstance(step, Feedback) and first and step.can_applaud and not step.applauded:
        return "applauding", partial(visitor.applaud, step.told.round.key)
    return "the next sketch" if isinstance(step, Feedback) or not step.draws_next else "dealing", take
