"""Shared by the tests of the browser demo."""

import asyncio
import re
from contextlib import asynccontextmanager

import pytest

from bot.demo.browser.launch import open_room
from bot.demo.browser.screen import Screen
from cogs.ui.controls import Verb


class Seat:
    def __init__(self, room):
        self.room, self.screen = room, Screen(room)

    @property
    def game(self):
        return self.room.players.game

    def posts(self):
        return self.screen.view()["panes"]["channel"]["messages"]

    def hint(self):
        return self.screen.view()["hint"]

    async def type(self, line):
        return await self.screen.say("channel", line, None)

    def button(self, verb):
        found = [
            (post["id"], control)
            for post in self.posts()
            for control in re.findall(f'data-control="({verb}:[^"]*)"', post["html"])
        ]
        return found[-1]

    async def press(self, verb):
        return await self.screen.press("channel", *self.button(verb), "")

    async def end_game(self):
        await self.type("/game end")
        await self.press(Verb.END)


@asynccontextmanager
async def room_in_a_task(folder, **options):
    """simcord must be left in the task that entered it, and pytest tears a fixture down in another."""
    opened, done = asyncio.Future(), asyncio.Event()

    async def hold():
        async with open_room(folder, players=5, seed=1, **options) as room_and_address:
            opened.set_result(room_and_address)
            await done.wait()

    task = asyncio.create_task(hold())
    await asyncio.wait([opened, task], return_when=asyncio.FIRST_COMPLETED)
    try:
        yield opened.result()
    finally:
        done.set()
        await task


async def play_until(room, reached):
    """Lets the scripted players play, a second at a time."""
    for _ in range(3000):
        if reached(room.players.game):
            return
        await room.pass_time(1)
    pytest.fail("The game never got there.")
