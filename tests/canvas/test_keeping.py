"""The connection, and the work that outlives it, in Chromium."""

from contextlib import AsyncExitStack

import pytest

from bot.canvas.sockets import PAGES_A_LINK
from bot.engine.table import DISK_RETRY
from bot.rules.model import actions
from bot.rules.model.views import Phase
from bot.store.database import Statement
from tests.browser import PHONE, expect, shared_loop
from tests.canvas.artist import Artist, across
from tests.canvas.site import tab

pytestmark = shared_loop

# Thirty strokes of two seconds from a stylus that reports 240 times a second, on a clock of their own.
THIRTY_STROKES = """() => {
  const sheet = document.getElementById("sheet");
  const box = sheet.getBoundingClientRect();
  sheet.setPointerCapture = () => {};
  const timers = [];
  window.setTimeout = (act, ms) => timers.push({ act, at: now + ms });
  window.clearTimeout = (id) => delete timers[id - 1];
  let now = 0;
  for (let stroke = 0; stroke < 30; stroke++) {
    for (let i = 0; i <= 480; i++, now += 1000 / 240) {
      const event = new PointerEvent(i ? (i < 480 ? "pointermove" : "pointerup") : "pointerdown", {
        pointerType: "pen",
        pressure: 0.3 + 0.4 * Math.random(),
        clientX: box.left + box.width * (0.5 + 0.4 * Math.sin(stroke + i / 90)),
        clientY: box.top + box.height * (0.5 + 0.4 * Math.cos(2 * stroke + i / 70)),
      });
      sheet.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: now }));
      timers.forEach((timer, at) => timer.at <= now && delete timers[at] && timer.act());
    }
  }
}"""


async def test_thirty_strokes_cost_at_most_60_kb(sit_down, venue, relay):
    artist, table = await sit_down(url=relay.url)
    relay.upstream = 0
    await artist.page.evaluate(THIRTY_STROKES)
    await artist.saved()
    assert relay.upstream <= 60_000
    marks = await venue.marks(table)
    assert len(marks) == 30
    assert min(len(mark.pressure) for mark in marks) > 90


async def test_a_long_stroke_is_stored_as_it_goes_and_another_device_shares_the_one_line(sit_down, venue):
    one, table = await sit_down(noise="one-line")
    other, _ = await sit_down(table=table)
    await one.draw(*across(200), lift=False)
    await expect(other.page.locator("#budget")).to_have_text("No strokes left")
    await one.page.mouse.move(640, 450)
    await one.page.mouse.move(640, 690)
    await one.page.mouse.up()
    await one.saved()
    await other.send()
    await one.ends_with("Your sketch was sent")
    assert (await venue.sent(table)).at(512, 900) == "#22223B"


async def test_work_outlives_a_cut_network_a_closed_tab_and_a_killed_bot(sit_down, venue, relay):
    artist, table = await sit_down(url=relay.url)
    await artist.draw(*across(200))
    await artist.saved()
    relay.cut()
    await expect(artist.page.locator("#status")).to_have_text("Reconnecting. Keep drawing!")
    await artist.draw(*across(400))
    await artist.press("Undo")
    await artist.draw(*across(600))
    await artist.press_send()
    await expect(artist.page.locator("#veil")).to_contain_text("Reconnecting")
    url, context = artist.page.url, artist.page.context
    await artist.page.close()
    await venue.restart(killed=True)

    relay.passes_sockets = True
    artist = Artist(await context.new_page())
    await artist.page.goto(url)
    await artist.ends_with("Sent!")
    assert (await venue.sent(table)).lines() == [200, 600]


async def test_a_dead_line_is_noticed_and_a_timer_that_ran_out_on_it_sends_nothing(sit_down, venue, relay):
    artist, table = await sit_down(url=relay.url)
    await artist.page.clock.install()
    await artist.reload()
    relay.mute = True
    await artist.draw(*across(200))
    await artist.page.clock.fast_forward(1000 * round(venue.time_left(table) + 1))
    await expect(artist.page.locator("#status")).to_have_text("Offline. New strokes may not be sent.")
    relay.cut()
    relay.mute, relay.passes_sockets = False, True
    await artist.saved()
    assert len(await venue.marks(table)) == 1
    assert not table.game.rounds[-1].sent


async def test_a_hidden_page_lets_its_connection_go_but_first_sends_what_was_meant(sit_down, venue, relay):
    artist, table = await sit_down(url=relay.url)
    await artist.page.clock.install()
    await artist.reload()
    await artist.draw(*across(200))
    await artist.press("Send")
    await artist.hide()
    await artist.ends_with("Sent!")
    await artist.page.clock.fast_forward(6000)
    await relay.has_sockets(0)
    await artist.hide(False)
    await relay.has_sockets(1)
    assert (await venue.sent(table)).lines() == [200]


