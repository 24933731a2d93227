from tests.browser import DESKTOP, browser, shared_fixture, visitors
from tests.canvas.artist import Artist
from tests.canvas.party import venue_at
from tests.canvas.relay import relay_to

__all__ = ["browser", "visitors"]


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
