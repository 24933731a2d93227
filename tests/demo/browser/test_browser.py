"""The browser demo in real Chromium. The tests move its clock, so that no pause is waited out."""

import asyncio
import re

import pytest

from bot.computer import download
from bot.demo.browser.model import Model
from bot.demo.doodles import doodle
from bot.rules.model.views import Phase
from tests.browser import DESKTOP, PHONE, browser, expect, shared_fixture, shared_loop, visitors
from tests.canvas.artist import Artist, across
from tests.computer.stand_in import StandInEyes
from tests.demo.browser.rooms import play_until, room_in_a_task

__all__ = ["browser", "visitors"]

pytestmark = shared_loop


class Visit:
    def __init__(self, room, page):
        self.room, self.page = room, page
        self.channel, self.dms = page.locator("#channel"), page.locator("#dms")
        self.modal = page.locator("#modal")

    @property
    def game(self):
        return self.room.players.game

    async def press(self, label, pane=None):
        name = re.compile(rf"^\W*{label}$")  # after any emoji
        async with self.page.expect_response("**/press"):
            await (pane or self.channel).get_by_role("button", name=name).last.click()

    async def type(self, text, pane=None):
        box = (pane or self.channel).get_by_role("textbox")
        await box.fill(text)
        async with self.page.expect_response("**/say"):
            await box.press("Enter")

    async def submit(self):
        await self.modal.get_by_role("button", name="Submit").click()
        await expect(self.modal).to_be_hidden()

    async def sit(self, user):
        async with self.page.expect_response("**/sit"):
            await self.page.locator("#seat").select_option(str(user))
        await expect(self.page.locator("#seat")).to_have_attribute("data-shown", str(user))

    async def join(self, until=Phase.GUESSING):
        await self.press("Join")
        await play_until(self.room, lambda game: game.phase is until)


@shared_fixture
async def visit(request, tmp_path, visitors):
    async with room_in_a_task(tmp_path) as (room, address):
        page = await visitors.new_page(getattr(request, "param", DESKTOP))
        await page.goto(address)
        yield Visit(room, page)


@pytest.mark.parametrize(
    "visit", [pytest.param(DESKTOP, marks=pytest.mark.smoke), PHONE], indirect=True, ids=["desktop", "phone"]
)
async def test_a_visitor_guesses_a_doodle_and_then_draws_on_the_canvas(visit):
    page, channel = visit.page, visit.channel
    await visit.join()
    sketch = channel.get_by_alt_text("The sketch of turn 1")
    await expect(sketch).to_be_visible()
    await expect(sketch).not_to_have_js_property("naturalWidth", 0)
    await visit.type("a sandwich")
    await expect(channel.locator(".message", has_text="a sandwich").first).to_contain_text("❌")
    await visit.press("Guess")
    await visit.modal.get_by_role("textbox").fill(visit.game.rounds[-1].messages[0].text)
    await visit.submit()
    await expect(channel).to_contain_text("Guest got it")

    await play_until(visit.room, lambda game: game.phase is Phase.DRAWING)
    await expect(page.locator("#hint")).to_contain_text("Your turn to draw")
    await page.get_by_role("link", name="Your DMs").click()
    await expect(visit.dms).to_contain_text(f"draw {visit.game.rounds[-1].messages[0].text}")
    async with page.expect_popup() as opened:
        await visit.dms.get_by_role("link", name="Draw").click()
    artist = await Artist(await opened.value).ready()
    await artist.draw(*across(500))
    await artist.send()
    async with artist.page.expect_event("close"):
        await artist.page.get_by_role("link", name="Back to the channel").click(no_wait_after=True)
    await expect(channel.get_by_alt_text("The sketch of turn 2")).to_be_visible()

    await play_until(visit.room, lambda game: game.turn == 3)
    await expect(channel).to_contain_text(re.compile(r"Guest drew \w+ (through|despite)"))
    await expect(channel.locator(".message", has=page.locator(".tag:text('you')"))).to_have_count(1)
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    assert await page.locator("a[href*='discord.com']").count() == 0


