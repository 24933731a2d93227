import asyncio
import gzip
import logging
import re
from contextlib import suppress

import aiohttp
import pytest
from bot.canvas.bodies import MAX_BODY
from bot.canvas.versions import VERSION, WRITER
from bot.engine.sketches.page import Draft, NotNow

from bot.art.intake import UnusableSketch
from bot.canvas import bodies, connections
from bot.canvas.server import link
from tests.canvas.fake_pages import Site, blank_png

SHEET = blank_png()
CALLS = [("GET", "look"), ("GET", "first-sketch"), ("GET", "strokes"), ("PUT", "draft"), ("POST", "send")]
CALLS += [("GET", "first-lines"), ("PATCH", "draft")]


@pytest.fixture
async def site():
    async with Site() as served:
        yield served


@pytest.fixture
async def ask(site):
    async with aiohttp.ClientSession() as session:

        async def request(method, path, token=None, body=None, headers=()):
            headers = {**dict(headers), **({"Authorization": f"Bearer {token}"} if token else {})}
            response = await session.request(method, site.url + path, data=body, headers=headers)
            await response.read()
            return response

        yield request


async def start_upload(site, token, length):
    """The head of a request whose body never comes."""
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    head = f"Host: bot\r\nAuthorization: Bearer {token}\r\nContent-Length: {length}\r\n\r\n"
    writer.write(f"PUT /api/draft HTTP/1.1\r\n{head}".encode())
    return reader, writer


async def status_without_the_body(site, token, length):
    reader, writer = await start_upload(site, token, length)
    line = await asyncio.wait_for(reader.readline(), 10)
    writer.close()
    return int(line.split()[1])


@pytest.mark.parametrize("public_url", ["https://example.org/draw", "https://example.org/draw/"])
def test_a_link_keeps_the_path_prefix_and_puts_the_token_in_the_fragment(public_url):
    assert link(public_url, "abc") == "https://example.org/draw/#abc"


async def test_the_page_is_a_download_of_under_70_kb(ask):
    assert (await ask("GET", "/")).content_length < 70_000
    plain = await ask("GET", "/", headers={"Accept-Encoding": "identity"})
    assert plain.content_length == len(await plain.text("latin-1"))


async def test_the_page_is_served_under_a_strict_policy_and_no_file_is(ask):
    policy = (await ask("GET", "/")).headers["Content-Security-Policy"]
    assert set(re.findall(r"'(?!sha256-)[\w-]+'(?=[ ;]|$)", policy)) == {"'none'", "'self'", "'script'"}
    assert policy.startswith("default-src 'none';")
    assert (await ask("GET", "/static/main.js")).status == 404


async def test_an_unchanged_page_is_not_sent_again_and_a_secret_is_never_cached(ask, site):
    kept = {"If-None-Match": (await ask("GET", "/")).headers["ETag"]}
    assert (await ask("GET", "/", headers=kept)).status == 304
    assert (await ask("GET", "/?lang=de", headers=kept)).status == 200
    assert (await ask("GET", "/api/look", site.pages.deal().token)).headers["Cache-Control"] == "no-store"


async def test_healthz_names_the_part_that_is_down(ask, site):
    response = await ask("GET", "/healthz")
    assert (response.status, await response.json()) == (200, {"gateway": True, "database": True})
    site.health["gateway"] = False
    response = await ask("GET", "/healthz")
    assert (response.status, await response.json()) == (503, {"gateway": False, "database": True})


async def test_a_port_that_is_taken_is_an_os_error(site):
    other = Site()
    other.port = site.port
    with pytest.raises(OSError, match=str(site.port)):
        await other.start()
    await other.stop()


async def test_stopping_does_not_wait_for_a_stalled_upload(ask, site):
    reader, writer = await start_upload(site, site.pages.deal().token, 100)
    await ask("GET", "/healthz")
    await asyncio.wait_for(site.stop(), 10)
    assert await reader.read() == b""
    writer.close()


@pytest.mark.parametrize(("method", "call"), CALLS)
async def test_every_call_needs_a_live_token(ask, site, method, call):
    turn = site.pages.deal()
    turn.alive = False
    for token in (turn.token, "made-up", None):
        assert (await ask(method, f"/api/{call}", token, SHEET)).status == 410
    assert (turn.draft, turn.sent) == (None, None)


