"""Days of the daily under a bot that is killed at seeded moments, and an audit of what became of them.

A night passes while the bot lies dead, so these servers have a bot of their own: it would pause any game.
"""

import asyncio
import random
from collections import Counter
from dataclasses import dataclass, field

from tests.wire import scenes
from tests.wire.daily.ledger import Ledger
from tests.wire.daily.page import ServerWithPages
from tests.wire.killing import PLAY, STUCK, faults_of, kill_after, kill_soon
from tests.wire.players import Habits
from tests.wire.process import BotProcess
from tests.wire.standin import StandIn
from tests.wire.stored import is_sound, query, stored_games

HABITS = Habits(think=lambda doing, chance: chance.uniform(0, 0.1), canvas=0.5, patience=1.5)
COMING = 0.75
IN_DISCORD, ON_THE_PAGE, POST = "a visit in Discord", "a visit on the page", "a day's post"
AIMS = (IN_DISCORD, ON_THE_PAGE, POST, IN_DISCORD, ON_THE_PAGE, IN_DISCORD, ON_THE_PAGE)
"""The kills take these in turn. One that is aimed at a post waits for the next morning."""


@dataclass
class Audit:
    kills: Counter = field(default_factory=Counter)  # by what they were aimed at
    phases: Counter = field(default_factory=Counter)  # of the visits, as the kills found them
    unposted: int = 0  # the day's posts that a kill found in the outbox
    days: int = 0
    servers: list = field(default_factory=list)
    problems: list = field(default_factory=list)

    @property
    def visits(self):
        return [visit for server in self.servers for visit in server.visits]

    @property
    def puzzles(self):
        return [puzzle for visit in self.visits for puzzle in visit.puzzles.values()]


async def visit_through_kills(kills, *, seed, sizes=(3, 5, 8)):
    """The days go on until all the kills are made, and some sketch has been found."""
    audit, chance = Audit(), random.Random(seed)
    async with (
        StandIn(rate_limits=False, deadline=STUCK) as wire,
        BotProcess(wire, env=scenes.canvas(), hurried={}) as bot,
    ):
        for number, size in enumerate(sizes):
            users = [wire.add_user(f"Visitor{number}x{seat}") for seat in range(size)]
            audit.servers.append(ServerWithPages(wire, users, seed=chance.random(), habits=HABITS))
        ledgers = [Ledger(server, bot.database) for server in audit.servers]
        await scenes.start(bot)
        for server in audit.servers:
            await server.open()
        goes_on = True
        while goes_on:
            audit.days += 1
            async with asyncio.timeout(STUCK), asyncio.TaskGroup() as tasks:
                killing = tasks.create_task(_keep_killing(wire, bot, audit, kills, chance))
                await asyncio.gather(*(_day(server, audit.days, chance) for server in audit.servers))
                killing.cancel()
            await bot.kill()
            audit.problems += [problem for ledger in ledgers for problem in ledger.day(audit.days)]
            goes_on = audit.kills.total() < kills or not any(puzzle.points for puzzle in audit.puzzles)
            bot.skip_days(1 if goes_on else 4)  # Every sketch closes within three days.
            await bot.start_again()
        for server in audit.servers:
            await server.post_of(audit.days)
        await bot.terminate()
        for ledger in ledgers:
            audit.problems += [*ledger.posts(), *ledger.server.problems]
        audit.problems += faults_of(wire, bot)
    return audit


async def _day(server, day, chance):
    """The visitors do not wait for yesterday's post, so a visit can be what ends that day."""

    async def visit(user):
        await asyncio.sleep(chance.uniform(0, len(server.users)))
        await server.visit(user)

    coming = [user for user in server.users if chance.random() < COMING] or server.users
    await asyncio.gather(*map(visit, coming))
    if day > 1:
        await server.post_of(day - 1, timeout=None)


async def _keep_killing(wire, bot, audit, kills, chance):
    """For one day."""
    morning, servers = audit.days > 1, audit.servers
    while audit.kills.total() < kills:
        aim = AIMS[audit.kills.total() % len(AIMS)]
        if aim == IN_DISCORD:
            await kill_soon(wire, bot, chance, PLAY - {"create_message"} | {"edit_reply"}, 20)
        elif aim == ON_THE_PAGE:
            await asyncio.sleep(chance.uniform(0, 2))  # or the visits would all be caught at their first step
            await kill_after(bot, chance, lambda: sum(server.steps_on_pages for server in servers))
        elif not morning:
            return
        elif chance.random() < 0.75:
            await kill_soon(wire, bot, chance, {"create_message"}, len(servers))
        else:  # As the day ends. The hurried bot is ready 0.2 s after it has connected.
            await asyncio.sleep(chance.uniform(0.2, 0.4))
            await bot.kill()
        morning = False
        audit.kills[aim] += 1
        _inspect(bot.database, audit)
        await bot.start_again()


def _inspect(database, audit):
    if not is_sound(database):
        audit.problems.append("The database is damaged")
    audit.phases.update(game.phase for game in stored_games(database).values() if game.visit.day)
    audit.unposted += query(database, "SELECT count(*) FROM outbox")[0][0]
