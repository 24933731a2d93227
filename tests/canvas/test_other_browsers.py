"""A wave of a party in WebKit, which is Safari's engine, and in Firefox. Screenshots go to `tmp_path`."""

import asyncio
import base64
import json

import pytest

from bot.rules.model import actions
from bot.rules.model.show_views import BeatKind
from tests.canvas.artist import SIDE, Ink, through
from tests.canvas.drivers import Firefox, WebKit
from tests.canvas.likeness import MOST_UNLIKE, on_paper, unlikeness
from tests.canvas.party import venue_at

pytestmark = pytest.mark.long

PATIENCE = 30
ENTER = "\ue007"
NOTE_FAULTS = """void (self.faults = [], ["error", "unhandledrejection", "securitypolicyviolation"].forEach(
    (type) => addEventListener(type, (event) => faults.push(`${event.message ?? event.reason ?? type}`))))"""


class Player:
    def __init__(self, driver):
        self._driver = driver

    async def sees(self, selector, words=""):
        """Waits for it to show, and returns where it is."""
        find = f"""[...document.querySelectorAll({json.dumps(selector)})]
            .filter((each) => each.textContent.includes({json.dumps(words)}))
            .map((each) => each.getBoundingClientRect().toJSON()).find((box) => box.width)"""
        for _ in range(PATIENCE * 10):
            if box := await self._driver.evaluate(find):
                return box
            await asyncio.sleep(0.1)
        pytest.fail(f"No {selector} {words} in: {await self._driver.evaluate('document.body.innerText')}")

    async def press(self, *selectors):
        for selector in selectors:
            box = await self.sees(selector)
            await self._drag([(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)])

    async def draw(self, *points):
        box = await self.sees("#ink")
        scale = box["width"] / SIDE
        await self._drag([(box["x"] + x * scale, box["y"] + y * scale) for x, y in points])

    async def guess(self, text):
        await self.press("#guess-text")
        keys = [{"type": type, "value": key} for key in text + ENTER for type in ("keyDown", "keyUp")]
        await self._driver.perform({"type": "key", "id": "keys", "actions": keys})

    async def ink(self):
        url = await self._driver.evaluate("document.getElementById('ink').toDataURL()")
        return Ink(base64.b64decode(url.partition(",")[2]))

    async def _drag(self, places):
        first, *rest = (
            {"type": "pointerMove", "x": round(x), "y": round(y), "duration": 0} for x, y in places
        )
        actions = [first, {"type": "pointerDown", "button": 0}, *rest, {"type": "pointerUp", "button": 0}]
        await self._driver.perform({"type": "pointer", "id": "mouse", "actions": actions})


@pytest.mark.parametrize("kind", [WebKit, Firefox])
async def test_a_wave_of_a_party(kind, tmp_path, tmp_path_factory):
    async with (
        kind.launched(tmp_path_factory.mktemp("home")) as driver,
        venue_at(tmp_path / "vislang.db") as venue,
    ):

        async def fits_the_window(name):
            (tmp_path / f"{name}.png").write_bytes(await driver.screenshot())
            assert await driver.evaluate("document.documentElement.scrollWidth <= innerWidth")

        party = await venue.party(noise="upside-down")
        (who, *others), ada = party.people, Player(driver)
        key = party.outgoing(who).key
        await driver.go(venue.link(party.token(who)))
        await driver.evaluate(NOTE_FAULTS)
        await ada.sees("#sheet[aria-busy=false]")
        await ada.draw(*through((200, 800), (500, 500), (800, 800)))
        await ada.draw((850, 150))
        await ada.press("[data-tool=circle]")
        await ada.draw(*through((300, 250), (450, 250)))
        await ada.press("[data-tool=fill]", "[aria-label=Yellow]")
        await ada.draw((300, 250))
        await ada.press("[data-tool=eraser]")
        await ada.draw(*through((300, 50), (300, 200)))
        await ada.sees("#status[data-state=saved]")
        await fits_the_window("drawing")
        shown = await ada.ink()
        assert [shown.at(*at) for at in ((350, 650), (850, 150), (450, 250))] == ["#22223B"] * 3
        assert [shown.at(*at) for at in ((300, 250), (300, 150), (700, 250))] == ["#FAD02C", None, None]
        await ada.press("#send")
        await ada.sees("#party-awaited", "Waiting for Bo and Cy.")
        posted = await venue.sent(party.table, key)
        assert unlikeness(on_paper(shown.image), posted.image) <= MOST_UNLIKE

        await party.upload(*others)
        await ada.sees("#party-picture canvas:not(.loading)")
        await ada.guess("two lampposts")
        await ada.sees("#guesses .wrong", "two lampposts")
        await fits_the_window("guessing")
        await party.solve(*others)
        await ada.guess(party.incoming(who).messages[0].text)

        await ada.sees("#party-title", "The show")
        await ada.sees("#show canvas:not(.loading)")
        while (party.game.party.beat.round, party.game.party.beat.kind) != (key, BeatKind.DRAWING):
            await party.next_beat()
        await ada.sees("#show .easel.done")
        await ada.sees("#show .ink:not([width='1'])")  # the strokes may come after the picture
        await party.next_beat()
        await ada.sees("#show .message-card", party.game.round(key).messages[0].text)
        await fits_the_window("show")
        await party.deal(actions.End)
        await ada.sees(".tile canvas:not(.loading)")
        await fits_the_window("last screen")
        assert await driver.evaluate("faults") == []
