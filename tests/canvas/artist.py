"""Drives the drawing page as a player would, whatever serves it. Points are in the sheet's 1024 pixels."""

import asyncio
import base64
from importlib.resources import files
from io import BytesIO
from itertools import pairwise

from PIL import Image

from bot.canvas.translation import translated
from bot.language import ENGLISH
from tests.browser import expect

SIDE = 1024


class Ink:
    """A PNG of a player's ink, or of a sketch that was sent."""

    def __init__(self, png):
        self.image = Image.open(BytesIO(png)).convert("RGBA")

    def at(self, x, y):
        """The colour at a point, like "#22223B", or None where there is no ink."""
        *colour, alpha = self.image.getpixel((x, y))
        return f"#{bytes(colour).hex().upper()}" if alpha > 128 else None

    def lines(self):
        """Which of the level strokes `across` 200, 400 and 600 it has."""
        return [y for y in (200, 400, 600) if self.at(512, y) not in (None, "#FFFFFF")]

    def box(self, within=(0, 0, SIDE, SIDE)):
        """Left, top, right and bottom of the ink in a part of the sheet, from that part's corner, or None."""
        return self.image.crop(within).getchannel("A").point(lambda alpha: 255 * (alpha > 128)).getbbox()

    def thickness(self, x):
        """How tall the ink is in one column."""
        _, top, _, bottom = self.box((x, 0, x + 1, SIDE))
        return bottom - top


class Artist:
    def __init__(self, page):
        self.page = page
        self._devtools = None

    @classmethod
    async def open(cls, page, url):
        await page.goto(url)
        return await cls(page).ready()

    async def ready(self):
        await self.page.locator("#sheet[aria-busy=false]").wait_for()
        return self

    async def reload(self):
        await self.page.reload()
        await self.ready()

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    async def press(self, *names):
        for name in names:
            await self.button(name).click()

    async def tools_on(self):
        """The names of the tools and take-backs that the NOISE card leaves on."""
        on = self.page.locator("#tools button:not([aria-disabled])")
        return set(await on.evaluate_all("buttons => buttons.map(button => button.ariaLabel)"))

    async def draw(self, *points, lift=True):
        """One stroke with the mouse. A single point is a click."""
        first, *rest = await self._on_screen(points)
        await self.page.mouse.move(**first)
        await self.page.mouse.down()
        for point in rest:
            await self.page.mouse.move(**point)
        if lift:
            await self.page.mouse.up()

    async def touch(self, *points, lift=True):
        """One stroke with a finger."""
        for i, point in enumerate(await self._on_screen(points)):
            await self._input("Touch", type="touchMove" if i else "touchStart", touchPoints=[point])
        if lift:
            await self.lift_fingers()

    async def lift_fingers(self):
        await self._input("Touch", type="touchEnd", touchPoints=[])

    async def pinch(self):
        """Two fingers spread fourfold round the middle. As on a phone, one lands and slides first."""
        sheet = await self.page.locator("#sheet").bounding_box()
        x, y, step = sheet["x"] + sheet["width"] / 2, sheet["y"] + sheet["height"] / 2, sheet["width"] / 10
        await self._input("Touch", type="touchStart", touchPoints=[{"x": x - step + 8, "y": y}])
        await self._input("Touch", type="touchMove", touchPoints=[{"x": x - step, "y": y}])
        for spread in (1, 2, 3, 4):
            fingers = [{"x": x + side * spread * step, "y": y} for side in (-1, 1)]
            await self._input("Touch", type="touchMove" if spread > 1 else "touchStart", touchPoints=fingers)
        await self.lift_fingers()

    async def stylus(self, *points, pressure=0.5, seconds_each=0):
        """One stroke with a stylus. `pressure` may be a list, with one for each point."""
        places = await self._on_screen(points)
        forces = pressure if isinstance(pressure, list) else [pressure] * len(places)
        pen = {"pointerType": "pen", "button": "left", "clickCount": 1}
        for i, place in enumerate(places):
            kind = "mouseMoved" if i else "mousePressed"
            moved = self._input("Mouse", type=kind, buttons=1, force=forces[i], **place, **pen)
            await asyncio.gather(moved, asyncio.sleep(seconds_each))
        await self._input("Mouse", type="mouseReleased", **places[-1], **pen)

    async def ink(self):
        """The ink that the page holds now."""
        url = await self.page.locator("#ink").evaluate("canvas => canvas.toDataURL()")
        return Ink(base64.b64decode(url.partition(",")[2]))

    async def seen(self):
        """The sheet as the player sees it."""
        shot = await self.page.locator("#sheet").screenshot()
        return Image.open(BytesIO(shot)).convert("RGB").resize((SIDE, SIDE))

    async def saved(self):
        await expect(self.page.locator("#status")).to_have_attribute("data-state", "saved")

    async def press_send(self):
        """And Send now, which a slow machine may have let pass, since the sketch soon goes by itself."""
        await self.page.locator("#send").click()
        await self.page.locator("#send-now").dispatch_event("click")

    async def send(self):
        await self.press_send()
        await self.page.locator("#workspace").wait_for(state="hidden")

    async def stop_clock(self):
        """Until the next load, the page's timer, countdown and stories move only by `skip`."""
        await self.page.evaluate("() => { stopped = performance.now(); performance.now = () => stopped }")

    async def skip(self, seconds):
        await self.page.evaluate("seconds => (stopped += 1000 * seconds)", seconds)

    async def ends_with(self, title):
        await expect(self.page.locator("#ending-title")).to_have_text(title)

    async def hide(self, hidden=True):
        """As when the player switches to another app, or comes back."""
        await self.page.evaluate(
            """hidden => {
                Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    async def _on_screen(self, points):
        box = await self.page.locator("#ink").bounding_box()
        scale = box["width"] / SIDE
        return [{"x": box["x"] + x * scale, "y": box["y"] + y * scale} for x, y in points]

    async def _input(self, device, **event):
        self._devtools = self._devtools or await self.page.context.new_cdp_session(self.page)
        await self._devtools.send(f"Input.dispatch{device}Event", event)


async def allow_imports(page, language=ENGLISH):
    """Lets a test import one of the page's modules, which the server only sends as part of the page."""
    static = translated(
        {file.name: file.read_bytes() for file in files("bot.canvas").joinpath("static").iterdir()}, language
    )

    async def serve(route):
        await route.fulfill(body=static[route.request.url.split("/")[-1]], content_type="text/javascript")

    await page.route("**/static/*.js", serve)


def through(*corners, steps=4):
    """The points of a stroke that runs straight from corner to corner."""
    points = [corners[0]]
    for (x, y), (next_x, next_y) in pairwise(corners):
        points += [(x + (next_x - x) * i / steps, y + (next_y - y) * i / steps) for i in range(1, steps + 1)]
    return points


def across(y):
    """A level stroke through (512, y)."""
    return through((200, y), (824, y), steps=2)
