"""Upgrading from the releases: 0.1.0 wrote database version 6, and the bot before it version 1."""

import json
import sqlite3
from contextlib import closing

import msgspec
import pytest

from bot.rules.model import events
from bot.rules.model.views import Phase
from bot.store import games
from bot.store.database import Database
from tests.canvas import site
from tests.engine.bench import running
from tests.store.test_versions import restored

RELEASES = [1, 6]
CONVERTED = {"games", "drafts", "practices"}
"""Other tests follow the drafts and practices into their new tables."""
MIGRATED = {".post", ".reposted", ".holders", ".drift", ".timer.length", ".timer.left"}
"""Migration 10 changes these fields of a game, and test_live_posts.py says how."""


def query(path, sql, *values):
    with closing(sqlite3.connect(path)) as connection, connection:
        return connection.execute(sql, values).fetchall()


def losses(before, after, place=""):
    """The places in a JSON value whose content has changed or gone. Keys and list items may be added."""
    if isinstance(before, dict) and isinstance(after, dict):
        for key in before:
            yield from losses(before[key], after.get(key, ...), f"{place}.{key}")
    elif isinstance(before, list) and isinstance(after, list) and len(before) <= len(after):
        for old, new in zip(before, after, strict=False):
            yield from losses(old, new, place)
    elif before != after:
        yield place


@pytest.mark.parametrize("version", RELEASES)
async def test_every_row_is_kept(version, tmp_path):
    path, before = restored(version, tmp_path), {}
    for (table,) in query(path, "SELECT name FROM sqlite_master WHERE type = 'table'"):
        if table not in CONVERTED:
            columns = ", ".join(
                name for (name,) in query(path, "SELECT name FROM pragma_table_info(?)", table)
            )
            sql = f"SELECT {columns} FROM {table}"
            before[sql] = set(query(path, sql))
    await (await Database.open(path)).close()
    assert {sql: rows & set(query(path, sql)) for sql, rows in before.items()} == before


@pytest.mark.parametrize("version", RELEASES)
async def test_a_game_that_is_read_and_written_again_keeps_all_that_it_held(version, tmp_path):
    """Reading ignores a field that no struct has, so renaming one would lose it without an error."""
    path = restored(version, tmp_path)
    before = {id: json.loads(state) for id, state in query(path, "SELECT id, state FROM games")}
    db = await Database.open(path)
    after = {each.game.id: json.loads(msgspec.json.encode(each.game)) for each in await games.load(db)}
    await db.close()
    for id, state in before.items():
        assert set(losses(state, after[id])) <= MIGRATED


@pytest.mark.parametrize("told", [0, 2, 5, 6], ids=["no turn", "two turns", "every turn", "the scores too"])
async def test_a_show_that_was_under_way_tells_what_is_left_once(told, tmp_path):
    path, slides = restored(6, tmp_path), '"slides":[[1],[2],[3],[4],[5]],"told":'
    ((id,),) = query(
        path,
        "UPDATE games SET state = CAST(replace(state, ?1, ?2) AS BLOB) WHERE instr(state, ?1) RETURNING id",
        f"{slides}1",
        f"{slides}{told}",
    )
    async with running(path) as bench:
        table = bench.engine.tables.named(id)
        while table.game.phase is Phase.SHOW:
            await bench.wait(bench.time_left(table) - (table.game.timer.cue or 0))
        posts = [post.event for post in bench.screen.posts.values() if post.game == id]
    staged = [post.story for post in posts if isinstance(post, events.RoundTold)]
    others = [story for post in posts if isinstance(post, events.Slide) for story in post.stories]
    assert sorted(story.turn for story in staged + others) == [1, 2, 3, 4, 5][told:]
    assert sum(isinstance(post, events.WaveEnded) for post in posts) == (told <= 5)


async def test_a_draw_link_that_the_release_signed_opens_its_sheet(tmp_path):
    token = "7ce42c18072e8c_11_2-LIwB1RRKaVwuhwna98Hm56mm"
    async with site.running(restored(6, tmp_path)) as bot, site.tab(bot.url, token) as page:
        assert page.view["sheet"]["round"] == 11
        assert await page.draw() is None