async def test_a_token_of_the_wrong_shape_never_reaches_the_engine(ask, site):
    for token in ("x" * 121, "two words", "é"):
        assert (await ask("GET", "/api/look", token)).status == 410
    assert site.pages.looks == 0


async def test_a_dead_token_or_an_oversize_body_is_refused_before_the_body_is_read(site):
    assert await status_without_the_body(site, "made-up", 100) == 410
    assert await status_without_the_body(site, site.pages.deal().token, MAX_BODY + 1) == 413


async def test_a_body_that_stalls_is_given_up(site, monkeypatch):
    monkeypatch.setattr("bot.canvas.bodies.BODY_SECONDS", 0)
    assert await status_without_the_body(site, site.pages.deal().token, 100) == 408


async def test_a_body_of_unstated_length_is_capped_and_a_compressed_one_is_not_unpacked(ask, site):
    async def chunks():
        for _ in range(5):
            yield b"x" * (MAX_BODY // 4)

    turn = site.pages.deal()
    assert (await ask("PUT", "/api/draft", turn.token, chunks())).status == 413
    packed = await ask("POST", "/api/send", turn.token, gzip.compress(SHEET), {"Content-Encoding": "gzip"})
    assert packed.status == 422
    assert (turn.draft, turn.sent) == (None, None)


@pytest.mark.parametrize("picture", [b"not a picture", blank_png(1025)], ids=["text", "wrong size"])
async def test_only_a_png_of_the_sheets_size_is_taken(ask, site, picture):
    turn = site.pages.deal()
    assert (await ask("PUT", "/api/draft", turn.token, b"[]\n" + picture)).status == 422
    assert (await ask("POST", "/api/send", turn.token, picture)).status == 422
    assert (turn.draft, turn.sent) == (None, None)


async def test_a_draft_is_kept_whole_and_a_write_must_have_seen_the_last_one(ask, site):
    turn = site.pages.deal()
    saved = await ask("PUT", "/api/draft", turn.token, b"[1]\n" + SHEET)
    assert (await ask("PUT", "/api/draft", turn.token, b"[2]\n")).status == 409
    assert (await ask("POST", "/api/send", turn.token, SHEET)).status == 409
    assert (turn.draft, turn.sent) == (Draft(b"[1]", SHEET), None)

    strokes = await ask("GET", "/api/strokes", turn.token)
    assert (await strokes.text("ascii"), strokes.headers[VERSION]) == ("[1]", saved.headers[VERSION])
    await ask("PUT", "/api/draft", turn.token, b"[2]\n", {VERSION: saved.headers[VERSION]})
    assert turn.draft == Draft(b"[2]", None)


async def test_a_page_need_not_have_heard_of_its_last_save_but_a_late_one_undoes_nothing(ask, site):
    turn = site.pages.deal()
    writes = [("one.1", 204), ("one.3", 204), ("one.2", 409), ("other.9", 409)]
    for writer, status in writes:
        assert (await ask("PUT", "/api/draft", turn.token, writer, {WRITER: writer})).status == status
    assert turn.draft.strokes == b"one.3"


async def test_an_ending_is_told_only_to_a_genuine_link_that_is_dead(ask, site):
    turn = site.pages.deal()
    for path in ("/api/ending", "/api/sent"):
        assert (await ask("GET", path, "made-up")).status == 410
        assert (await ask("GET", path, turn.token)).status == 423
    await ask("POST", "/api/send", turn.token, SHEET)
    assert (await (await ask("GET", "/api/ending", turn.token)).json())["how"] == "sent"


async def status_of(reader):
    return int((await asyncio.wait_for(reader.readline(), 10)).split()[1])


async def test_a_links_oldest_stalled_saves_make_way_for_its_newest(ask, site):
    turn = site.pages.deal()
    stalled = []
    for _ in range(bodies.PER_OWNER + 2):
        stalled.append(await start_upload(site, turn.token, 100))
        await ask("GET", "/healthz")
    assert [await status_of(reader) for reader, _ in stalled[:2]] == [408, 408]
    assert (await ask("PUT", "/api/draft", turn.token, b"[1]")).status == 204
    for _, writer in stalled:
        writer.close()


async def test_when_all_the_room_is_taken_the_largest_stalled_save_makes_way(ask, site, monkeypatch):
    monkeypatch.setattr(bodies, "ROOM", 1000)
    stalled = [await start_upload(site, site.pages.deal().token, 900) for _ in range(2)]
    for (_, writer), size in zip(stalled, (300, 600), strict=True):
        writer.write(b"x" * size)
    await ask("GET", "/healthz")
    assert (await ask("PUT", "/api/draft", site.pages.deal().token, b"x" * 200)).status == 204
    stalled[0][1].write(b"x" * 600)
    assert [await status_of(reader) for reader, _ in stalled] == [204, 408]
    assert (await ask("PUT", "/api/draft", site.pages.deal().token, b"x" * 1001)).status == 429
    for _, writer in stalled:
        writer.close()


@pytest.mark.parametrize("said", [b"", b"GET / HT", b"GET /healthz HTTP/1.1\r\nHost: bot\r\n\r\n"])
async def test_a_connection_that_falls_silent_is_closed(site, monkeypatch, said):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.3)
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(said)
    with suppress(ConnectionResetError):
        await asyncio.wait_for(reader.read(), 10)
        assert reader.at_eof()
    writer.close()


