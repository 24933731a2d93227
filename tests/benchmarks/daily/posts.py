"""Many servers whose day ends at the same moment, on the wire, while tabletop games are being played.

On each server 60% of the members, and at least two, have visited and drawn that day. All those sketches are
closed, as at a steady state, and every third is a round 2. The pictures are those of the load benchmark.
"""

import asyncio
import time
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from bot.rules.daily import days
from bot.rules.daily.days import DAY
from bot.rules.daily.pool import RECEIVERS
from bot.rules.model.daily import Daily
from bot.rules.model.views import Person
from bot.store import servers
from bot.store.daily import schedules
from tests.benchmarks.daily import seeding
from tests.benchmarks.daily.model import COMING
from tests.benchmarks.load import workload
from tests.benchmarks.load.crowd import Table, gathered
from tests.benchmarks.load.report import Row
from tests.benchmarks.load.window import spread
from tests.wire.daily.reading import day_told_by

MIX = {3: 45, 5: 25, 12: 20, 50: 9, 300: 1}
"""Of a hundred servers, how many have so many members who play."""
TARGET = 600
LEAD = 60
"""Seconds from the bot's start until the hour. The games come in during the first half of what is left."""
DAY_NUMBER = 9


class Servers:
    def __init__(self, count, pictures):
        sizes = [size for size, share in MIX.items() for _ in range(share)]
        Random(1).shuffle(sizes)
        self.sizes = [sizes[number % len(sizes)] for number in range(count)]
        self.channels = []
        self.hour = 0
        self._pictures = pictures.sketches

    async def seed(self, wire, db):
        chance, dailies = Random(1), []
        for size in self.sizes:
            self.channels.append(channel := wire.add_channel())
            users = [wire.add_user(_name(chance)) for _ in range(max(2, round(size * COMING)))]
            people = [Person(user.id, user.name, user.name) for user in users]
            began = time.time() - DAY
            season = days.month_of(began, "UTC")
            daily = Daily(channel.guild.id, channel.id, people[0], 0, "UTC", DAY_NUMBER, began, 0, season)
            await db.write(
                servers.ensure(daily.guild), schedules.save(daily), *self._day(daily, people, chance)
            )
            dailies.append(daily)
        self.hour = time.time() + LEAD
        await db.write(*(schedules.save(replace(daily, ends=self.hour)) for daily in dailies))

    def _day(self, daily, people, chance):
        when, round_ = daily.began + 1, None
        for who in people:
            yield from seeding.visited(daily, who, daily.day, when, chance)
        for number, who in enumerate(people):
            under, picture = round_ if number % 3 == 2 else None, chance.choice(self._pictures)
            round_, stored = seeding.sketch(daily.guild, who, picture, when, chance, under)
            yield from stored
            for other in (people[number + 1 :] + people[:number])[:RECEIVERS]:
                yield from seeding.reception(round_, other, when, chance)


def _name(chance):
    """Few are alike, so that no cache of lettering helps more than it would."""
    return "".join(chance.choice("bdfklmnprstv") + chance.choice("aeiou") for _ in range(4)).title()


async def measure(count, games):
    pictures = workload.pictures()
    seeded = Servers(count, pictures)
    async with gathered({Table: games}, pictures, also=seeded.seed) as crowd, asyncio.TaskGroup() as group:
        if (left := seeded.hour - time.time()) < 0:
            raise RuntimeError(f"The bot took over {LEAD} s to start")
        hour, stats = time.monotonic() + left, crowd.wire.stats
        tasks = [group.create_task(each.play_on(n * left / 2 / games)) for n, each in enumerate(crowd.tables)]
        await asyncio.sleep(left)
        acks, waits, cpu = len(stats.ack_seconds), len(crowd.waits), crowd.bot.cpu_seconds()
        requests, queries, memory = stats.requests.copy(), stats.member_queries, crowd.bot.rss()
        with suppress(TimeoutError):
            async with asyncio.timeout(2 * TARGET):
                for channel in seeded.channels:
                    await channel.post(timeout=None)
        cpu, requests = crowd.bot.cpu_seconds() - cpu, stats.requests - requests
        for task in tasks:
            task.cancel()
        acks, waits = list(stats.ack_seconds)[acks:], crowd.waits[waits:]
        return [
            *_post_rows(seeded, hour),
            Row("Global 429s", "0", str(refused := stats.rate_limited["global"]), not refused),
            Row(
                "Requests meanwhile", "", f"{dict(requests)}; {stats.member_queries - queries} member queries"
            ),
            *_game_rows(crowd, acks, waits),
            Row("Processor time, with the games'", "", f"{cpu:.0f} s, or {1000 * cpu / count:.0f} ms a post"),
            Row(
                "Peak memory, with the workers",
                "under 450 MB",
                f"{(peak := crowd.bot.peak_rss()) / 1e6:.0f} MB; {memory / 1e6:.0f} MB before the hour",
                peak < 450e6,
            ),
        ]


def _post_rows(seeded, hour):
    posts = [channel.posts[0] for channel in seeded.channels if len(channel.posts) == 1]
    posts = [post for post in posts if day_told_by(post) == DAY_NUMBER]
    count, last = len(seeded.channels), max((post.posted_at - hour for post in posts), default=0)
    whole = sum(len(post.attachments) == len(post.embeds) > 1 for post in posts)
    size = sum(file.size for post in posts for file in post.attachments)
    return [
        Row("Servers with one post", "all", f"{len(posts):,} of {count:,}", len(posts) == count),
        Row(
            "  with turns, and every picture",
            "all",
            f"{whole:,}; {size / 1e6:,.0f} MB in all",
            whole == count,
        ),
        Row("The last post, after the hour", f"within {TARGET} s", f"{last:.0f} s", last <= TARGET),
    ]


def _game_rows(crowd, acks, waits):
    late, log = crowd.wire.stats.late + len(crowd.wire.unanswered()), crowd.bot.output
    faults = log.count(" ERROR ") + log.count("The bot is overloaded") + crowd.tally["lost"]
    if faults := faults + len(crowd.wire.violations):
        print(log[-4000:], *crowd.wire.violations[:10], sep="\n")
    result = f"{late}; of {len(acks):,} meanwhile, the slowest took {1000 * max(acks, default=0):.0f} ms"
    return [
        Row(
            f"Interactions past the deadline in {len(crowd.tables)} games",
            "0",
            result,
            bool(acks) and not late,
        ),
        Row("Their sketches, from received to posted", "", spread(waits) if waits else "none was sent"),
        Row("Errors, overloads, breaches, lost sketches", "0", str(faults), not faults),
    ]
