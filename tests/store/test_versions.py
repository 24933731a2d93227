"""A database of any earlier release opens and plays on. One of a later release is left alone."""

import itertools
import json
import shutil
import sqlite3
import time
from contextlib import closing
from io import BytesIO

import pytest
from PIL import Image

from bot.rules.model import events
from bot.rules.model.marks import Fill, Stroke
from bot.rules.model.told import Told
from bot.rules.model.views import Phase
from bot.rules.play import deadlines
from bot.store import decks, drafts, games, results, servers, sketches, welcomes
from bot.store.database import Database, UnusableDatabase
from bot.store.drafts import DraftKey
from bot.store.schema import migrations, stored_version
from tests.engine.bench import GUILD, PEOPLE, running
from tests.engine.daily.server import Server, people
from tests.store.make_fixture import DECK, fixture

LATEST = len(migrations())


def restored(version, folder):
    assert fixture(version).exists(), "A new schema version needs: python -m tests.store.make_fixture"
    with closing(sqlite3.connect(folder / "vislang.db")) as connection:
        connection.executescript(fixture(version).read_text("utf-8"))
    return folder / "vislang.db"


def ids_in(path):
    with closing(sqlite3.connect(path)) as connection:
        return [
            game
            for (game,) in connection.execute(
                "SELECT id FROM games WHERE id NOT LIKE 'practice%' "
                """AND NOT instr(CAST(state AS TEXT), '"mode":"visit"') ORDER BY rowid"""
            )
        ]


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
    db = await Database.open(path)
    stored = await games.load(db)
    await db.close()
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
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute(damage, (damaged,))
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


# As the page of database version 6 saved them: a ring, a stroke that was undone, and a fill of the ring.
OLD_STROKES = (
    b'[{"id":"1k2","order":1,"revision":9,"undone":false,"points":[[512,512],[712,512]],'
    b'"kind":"circle","colour":"#22223B","size":13},'
    b'{"id":"zz9","order":2,"revision":4,"undone":true,"points":[[50,100],[100,100],[150,100]],'
    b'"kind":"pen","colour":"#22223B","size":13},'
    b'{"id":"a07","order":3,"revision":0,"undone":false,"points":[[500,500]],'
    b'"kind":"fill","colour":"#DC2F3C","size":13}]'
)


def colours_in(sketch):
    picture = Image.open(BytesIO(sketch)).convert("RGB")
    return [bytes(picture.getpixel(place)).hex() for place in ((712, 512), (100, 100), (512, 512))]


@pytest.mark.parametrize("version", [1, 6])
async def test_an_old_draft_becomes_marks_and_is_sent_when_its_timer_ends(version, tmp_path):
    path = restored(version, tmp_path)
    with closing(sqlite3.connect(path)) as connection, connection:
        ((game,),) = connection.execute("UPDATE drafts SET strokes = ? RETURNING game", (OLD_STROKES,))
        connection.execute("UPDATE practices SET strokes = ?", (OLD_STROKES,))
    async with running(path) as bench:
        await bench.restart()
        table, practice = bench.engine.tables.named(game), bench.engine.practices.of(PEOPLE[0].id)
        (round_,) = table.game.live
        assert [type(mark) for mark in await bench.marks(table)] == [Stroke, Fill]
        assert len(await drafts.marks(bench.db, DraftKey(practice.game, practice.step.round))) == 2
        await bench.wait(deadlines.expiry(table.game) - bench.clock.now())
        assert colours_in(await sketches.drawn(bench.db, game, round_.key)) == ["22223b", "ffffff", "dc2f3c"]


@pytest.mark.parametrize("picture", [b"drawn after the sketch was sent", None], ids=["newer", "older"])
async def test_an_old_draft_replaces_a_partys_sketch_only_if_it_is_newer(picture, tmp_path):
    path = restored(6, tmp_path)
    (tmp_path / "copy").mkdir()
    db = await Database.open(restored(6, tmp_path / "copy"))
    drawing = [stored.game for stored in await games.load(db) if stored.game.phase is Phase.DRAWING]
    await db.close()
    ((game, key),) = ((game.id, round_.key) for game in drawing for round_ in game.live if round_.sent)
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.execute("INSERT INTO drafts VALUES (?, ?, ?, ?)", (game, key, OLD_STROKES, picture))
    async with running(path) as bench:
        before = await sketches.drawn(bench.db, game, key)
        await bench.wait(deadlines.expiry(bench.engine.tables.named(game).game) - bench.clock.now())
        assert (await sketches.drawn(bench.db, game, key) != before) == bool(picture)


@pytest.mark.parametrize("version", [1, 8])
async def test_a_queued_post_keeps_the_nonce_that_it_may_have_been_sent_with(version, tmp_path):
    path = restored(version, tmp_path)
    with closing(sqlite3.connect(path)) as connection:
        rows = connection.execute("SELECT game, number, event FROM outbox").fetchall()
    before = [f"{game}-{n}" if version == 1 else json.loads(event)["nonce"] for game, n, event in rows]
    db = await Database.open(path)
    after = [queued.nonce for stored in await games.load(db) for queued in stored.outbox]
    await db.close()
    assert before
    assert sorted(after) == sorted(before)


@pytest.mark.parametrize(
    ("version", "synced", "welcomed"),
    [(1, True, False), (1, False, True), (6, True, True)],
    ids=["before welcomes", "never online", "with welcomes"],
)
async def test_an_upgrade_does_not_welcome_a_server_that_joined_before_welcomes(
    version, synced, welcomed, tmp_path
):
    path, now = restored(version, tmp_path), time.time()
    if synced:
        with closing(sqlite3.connect(path)) as connection, connection:
            connection.execute("INSERT INTO meta VALUES ('commands', 'digest')")
    db = await Database.open(path)
    last = await welcomes.last(db, GUILD)
    await db.close()
    assert (now - 3600 > last) == welcomed
    assert now + 3600 > last


def test_the_tags_that_stored_events_carry_are_still_known():
    released = (
        "Lobby RoundOpen SketchShown Paused HandDealt HandClosed TimeRunningOut TimerTurned Talked Counted "
        "RoundEnded Notice TakenDown LobbyClosed GameEnded Album"
    )
    assert set(released.split()) <= {kind.__struct_config__.tag for kind in Told.__args__}


async def test_stored_decks_get_their_language_and_a_damaged_one_stops_nothing(tmp_path):
    path = restored(1, tmp_path)
    spanish = "perro gato caballo vaca manzana queso leche silla mesa ventana árbol estrella zapato"
    with closing(sqlite3.connect(path)) as connection, connection:
        for name, cards in ("clase", json.dumps([[word] for word in spanish.split()])), ("broken", "[["):
            connection.execute("INSERT INTO decks VALUES (?, ?, 13, ?)", (GUILD, name, cards.encode()))
    db = await Database.open(path)
    judging = await decks.judging(db, GUILD)
    await db.close()
    assert judging == {DECK: ("en", False), "clase": ("es", False), "broken": ("und", False)}
