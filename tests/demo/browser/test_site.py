"""The guards of the browser demo's web server. None of these requests moves the game, so they share one."""

import re

import aiohttp
import pytest
import pytest_asyncio

from bot.demo.browser.site import MAX_MEGABYTES
from tests.demo.browser.rooms import room_in_a_task

pytestmark = pytest.mark.asyncio(loop_scope="module")


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def site(tmp_path_factory):
    async with (
        room_in_a_task(tmp_path_factory.mktemp("site")) as (_, address),
        aiohttp.ClientSession(address, headers={"Origin": address.rstrip("/")}) as session,
    ):
        yield session


async def channel_of(site):
    async with site.get("/view") as response:
        return "".join(m["html"] for m in (await response.json())["view"]["panes"]["channel"]["messages"])


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "https://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "http://example.org", "Host": "example.org"},
    ],
)
async def test_another_website_cannot_act(site, headers):
    async with site.post("/say", data={"pane": "channel", "text": "boo!"}, headers=headers) as response:
        assert response.status == 403
    assert "boo!" not in await channel_of(site)


async def test_another_name_for_this_machine_cannot_look(site):
    async with site.get("/view", headers={"Host": "example.org"}) as response:
        assert response.status == 403


@pytest.mark.parametrize(
    ("path", "fields", "refusal"),
    [
        ("/say", {"pane": "attic", "text": "hi"}, "neither"),
        ("/say", {"pane": "channel", "text": " "}, "up to 2,000"),
        ("/say", {"pane": "channel", "text": "a" * 2001}, "up to 2,000"),
        ("/say", {"pane": "channel", "text": "a" * (MAX_MEGABYTES * 2**20 + 1)}, "too large"),
        ("/say", {"pane": "dms", "text": "/game new"}, "no such command"),
        ("/say", {"pane": "channel", "text": "/sketch kite"}, "takes a file"),
        ("/press", {"pane": "channel", "message": "x"}, "gone"),
        ("/submit", {"text": "kite"}, "no longer open"),
        ("/notice", {"action": "fetch"}, "does not offer"),
        ("/sit", {"seat": "1"}, "no such seat"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
async def test_a_bad_request_gets_a_sentence(site, path, fields, refusal):
    async with site.post(path, data=fields) as response:
        assert response.status == 400
        assert refusal in (await response.json())["refusal"]


async def test_what_a_visitor_types_or_uploads_never_becomes_a_page(site):
    form = aiohttp.FormData({"pane": "channel", "text": "<img src=x>"})
    form.add_field("file", b"<script></script>", filename="page.html", content_type="text/html")
    async with site.post("/say", data=form) as response:
        assert response.status == 200
    channel = await channel_of(site)
    assert "&lt;img src=x&gt;" in channel
    async with site.get(re.findall(r'href="(/files/\d+)"', channel)[-1]) as response:
        assert response.content_type == "application/octet-stream"
