"""The canvas against the real bot: a link from a real hand, and a sketch that reaches the channel."""

import io

import pytest
from PIL import Image

from bot.art.toolkit import pixels
from bot.engine.pages.links import BadLink
from bot.rules.model.actions import End, TakeDown
from bot.rules.model.views import Phase
from cogs.ui.controls import Verb
from tests.browser import DESKTOP, PHONE, Visitors, chromium, expect
from tests.canvas.artist import Artist, across
from tests.canvas.site import stroke
from tests.cogs.club import PICTURE, click, controls, labels, reply, text_of
from tests.cogs.pages import filled, finished, page_of, served, token_in, token_of, view_of, with_canvas
from tests.computer.stand_in import StandInEyes

pytestmark = with_canvas


async def draw(club, *marks, send=False):
    async with page_of(club, token_of(club)) as page:
        for mark in marks:
            assert await page.draw(mark) is None
        if send:
            assert await page.on_sheet("send") is None


async def sent(club, token):
    """The picture that the link's page is shown after sending."""
    pages = club.discord.bot.pages
    picture = await pages.picture(token, "drawn", pages.links.read(token)[0].round)
    return picture and Image.open(io.BytesIO(picture)).convert("RGB")


def darkness(club, post, x, y):
    picture = Image.open(io.BytesIO(club.file(post.attachments[0]))).convert("L")
    return 255 - picture.getpixel((x, y))


async def test_the_link_is_given_in_private_to_the_illustrator_alone(club):
    await club.start(dealer_plays=False)
    token = token_of(club)
    assert token_in(reply(await club.press(club.illustrator, Verb.HAND))) == token
    assert "Draw" not in labels(reply(await club.press(club.dealer, Verb.HAND)))
    assert not any(token in repr(controls(post)) + text_of(post) for post in club.posts())
    view = await view_of(club, token)
    assert view["sheet"]["messages"] == list(club.messages)
    assert view["timer"] == {"seconds_left": 121, "running": True}


async def test_at_a_party_each_hand_has_a_link_to_the_whole_party_that_leads_to_its_sheet(club):
    await club.start(mode="party")
    for round_ in club.game.live:
        view = await view_of(club, token_in(club.dms(club.member(round_.illustrator))[-1]))
        assert (view["scene"]["wave"], view["sheet"]["messages"]) == (1, [round_.messages[0].text])


async def test_a_link_cannot_be_guessed_from_another(club):
    await club.start()
    token, pages = token_of(club), club.discord.bot.pages
    claim, _, signature = token.partition("-")
    others = claim.replace(str(club.illustrator.id), str(club.dealer.id))
    for forged in (f"{others}-{signature}", claim, f"{claim}-{signature[::-1]}", "", "é-é"):
        with pytest.raises(BadLink):
            pages.open(forged)


@pytest.mark.parametrize("how", ["sent", "skipped", "left"])
async def test_a_sheet_and_its_marks_are_gone_afterwards(club, how):
    await club.start()
    token = token_of(club)
    await draw(club, stroke())
    if how == "sent":
        await club.draw()
        await club.discord.wait(16)  # until then the upload can be taken back
    else:
        await club.slash(
            *((club.dealer, "game skip") if how == "skipped" else (club.illustrator, "game leave"))
        )
    view = await view_of(club, token)
    assert (view["sheet"], view["ending"]["how"]) == (None, "unsent" if how == "left" else "sent")
    assert await club.discord.bot.db.read("SELECT * FROM marks") == []


async def test_the_draft_outlives_a_restart_and_is_sent_when_the_timer_ends(club):
    await club.start()
    await draw(club, stroke())
    await club.discord.restart(down_for=60)
    await club.discord.wait(129)
    assert club.game.phase is Phase.DRAWING
    await club.discord.wait(2)
    assert club.game.phase is Phase.GUESSING


async def test_a_draft_that_was_wiped_is_not_sent(club):
    await club.start()
    await draw(club, stroke(), {"kind": "clear"})
    await club.discord.wait(132)
    assert club.said("No sketch came in time")


async def test_in_a_pause_work_is_saved_but_not_sent(club):
    await club.start()
    token = token_of(club)
    await club.discord.wait(21)
    await club.slash(club.dealer, "game pause")
    async with page_of(club, token) as page:
        assert await page.draw() is None
        assert "paused" in await page.on_sheet("send")
        assert page.view["sheet"]["paused"]
        assert page.view["timer"] == {"seconds_left": 100, "running": False}


async def test_a_link_tells_that_its_sketch_went_and_shows_it_until_it_is_taken_down(club):
    await club.start()
    token = token_of(club)
    await draw(club, stroke(), send=True)
    assert (await view_of(club, token))["ending"]["how"] == "sent"
    assert (await sent(club, token)).size == (1024, 1024)

    (table,) = club.discord.bot.engine.tables.all()
    await table.act(TakeDown(by=club.game.dealer, round=club.game.rounds[-1].key))
    assert ((await view_of(club, token))["ending"]["how"], await sent(club, token)) == ("takenDown", None)


async def test_a_link_tells_that_nothing_went_and_later_that_the_game_is_over(club):
    await club.start()
    token = token_of(club)
    await club.discord.wait(132)
    assert ((await view_of(club, token))["ending"]["how"], await sent(club, token)) == ("unsent", None)
    await club.discord.wait(9)  # the breather
    token, (table,) = token_of(club), club.discord.bot.engine.tables.all()
    async with page_of(club, token) as page:
        await table.act(End(by=club.game.dealer))
        assert (await page.until(lambda view: view["ending"]))["ending"]["how"] == "cutShort"
    assert (await view_of(club, token))["ending"]["how"] == "gameOver"


