"""Marks on their way from a page to the store: what is taken, what is refused, and that none is lost."""

import asyncio
from unittest.mock import Mock

import pytest
from aiohttp import WSCloseCode

from bot.engine.pages import draft
from bot.engine.pages.big_screen import ScreenSeat
from bot.engine.sketches import arrivals
from bot.engine.table import DISK_RETRY
from bot.rules.model import actions
from bot.rules.model.marks import from_json
from bot.rules.model.settings import GameMode
from bot.rules.model.views import Phase
from bot.store import finales
from bot.store.database import Statement
from tests.canvas.site import PATIENCE, stroke, tab
from tests.engine.bench import STROKE, picture

CLEAR = {"kind": "clear"}
FILL = {"kind": "fill", "colour": "#DC2F3C", "outline": [[10, 10, 90, 10, 90, 90]]}
ERASER = stroke(tool="eraser")
LINE = stroke(10, 10, 90, 90, tool="line")
CIRCLE = stroke(500, 500, 600, 500, tool="circle")
ACROSS = stroke(0, 500, 1000, 500)


@pytest.fixture
async def table(site):
    return await site.drawing()


@pytest.fixture
async def page(site, table):
    async with tab(site.url, site.token(table)) as opened:
        yield opened


async def upload(site, table):
    await arrivals.send(table, site.arrival(table), picture())
    await site.settle()


async def kept_marks(site):
    return [marks and from_json(marks) for (marks,) in await site.db.read("SELECT marks FROM sketches")]


