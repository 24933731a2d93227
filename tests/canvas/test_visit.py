"""A visit of the daily on its page, as the protocol tells it."""

import json

import pytest

from bot.engine.pages.visit_views import OWN_SKETCH, page_key
from bot.engine.presenter import Access
from bot.engine.sketches.sheets import DAILY, SheetName
from bot.rules.model.steps import Drawing, Puzzle, Reveal
from bot.rules.model.views import Phase
from tests.canvas.site import tab
from tests.engine.bench import GUILD, PEOPLE
from tests.engine.daily.server import Server

ANN, BEN, CY = PEOPLE[:3]
KINDS = ("received", "drawn", "marks", "animation", "first", "lines")


@pytest.fixture
async def server(site):
    return await Server(site).open()


def link(site, who):
    return site.links.token(SheetName(DAILY, GUILD), who.id)


async def go_on(page):
    return await page.ask("goon", game=page.view["visit"]["game"], after=page.view["visit"]["after"])


def puzzle_key(page):
    return page.view["visit"]["puzzle"]["round"]["key"]


async def pictures(server, who):
    """All that the link gives, asking for every round under both of its keys."""
    site, game = server.bench, server.table(who).game
    keys = [key for each in game.rounds for key in (each.key, page_key(game.id, each.key))]
    asked = [(kind, key) for key in (*keys, page_key(game.id, OWN_SKETCH)) for kind in KINDS]
    return {each for each in asked if await site.pages.picture(link(site, who), *each)}


async def test_one_link_carries_a_whole_visit_and_gives_nothing_away_before_its_reveal(site, server):
    await server.visit(ANN)
    await server.visitor(BEN).begin()
    allowed, doodles = set(), []
    async with tab(site.url, link(site, BEN)) as page:
        for number in range(3):
            key, game = puzzle_key(page), server.table(BEN).game
            message, since = game.live[0].messages[0].text, len(page.heard)
            doodles.append(page.view["visit"]["doodle"])
            await page.ask("guess", round=key, id=10 + number, text="zork")
            secrets = [message, *(each.message.text for each in game.visit.doodles[number + 1 :])]
            told = json.dumps([page.heard[since - 2 :], page.view])
            assert [text for text in secrets if json.dumps(text) in told] == []
            assert await pictures(server, BEN) == allowed | {("received", key)}

            assert await page.ask("guess", round=key, id=20 + number, text=message) is None
            assert page.view["visit"]["reveal"]["told"]["messages"] == [message]
            allowed |= {(kind, key) for kind in ("received", "drawn", "marks")}
            assert await pictures(server, BEN) == allowed
            assert page.view["timer"] is None
            assert await go_on(page) is None
        assert doodles == [False, True, True]
        assert page.view["timer"] == {"seconds_left": 120, "running": True}
        dealt = page.view["sheet"]["messages"]
        assert await page.ask("swap", round=page.view["sheet"]["round"]) is None
        assert page.view["sheet"]["messages"] != dealt
        await page.draw()
        assert await page.on_sheet("send") is None
        visit = page.view["visit"]
        assert (visit["squares"], visit["end"]["points"], visit["streak"]) == (["found"] * 3, 30, 1)
        assert await site.pages.picture(link(site, BEN), "received", visit["end"]["sketch"])
    assert site.screen.lookups.count({BEN.id}) == 1


async def test_feedback_tells_who_found_a_sketch_who_missed_it_and_how_many_applauded(site, server):
    await server.visit(ANN)
    await server.visit(BEN, until=Reveal)
    async with tab(site.url, link(site, BEN)) as page:
        assert await page.ask("applaud", round=page.view["visit"]["reveal"]["told"]["round"]["key"]) is None
        assert page.view["visit"]["reveal"]["told"]["applause"] == {"count": 1, "given": True, "open": False}
    await server.visit(CY, finding=False)
    await server.next_day()
    async with tab(site.url, link(site, ANN)) as page:
        assert await page.ask("beginvisit") is None
        fate = page.view["visit"]["feedback"][0]
        assert (fate["found_by"], fate["missed_by"], fate["points"]) == (["Ben"], ["Cy"], 15)
        assert [(each["by"], each["text"]) for each in fate["told"]["guesses"]] == [("Cy", "zork of Cy")]
        assert fate["told"]["applause"]["count"] == 1
        assert await site.pages.picture(link(site, ANN), "received", fate["told"]["round"]["key"])


