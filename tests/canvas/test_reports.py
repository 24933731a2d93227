"""Report on the page."""

from PIL import Image

from bot.engine.presenter import Report
from bot.rules.model import actions
from tests.browser import PHONE, expect, shared_loop

pytestmark = shared_loop


async def test_the_first_sketch_can_be_reported_and_leaves_the_sheet(sit_down, venue):
    table = await venue.second_round(Image.new("RGB", (1024, 1024), "#FF00FF"))
    artist, _ = await sit_down(PHONE, table=table)
    await artist.press("Report", "Sure?")
    await expect(artist.page.locator("#first-sketch")).to_be_hidden()
    await artist.draw((300, 300), (400, 300))
    await artist.send()
    assert (await venue.sent(table)).at(800, 800) != "#FF00FF"
    await venue.settle()
    assert len(venue.screen.shown(Report)) == 1


async def test_a_sketch_that_is_reported_or_voided_leaves_its_receivers_page(venue, visitors):
    party = await venue.party()
    await party.upload(*party.people)
    guest = await party.open(visitors, party.people[1])
    await guest.has_picture()
    await guest.press("Report", "Sure?")
    await guest.sees("This sketch is not shown.", "#party-picture")
    await guest.sees("The sketch was reported", "#party-toast")
    await party.deal(actions.Void, party.incoming(guest.who).key)
    await party.deal(actions.Void, party.outgoing(guest.who).key)
    await guest.sees("The round is void.")