@pytest.mark.parametrize("visit", [PHONE], indirect=True, ids=["phone"])
async def test_a_visitor_switches_to_a_party_and_plays_in_the_chat_and_its_page_leads_back(visit):
    page, dms, hint = visit.page, visit.dms, visit.page.locator("#hint")
    await expect(hint).to_contain_text("Switch to party")
    await visit.press("Switch to party")
    await visit.join(until=Phase.DRAWING)
    await expect(hint).to_contain_text("Everyone draws")
    await page.get_by_role("link", name="Your DMs").click()
    await dms.locator("[type=file]").set_input_files(
        {"name": "kite.png", "mimeType": "image/png", "buffer": doodle("kite")}
    )
    await expect(dms).to_contain_text("Sent!")

    await play_until(visit.room, lambda game: game.phase is Phase.GUESSING)
    await expect(dms.get_by_alt_text("The sketch that you are to guess")).to_be_visible()
    (received,) = [round_ for round_ in visit.game.live if visit.room.visitor.id in round_.receivers]
    await visit.type(received.messages[0].text, dms)
    await expect(dms).to_contain_text("You got it!")

    await play_until(visit.room, lambda game: game.phase is Phase.SHOW)
    await page.get_by_role("link", name="# vislang").click()
    await visit.press("Deal now")
    await expect(visit.channel).to_contain_text("Wave 2: everyone draws")
    assert await page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    await page.get_by_role("link", name="Your DMs").click()
    async with page.expect_popup() as opened:
        await dms.get_by_role("link", name="Draw").click()
    artist = await Artist(await opened.value).ready()
    await visit.room.players.command(visit.room.players.dealer, "game end")
    await visit.sit(visit.room.players.dealer.id)
    await page.get_by_role("link", name="# vislang").click()
    await visit.press("End the game")
    back = artist.page.get_by_role("link", name="Back to the channel")
    await expect(back).to_have_attribute("href", re.compile(r"^http://127\.0\.0\.1:\d+/#back$"))


@pytest.mark.parametrize("route", ["dm", "button"])
async def test_a_seat_that_is_taken_over_waits_for_the_visitor_to_upload(visit, route):
    await visit.join(until=Phase.DRAWING)
    await visit.sit(visit.game.rounds[-1].illustrator)
    for _ in range(20):
        await visit.room.pass_time(1)
    assert visit.game.phase is Phase.DRAWING
    file = {"name": "my kite.png", "mimeType": "image/png", "buffer": doodle("kite")}
    if route == "dm":
        await visit.dms.locator("[type=file]").set_input_files(file)
    else:
        await visit.press("Upload", visit.dms)
        await visit.modal.get_by_label("Your sketch").set_input_files(file)
        await visit.submit()
    await expect(visit.channel).to_contain_text("what did Bo draw?")

    await visit.press("Count a guess")
    await visit.channel.get_by_label("Someone said aloud").select_option(label="Guest said it aloud")
    await expect(visit.channel).to_contain_text("Bo counts what Guest said aloud as right")


async def test_a_private_reply_shows_only_on_its_own_seat(visit):
    await visit.type("/rules")
    await expect(visit.channel.locator(".ephemeral")).to_contain_text("How to play VisLang")
    await visit.sit(visit.room.players.dealer.id)
    await expect(visit.channel).to_contain_text("Your lobby is open")
    await expect(visit.channel).not_to_contain_text("How to play VisLang")


async def test_a_command_is_picked_from_a_list_and_asks_for_its_options(visit):
    await visit.channel.get_by_role("textbox").fill("/defa")
    await visit.channel.get_by_role("button", name="/settings defaults").click()
    await visit.modal.get_by_label("cards_to_win").fill("99")
    await visit.modal.get_by_role("button", name="Submit").click()
    await expect(visit.modal.get_by_role("alert")).to_contain_text("10")
    await visit.modal.get_by_label("cards_to_win").fill("2")
    await visit.modal.get_by_label("dealer_plays").select_option("False")
    await visit.submit()
    await expect(visit.channel).to_contain_text("Cards to win: 2 · The dealer only deals")


