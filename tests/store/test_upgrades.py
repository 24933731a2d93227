"""Upgrading from the releases: 0.1.0 wrote database version 6, and the bot before it version 1."""

import json
import time
from io import BytesIO

import msgspec
import pytest
from PIL import Image

from bot.rules.model import events
from bot.rules.model.marks import Fill, Stroke
from bot.rules.model.told import Told
from bot.rules.model.views import Phase
from bot.rules.play import deadlines
from bot.store import decks, drafts, sketches, welcomes
from bot.store.database import Database
from bot.store.drafts import DraftKey
from tests.canvas import site
from tests.canvas.party import venue_at
from tests.engine.bench import GUILD, PEOPLE, running
from tests.store.make_fixture import DECK, FIXTURES
from tests.store.old_databases import OLD_STROKES, query, restored, stored_games

RELEASES = [1, 6]
CONVERTED = {"games", "drafts", "practices"}
"""The rows of these tables change their form, and have tests of their own."""
MIGRATED = {".post", ".reposted", ".holders", ".drift", ".timer.length", ".timer.left"}
"""Migration 10 changes these fields of a game, and test_live_posts.py says how."""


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
    await stored_games(path)
    assert {sql: rows & set(query(path, sql)) for sql, rows in before.items()} == before


@pytest.mark.parametrize("version", RELEASES)
async def test_a_game_that_is_read_and_written_again_keeps_all_that_it_held(version, tmp_path):
    """Reading ignores a field that no struct has, so renaming one would lose it without an error."""
    path = restored(version, tmp_path)
    before = {id: json.loads(state) for id, state in query(path, "SELECT id, state FROM games")}
    after = {each.game.id: json.loads(msgspec.json.encode(each.game)) for each in await stored_games(path)}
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
    async with venue_at(restored(6, tmp_path)) as bot, site.tab(bot.url, token) as page:
        assert page.view["sheet"]["round"] == 11
        assert await page.draw() is None


def colours_in(sketch):
    picture = Image.open(BytesIO(sketch)).convert("RGB")
    return [bytes(picture.getpixel(place)).hex() for place in ((712, 512), (100, 100), (512, 512))]


@pytest.mark.parametrize("version", [1, 6])
async def test_an_old_draft_becomes_marks_and_is_sent_when_its_timer_ends(version, tmp_path):
    path = restored(version, tmp_path)
    ((game,),) = query(path, "UPDATE drafts SET strokes = ? RETURNING game", OLD_STROKES)
    query(path, "UPDATE practices SET strokes = ?", OLD_STROKES)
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
    stored = await stored_games(restored(6, tmp_path / "copy"))
    drawing = [each.game for each in stored if each.game.phase is Phase.DRAWING]
    ((game, key),) = ((game.id, round_.key) for game in drawing for round_ in game.live if round_.sent)
    query(path, "INSERT INTO drafts VALUES (?, ?, ?, ?)", game, key, OLD_STROKES, picture)
    async with running(path) as bench:
        before = await sketches.drawn(bench.db, game, key)
        await bench.wait(deadlines.expiry(bench.engine.tables.named(game).game) - bench.clock.now())
        assert (await sketches.drawn(bench.db, game, key) != before) == bool(picture)


@pytest.mark.parametrize("version", [1, 8])
async def test_a_queued_post_keeps_the_nonce_that_it_may_have_been_sent_with(version, tmp_path):
    path = restored(version, tmp_path)
    rows = query(path, "SELECT game, number, event FROM outbox")
    before = [f"{game}-{n}" if version == 1 else json.loads(event)["nonce"] for game, n, event in rows]
    after = [queued.nonce for stored in await stored_games(path) for queued in stored.outbox]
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
        query(path, "INSERT INTO meta VALUES ('commands', 'digest')")
    db = await Database.open(path)
    last = await welcomes.last(db, GUILD)
    await db.close()
    assert (now - 3600 > last) == welcomed
    assert now + 3600 > last


@pytest.mark.parametrize("version", RELEASES)
def test_every_kind_of_event_that_a_release_could_have_queued_is_still_read(version):
    """The release's own rules wrote the file: an event of each kind, with each of its causes."""
    for line in (FIXTURES / f"events-{version}.jsonl").read_bytes().splitlines():
        assert msgspec.json.decode(line, type=Told).__struct_config__.tag == json.loads(line)["type"]


async def test_stored_decks_get_their_language_and_a_damaged_one_stops_nothing(tmp_path):
    path = restored(1, tmp_path)
    spanish = "perro gato caballo vaca manzana queso leche silla mesa ventana árbol estrella zapato"
    for name, cards in ("clase", json.dumps([[word] for word in spanish.split()])), ("broken", "[["):
        query(path, "INSERT INTO decks VALUES (?, ?, 13, ?)", GUILD, name, cards.encode())
    db = await Database.open(path)
    judging = await decks.judging(db, GUILD)
    await db.close()
    assert judging == {DECK: ("en", False), "clase": ("es", False), "broken": ("und", False)}
