"""A database of any earlier release opens and plays on. One of a later release is left alone."""

import itertools
import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.rules.model import events
from bot.rules.model.views import Phase
from bot.store import decks, results, servers
from bot.store.database import Database, UnusableDatabase
from bot.store.schema import migrations, stored_version
from tests.engine.bench import GUILD, PEOPLE, running
from tests.engine.daily.server import Server, people
from tests.store.make_fixture import DECK, fixture
from tests.store.old_databases import query, restored, stored_games

LATEST = len(migrations())


def ids_in(path):
    """Those of the games at tables, without the practices and visits."""
    sql = """SELECT id FROM games WHERE id NOT LIKE 'practice%' AND NOT instr(state, '"mode":"visit"')"""
    return [game for (game,) in query(path, f"{sql} ORDER BY rowid")]


async def play_all(bench):
    """The games that got their album."""
    bench.ids = itertools.count(100_000)  # past those of the stored guesses
    for table in bench.engine.tables.all():
        if not table.game.traits.alone:
            await bench.play(table)
    return sorted(post.game for post in bench.screen.shown(events.Album))


@pytest.mark.parametrize("version", range(1, LATEST + 1))
async def test_each_schema_version_has_a_fixture_whose_games_play_to_their_end(version, tmp_path, caplog):
    path = restored(version, tmp_path)
    ids = ids_in(path)
    stored = await stored_games(path)
    assert stored_version(path) == LATEST
    assert {each.game.phase for each in stored} == set(Phase) - ({Phase.SHOW} if version < 3 else set())

    async with running(path) as bench:
        assert await play_all(bench) == sorted(ids)
        assert (await results.stats(bench.db, GUILD, PEOPLE[0].id)).games == len(ids) + 1
        assert (await servers.settings(bench.db, GUILD)).packs == (DECK,)
        assert {card.language for card in await decks.cards(bench.db, GUILD, DECK)} == {"en"}
        step = bench.engine.practices.of(PEOPLE[0].id).step
        assert step.noise.kind == "line"
        assert step.message in fixture(version).read_text("utf-8")
    assert ids_in(path) == []
    assert caplog.records == []


@pytest.mark.parametrize("version", range(12, LATEST + 1))
async def test_a_stored_daily_plays_on(version, tmp_path, caplog):
    ann, ben, cy, di, ed = PEOPLE
    async with running(restored(version, tmp_path)) as bench:
        server, bench.ids = Server(bench), itertools.count(100_000)
        assert bench.services.safeguards.of(GUILD).blocked == (99,)
        assert await bench.marks(server.table(di))
        assert (await server.figures(ben)).points == 2 * 25
        assert people(await server.visit(ed)) == [ben]
        await server.next_day()
        (post,) = server.posts
        assert (post.visits, post.tales[0].sketches[1].found_by) == (5, (cy, di, ed))
        assert (await server.visit(ann))[-1].summary.streak == 2
    assert caplog.records == []


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE games SET state = substr(state, 1, 200) WHERE id = ?",
        "UPDATE games SET state = CAST(X'7BFFFE' AS TEXT) WHERE id = ?",
        "UPDATE games SET state = 12 WHERE id = ?",
        "UPDATE games SET state = json_set(CAST(state AS TEXT), '$.phase', 'dancing') WHERE id = ?",
        "UPDATE games SET state = json_set(CAST(state AS TEXT), '$.rounds', json('[]')) WHERE id = ?",
        "UPDATE posts SET event = 'nonsense' WHERE game = ?",
    ],
    ids=["cut short", "not UTF-8", "a number", "unknown phase", "no round", "its post"],
)
async def test_one_unreadable_game_is_left_in_the_file_and_the_others_play_on(damage, tmp_path, caplog):
    path = restored(LATEST, tmp_path)
    others = ids_in(path)
    damaged = others.pop(1)
    query(path, damage, damaged)
    async with running(path) as bench:
        assert await play_all(bench) == sorted(others)
    assert ids_in(path) == [damaged]
    assert [damaged in record.getMessage() for record in caplog.records] == [True]


@pytest.mark.parametrize("crashed", [False, True], ids=["stopped", "crashed"])
async def test_a_database_of_a_newer_version_is_refused_untouched(crashed, tmp_path):
    folder = tmp_path / "newer"
    folder.mkdir()
    with closing(sqlite3.connect(restored(LATEST, folder))) as connection:
        connection.executescript(f"PRAGMA journal_mode = WAL; PRAGMA user_version = {LATEST + 1}")
        if crashed:  # its last writes are still in the log
            folder = shutil.copytree(folder, tmp_path / "crashed")

    def contents():
        return {
            file.name: file.read_bytes() for file in folder.iterdir() if file.suffix in (".db", ".db-wal")
        }

    before = contents()
    with pytest.raises(UnusableDatabase, match=r"newer VisLang.*Upgrade"):
        await Database.open(folder / "vislang.db")
    assert contents() == before
