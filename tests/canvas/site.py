"""The real engine behind the real server, with a clock that is moved by hand. Discord only takes posts."""

import asyncio
import itertools
from contextlib import asynccontextmanager

import aiohttp
from msgspec.structs import replace

from bot.canvas.server import CanvasServer, link
from bot.decks.noise import noise_cards
from bot.engine.pages.links import Links
from bot.engine.pages.pages import Pages
from bot.engine.sketches.sheets import BIG_SCREEN, WHOLE_PARTY, SheetName
from bot.rules.model.settings import GameMode
from bot.rules.model.views import Phase
from tests.engine.bench import GUILD, PEOPLE, QUIET, Bench

PATIENCE = 30


class Site(Bench):
    """`restart` keeps the port, so an open page finds the bot again."""

    port = 0
    links = Links(b"secret")

    async def start(self, *, connect=True):
        await super().start(connect=connect)
        self.pages = Pages(self.engine, self.links)
        self.server = CanvasServer(self.pages, self.health)
        self.port = await self.server.start("127.0.0.1", self.port)
        self.url = f"http://127.0.0.1:{self.port}"

    async def stop(self):
        await self.server.stop()
        await super().stop()

    async def settle(self):
        """The server's and the browser's tasks never end, so this waits only for the engine's."""
        await self.services.tasks.idle()

    async def health(self):
        return {"gateway": self.engine.connected, "database": await self.db.healthy()}

    async def drawing(self, noise=None, people=PEOPLE[:3], **settings):
        """A table at its first drawing, at which only this NOISE card is dealt."""
        off = tuple(key for key in noise_cards() if key != noise)
        return await self.table(Phase.DRAWING, replace(QUIET, noise_off=off, **settings), people)

    def token(self, table, user=None):
        """That of the Draw button: at a party a player's, and otherwise the illustrator's."""
        game = table.game
        if game.settings.mode is GameMode.PARTY:
            return self.links.token(SheetName(game.id, WHOLE_PARTY), user or game.players[0].person.id)
        return self.links.token(SheetName(game.id, game.rounds[-1].key), user or game.rounds[-1].illustrator)

    def screen_token(self, table, user=None, kind=BIG_SCREEN):
        """That of a big screen, or with `DESK` that of the dealer's desk."""
        return self.links.token(SheetName(table.game.id, kind), user or table.game.dealer.id)

    async def practice(self, noise="fog", who=PEOPLE[0]):
        """The token of a new practice."""
        practice = await self.engine.practices.begin(who, GUILD, 1, noise and noise_cards()[noise])
        return self.links.token(SheetName(practice.game, WHOLE_PARTY), who.id)

    def link(self, token, page=""):
        return link(self.url, token, page)


def stroke(*points, tool="pen", size=13, colour="#22223B", **more):
    points = points or (200, 200, 500, 700, 800, 200)
    return {"kind": "stroke", "tool": tool, "colour": colour, "size": size, "points": points, **more}


class Tab:
    """A page without a browser: it speaks the protocol, and keeps what it was told."""

    def __init__(self, socket):
        self.socket = socket
        self.view = self.marks = None
        self.heard = []
        self._numbers = itertools.count(1)

    async def hear(self):
        message = await self.socket.receive_json(timeout=PATIENCE)
        self.heard.append(message)
        if message["type"] == "view":
            self.view = message
        elif message["type"] == "marks":
            self.marks = message["marks"]
        return message

    async def until(self, holds):
        while not (self.view and holds(self.view)):
            await self.hear()
        return self.view

    async def tell(self, type, **fields):
        number = next(self._numbers)
        await self.socket.send_json({"type": type, "n": number, **fields})
        return number

    async def ask(self, type, **fields):
        """Returns the refusal, if there is one."""
        number = await self.tell(type, **fields)
        while (message := await self.hear())["type"] != "done" or message["n"] != number:
            pass
        return message.get("refusal")

    async def on_sheet(self, type, **fields):
        return await self.ask(type, sheet=self.view["sheet"]["name"], **fields)

    async def draw(self, mark=None, id=None):
        return await self.on_sheet("draw", id=id or next(_IDS), mark=mark or stroke())

    async def closed_with(self):
        async with asyncio.timeout(PATIENCE):
            while (message := await self.socket.receive()).type is aiohttp.WSMsgType.TEXT:
                pass
        return message.data if message.type is aiohttp.WSMsgType.CLOSE else self.socket.close_code


_IDS = itertools.count(1000)


@asynccontextmanager
async def tab(url, token, *, greeted=True, query=""):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{url}/socket{query}") as socket:
        page = Tab(socket)
        await socket.send_json({"type": "hello", "token": token})
        if greeted:
            await page.ask("ping")
        yield page