async def test_a_page_with_no_timer_rests_until_it_is_touched(venue, visitors, relay):
    page = await visitors.new_page(PHONE)
    await page.clock.install()
    artist = await Artist.open(page, f"{relay.url}/#{await venue.practice()}")
    await page.clock.fast_forward(130_000)
    await expect(page.locator("#resting")).to_be_visible()
    await relay.has_sockets(0)
    await artist.touch(*across(200))
    await artist.saved()
    await expect(page.locator("#resting")).to_be_hidden()


async def test_a_page_stays_awake_through_a_pause_and_sees_it_end(sit_down, venue):
    artist, table = await sit_down()
    await artist.page.clock.install()
    await artist.reload()
    await venue.act(table, actions.Pause(by=table.game.dealer))
    await expect(artist.page.locator("#veil")).to_contain_text("Paused")
    await artist.page.clock.fast_forward(130_000)
    await artist.page.clock.run_for(1000)
    await venue.act(table, actions.Resume(by=table.game.dealer))
    await expect(artist.page.locator("#timer")).to_have_attribute("data-state", "running")
    await expect(artist.page.locator("#veil")).to_be_hidden()


@pytest.mark.parametrize("first_tab", ["delivers", "is closed"])
async def test_a_second_tab_does_not_bring_back_a_stroke_that_was_undone(sit_down, venue, relay, first_tab):
    one, table = await sit_down(url=relay.url)
    relay.cut()
    await one.draw(*across(200))
    await one.draw(*across(400))
    other = Artist(await one.page.context.new_page())
    await other.page.add_init_script("self.Real = WebSocket; WebSocket = class { close() {} }")
    await other.page.goto(one.page.url)
    await one.press("Undo")
    if first_tab == "is closed":
        await one.page.close()
    relay.passes_sockets = True
    if first_tab == "delivers":
        await one.saved()
    await other.page.evaluate("WebSocket = Real; dispatchEvent(new Event('offline'))")
    await other.ready()
    await other.saved()
    assert ((await other.ink()).lines(), len(await venue.marks(table))) == ([200], 1)


async def test_the_oldest_of_too_many_tabs_says_so_and_can_be_loaded_again(sit_down, venue):
    artist, table = await sit_down()
    await artist.draw(*across(200))
    await artist.saved()
    async with AsyncExitStack() as others:
        for _ in range(PAGES_A_LINK):
            await others.enter_async_context(tab(venue.url, venue.token(table)))
        await artist.ends_with("This link is open in other tabs")
        async with artist.page.expect_event("load"):
            await artist.press("Load again")
        await artist.ready()
    assert (await artist.ink()).lines() == [200]


async def test_a_stroke_that_the_bot_cannot_save_is_kept_until_it_can(sit_down, venue):
    artist, table = await sit_down()
    await venue.db.write(Statement("PRAGMA query_only = ON"))
    await artist.draw(*across(200))
    await expect(artist.page.locator("#toast")).to_contain_text("The bot cannot save anything just now.")
    await expect(artist.page.locator("#status")).not_to_have_attribute("data-state", "saved")
    await venue.db._open.writer.run(lambda connection: connection.execute("PRAGMA query_only = OFF"))
    await venue.wait(DISK_RETRY)
    await artist.saved()
    await artist.send()
    assert (await venue.sent(table)).lines() == [200]


async def test_behind_a_proxy_that_passes_no_socket_the_page_says_so_and_offers_upload(
    venue, visitors, relay
):
    relay.passes_sockets = False
    artist = Artist(await visitors.new_page(PHONE))
    await artist.page.goto(f"{relay.url}/#{await venue.practice()}")
    await artist.ends_with("The canvas cannot connect")
    await expect(artist.page.locator("#ending-text")).to_contain_text("press Upload in Discord")
    await expect(artist.page.get_by_role("link", name="Back to Discord")).to_be_visible()
    relay.passes_sockets = True
    await artist.ready()


async def test_a_browser_that_keeps_nothing_still_draws(venue, visitors):
    page = await visitors.new_page()
    await page.add_init_script("Object.defineProperty(window, 'localStorage', { get() { throw Error() } })")
    table = await venue.table(Phase.DRAWING)
    artist = await Artist.open(page, venue.link(venue.token(table)))
    await artist.draw(*across(200))
    await artist.send()
    assert table.game.phase is Phase.GUESSING


async def test_a_kept_request_that_the_bot_cannot_read_does_not_block_the_link_for_good(sit_down, venue):
    artist, table = await sit_down()
    await artist.page.evaluate(
        "key => localStorage.setItem(key, JSON.stringify({ at: Date.now(), value: { type: 'old', n: 1 } }))",
        f"vislang:{venue.token(table)}:request:1",
    )
    await artist.page.reload()
    for _ in range(2):
        await artist.ends_with("This page is out of date")
        async with artist.page.expect_event("load"):
            await artist.press("Load again")
    await artist.ready()
