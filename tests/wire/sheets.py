"""A player who draws on the canvas by the page's protocol, and whether the bot has kept what was drawn."""

import asyncio
import json
from collections import deque
from contextlib import suppress
from dataclasses import dataclass, field
from io import BytesIO

from PIL import Image

from bot.rules.model.views import round_key, turn_and_number
from tests.canvas.site import stroke, tab
from tests.wire.page import BREAKS, RECONNECT
from tests.wire.stored import query

STROKES = 6
CLOSING = 0.1
"""The share of edits after which the tab is closed, before the answer has come."""


@dataclass
class Sheet:
    round: int
    acknowledged: dict = field(default_factory=dict)
    """The points of each mark, by its id."""
    problems: list = field(default_factory=list)
    breaks: int = 0
    """Of the connection, with edits still to deliver."""

    async def draw(self, link, chance):
        """Draws and sends. Like the page, it comes back after a break with the edits that had no answer."""
        edits = None
        while True:
            with suppress(*BREAKS):
                async with tab(*link.split("/#")) as page:
                    sheet = page.view["sheet"]
                    if not (sheet and sheet["round"] == self.round and sheet["awaited"]):
                        return
                    self.problems += self._missing_from({id: mark["points"] for id, mark in page.marks})
                    if edits is None:
                        edits = deque(_edits(sheet["rule"], chance))
                    if await self._deliver(page, edits, chance) and not await page.on_sheet("send"):
                        return
            self.breaks += bool(edits)
            await asyncio.sleep(RECONNECT)

    async def _deliver(self, page, edits, chance):
        while edits:
            edit = edits[0]
            if chance.random() < CLOSING:
                await page.tell(**edit, sheet=page.view["sheet"]["name"])
                return False
            if refusal := await page.on_sheet(**edit):
                self.problems.append(f"An edit in round {self.round} was refused: {refusal}")
            else:
                self.acknowledged.setdefault(edit["id"], []).extend(edit.get("mark", edit)["points"])
            edits.popleft()
            await asyncio.sleep(chance.uniform(0, 0.1))
        return True

    def losses(self, database, game):
        """As sentences. An edit may be stored without an answer, but never answered without being stored."""
        where = "WHERE game = ? AND round = ?"
        name = f"Game {game}, round {self.round}"
        sent = query(database, f"SELECT marks, drawn FROM sketches {where}", game, self.round)
        if sent and sent[0][0] is None:  # A tabletop sketch keeps no marks, so its picture has to show them.
            first = round_key(turn_and_number(self.round)[0], 1)
            on_top = query(database, f"SELECT drawn FROM sketches {where}", game, first)
            for id, (x, y, *_) in self.acknowledged.items():
                covered = first != self.round and _darkest(on_top[0][0], x, y) < 255  # by round 1's lines
                if not covered and _darkest(sent[0][1], x, y) > 128:
                    yield f"{name}: mark {id} was acknowledged at {x}, {y}, and the sketch is blank there"
            return
        if sent:
            stored = json.loads(sent[0][0])
        else:
            rows = query(database, f"SELECT mark FROM marks {where} ORDER BY place", game, self.round)
            stored = [json.loads(mark) for (mark,) in rows]
        kept = [mark["points"] for mark in stored]
        yield from self._missing_from(dict(enumerate(kept, 1)))
        if sent and kept != list(self.acknowledged.values()):
            yield f"{name}: {self.acknowledged} was drawn, and {kept} was sent"

    def _missing_from(self, kept):
        for id, points in self.acknowledged.items():
            if kept.get(id, [])[: len(points)] != points:
                yield f"Mark {id} of round {self.round} was acknowledged as {points}, and the bot has {kept}"


def _darkest(sketch, x, y):
    """The darkest grey round a mark that begins there."""
    with Image.open(BytesIO(sketch)) as picture:
        return picture.convert("L").crop((x - 10, y - 50, x + 50, y + 50)).getextrema()[0]


def dash(rule, x=500, y=500):
    """A short stroke that a sheet's NOISE card allows."""
    points = (x, y) if rule["dots"] else (x, y, x + 40, y)
    return stroke(*points, tool=rule["tools"][0], size=rule["size"] or 13)


def _edits(rule, chance):
    """With ids from 1. A pen's strokes come in two parts.

    Each has a row of its own, since a sent sketch does not keep what was painted over.
    """
    for id in range(1, min(STROKES, rule["strokes"] or STROKES) + 1):
        x, y = chance.randrange(100, 900), 150 * id - 50
        yield {"type": "draw", "id": id, "mark": dash(rule, x, y)}
        if rule["tools"][0] == "pen" and not rule["dots"]:
            yield {"type": "extend", "id": id, "at": 2, "points": (x + 40, y + 40)}
