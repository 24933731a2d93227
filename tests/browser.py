"""Real Chromium for the tests of the canvas and the browser demo.

`chromium()` and `Visitors` work in any async test. A module of many tests can share one Chromium instead:

    from tests.browser import browser, shared_loop, visitors  # or import the fixtures in a conftest.py

    pytestmark = shared_loop

Playwright's objects belong to one event loop, so that module's own async fixtures are `@shared_fixture`.
"""

import os
import shutil
from contextlib import asynccontextmanager

import pytest
import pytest_asyncio
from playwright.async_api import async_playwright, expect

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
PHONE_ON_ITS_SIDE = {**PHONE, "viewport": {"width": 640, "height": 360}}

PATIENCE_MS = 15_000
"""Generous, since only a failing test waits it out."""
expect.set_options(timeout=PATIENCE_MS)

_PROGRAMS = ("chromium", "chromium-browser", "google-chrome", "google-chrome-stable")
_FEATURES_OFF = (
    # Each starts a renderer for every profile, and a test has a profile of its own.
    "SpareRendererForSitePerProcess,WebUIOmniboxAimPopup,WebUIOmniboxPopup",
    # This list replaces Playwright's, so it repeats what keeps Chromium steady and off the network.
    "AimEnabled,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PreconnectToSearch",
    "AvoidCorsURLLoaderRestartOnRedirect,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose",
    "HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,PaintHolding,ThirdPartyStoragePartitioning",
)
_FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    f"--disable-features={','.join(_FEATURES_OFF)}",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)

shared_loop = pytest.mark.asyncio(loop_scope="module")
shared_fixture = pytest_asyncio.fixture(loop_scope="module")


def missing(reason):
    if os.environ.get("VISLANG_REQUIRE_BROWSER") == "1":
        pytest.fail(f"{reason}, and VISLANG_REQUIRE_BROWSER=1", pytrace=False)
    pytest.skip(reason)


def find_chromium():
    named = os.environ.get("CHROMIUM")
    for program in [named] if named else _PROGRAMS:
        if path := shutil.which(program):
            return path
    return missing(f"CHROMIUM={named} is no program" if named else "Chromium is not on PATH or in CHROMIUM")


@asynccontextmanager
async def chromium(*flags):
    program = find_chromium()
    async with async_playwright() as playwright:
        launched = await playwright.chromium.launch(executable_path=program, args=[*_FLAGS, *flags])
        try:
            yield launched
        finally:
            await launched.close()


class Visitors:
    """Opens pages. On leaving, closes them, and fails if one threw an error or broke its security policy."""

    def __init__(self, browser):
        self._browser = browser
        self._contexts = []
        self._faults = []

    async def __aenter__(self):
        return self

    async def __aexit__(self, *error):
        for context in self._contexts:
            await context.close()
        assert self._faults == []

    async def new_page(self, device=DESKTOP):
        """A page in a profile of its own. `page.context.new_page()` is a second tab in that profile."""
        context = await self._browser.new_context(**device)
        self._contexts.append(context)
        context.set_default_timeout(PATIENCE_MS)
        context.on("weberror", lambda fault: self._faults.append(fault.error.stack or fault.error.message))
        context.on("console", self._read_console)
        return await context.new_page()

    def _read_console(self, message):
        if "Content Security Policy" in message.text:
            self._faults.append(message.text)


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def browser():
    async with chromium() as launched:
        yield launched


@shared_fixture
async def visitors(browser):
    async with Visitors(browser) as opened:
        yield opened
