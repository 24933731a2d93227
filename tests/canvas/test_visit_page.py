"""A visit of the daily in a browser."""

from bot.engine.presenter import Report
from bot.engine.sketches.sheets import DAILY, SheetName
from bot.rules.model.steps import Drawing, Puzzle, Reveal
from tests.browser import PHONE, expect, shared_loop
from tests.canvas.artist import Artist
from tests.engine.bench import GUILD, PEOPLE
from tests.engine.daily.server import Server

pytestmark = shared_loop

ANN, BEN, CY, DI = PEOPLE[:4]
ABOVE_A_KEYBOARD = {"width": 320, "height": 260}


async def open_link(venue, visitors, who):
    page = await visitors.new_page(PHONE)
    await page.goto(venue.link(venue.links.token(SheetName(DAILY, GUILD), who.id)))
    return Artist(page)


async def test_a_newcomer_plays_a_visit_on_a_phone_and_finds_its_feedback_the_next_day(venue, visitors):
    server = await Server(venue).open()
    await server.visitor(ANN).begin()
    artist = await open_link(venue, visitors, ANN)
    page = artist.page
    await artist.press("Play")
    await expect(page.locator("#visit-doodle")).to_have_text("A computer's doodle.")
    await page.set_viewport_size(ABOVE_A_KEYBOARD)
    picture = page.locator("#party-picture .sketch:not(.loading)")
    for each in (picture, page.locator("#guess-text")):
        await expect(each).to_be_in_viewport(ratio=1)
    assert (await picture.bounding_box())["height"] > 150
    await page.set_viewport_size(PHONE["viewport"])

    message = server.table(ANN).game.live[0].messages[0].text
    await page.keyboard.type(f"{message}\n")
    await page.locator("#visit .ink:not([width='1'])").wait_for()  # which has the strokes
    await expect(page.locator("#visit .answer")).to_have_text(f"{message}You got it! +10 points")
    await server.visit(ANN, finding=False, until=Drawing)
    await (await artist.ready()).draw((200, 200), (800, 800))
    await artist.send()
    await page.locator(".end .sketch:not(.loading)").wait_for()
    await page.context.grant_permissions(["clipboard-read"])
    await artist.press("Share")
    assert await page.evaluate("navigator.clipboard.readText()") == "VisLang · Daily #1 · 🟩🟥🟥 · 🔥 1"

    await server.visit(BEN)
    await server.next_day()
    await page.reload()
    await artist.button("Play").wait_for()
    assert server.table(ANN) is None
    await artist.press("Play")
    await expect(page.locator(".fate .found")).to_have_text("Ben found it. +15 points")
    await artist.press("Today's sketches")
    await expect(page.locator("#party-title")).to_have_text("What did Ben draw?")


async def test_a_tap_that_did_not_reach_the_bot_starts_no_timer_when_the_page_is_back(venue, visitors):
    server = await Server(venue).open()
    while not (step := (await server.visit(ANN, until=Reveal))[-1]).draws_next:
        await server.take(ANN, step)
    artist = await open_link(venue, visitors, ANN)
    await artist.button("Deal my cards").wait_for()
    await venue.stop()
    await artist.press("Deal my cards")
    await expect(artist.page.locator("#visit-actions")).to_have_attribute("aria-busy", "false")
    await venue.start()
    await artist.page.reload()
    await artist.button("Deal my cards").wait_for()
    assert server.visitor(ANN).drawing is None
    await artist.press("Deal my cards")
    await artist.ready()


async def test_the_sketch_under_a_round_2_can_be_reported(venue, visitors):
    server = await Server(venue).open()
    await server.visit(DI, until=Puzzle)
    await server.visit(ANN)
    await server.visit(BEN, finding=False, until=Drawing)
    page = (await (await open_link(venue, visitors, BEN)).ready()).page
    await page.locator("#report-first").click(click_count=2)
    await expect(page.locator("#report-first")).to_be_hidden()
    await venue.settle()
    assert len(venue.screen.shown(Report)) == 1


async def test_the_feedback_has_report_on_a_round_2_and_not_on_ones_own_sketch(venue, visitors):
    server = await Server(venue).open()
    await server.visit(DI, until=Puzzle)
    await server.visit(BEN)
    await server.visit(CY, finding=False)
    await server.visit(DI)
    await server.next_day()
    await server.visit(CY)
    await server.visitor(BEN).begin()
    page = (await open_link(venue, visitors, BEN)).page
    await page.locator(".fate").wait_for()
    await expect(page.locator(".fate .report")).to_have_count(0)
    await page.get_by_role("button", name="Next", exact=True).click()
    await expect(page.locator("#party-title")).to_have_text(f"What did {CY.name} draw?")
    await page.locator(".fate .report").click(click_count=2)
    await expect(page.locator(".fate .bare")).to_have_text("This sketch is not shown.")
    await venue.settle()
    assert len(venue.screen.shown(Report)) == 1
