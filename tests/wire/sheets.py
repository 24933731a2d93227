"""A player who draws on the canvas by the page's protocol, and whether the database has what was drawn."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO

import aiohttp
from PIL import Image

from tests.canvas.site import stroke, tab
from tests.wire.stored import query

STROKES = 6
CLOSING = 0.1
"""The share of edits after which the tab is closed, before the answer has come."""


@dataclass
class Sheet:
    round: int
    acknowledged: dict = field(default_factory=dict)
    """The points of each mark, by its id."""
    refusals: list = field(default_factory=list)
    breaks: int = 0
    """Of the connection, with edits still to deliver."""

    async def draw(self, link, chance):
        """Draws and sends. Like the page, it comes back after a break with the edits that had no answer."""
        edits = None
        while True:
            with suppress(aiohttp.ClientError, aiohttp.WSMessageTypeError, ConnectionError):
                async with tab(*link.split("/#")) as page:
                    sheet = page.view["sheet"]
                    if not (sheet and sheet["round"] == self.round and sheet["awaited"]):
                        return
                    if edits is None:
                        edits = deque(_edits(sheet["rule"], chance))
                    if await self._deliver(page, edits, chance) and not await page.on_sheet("send"):
                        return
            self.breaks += bool(edits)
            await asyncio.sleep(0.2)

    async def _deliver(self, page, edits, chance):
        while edits:
            edit = edits[0]
            if chance.random() < CLOSING:
                await page.tell(**edit, sheet=page.view["sheet"]["name"])
                return False
            if refusal := await page.on_sheet(**edit):
                self.refusals.append(refusal)
            else:
                self.acknowledged.setdefault(edit["id"], []).extend(edit.get("mark", edit)["points"])
            edits.popleft()
            await asyncio.sleep(chance.uniform(0, 0.1))
        return True

    def losses(self, database, game):
        """As sentences. An edit may be stored without an answer, but never answered without being stored."""
        where = "WHERE game = ? AND round = ?"
        name = f"Game {game}, round {self.round}"
        yield from (f"{name}: an edit was refused: {refusal}" for refusal in self.refusals)
        sent = query(database, f"SELECT marks, drawn FROM sketches {where}", game, self.round)
        if sent and sent[0][0] is None:  # A tabletop sketch keeps no marks, so its picture has to show them.
            with Image.open(BytesIO(sent[0][1])) as picture:
                grey = picture.convert("L")
            for id, (x, y, *_) in self.acknowledged.items():
                if grey.crop((x - 10, y - 50, x + 50, y + 50)).getextrema()[0] > 128:
                    yield f"{name}: mark {id} was acknowledged at {x}, {y}, and the sketch is blank there"
            return
        if sent:
            stored = json.loads(sent[0][0])
        else:
            rows = query(database, f"SELECT mark FROM marks {where} ORDER BY place", game, self.round)
            stored = [json.loads(mark) for (mark,) in rows]
        kept = [mark["points"] for mark in stored]
        for id, points in self.acknowledged.items():
            if id > len(kept) or kept[id - 1][: len(points)] != points:
                yield f"{name}: mark {id} was acknowledged as {points}, and the stored ones are {kept}"
        if sent and kept != list(self.acknowledged.values()):
            yield f"{name}: {self.acknowledged} was drawn, and {kept} was sent"


def dash(rule, x=500, y=500):
    """A short stroke that a sheet's NOISE card allows."""
    points = (x, y) if rule["dots"] else (x, y, x + 40, y)
    return stroke(*points, tool=rule["tools"][0], size=rule["size"] or 13)


def _edits(rule, chance):
    """With ids from 1. A pen's strokes come in two parts."""
    for id in range(1, min(STROKES, rule["strokes"] or STROKES) + 1):
        x, y = chance.randrange(100, 900), chance.randrange(100, 900)
        yield {"type": "draw", "id": id, "mark": dash(rule, x, y)}
        if rule["tools"][0] == "pen" and not rule["dots"]:
            yield {"type": "extend", "id": id, "at": 2, "points": (x + 40, y + 40)}
