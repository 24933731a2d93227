"""Visits of the daily. As soon as one ends, another member of that server begins theirs."""

import asyncio
from dataclasses import replace
from random import Random

from tests.benchmarks.load import workload
from tests.benchmarks.load.crowd import HABITS, link_on
from tests.benchmarks.load.page import Overtaken, Page
from tests.wire.daily.visitors import Server, Visit

AT_ONCE_IN_A_SERVER = 5


async def open_dailies(crowd, visits, pictures):
    habits = replace(HABITS, think=_think, picture=lambda chance: chance.choice(pictures.photos))
    doors = []
    for number in range(visits):
        if number % AT_ONCE_IN_A_SERVER == 0:
            server = await Server(
                crowd.wire, [crowd.wire.add_user("Owner")], seed=number, habits=habits
            ).open()
        doors.append(Door(crowd, server, pictures, Random(number)))
    return doors


def _think(doing, chance):
    return chance.uniform(*workload.VISIT_SECONDS[doing])


class Door:
    def __init__(self, crowd, server, pictures, chance):
        self._crowd, self._server, self._pictures, self._chance = crowd, server, pictures, chance

    async def play_on(self, after):
        await asyncio.sleep(after)
        while True:
            user = self._crowd.wire.add_user(f"Member {self._chance.getrandbits(24)}")
            if self._chance.random() < workload.PHOTOS:
                await self._server.visit(user)
                self._crowd.tally["photo"] += 1
            else:
                await self._on_the_page(user)
            self._crowd.tally["visit"] += 1

    async def _on_the_page(self, user):
        server, chance = self._server, self._chance
        step = await server.wire.command(user, server.channel, "daily").response(timeout=None)
        async with Page(link_on(step, "Open the page"), self._crowd) as page:
            await page.ask("beginvisit")
            while not (sheet := page.view["sheet"]):
                await self._step(page, page.view["visit"])
            server.visits.append(Visit(user, hand=tuple(sheet["messages"])))
            try:
                await page.ask(
                    "send", sheet=await page.draw(self._pictures.strokes, _think("draw", chance), chance)
                )
            except Overtaken:
                self._crowd.tally["lost"] += 1

    async def _step(self, page, visit):
        chance = self._chance
        await asyncio.sleep(_think("guess", chance))
        if puzzle := visit["puzzle"]:
            key, artist = puzzle["round"]["key"], puzzle["round"]["sender"]
            hand = next((each.hand for each in self._server.visits if each.user.name == artist), ())
            wrong = chance.sample(workload.WRONG_GUESSES, chance.randint(*workload.WRONG_PER_ROUND))
            for text in (*wrong, *(hand if chance.random() < HABITS.finding else ())):
                if page.view["visit"]["puzzle"]:
                    await page.ask("guess", round=key, id=chance.getrandbits(50) + 1, text=text)
                    await asyncio.sleep(_think("guess", chance))
            if page.view["visit"]["puzzle"]:
                await page.ask("giveup", round=key)
            return
        if visit["reveal"] and not visit["doodle"] and chance.random() < workload.APPLAUDING:
            await page.ask("applaud", round=visit["reveal"]["told"]["round"]["key"])
        await page.ask("goon", game=visit["game"], after=visit["after"])
