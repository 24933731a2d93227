from contextlib import AsyncExitStack

import aiohttp
import pytest

from tests.browser import DESKTOP, Visitors, browser, shared_fixture
from tests.canvas.artist import Artist
from tests.canvas.client import Client
from tests.canvas.party import venue_at
from tests.canvas.relay import relay_to

__all__ = ["browser"]

# A toast and a button's "Sure?" last three seconds, which a test on a busy machine can miss.
LONGER_NOTICES = """{
  const later = setTimeout;
  self.setTimeout = (act, ms) => later(act, ms === 3000 ? 60000 : ms);
}"""


class SlowVisitors(Visitors):
    async def new_page(self, device=DESKTOP):
        page = await super().new_page(device)
        await page.context.add_init_script(LONGER_NOTICES)
        return page


# Without a browser


@pytest.fixture
async def site(tmp_path):
    async with venue_at(tmp_path / "vislang.db") as served:
        yield served


@pytest.fixture
async def client(site):
    async with aiohttp.ClientSession() as session, AsyncExitStack() as stack:
        yield Client(site, session, stack)


# In a browser, on the event loop that a module shares with it


@shared_fixture
async def visitors(browser):
    async with SlowVisitors(browser) as opened:
        yield opened


@shared_fixture
async def venue(tmp_path):
    async with venue_at(tmp_path / "vislang.db") as served:
        yield served


@shared_fixture
async def relay(venue):
    async with relay_to(venue.port) as between:
        yield between


@shared_fixture
async def sit_down(venue, visitors):
    """Opens the sheet of a table, which is by default a new one. Returns the artist and the table."""

    async def sit(device=DESKTOP, noise=None, table=None, url=None):
        table = table or await venue.drawing(noise)
        page = await visitors.new_page(device)
        return await Artist.open(page, f"{url or venue.url}/#{venue.token(table)}"), table

    return sit
