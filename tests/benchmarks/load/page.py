"""The requests that a browser makes while someone draws on the canvas or follows a party."""

import asyncio
import itertools
import json
import time
from contextlib import suppress
from http import HTTPStatus

import aiohttp

from bot.canvas.versions import VERSION, WRITER
from tests.benchmarks.load import workload

TRIES = 30
"""A page tries again when the bot is busy, or closes its connection to make room for another."""


class Overtaken(Exception):
    """The game had moved on when the request came. Or the request failed, which is counted as a fault."""


class Page:
    """Use with `async with`. It has connections of its own and an empty cache, like a newcomer's browser."""

    def __init__(self, link, crowd):
        origin, self._token = link.split("#")
        self._session = aiohttp.ClientSession(origin)
        self._crowd = crowd
        self._sheet = self._token
        self._version = ""
        self._writes = itertools.count()

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exc_info):
        await self._session.close()

    async def load(self):
        await self._request("file", "GET", "")

    async def draw(self, picture, strokes, seconds, rng):
        """Open the sheet, and poll and save for so long. Every draft is as large as the finished picture."""
        until, self._version = time.monotonic() + seconds, ""
        if json.loads(await self._request("look", "GET", "api/look"))["has_first_sketch"]:
            for path in ("api/first-sketch", "api/first-lines"):
                await self._request("picture", "GET", path)
        await self._request("look", "GET", "api/strokes")
        # In turn, as the page has one request in flight.
        poll_at, save_at = (time.monotonic() + wait for wait in (workload.POLL_SECONDS, _between_saves(rng)))
        saves = 0
        while (due := min(poll_at, save_at)) < until:
            await asyncio.sleep(due - time.monotonic())
            if due == poll_at:
                await self._request("look", "GET", "api/look")
                poll_at = time.monotonic() + workload.POLL_SECONDS
                continue
            record = strokes[min(saves, len(strokes) - 1)]
            saves += 1
            # No two drafts are alike, as SQLite would not write the pages that stay the same.
            await self._request("draft", "PUT", "api/draft", b"%b%b\n%b" % (b" " * saves, record, picture))
            save_at = time.monotonic() + _between_saves(rng)
        await asyncio.sleep(until - time.monotonic())

    async def send(self, picture):
        await self._request("send", "POST", "api/send", picture)

    async def _request(self, kind, method, path, body=None):
        token = self._token if path.startswith("api/party") else self._sheet
        headers, began = {"Authorization": f"Bearer {token}", VERSION: self._version}, time.monotonic()
        self._crowd.tally[kind] += 1
        try:
            for tries_left in reversed(range(TRIES)):
                headers[WRITER] = f"page.{next(self._writes)}"
                try:
                    async with self._session.request(
                        method, f"/{path}", data=body, headers=headers
                    ) as response:
                        answer = await response.read()
                    if response.status != HTTPStatus.TOO_MANY_REQUESTS:
                        break
                except aiohttp.ClientConnectionError:
                    if not tries_left:
                        raise
                await asyncio.sleep(min(2 ** (TRIES - 1 - tries_left), 8))
            if response.status in (HTTPStatus.GONE, HTTPStatus.LOCKED):
                raise Overtaken
            response.raise_for_status()
        except aiohttp.ClientError as error:
            print(f"{method} /{path} failed: {error}")
            self._crowd.tally["failed"] += 1
            raise Overtaken from error
        if kind == "look":
            self._crowd.looks.append(time.monotonic() - began)
        elif kind == "draft":
            self._version = response.headers[VERSION]
        return answer


class PartyPage(Page):
    """It is always in view, and its player scrolls through the whole of every show."""

    def __init__(self, link, crowd):
        super().__init__(link, crowd)
        self._scene, self._digest = {}, ""
        self._fetched = set()
        self._turn = asyncio.Lock()
        self._open = True

    def close(self):
        self._open = False

    async def follow(self):
        """Until it is closed. An open sheet does its own polling."""
        async with self:
            with suppress(Overtaken):
                await self.load()
            while self._open:
                with suppress(Overtaken):
                    async with self._turn:
                        await self._look()
                await asyncio.sleep(workload.POLL_SECONDS)

    async def draw_and_send(self, picture, strokes, seconds, rng):
        async with self._turn:
            await self._look()
            self._sheet = (self._scene.get("outgoing") or {}).get("sheet")
            if not self._sheet:
                raise Overtaken
            await self.draw(picture, strokes, seconds, rng)
            await self.send(picture)

    async def play(self, move, **fields):
        async with self._turn:
            await self._request("move", "POST", "api/party", json.dumps({"move": move, **fields}))
            await self._look()

    async def _look(self):
        state = json.loads(await self._request("look", "GET", f"api/party?seen={self._digest}"))
        self._digest = state["digest"]
        if state["scene"]:
            self._scene = state["scene"]
            shown = set(_pictures_in(self._scene))
            for _, kind, key in sorted(shown - self._fetched):
                await self._request("picture", "GET", f"api/party/{kind}/{key}")
            self._fetched = shown


def _pictures_in(scene):
    """Each screen fetches its own, so each is named with its phase."""
    phase, own, dealt = scene["phase"], scene["outgoing"], scene["incoming"]
    if own and own["sketch"]:
        yield phase, "drawn", own["round"]["key"]
    if own and own["messages"]:
        yield phase, "received", own["round"]["key"]
    if dealt and dealt["standing"] == "open":
        yield phase, "received", dealt["round"]["key"]
    for slide in scene["show"]["slides"] if scene["show"] else ():
        for round_ in (told["round"] for turn in slide for told in turn["rounds"]):
            yield phase, "drawn", round_["key"]
            if round_["noise"] and round_["noise"]["kind"] == "line":
                yield phase, "received", round_["key"]


def _between_saves(rng):
    return rng.uniform(*workload.SAVE_SECONDS)
