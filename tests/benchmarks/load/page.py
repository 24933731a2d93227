"""What a browser does while someone draws, follows a party or visits the daily, or as a big screen."""

import asyncio
import itertools
import json
import time
from contextlib import suppress

import aiohttp

from tests.benchmarks.load import workload

PING_SECONDS = 20


class Overtaken(Exception):
    """The game had moved on when the request came."""


class Page:
    """Use with `async with`. It has connections of its own and an empty cache, like a newcomer's browser.

    Like the real page, it keeps each request until it is answered, and connects again after a break.
    """

    def __init__(self, link, crowd):
        address, self._token = link.split("#")
        origin, self._path = address.rsplit("/", 1)
        self._session = aiohttp.ClientSession(origin, headers={"Authorization": f"Bearer {self._token}"})
        self._crowd = crowd
        self._numbers = itertools.count(1)
        self._unanswered = {}
        self._socket = None
        self.view = {}
        self._changed = asyncio.Event()
        self._fetched = set()

    async def __aenter__(self):
        self._tasks = [
            asyncio.create_task(work()) for work in (self._listen, self._fetch_pictures, self._ping)
        ]
        return self

    async def __aexit__(self, *exc_info):
        for task in self._tasks:
            task.cancel()
        await self._session.close()

    @property
    def round_on_show(self):
        show = (self.view.get("scene") or {}).get("show")
        return show and show["turn"] and show["beats"][show["beat"]]["round"]

    async def draw(self, strokes, seconds, rng):
        """Draws for so long at a pen's pace, but at least one stroke. Returns the name of the sheet."""
        until = time.monotonic() + seconds
        await self.until(lambda view: view.get("ending") or (view.get("sheet") or {}).get("awaited"))
        if not (sheet := self.view["sheet"]):
            raise Overtaken
        rule, strokes = sheet["rule"], rng.sample(strokes, len(strokes))
        most = 2 if rule["ink"] else rule["strokes"] or len(strokes)
        for count, points in enumerate(strokes[: most if seconds else min(most, workload.USUAL_STROKES)]):
            if count and seconds and time.monotonic() + len(points) / 2 / workload.POINTS_A_SECOND > until:
                break
            await self._stroke(sheet, rule, points, rng, pace=bool(seconds))
        await asyncio.sleep(until - time.monotonic())
        return sheet["name"]

    async def _stroke(self, sheet, rule, points, rng, *, pace):
        tool, edit = rule["tools"][0], {"sheet": sheet["name"], "id": rng.getrandbits(40) + 1}
        points = points[:2] if rule["dots"] else points if tool == "pen" else points[:2] + points[-2:]
        cuts = [*range(2 * workload.POINTS_A_SECOND, len(points), 2 * workload.POINTS_A_SECOND), len(points)]
        for start, end in itertools.pairwise([0, *cuts]):
            await asyncio.sleep(pace * (end - start) / 2 / workload.POINTS_A_SECOND)
            if start:
                await self.tell("extend", **edit, at=start // 2, points=points[start:end])
            else:
                mark = {"kind": "stroke", "tool": tool, "colour": "#22223B", "size": rule["size"] or 13}
                await self.tell("draw", **edit, mark=mark | {"points": points[:end]})
        await asyncio.sleep(pace * rng.uniform(*workload.BETWEEN_STROKES))

    async def ask(self, type, **fields):
        if (await (await self.tell(type, **fields))).get("refusal"):
            raise Overtaken

    async def tell(self, type, **fields):
        number, answer = next(self._numbers), asyncio.get_running_loop().create_future()
        text = json.dumps({"type": type, "n": number, **fields}, separators=(",", ":"))
        self._unanswered[number] = text, answer, time.monotonic(), type
        self._crowd.tally["edit" if type in ("draw", "extend") else "move"] += 1
        if self._socket:
            with suppress(ConnectionError):
                await self._socket.send_str(text)
        return answer

    async def _listen(self):
        await self._get("file", self._path)
        while True:
            with suppress(aiohttp.ClientError, ConnectionError):
                async with self._session.ws_connect("/socket") as socket:
                    await socket.send_json({"type": "hello", "token": self._token})
                    for text, *_ in list(self._unanswered.values()):
                        await socket.send_str(text)
                    self._socket = socket
                    async for message in socket:
                        if message.type is aiohttp.WSMsgType.TEXT:
                            self._hear(json.loads(message.data))
            self._socket = None
            self._crowd.tally["failed"] += 1
            await asyncio.sleep(1)

    def _hear(self, message):
        if message["type"] == "view":
            self.view = message
            self._crowd.tally["view"] += 1
            changed, self._changed = self._changed, asyncio.Event()
            changed.set()
        elif message["type"] == "done" and not message.get("again"):
            _, answer, began, type = self._unanswered.pop(message["n"])
            if type in ("draw", "extend"):
                self._crowd.edits.append(time.monotonic() - began)
                # The view comes first. These players do not watch the timer, which a last call can cut.
                open_ = self.view["sheet"] and self.view["timer"]["seconds_left"]
                self._crowd.tally["refused edit" if open_ else "overtaken"] += "refusal" in message
            if not answer.done():
                answer.set_result(message)

    async def until(self, holds):
        while not holds(self.view):
            await self._changed.wait()

    async def _ping(self):
        while True:
            await asyncio.sleep(PING_SECONDS)
            await self.tell("ping")

    async def _fetch_pictures(self):
        while True:
            await self.until(lambda view: set(_pictures_in(view)) - self._fetched)
            shown = set(_pictures_in(self.view))
            for _, kind, key in sorted(shown - self._fetched):
                await self._get("picture", f"picture/{kind}/{key}")
            self._fetched = shown

    async def _get(self, kind, path):
        self._crowd.tally[kind] += 1
        try:
            async with self._session.get(f"/{path}", raise_for_status=True) as response:
                await response.read()
        except aiohttp.ClientError as error:
            print(f"GET /{path} failed: {error}")
            self._crowd.tally["failed"] += 1


def _pictures_in(view):
    """Each screen fetches its own, so each is named with its phase."""
    sheet, scene, room, visit = (view.get(part) for part in ("sheet", "scene", "room", "visit"))
    if sheet and sheet["has_first_sketch"]:
        yield from (("sheet", kind, sheet["round"]) for kind in ("first", "lines"))
    if view.get("ending") and view["ending"]["how"] == "sent":
        yield "ending", "drawn", view["ending"]["round"]
    if visit and visit["puzzle"]:
        yield "visit", "received", visit["puzzle"]["round"]["key"]
    if visit and visit["reveal"]:
        yield from _told("visit", visit["reveal"]["told"])
    if room and room["round"] and room["round"]["sketch"]:
        yield "room", "received", room["round"]["key"]
    if room and room["reveal"]:
        yield from (picture for told in room["reveal"]["turn"]["rounds"] for picture in _told("room", told))
    if room:
        yield from (("room", "tile", cover["key"]) for cover in room["rest"])
    if scene:
        yield from ((scene["phase"], kind, key) for kind, key in _pictures_of_a_party(scene))


def _told(screen, told):
    return [(screen, kind, told["round"]["key"]) for kind in ("received", "drawn", "marks") if told["sketch"]]


def _pictures_of_a_party(scene):
    own, dealt = scene["outgoing"], scene["incoming"]
    if own and own["sketch"]:
        yield "drawn", own["round"]["key"]
    if own and own["messages"]:
        yield "received", own["round"]["key"]
    if dealt and dealt["standing"] == "open":
        yield "received", dealt["round"]["key"]
    if side := scene["side"]:
        yield "received", side["round"]["key"]
    if (show := scene["show"]) and show["turn"]:
        beat = show["beats"][show["beat"]]
        yield "received", beat["round"]
        if beat["kind"] in ("drawing", "message"):
            yield from (("drawn", beat["round"]), ("marks", beat["round"]))
