"""The web server: its page, its health check, and its bounds on connections."""

import asyncio
import logging
import re
from contextlib import AsyncExitStack, suppress

import aiohttp
import pytest
from aiohttp import WSCloseCode, web

from bot.canvas import connections, sockets
from bot.canvas.server import CanvasServer, link
from bot.engine.pages.protocol import MAX_MESSAGE, Closed
from bot.engine.sketches import arrivals
from bot.language.shipped import codes
from tests.canvas.site import stroke, tab
from tests.garbage import garbage


@pytest.fixture
async def ask(site):
    async with aiohttp.ClientSession() as session:

        async def request(method, path, token=None, headers=()):
            headers = {**dict(headers), **({"Authorization": f"Bearer {token}"} if token else {})}
            response = await session.request(method, site.url + path, headers=headers)
            await response.read()
            return response

        yield request


@pytest.mark.parametrize("public_url", ["https://example.org/draw", "https://example.org/draw/"])
def test_a_link_keeps_the_path_prefix_and_puts_the_token_in_the_fragment(public_url):
    assert link(public_url, "abc") == "https://example.org/draw/#abc"


async def test_the_page_is_a_download_of_under_70_kb_in_every_language(ask):
    for code in codes():
        assert (await ask("GET", f"/?lang={code}")).content_length < 70_000, code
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
    assert (await ask("GET", "/picture/drawn/1", await site.practice())).headers[
        "Cache-Control"
    ] == "no-store"


async def test_healthz_names_the_part_that_is_down(ask, site):
    response = await ask("GET", "/healthz")
    assert (response.status, await response.json()) == (200, {"gateway": True, "database": True})
    site.engine.disconnect()
    response = await ask("GET", "/healthz")
    assert (response.status, await response.json()) == (503, {"gateway": False, "database": True})


async def test_a_port_that_is_taken_is_an_os_error(site):
    other = CanvasServer(site.pages, site.health)
    with pytest.raises(OSError, match=str(site.port)):
        await other.start("127.0.0.1", site.port)
    await other.stop()


async def test_stopping_tells_an_open_page_to_come_back(site):
    async with tab(site.url, await site.practice()) as page:
        _, code = await asyncio.gather(site.server.stop(), page.closed_with())
    assert code == WSCloseCode.GOING_AWAY


async def test_a_forged_token_opens_no_socket_and_no_picture(ask, site):
    claim, _, signature = (await site.practice()).partition("-")
    for token in (f"{claim}0-{signature}", claim, "made-up", "é", ""):
        async with tab(site.url, token, greeted=False) as page:
            assert await page.closed_with() == Closed.BAD_LINK
        assert (await ask("GET", "/picture/drawn/1", token)).status == 401


async def test_a_socket_must_begin_with_its_hello_and_soon(site, monkeypatch):
    async with aiohttp.ClientSession() as session:
        async with session.ws_connect(f"{site.url}/socket") as socket:
            await socket.send_json({"type": "ping", "n": 1})
            assert (await socket.receive(10)).data == Closed.BAD_MESSAGE
        monkeypatch.setattr(sockets, "HELLO_SECONDS", 0)
        async with session.ws_connect(f"{site.url}/socket") as socket:
            assert (await socket.receive(10)).data == WSCloseCode.POLICY_VIOLATION


async def test_a_message_that_makes_no_sense_closes_its_socket_and_stores_nothing(site):
    table = await site.drawing()
    texts = ("", "[]", "{", '{"type":"end","n":1}', '{"type":"ping"}', '{"type":"hello","token":""}')
    texts += ('{"type":"ping","n":1,"a":' + "[" * 4000, r'{"type":"guess","n":1,"text":"\ud800"}')
    marks = (
        stroke(1, 2, 3),
        stroke(1, 9999),
        stroke(1.5, 2),
        stroke(colour="url(x)"),
        stroke(size=0),
        stroke(tool="line"),
        stroke(pressure=[1]),
        {"kind": "fill", "colour": "#000000", "outline": [[1, 2, 3, 4]]},
    )
    for said in (*texts, b"bytes", *marks):
        async with tab(site.url, site.token(table)) as page:
            if isinstance(said, dict):
                await page.tell("draw", sheet=page.view["sheet"]["name"], id=1, mark=said)
            else:
                await (page.socket.send_str if isinstance(said, str) else page.socket.send_bytes)(said)
            assert await page.closed_with() == Closed.BAD_MESSAGE, said
    assert await site.marks(table) == ()