async def second_round(club):
    await club.miss()
    if club.game.phase is Phase.HUDDLE:
        await club.step()


async def test_a_filled_draft_that_the_timer_sends_lies_on_the_first_sketch(club):
    await club.start()
    await draw(club, stroke(200, 300, 800, 300, colour="#000000"), send=True)
    await second_round(club)
    token = token_of(club)
    await draw(club, filled("#FAD02C", 0, 0, 1024, 1024))
    await club.discord.wait(club.game.timer.deadline + 11 - club.discord.clock.now())
    drawn = await sent(club, token)
    assert [drawn.getpixel((512, y)) for y in (300, 600)] == [(0, 0, 0), (0xFA, 0xD0, 0x2C)]


@pytest.fixture
async def open_canvas(discord):
    async with served(discord) as url, chromium() as browser, Visitors(browser) as visitors:

        async def opened(token, device=DESKTOP):
            return await Artist.open(await visitors.new_page(device), f"{url}/#{token}")

        yield opened


@pytest.mark.smoke
async def test_both_rounds_are_drawn_in_a_browser_and_the_second_lies_on_the_first(club, open_canvas):
    await club.start()
    artist = await open_canvas(token_of(club), PHONE)
    await expect(artist.page.get_by_text(club.messages[0], exact=True)).to_be_visible()
    await artist.touch(*across(300))
    await artist.send()
    await finished(club.discord)
    assert darkness(club, club.posts()[-1], 512, 300) > 150
    await second_round(club)
    artist = await open_canvas(token_of(club))
    await artist.draw(*across(700))
    await artist.send()
    await finished(club.discord)
    assert [darkness(club, club.posts()[-1], 512, y) > 150 for y in (300, 500, 700)] == [True, False, True]


@pytest.mark.long
async def test_the_post_is_what_the_sheet_showed_and_no_tool_harms_the_first_sketch(club, open_canvas):
    await club.start()
    await draw(club, stroke(200, 300, 800, 300, size=10), filled("#DC2F3C", 200, 600, 800, 900), send=True)
    await second_round(club)
    token = token_of(club)
    artist = await open_canvas(token)
    await artist.press("Fill", "Yellow")
    for on_its_ink in ((512, 300), (512, 750)):
        await artist.draw(on_its_ink)
    assert (await artist.ink()).box() is None
    await artist.draw((100, 100))
    await artist.press("Pen", "Fat", "Blue")
    for y in (300, 750):
        await artist.draw(*across(y))
    await artist.page.mouse.move(0, 0)
    await artist.page.locator("#toast").evaluate("toast => (toast.hidden = true)")
    seen = await artist.seen()
    await artist.send()

    posted = await sent(club, token)
    assert pixels.share(pixels.above(pixels.distance(posted.reduce(8), seen.reduce(8)), 48)) < 0.01
    colours = [bytes(posted.getpixel((512, y))).hex() for y in (100, 300, 320, 650, 750)]
    assert colours == ["fad02c", "22223b", "2f6fde", "dc2f3c", "2f6fde"]


@pytest.mark.long
async def test_practice_on_the_canvas_shows_the_result_on_the_page(club, open_canvas):
    hand = reply(await club.slash(club.dealer, "practice", noise="Static"))
    artist = await open_canvas(token_in(hand))
    await artist.draw(*across(300))
    await artist.send()
    await expect(artist.page.get_by_role("img", name="Your sketch through the noise")).to_be_visible()
    await artist.page.reload()
    await expect(artist.page.get_by_role("img", name="Your sketch through the noise")).to_be_visible()
    await artist.press("Another hand")
    await expect(artist.page.locator("#sheet.empty")).to_be_visible()


@pytest.mark.long
@pytest.mark.offline(eyes=StandInEyes, public_url="http://127.0.0.1:9")
async def test_a_run_goes_from_the_page_to_discord_and_back(club, open_canvas):
    hand = reply(await club.slash(club.dealer, "practice"))
    artist = await open_canvas(token_in(hand))
    engine = club.discord.bot.engine
    club.discord.bot.eyes.favourites = lambda: [engine.practices.of(club.dealer.id).step.message]
    await artist.draw(*across(300))
    await artist.send()
    await expect(artist.page.get_by_text("is guessing…")).to_be_visible()
    await finished(club.discord)
    await club.discord.wait(1)
    await artist.press("Next card")
    await expect(artist.page.locator("#sheet.empty")).to_be_visible()
    await click(club.dealer, hand, Verb.PRACTICE)
    await club.dealer.submit_modal(await click(club.dealer, hand, Verb.UPLOAD), {"file": ("a.png", PICTURE)})
    await club.discord.wait(1)
    await expect(artist.page.locator("#practice-standing")).to_contain_text("Score: 2")


async def test_a_game_that_is_restarted_without_the_canvas_goes_on_as_on_paper(club):
    await club.start()
    club.discord.public_url = None
    await club.discord.restart(down_for=60)
    assert "Draw" not in labels(club.dms(club.illustrator)[-1])
    assert club.game.timer.deadline - club.discord.clock.now() == 150
