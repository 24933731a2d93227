"""Days of the daily under a bot that is killed at seeded moments, and an audit of what became of them.

A night passes while the bot lies dead, so these servers have a bot of their own: it would pause any game.
"""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field
from itertools import count

from tests.wire import scenes
from tests.wire.daily.ledger import Ledger
from tests.wire.daily.visitors import Server
from tests.wire.killing import PLAY, STUCK, kill_soon, start_again
from tests.wire.players import Habits
from tests.wire.process import BotProcess
from tests.wire.standin import StandIn
from tests.wire.stored import is_sound, query, stored_games

HABITS = Habits(think=lambda doing, chance: chance.uniform(0, 0.1), patience=1.5)
COMING = 0.75
IN_A_VISIT = PLAY | {"edit_reply"}


@dataclass
class Audit:
    kills: Counter = field(default_factory=Counter)  # by what they were aimed at, and by moment
    phases: Counter = field(default_factory=Counter)  # of the visits, as the kills found them
    unposted: int = 0  # the day's posts that a kill found in the outbox
    days: int = 0
    servers: list = field(default_factory=list)
    problems: list = field(default_factory=list)


async def visit_through_kills(kills, *, seed, sizes=(3, 5, 8), within=150):
    """Each day's first kill is aimed at its post, and the others come `within` so many requests."""
    audit, chance = Audit(), random.Random(seed)
    async with StandIn(rate_limits=False, deadline=STUCK) as wire, BotProcess(wire, hurried={}) as bot:
        for number, size in enumerate(sizes):
            users = [wire.add_user(f"Visitor{number}x{seat}") for seat in range(size)]
            audit.servers.append(Server(wire, users, seed=chance.random(), habits=HABITS))
        ledgers = [Ledger(server, bot.database) for server in audit.servers]
        await scenes.start(bot)
        for server in audit.servers:
            await server.open()

        async def keep_killing(day):
            aims = [("a day's post", _kill_at_the_post(wire, bot, chance, len(sizes)))] if day > 1 else []
            while aims or audit.kills.total() < kills:
                aim, kill = (
                    aims.pop() if aims else ("visits", kill_soon(wire, bot, chance, IN_A_VISIT, within))
                )
                audit.kills[aim, await kill] += 1
                _inspect(bot.database, audit)
                await start_again(bot)

        for audit.days in count(1):
            async with asyncio.TaskGroup() as tasks:
                killing = tasks.create_task(keep_killing(audit.days))
                await asyncio.gather(*(_day(server, audit.days, chance) for server in audit.servers))
                killing.cancel()
            await bot.kill()
            audit.problems += [problem for ledger in ledgers for problem in ledger.day(audit.days)]
            last = audit.kills.total() >= kills and audit.days > 1
            bot.skip_days(4 if last else 1)  # Every sketch closes within three days.
            await start_again(bot)
            if last:
                break
        for server in audit.servers:
            await server.post_of(audit.days, timeout=STUCK)
        await bot.terminate()
        for ledger in ledgers:
            audit.problems += [*ledger.posts(), *ledger.server.problems]
        audit.problems += wire.violations
        if "Traceback" in bot.output:
            audit.problems.append(bot.output)
    return audit


async def _day(server, day, chance):
    """The visitors do not wait for yesterday's post, so a visit can be what ends that day."""

    async def visit(user):
        await asyncio.sleep(chance.uniform(0, len(server.users)))
        await server.visit(user)

    coming = [user for user in server.users if chance.random() < COMING] or server.users
    async with asyncio.timeout(10 * STUCK):
        await asyncio.gather(*map(visit, coming))
        if day > 1:
            await server.post_of(day - 1, timeout=None)


async def _kill_at_the_post(wire, bot, chance, posts):
    if chance.random() < 0.75:
        return await kill_soon(wire, bot, chance, {"create_message"}, posts)
    await asyncio.sleep(chance.uniform(0.2, 0.4))  # The hurried bot is ready 0.2 s after it has connected.
    await bot.kill()
    return "as the day ends"


def _inspect(database, audit):
    if not is_sound(database):
        audit.problems.append("The database is damaged")
    audit.phases.update(game.phase for game in stored_games(database).values() if game.is_visit)
    audit.unposted += query(database, "SELECT count(*) FROM outbox")[0][0]
