"""A practice on its page, as the protocol tells it."""

import pytest

from bot.rules.model.practice import IDLE_SECONDS
from tests.canvas.site import running, tab
from tests.engine.bench import PEOPLE


@pytest.fixture
async def site(tmp_path):
    async with running(tmp_path / "vislang.db") as site:
        yield site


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