async def test_the_page_follows_discord_through_a_visit_the_days_end_and_the_next_visit(site, server):
    await server.visitor(ANN).begin()
    async with tab(site.url, link(site, ANN)) as page:
        yesterdays = puzzle_key(page)
        await server.visit(ANN, until=Drawing)
        await page.until(lambda view: view["sheet"])
        await server.visit(ANN)
        await page.until(lambda view: view["visit"]["end"] and view["timer"])
        await server.next_day()
        await page.until(lambda view: not view["timer"])
        await server.visit(ANN, until=Puzzle)
        await page.until(lambda view: view["visit"]["puzzle"])
        assert await page.ask("giveup", round=yesterdays) == "The game has moved on, so that was not taken."
        assert page.view["visit"]["puzzle"]
        assert await site.pages.picture(link(site, ANN), "received", yesterdays) is None


async def test_only_a_request_begins_a_new_days_visit_and_not_once_the_daily_is_closed(site, server):
    await server.visit(ANN, until=Puzzle)
    await server.next_day()
    await site.restart()
    async with tab(site.url, link(site, ANN)) as page:
        assert (page.view["visit"]["day"], page.view["timer"], server.table(ANN)) == (1, None, None)
        await site.engine.dailies.close(GUILD)
        await page.until(lambda view: view["visit"]["end"]["closed"])
        assert await page.ask("beginvisit")
        assert server.table(ANN) is None
        await server.open()
        await page.until(lambda view: not view["visit"]["end"]["closed"])
        assert [await page.ask("beginvisit") for _ in range(2)] == [None, None]
        assert (page.view["visit"]["day"], len(server.table(ANN).game.rounds)) == (server.daily.day, 1)


async def test_after_a_long_outage_the_drawing_is_kept_and_its_timer_waits_for_the_visitor(site, server):
    await server.visit(ANN, until=Drawing)
    async with tab(site.url, link(site, ANN)) as page:
        await page.draw()
    await site.restart(down_for=3600)
    async with tab(site.url, link(site, ANN)) as page:
        assert await page.draw() is None
        await page.ask("giveup", round=page.view["sheet"]["round"])
        assert (page.view["sheet"]["paused"], page.view["timer"]["running"], len(page.marks)) == (
            True,
            False,
            1,
        )
        assert await page.ask("rejoin") is None
        assert (page.view["sheet"]["paused"], page.view["timer"]["running"]) == (False, True)
        await site.wait(200)
        assert (await page.until(lambda view: view["visit"]["end"]))["visit"]["end"]["sketch"]


@pytest.mark.parametrize(
    ("how", "over"), [("banned", False), ("blocked", False), ("blocked", True), ("forgotten", True)]
)
async def test_the_link_of_someone_who_is_out_shows_nothing_and_begins_nothing(site, server, how, over):
    await (server.visit(ANN) if over else server.visit(ANN, until=Puzzle))
    token = link(site, ANN)
    async with tab(site.url, token) as page:
        key = page.view["visit"]["end"]["sketch"] if over else puzzle_key(page)
        assert await site.pages.picture(token, "received", key)
        if how == "banned":
            site.screen.members[ANN.id] = Access.BARRED
            await server.next_day()
        else:
            await (
                site.engine.moderation.block(GUILD, ANN.id)
                if how == "blocked"
                else site.engine.forget(ANN.id)
            )
        view = await page.until(lambda view: view["ending"])
        assert (view["ending"]["how"], view["visit"], view["back_url"]) == ("noVisit", None, None)
        assert await site.pages.picture(token, "received", key) is None
        await server.next_day()
        assert await page.ask("beginvisit")
        assert server.table(ANN) is None


async def test_someone_who_is_timed_out_begins_no_visit(site, server):
    await server.visit(ANN)
    site.screen.members[ANN.id] = Access.READS
    await server.next_day()
    async with tab(site.url, link(site, ANN)) as page:
        assert "cannot write" in await page.ask("beginvisit")
    assert server.table(ANN) is None


async def test_a_sketch_that_is_reported_is_shown_no_more(site, server):
    await server.visit(ANN)
    await server.visit(BEN, until=Reveal)
    async with tab(site.url, link(site, BEN)) as page:
        assert await page.ask("report", round=page.view["visit"]["reveal"]["told"]["round"]["key"]) is None
        told = page.view["visit"]["reveal"]["told"]
        assert (told["sketch"], told["withheld"], told["applause"]["open"]) == (False, True, False)
        assert await pictures(server, BEN) == set()


async def test_a_round_2_is_drawn_on_the_sketch_that_was_missed(site, server):
    await server.visit(CY)
    await site.engine.roster.take_down(GUILD, (await server.visitor(CY).step()).summary.sketch)
    await server.visit(ANN)
    await server.visit(BEN, finding=False, until=Drawing)
    assert server.table(BEN).game.phase is Phase.DRAWING
    async with tab(site.url, link(site, BEN)) as page:
        sheet = page.view["sheet"]
        assert (len(sheet["messages"]), sheet["has_first_sketch"]) == (2, True)
        assert {("first", sheet["round"]), ("lines", sheet["round"])} <= await pictures(server, BEN)
