"""The requests inside Discord's global limit that visits cost, counted on the wire over two days.

These visits take seconds and follow the day's post, for which their members have just been looked up. So
they need fewer checks of membership than visits that take minutes and are spread over the day.
"""

from collections import Counter

from tests.benchmarks.load import seeding
from tests.benchmarks.load.crowd import link_on
from tests.benchmarks.load.report import Row
from tests.wire import scenes
from tests.wire.daily.page import visit_on_the_page
from tests.wire.daily.visitors import Server
from tests.wire.players import Habits
from tests.wire.process import BotProcess
from tests.wire.standin import StandIn

MEMBERS = 8
DAYS = (1, 2)


async def measure():
    links = {}

    async def on_the_page(server, user):
        """On the second day they use the first day's link."""
        if user not in links:
            step = await server.wire.command(user, server.channel, "daily").response()
            links[user] = link_on(step, "Open the page")
        if not (await visit_on_the_page(links[user]))["end"]["sent"]:
            server.problems.append(f"{user.name} sent no sketch")

    return [*await _rows("in Discord", Server.visit), *await _rows("on the page", on_the_page)]


async def _rows(route, visit):
    spent, queries, canvas = Counter(), 0, seeding.with_canvas()[0]
    async with StandIn(deadline=60) as wire, BotProcess(wire, env=canvas, hurried={}) as bot:
        users = [wire.add_user(f"Member{seat}") for seat in range(MEMBERS)]
        server = Server(wire, users, habits=Habits(patience=30))
        for day in DAYS:
            await scenes.start(bot)
            await (server.open() if day == 1 else server.post_of(day - 1))
            before, asked = wire.stats.requests.copy(), wire.stats.member_queries
            for user in users:
                await visit(server, user)
            await bot.terminate(timeout=30)
            spent += wire.stats.requests - before
            queries += wire.stats.member_queries - asked
            bot.skip_days(1)
    visits, checks, faults = (
        MEMBERS * len(DAYS),
        spent.pop("get_member", 0),
        server.problems + wire.violations,
    )
    others = f"{spent.total()} in {visits} visits {dict(spent) or ''}"
    checked = f"{checks / visits:.2f} a visit, and {queries / visits:.2f} on the gateway"
    return [
        Row(f"Requests of a visit {route}, membership aside", "0", others, not spent),
        Row("  checks of membership", "", checked),
        Row("  slips and breaches", "0", "; ".join(faults) or "0", not faults),
    ]
