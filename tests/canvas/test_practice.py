"""A practice on its page, as the protocol tells it."""

import sqlite3
from contextlib import closing

import pytest

from bot.engine.sketches.sheets import SheetName, Upload
from bot.rules.model.practice import IDLE_SECONDS
from tests.canvas.party import venue_at
from tests.canvas.site import tab
from tests.engine.bench import PEOPLE
from tests.store.old_databases import OLD_STROKES, restored


async def test_one_link_carries_card_after_card_and_only_the_latest_sketch_is_kept(site):
    token = await site.practice()
    async with tab(site.url, token) as page:
        first = page.view["sheet"]
        await page.draw()
        assert [await page.ask("send", sheet=first["name"]) for _ in range(2)] == [None, None]
        assert (page.view["sheet"], page.view["practice"]["stage"]) == (None, "shown")
        drawn, received = [
            await site.pages.picture(token, kind, first["round"]) for kind in ("drawn", "received")
        ]
        assert drawn != received
        assert [await page.ask("nextcard", after=first["round"]) for _ in range(2)] == [None, None]
        assert page.view["sheet"]["round"] == first["round"] + 10
        assert page.view["sheet"]["messages"] != first["messages"]
        assert page.marks == []
    assert await site.db.read("SELECT * FROM sketches") == []


@pytest.mark.parametrize("how", ["left alone", "forgotten"])
async def test_an_open_page_is_told_when_its_practice_ends(site, how):
    async with tab(site.url, await site.practice()) as page:
        await page.draw()
        await (site.wait(IDLE_SECONDS + 1) if how == "left alone" else site.engine.forget(PEOPLE[0].id))
        assert (await page.until(lambda view: view["ending"]))["ending"]["how"] == "practiceOver"
        await site.engine.tables.services.tasks.idle()
    assert await site.db.read("SELECT * FROM marks") == []


@pytest.mark.parametrize("route", ["link", "button"])
@pytest.mark.parametrize("version", [6, 11])
async def test_a_practice_of_an_earlier_release_plays_on_from_what_was_posted(version, route, tmp_path):
    path, user, posted = restored(version, tmp_path), PEOPLE[0].id, SheetName("practice", 930157647946)
    with closing(sqlite3.connect(path)) as connection, connection:
        if version == 6:
            connection.execute("UPDATE practices SET strokes = ?", (OLD_STROKES,))
        else:
            sql = "INSERT INTO marks SELECT NULL, NULL, ?, ?, id, mark FROM marks LIMIT 2"
            connection.execute(sql, (user, posted.round))
    async with venue_at(path) as site, tab(site.url, site.links.token(posted, user)) as page:
        assert (page.view["sheet"]["messages"], len(page.marks)) == (["sleeping"], 2)
        if route == "link":
            assert await page.on_sheet("send") is None
        else:
            await site.engine.sheets.named(posted, user).upload(Upload("file", 100, "a.png"), 5)
        shown = (await page.until(lambda view: not view["sheet"]))["practice"]
        assert (shown["stage"], shown["noise"]["key"]) == ("shown", "fog")
        assert await page.ask("nextcard", after=shown["round"]) is None
        assert page.view["sheet"]
