"""WebKit by WebDriver and Firefox by WebDriver BiDi. Playwright drives only its own builds of these two.

A driver can `go` to an address, `evaluate` a script, `perform` input actions, and take a `screenshot`.
"""

import asyncio
import base64
import itertools
import json
import os
import shutil
import signal
from contextlib import asynccontextmanager, suppress

import aiohttp

from tests.browser import missing
from tests.wire.scenes import free_port

STARTING_SECONDS = 60
FIREFOX_PREFERENCES = {
    # With no names to look up and no proxy, it can reach only an address that a test gives it.
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # These only save time.
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
}


def _program(name):
    return shutil.which(name) or missing(f"{name} is not on PATH")


@asynccontextmanager
async def _listening(port, home, *command):
    """Runs a program, with a home of its own, until it listens. On leaving, ends it with its children."""
    environment = {"PATH": os.environ["PATH"], "HOME": str(home), "TMPDIR": str(home), "LANG": "C.UTF-8"}
    process = await asyncio.create_subprocess_exec(*command, env=environment, start_new_session=True)
    try:
        async with asyncio.timeout(STARTING_SECONDS):
            while True:
                assert process.returncode is None, f"{command[0]} did not start"
                with suppress(OSError):
                    (await asyncio.open_connection("127.0.0.1", port))[1].close()
                    break
                await asyncio.sleep(0.1)
        async with aiohttp.ClientSession(f"http://127.0.0.1:{port}") as http:
            yield http
    finally:
        with suppress(ProcessLookupError):
            os.killpg(process.pid, signal.SIGTERM)
        await process.wait()


class WebKit:
    def __init__(self, http):
        self._http = http
        self._path = "/session"

    @classmethod
    @asynccontextmanager
    async def launched(cls, home):
        port = free_port()
        screen = _program("xvfb-run"), "--auto-servernum", "--server-args=-screen 0 1280x1024x24"
        async with _listening(port, home, *screen, _program("WebKitWebDriver"), f"--port={port}") as http:
            driver = cls(http)
            driver._path += "/" + (await driver._ask("", capabilities={}))["sessionId"]
            await driver._ask("/window/rect", width=500, height=850)
            yield driver

    async def go(self, url):
        await self._ask("/url", url=url)

    async def evaluate(self, expression):
        return await self._ask("/execute/sync", script=f"return {expression}", args=[])

    async def perform(self, source):
        await self._ask("/actions", actions=[source])

    async def screenshot(self):
        return base64.b64decode(await self._ask("/screenshot"))

    async def _ask(self, path, **body):
        async with self._http.request(
            "POST" if body else "GET", self._path + path, json=body or None
        ) as answer:
            assert answer.ok, await answer.text()
            return (await answer.json())["value"]


class Firefox:
    def __init__(self, socket):
        self._socket = socket
        self._ids = itertools.count(1)
        self._tab = None

    @classmethod
    @asynccontextmanager
    async def launched(cls, home):
        port = free_port()
        lines = (
            f'user_pref("{name}", {json.dumps(value)});\n' for name, value in FIREFOX_PREFERENCES.items()
        )
        (home / "user.js").write_text("".join(lines))
        options = "--headless", "--no-remote", "--profile", home, f"--remote-debugging-port={port}"
        async with _listening(port, home, _program("firefox-esr"), *options) as http:
            # It listens a moment before it serves this path.
            async with asyncio.timeout(STARTING_SECONDS):
                while True:
                    with suppress(aiohttp.WSServerHandshakeError):
                        driver = cls(await http.ws_connect("/session"))
                        break
                    await asyncio.sleep(0.1)
            await driver._ask("session.new", capabilities={})
            driver._tab = (await driver._ask("browsingContext.create", type="tab"))["context"]
            viewport = {"width": 390, "height": 750}
            await driver._ask("browsingContext.setViewport", context=driver._tab, viewport=viewport)
            yield driver

    async def go(self, url):
        await self._ask("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    async def evaluate(self, expression):
        as_json, target = f"JSON.stringify(({expression}) ?? null)", {"context": self._tab}
        answer = await self._ask("script.evaluate", expression=as_json, target=target, awaitPromise=False)
        assert answer["type"] == "success", answer
        return json.loads(answer["result"]["value"])

    async def perform(self, source):
        await self._ask("input.performActions", context=self._tab, actions=[source])

    async def screenshot(self):
        shot = await self._ask("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(shot["data"])

    async def _ask(self, method, **params):
        await self._socket.send_json({"id": next(self._ids), "method": method, "params": params})
        answer = await self._socket.receive_json(timeout=STARTING_SECONDS)
        assert answer["type"] == "success", answer
        return answer["result"]
