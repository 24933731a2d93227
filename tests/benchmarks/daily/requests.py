"""The requests inside Discord's global limit that visits cost, counted on the wire over two days."""

from collections import Counter

from tests.benchmarks.load import seeding
from tests.benchmarks.load.report import Row
from tests.wire import scenes
from tests.wire.daily.visitors import Server
from tests.wire.players import Habits
from tests.wire.process import BotProcess
from tests.wire.standin import StandIn

MEMBERS = 8
ROUTES = {"in Discord": Habits(patience=30)}


async def measure():
    return [row for route, habits in ROUTES.items() for row in await _rows(route, habits)]


async def _rows(route, habits):
    spent, queries, canvas = Counter(), 0, seeding.with_canvas()[0]
    async with StandIn(deadline=60) as wire, BotProcess(wire, env=canvas, hurried={}) as bot:
        server = Server(wire, [wire.add_user(f"Member{seat}") for seat in range(MEMBERS)], habits=habits)
        for day in (1, 2):
            await scenes.start(bot)
            await (server.open() if day == 1 else server.post_of(1))
            before, asked = wire.stats.requests.copy(), wire.stats.member_queries
            for user in server.users:
                await server.visit(user)
            await bot.terminate()
            spent += wire.stats.requests - before
            queries += wire.stats.member_queries - asked
            bot.skip_days(1)
    visits, checks, faults = len(server.visits), spent.pop("get_member", 0), server.problems + wire.violations
    others = f"{spent.total()} in {visits} visits {dict(spent) or ''}"
    return [
        Row(f"Requests of a visit {route}, membership aside", "0", others, not spent),
        Row(
            "  checks of membership",
            "",
            f"{checks / visits:.2f} a visit, and {queries / visits:.2f} on the gateway",
        ),
        Row("  slips and breaches", "0", "; ".join(faults) or "0", not faults),
    ]