async def test_timers_run_and_typing_outlives_new_posts_a_refusal_and_a_reload(visit):
    box = visit.channel.get_by_role("textbox")
    await box.fill("half a tho")
    await visit.join()
    timer = visit.channel.locator(".message", has_text="what did Bo draw?").locator("time")
    await expect(timer).to_have_text(re.compile(r"in 6\d seconds"))
    await visit.room.pass_time(15)
    await expect(timer).to_have_text(re.compile(r"in 4\d seconds"))
    await expect(box).to_have_value("half a tho")
    await visit.page.reload()
    await expect(box).to_have_value("half a tho")
    await visit.type("/gues kite")
    await expect(visit.channel.get_by_role("alert")).to_contain_text("no such command")
    await expect(box).to_have_value("/gues kite")


async def test_a_miss_leads_to_a_huddle_that_leaves_the_pencil_to_the_visitor(visit):
    await visit.join()
    assert len(visit.game.rounds[-1].receivers) == 2
    await visit.press("Give up")
    await play_until(visit.room, lambda game: len(game.rounds[-1].talk) == 2)
    await expect(visit.dms).to_contain_text("you take the pencil!")
    await expect(visit.page.locator("#hint")).to_contain_text("Take the pencil")
    await visit.type("with pleasure", visit.dms)
    assert visit.game.rounds[-1].talk[-1].text == "with pleasure"
    await visit.press("Take the pencil", visit.dms)
    await expect(visit.dms.get_by_role("link", name="Draw")).to_be_visible()


async def test_a_double_click_presses_once_and_leaves_the_cursor_in_the_form(visit):
    page, presses = visit.page, []
    page.on("request", lambda request: request.url.endswith("/press") and presses.append(request))

    async def double_click(label, between):
        await visit.press(label)
        await between
        await page.mouse.down(click_count=2)
        await page.mouse.up(click_count=2)

    await double_click("Join", expect(visit.channel).to_contain_text("Seats, 3 of"))
    await play_until(visit.room, lambda game: game.phase is Phase.GUESSING)
    await double_click("Guess", expect(visit.modal).to_be_visible())
    await expect(visit.modal.get_by_role("textbox")).to_be_focused()
    assert len(presses) == 2


@pytest.mark.parametrize("visit", [PHONE], indirect=True, ids=["phone"])
async def test_a_long_form_shows_its_submit_button(visit):
    await visit.type("/game new")
    await expect(visit.modal.get_by_role("button", name="Submit")).to_be_in_viewport()


async def test_the_page_offers_the_model_and_shows_a_failure_the_progress_and_the_new_opponents(
    tmp_path, visitors, monkeypatch
):
    eyes, faults, go_on = StandInEyes(), ["The hub <b>refused</b>."], asyncio.Event()
    eyes.ready = False

    async def fetch(_folder, progress, stage):
        if faults:
            raise download.DownloadFailed(faults.pop())
        stage(download.Stage.DOWNLOADING)
        progress(200 * download.MB, 800 * download.MB)
        await go_on.wait()
        eyes.ready = True

    monkeypatch.setattr(download, "fetch", fetch)
    async with room_in_a_task(tmp_path, model=Model(tmp_path / "model", eyes)) as (room, address):
        page = await visitors.new_page(PHONE)
        await page.goto(address)
        visit, notice = Visit(room, page), page.locator("#notice")
        await expect(notice).to_contain_text(f"{download.DOWNLOAD_MB} MB")
        await notice.get_by_role("button", name="Download").click()
        await expect(notice).to_contain_text("The hub <b>refused</b>.")
        await notice.get_by_role("button", name="Try again").click()
        await expect(notice.get_by_role("progressbar")).to_have_attribute("value", "0.25")
        await visit.join()
        go_on.set()
        await notice.get_by_role("button", name="Play the computers").click()
        await expect(visit.channel).to_contain_text("Pixel")
        await expect(notice).to_be_hidden()
        await expect(page.locator("#seat")).to_be_hidden()
        await visit.press("Start")
        await expect(visit.channel).to_contain_text("Turn 1")


async def test_the_big_screen_opens_beside_the_room_and_shows_who_joins(visit):
    async with visit.page.expect_popup() as opened:
        await visit.page.get_by_role("link", name="Big screen").first.click()
    players = (await opened.value).locator(".badges li")
    await expect(players).to_have_count(len(visit.game.players))
    before = len(visit.game.players)
    await visit.press("Join")
    await expect(players).to_have_count(before + 1)
