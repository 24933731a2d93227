"""The canvas inside the real process, at a public address or behind a stand-in for cloudflared."""

import socket

import aiohttp
import pytest

from tests.canvas.cloudflared import Cloudflared
from tests.canvas.site import tab
from tests.wire import scenes
from tests.wire.reading import Moment, page_link
from tests.wire.sheets import dash
from tests.wire.standin.watch import until


@pytest.fixture
def address():
    return scenes.canvas()


@pytest.fixture
async def browser(address):
    connector = aiohttp.TCPConnector(force_close=True)
    async with aiohttp.ClientSession(address["PUBLIC_URL"], connector=connector) as session:
        yield session


@pytest.fixture
def cloudflared(tmp_path):
    return Cloudflared(tmp_path)


@pytest.fixture
def tunnelled(process, cloudflared):
    async def tunnelled(**constants):
        constants = {"DNS_SECONDS": 0} | constants
        hurried = {f"bot.canvas.tunnel_keeper:{name}": value for name, value in constants.items()}
        env = {"PATH": str(cloudflared.folder), "CANVAS_PORT": str(scenes.free_port())}
        return await process("--tunnel", env=env, hurried=hurried)

    return tunnelled


async def leads_to(artist, hand, url):
    """Wait until the hand that is in their DMs has a Draw button with this address, or none for None."""

    def address():
        (now,) = [message for message in artist.dm.posts if message.id == hand.id]
        return (link := page_link(now)) and link.partition("/#")[0]

    await artist.dm.wait_for(lambda: address() == url)


async def test_a_draft_and_its_link_outlive_a_kill_and_the_link_is_never_printed(wire, process, address):
    bot = await process(env=address)
    await scenes.start(bot)
    club = await scenes.club(wire)
    *_, hand = await scenes.drawing(club)
    page, _, token = page_link(hand).partition("/#")
    assert page == address["PUBLIC_URL"]
    async with tab(page, token) as drawing:
        assert await drawing.draw(dash(drawing.view["sheet"]["rule"]), id=7) is None
        await bot.kill()

    await scenes.start(bot)
    async with tab(page, token) as drawing:
        assert [id for id, _ in drawing.marks] == [7]
        assert await drawing.on_sheet("send") is None
        assert drawing.view["ending"]["how"] == "sent"
    assert (await scenes.next_step(club)).moment is Moment.GUESSING
    await scenes.finish(club)
    assert await bot.terminate() == 0
    assert token.partition("-")[2] not in bot.output


async def test_healthz_follows_the_gateway(wire, process, address, browser):
    async def health():
        answer = await browser.get("/healthz")
        return answer.status, await answer.json()

    bot = await process(env=address)
    await scenes.start(bot)
    assert await health() == (200, {"gateway": True, "database": True})
    wire.gateway.reachable = False
    wire.gateway.drop()
    await bot.said("gateway cannot be reached", times=2)
    assert await health() == (503, {"gateway": False, "database": True})


async def test_a_canvas_port_that_is_taken_gets_a_sentence(process):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        bot = await process(env={"PUBLIC_URL": f"http://127.0.0.1:{port}", "CANVAS_PORT": str(port)})
        assert await bot.run() == 1
    (line,) = bot.output.splitlines()
    assert "Set CANVAS_PORT to a free port" in line


async def test_a_hand_follows_a_tunnel_that_dies_without_exiting_and_a_restart(wire, tunnelled, cloudflared):
    bot = await tunnelled(
        POLL_SECONDS=0.05, BLIP_SECONDS=0.1, DEAD_SECONDS=0.5, FIRST_WAIT=0.1, LONGEST_WAIT=0.2
    )
    await scenes.start(bot)
    await bot.said("The canvas is now at")
    club = await scenes.club(wire)
    _, artist, hand = await scenes.drawing(club)
    await leads_to(artist, hand, cloudflared.runs[0].url)

    cloudflared.set("offline")
    await leads_to(artist, hand, None)
    await bot.said("The tunnel is down", times=2)
    cloudflared.set()
    await bot.said("The canvas is now at", times=2)
    (second,) = cloudflared.running
    await leads_to(artist, hand, second.url)

    await bot.kill()
    await until(lambda: not cloudflared.running)

    cloudflared.set("quic", "http2")
    await scenes.start(bot)
    await bot.said("The canvas is off until its tunnel connects")
    await leads_to(artist, hand, None)
    cloudflared.set()
    await bot.said("The canvas is now at", times=3)
    await leads_to(artist, hand, cloudflared.runs[-1].url)
    await scenes.finish(club)
    assert await bot.terminate() == 0
    assert not cloudflared.running


async def test_a_hand_follows_a_changed_public_url_and_one_that_discord_refuses_gets_a_warning(
    wire, process, address
):
    bot = await process(env=address)
    await scenes.start(bot)
    _, artist, hand = await scenes.drawing(await scenes.club(wire))
    await bot.terminate()
    bot.env["PUBLIC_URL"] = "https://draw.example.org"
    await scenes.start(bot)
    await leads_to(artist, hand, "https://draw.example.org")
    assert "Discord refuses" not in bot.output

    other = await process(env={"PUBLIC_URL": "http://localhost", "CANVAS_PORT": str(scenes.free_port())})
    await bot.kill()
    await other.start(wait=False)
    await other.said("Discord refuses a link whose host has no dot")


async def test_a_start_without_cloudflared_or_without_an_address_gets_a_sentence(tunnelled, cloudflared):
    cloudflared.set("offline")
    bot = await tunnelled()
    assert await bot.run() == 1
    cloudflared.program.unlink()
    assert await bot.run() == 1
    no_address, no_program = bot.output.splitlines()
    assert no_address.startswith("cloudflared exited with status 1 before it gave an address")
    assert no_program.startswith("cloudflared is not installed")