@pytest.mark.parametrize(
    ("card", "allowed", "forbidden", "can_undo"),
    [
        ("one-line", [stroke()], [stroke(), CLEAR, FILL], False),
        ("five-strokes", [stroke()] * 5, [stroke(), CLEAR, FILL], False),
        ("straight-lines", [LINE, FILL, CLEAR], [stroke(), CIRCLE, ERASER], True),
        ("circles", [CIRCLE, FILL], [stroke(), LINE, ERASER], True),
        ("dots", [stroke(5, 5)], [stroke(), LINE, FILL], True),
        ("eyes-closed", [stroke(), ERASER], [LINE, CIRCLE, FILL], True),
        ("shaky-hand", [stroke(), FILL, ERASER], [LINE, CIRCLE], True),
        ("running-dry", [ACROSS] * 4, [ACROSS, FILL, CLEAR], False),
        ("fat-marker", [stroke(size=72)], [stroke(), stroke(size=72, pressure=[0, 0, 0]), FILL], True),
        ("no-take-backs", [stroke(), LINE, CIRCLE], [ERASER, FILL, CLEAR], False),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_card_on_the_hand_is_enforced(site, card, allowed, forbidden, can_undo):
    table = await site.drawing(card)
    async with tab(site.url, site.token(table)) as page:
        for id, mark in enumerate(allowed, 1):
            assert await page.draw(mark, id) is None
        for mark in forbidden:
            assert "NOISE" in await page.draw(mark)
        assert (await page.on_sheet("undo", id=1) is None) == can_undo
    assert len(await site.marks(table)) == len(allowed) - can_undo


@pytest.mark.parametrize(("card", "points"), [("dots", [9, 9]), ("running-dry", [1000, 5, 5, 5] * 3)])
async def test_a_card_cannot_be_dodged_by_extending_a_stroke(site, card, points):
    async with tab(site.url, await site.practice(card)) as page:
        await page.draw(stroke(5, 5), 1)
        assert "NOISE" in await page.on_sheet("extend", id=1, at=1, points=points)


@pytest.mark.parametrize(("bound", "room"), [("MAX_MARKS", 2), ("MAX_POINTS", 4), ("MAX_LENGTH", 2000)])
async def test_a_full_sheet_takes_no_more_until_something_is_undone(page, monkeypatch, bound, room):
    monkeypatch.setattr(draft, bound, room)
    assert [await page.draw(ACROSS, id) for id in (1, 2)] == [None, None]
    assert "full" in await page.draw(ACROSS)
    assert bool(await page.on_sheet("extend", id=2, at=2, points=[0, 0])) == (bound != "MAX_MARKS")
    await page.on_sheet("undo", id=1)
    assert await page.draw(ACROSS) is None


async def test_edits_that_come_again_count_once(site, table, page):
    for _ in range(2):
        answers = [
            await page.draw(stroke(1, 1, pressure=[10]), 1),
            await page.on_sheet("extend", id=1, at=1, points=[2, 2], pressure=[20]),
            await page.on_sheet("extend", id=1, at=1, points=[2, 2, 3, 3], pressure=[20, 30]),
            await page.draw(id=2),
            await page.on_sheet("undo", id=2),
            await page.on_sheet("extend", id=2, at=3, points=[4, 4]),
        ]
        assert answers == [None] * 6
        (mark,) = await site.marks(table)
        assert (mark.points, mark.pressure) == ((1, 1, 2, 2, 3, 3), (10, 20, 30))


async def test_points_that_do_not_fit_their_mark_are_refused(site, table, page):
    for id, mark in enumerate((stroke(1, 1), LINE, FILL), 1):
        await page.draw(mark, id)
    before = await site.marks(table)
    for unfit in (
        {"id": 1, "at": 2, "points": [2, 2]},
        {"id": 1, "at": 1, "points": [2, 2, 3]},
        {"id": 1, "at": 1, "points": [2, 2], "pressure": [5]},
        {"id": 2, "at": 2, "points": [2, 2]},
        {"id": 3, "at": 3, "points": [2, 2]},
    ):
        assert "whole" in await page.on_sheet("extend", **unfit)
    assert await site.marks(table) == before


async def test_two_tabs_share_one_drawing_and_neither_hears_its_own_edits(site, table, page):
    def edits(of):
        return [(each["type"], each["id"]) for each in of.heard if "id" in each]

    await page.draw(id=1)
    async with tab(site.url, site.token(table)) as other:
        assert [id for id, _ in other.marks] == [1]
        await other.draw(id=2)
        await other.on_sheet("undo", id=1)
        await page.on_sheet("extend", id=2, at=3, points=[1, 1])
        await other.ask("ping")
        assert (edits(page), edits(other)) == ([("draw", 2), ("undo", 1)], [("extend", 2)])
        assert await asyncio.gather(page.on_sheet("send"), other.on_sheet("send")) == [None, None]
        assert page.view["ending"]["how"] == other.view["ending"]["how"] == "sent"


async def test_a_swap_brings_an_empty_sheet_on_which_no_late_edit_lands(site):
    table = await site.drawing(mode=GameMode.PARTY)
    async with tab(site.url, site.token(table)) as page:
        old = page.view["sheet"]
        await page.draw()
        assert await page.ask("swap", round=old["round"]) is None
        assert (page.view["sheet"]["messages"] != old["messages"], page.marks) == (True, [])
        assert "moved on" in await page.ask("draw", sheet=old["name"], id=1, mark=stroke())
        assert await site.marks(table, old["round"]) == ()
        await page.draw()
        assert "once a game" in await page.ask("swap", round=old["round"])
        assert await site.marks(table, old["round"]) == (STROKE,)


@pytest.mark.parametrize("how", ["closed", "cut"])
async def test_what_a_page_sent_just_before_it_went_is_carried_out(site, table, page, how):
    table.on_screen = True
    name = page.view["sheet"]["name"]
    for id in range(1, 21):
        await page.tell("draw", sheet=name, id=id, mark=stroke() | {"points": [200, 40 * id, 800, 40 * id]})
    await page.tell("send", sheet=name)
    if how == "closed":
        await page.socket.close()
    else:
        page.socket._response.connection.transport.close()
    async with asyncio.timeout(PATIENCE):
        while table.game.phase is Phase.DRAWING:  # noqa: ASYNC110
            await asyncio.sleep(0.01)
    (kept,) = await kept_marks(site)
    assert [mark.points[1] for mark in kept] == [40 * id for id in range(1, 21)]


async def test_a_backlog_of_edits_does_not_wait_for_a_batch_each(site, table, page, monkeypatch):
    monkeypatch.setattr(draft, "BACKLOG_SECONDS", PATIENCE)
    site.db.write_soon = batched = Mock(wraps=site.db.write_soon)
    for id in range(1, 41):
        await page.tell("draw", sheet=page.view["sheet"]["name"], id=id, mark=stroke())
    await page.ask("ping")
    assert len(await site.marks(table)) == 40
    assert batched.call_count == 1


@pytest.mark.parametrize("kind", ["game", "practice"])
async def test_on_a_full_disk_a_page_is_told_to_keep_its_edit_and_all_behind_it(site, table, kind):
    token = site.token(table) if kind == "game" else await site.practice()
    async with tab(site.url, token) as page:
        await site.db.write(Statement("PRAGMA query_only = ON"))
        for id in (1, 2):
            await page.tell("draw", sheet=page.view["sheet"]["name"], id=id, mark=stroke())
        assert (await page.hear())["again"]
        assert (await page.socket.receive(PATIENCE)).data == WSCloseCode.TRY_AGAIN_LATER
    await site.db._open.writer.run(lambda connection: connection.execute("PRAGMA query_only = OFF"))
    await site.wait(DISK_RETRY)
    async with tab(site.url, token) as page:
        assert page.marks == []
        assert await page.draw(id=1) is None


async def test_a_killed_bot_loses_no_acknowledged_mark_nor_what_a_card_has_left(site):
    tokens = site.token(await site.drawing("one-line")), await site.practice("one-line")
    for token in tokens:
        async with tab(site.url, token) as page:
            await page.draw(stroke(1, 1), 7)
            await page.on_sheet("extend", id=7, at=1, points=[2, 2])
    await site.restart(killed=True)
    for token in tokens:
        async with tab(site.url, token) as page:
            assert [(id, mark["points"]) for id, mark in page.marks] == [(7, [1, 1, 2, 2])]
            assert "NOISE" in await page.draw()


async def test_an_open_page_gets_its_sheet_back_when_an_upload_is_taken_back(site, table, page):
    table.on_screen = True
    await page.draw(id=7)
    await upload(site, table)
    assert (await page.until(lambda view: view["ending"]))["ending"]["how"] == "sent"
    (round_,), page.marks = table.game.live, None
    await site.act(table, actions.TakeBack(by=round_.illustrator, round=round_.key))
    await page.ask("ping")
    assert (page.view["ending"], [id for id, _ in page.marks]) == (None, [7])
    assert await page.on_sheet("send") is None
    assert await kept_marks(site) == [(STROKE,)]


async def test_an_empty_sheet_is_refused_and_one_fill_is_a_sketch(table, page):
    assert "blank" in await page.on_sheet("send")
    await page.draw()
    await page.draw(CLEAR)
    assert "blank" in await page.on_sheet("send")
    await page.draw({**FILL, "outline": [[0, 0, 1024, 0, 1024, 1024, 0, 1024]]})
    assert await page.on_sheet("send") is None
    assert table.game.phase is Phase.GUESSING


@pytest.mark.parametrize("power", ["take down", "end"])
async def test_marks_are_kept_with_their_sketch_and_go_with_it(site, table, page, power):
    table.on_screen = True
    for mark in (LINE, CLEAR, stroke()):
        await page.draw(mark)
    await page.on_sheet("send")
    assert (await kept_marks(site), await site.marks(table)) == ([(STROKE,)], ())
    dealer, key = table.game.dealer, table.game.rounds[-1].key
    await site.act(table, actions.End(by=dealer) if power == "end" else actions.TakeDown(key, by=dealer))
    if power == "end":  # The last screen keeps them for a while.
        await site.wait(finales.KEPT_SECONDS + 60)
    assert await kept_marks(site) == []


@pytest.mark.parametrize("watched", [False, True])
async def test_a_tabletop_sketch_keeps_its_marks_only_for_a_big_screen(site, table, page, watched):
    if watched:
        ScreenSeat(table, table.game.dealer.id)
    await page.draw()
    await page.on_sheet("send")
    assert await kept_marks(site) == [(STROKE,) if watched else None]


async def test_an_upload_has_no_marks(site, table, page):
    await page.draw()
    await upload(site, table)
    assert await kept_marks(site) == [None]