async def test_a_message_is_bounded_and_never_compressed(site):
    async with (
        aiohttp.ClientSession() as session,
        session.ws_connect(f"{site.url}/socket", compress=15) as socket,
    ):
        assert not socket.compress
        await socket.send_str(" " * (MAX_MESSAGE + 1))
        assert (await socket.receive(10)).data == WSCloseCode.MESSAGE_TOO_BIG


async def test_a_links_oldest_page_makes_way_for_its_newest(site):
    token = await site.practice()
    async with AsyncExitStack() as stack:
        oldest, *others = [
            await stack.enter_async_context(tab(site.url, token)) for _ in range(sockets.PAGES_A_LINK + 1)
        ]
        assert await oldest.closed_with() == Closed.TOO_MANY_PAGES
        assert [await page.draw() for page in others] == [None] * sockets.PAGES_A_LINK


@pytest.mark.parametrize("said", [b"", b"GET / HT", b"GET /healthz HTTP/1.1\r\nHost: bot\r\n\r\n"])
async def test_a_connection_that_falls_silent_is_closed(site, monkeypatch, said):
    monkeypatch.setattr(connections, "IDLE_SECONDS", 0.1)
    reader, writer = await asyncio.open_connection("127.0.0.1", site.port)
    writer.write(said)
    with suppress(ConnectionResetError):
        await asyncio.wait_for(reader.read(), 10)
        assert reader.at_eof()
    writer.close()


async def test_a_page_that_falls_silent_is_closed(site, monkeypatch):
    async with tab(site.url, await site.practice()) as page:
        monkeypatch.setattr(connections, "REQUEST_SECONDS", 0.1)
        await page.tell("ping")
        assert await page.closed_with() == WSCloseCode.ABNORMAL_CLOSURE


async def test_a_silent_connection_makes_way_for_a_newcomer_before_a_page_does(ask, site, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 2)
    async with tab(site.url, await site.practice()) as page:
        silent, idler = await asyncio.open_connection("127.0.0.1", site.port)
        assert (await ask("GET", "/healthz")).status == 200
        assert await asyncio.wait_for(silent.read(), 10) == b""
        assert await page.draw() is None
    idler.close()


async def test_one_links_flood_of_pictures_limits_neither_its_own_socket_nor_a_classmate(ask, site):
    flooder, classmate = site.token(await site.drawing()), await site.practice()
    flood = await asyncio.gather(*(ask("GET", "/picture/lines/1", flooder) for _ in range(30)))
    assert {response.status for response in flood} == {204, 429}
    assert (await ask("GET", "/picture/lines/1", classmate)).status == 204
    async with tab(site.url, flooder) as page:
        assert await page.draw() is None


async def test_a_bug_costs_one_request_and_no_log_holds_a_token(ask, site, caplog, monkeypatch):
    async def bug(*_, **__):
        raise RuntimeError("a bug")

    caplog.set_level(logging.DEBUG)
    token = site.token(await site.drawing())
    async with tab(site.url, token) as page:
        await page.draw()
        with monkeypatch.context() as patch:
            patch.setattr(arrivals, "sketch_of", bug)
            patch.setattr(site.pages, "picture", bug)
            assert "went wrong" in await page.on_sheet("send")
            assert (await ask("GET", "/picture/drawn/11", token)).status == 500
        assert await page.on_sheet("send") is None
    assert "a bug" in caplog.text
    assert token.partition("-")[2] not in caplog.text
    assert "/picture" not in caplog.text


async def test_a_page_that_vanishes_leaves_no_socket_to_the_collector(site):
    token = site.token(await site.drawing())
    with garbage() as kinds:
        async with tab(site.url, token) as page:
            page.socket._conn.transport.abort()
            await page.closed_with()
        await site.server.stop()
    assert web.WebSocketResponse not in kinds