async def test_a_silent_connection_makes_way_for_a_newcomer_before_a_busy_one_does(ask, site, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 2)
    saving, saver = await start_upload(site, site.pages.deal().token, 3)
    while not site.pages.looks:  # noqa: ASYNC110
        await asyncio.sleep(0.01)
    silent, idler = await asyncio.open_connection("127.0.0.1", site.port)
    assert (await ask("GET", "/healthz")).status == 200
    assert await asyncio.wait_for(silent.read(), 10) == b""
    saver.write(b"[1]")
    assert await status_of(saving) == 204
    saver.close()
    idler.close()


async def test_of_two_saves_at_once_only_one_is_taken(ask, site):
    turn = site.pages.deal()
    both = await asyncio.gather(*(ask("PUT", "/api/draft", turn.token, body) for body in (b"[1]", b"[2]")))
    assert sorted(response.status for response in both) == [204, 409]


async def test_drafts_reach_the_store_one_at_a_time_and_a_send_does_not_queue_behind_them(ask, site):
    *drawing, sending = (site.pages.deal() for _ in range(6))
    saving, disk = asyncio.Queue(), asyncio.Event()

    async def slow_save(token, draft):
        saving.put_nowait(token)
        await disk.wait()

    site.pages.save = slow_save
    drafts = asyncio.gather(*(ask("PUT", "/api/draft", turn.token, b"[1]") for turn in drawing))
    await saving.get()
    assert (await ask("POST", "/api/send", sending.token, SHEET)).status == 204
    assert saving.empty()
    disk.set()
    assert [response.status for response in await drafts] == [204] * 5


@pytest.mark.parametrize(("refusal", "status"), [(NotNow("Paused."), 423), (UnusableSketch("Blank."), 422)])
async def test_the_engines_refusal_is_passed_on(ask, site, refusal, status):
    turn = site.pages.deal()
    turn.refusal = refusal
    response = await ask("POST", "/api/send", turn.token, SHEET)
    assert (response.status, await response.json()) == (status, {"refusal": str(refusal)})


async def test_one_links_flood_limits_neither_its_own_send_nor_a_classmate(ask, site):
    flooder, classmate = site.pages.deal(), site.pages.deal()
    flood = await asyncio.gather(*(ask("GET", "/api/look", flooder.token) for _ in range(100)))
    assert {response.status for response in flood} == {200, 429}
    assert (await ask("GET", "/api/look", classmate.token)).status == 200
    assert (await ask("POST", "/api/send", flooder.token, SHEET)).status == 204


async def test_no_log_holds_a_token_or_a_request_even_when_the_engine_has_a_bug(ask, site, caplog):
    caplog.set_level(logging.DEBUG)
    turn = site.pages.deal()
    await ask("GET", "/api/look", turn.token)
    turn.refusal = RuntimeError("a bug")
    assert (await ask("POST", "/api/send", turn.token, SHEET)).status == 500
    assert "a bug" in caplog.text
    assert turn.token not in caplog.text
    assert "/api/look" not in caplog.text
