"""Against a stand-in for cloudflared. The real program is never run."""

import asyncio
import logging
import os
import signal
from functools import partial
from types import SimpleNamespace

import pytest

from bot.canvas import tunnel_keeper
from bot.canvas.tunnel import Tunnel, TunnelFailed, find_cloudflared, open_tunnel
from bot.canvas.tunnel_keeper import DNS_SECONDS
from tests.canvas.cloudflared import Cloudflared

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in is started by its #! line")

opener = partial(open_tunnel, "127.0.0.1", 8321)


@pytest.fixture
def cloudflared(tmp_path, monkeypatch):
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.delenv("HOMEBREW_PREFIX", raising=False)
    monkeypatch.setattr("bot.canvas.tunnel.HOMEBREW_FOLDERS", ())
    stand_in = Cloudflared(tmp_path)
    yield stand_in
    assert not stand_in.running


@pytest.fixture
async def keep(cloudflared, monkeypatch, caplog):
    """Starts a keeper with these constants. Returns a list that follows what it offers."""
    caplog.set_level(logging.INFO)
    offers, tasks = [], []

    async def offer(url):
        if url != (offers or [None])[-1]:
            offers.append(url)

    async def keep(**constants):
        brief = {"POLL_SECONDS": 0.02, "FIRST_POLL_SECONDS": 0.02, "FIRST_WAIT": 0.01, "DNS_SECONDS": 0}
        for name, value in (brief | constants).items():
            monkeypatch.setattr(tunnel_keeper, name, value)
        tasks.append(asyncio.create_task(tunnel_keeper.TunnelKeeper(opener, offer).run(await opener())))
        return offers

    yield keep
    for task in tasks:
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task


async def until(condition):
    for _ in range(2000):
        if condition():
            return
        await asyncio.sleep(0.01)
    pytest.fail("It never happened")


def test_the_program_is_found_on_the_path_or_else_where_it_is_installed(cloudflared, tmp_path, monkeypatch):
    def install(folder):
        (tmp_path / folder).mkdir(parents=True)
        return Cloudflared(tmp_path / folder).program

    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    monkeypatch.setattr("bot.canvas.tunnel.HOMEBREW_FOLDERS", [str(tmp_path / "brew")])
    for program in (cloudflared.program, install("Microsoft/WinGet/Links"), install("brew")):
        assert find_cloudflared() == str(program)
        program.unlink()
    assert find_cloudflared() is None


async def test_the_owners_own_configuration_does_not_lead_the_tunnel_elsewhere(
    cloudflared, keep, tmp_path, monkeypatch
):
    (tmp_path / ".cloudflared").mkdir()
    (tmp_path / ".cloudflared/config.yml").write_text("ingress:\n  - service: http_status:404\n")
    theirs = {
        "TUNNEL_NAME": "home",
        "TUNNEL_HELLO_WORLD": "1",
        "TUNNEL_LOGLEVEL": "warn",
        "DISCORD_TOKEN": "t",
    }
    for name, value in (theirs | {"TUNNEL_EDGE_IP_VERSION": "6"}).items():
        monkeypatch.setenv(name, value)
    offers = await keep()
    await until(lambda: offers)
    (run,) = cloudflared.running
    assert (offers, run.origin) == ([run.url], "http://127.0.0.1:8321")
    assert not theirs.keys() & run.settings
    assert "TUNNEL_EDGE_IP_VERSION" in run.settings


@pytest.mark.parametrize(
    ("host", "origin"), [("0.0.0.0", "127.0.0.1"), ("::", "[::1]"), ("127.0.0.2", "127.0.0.2")]
)
async def test_the_tunnel_leads_to_where_the_canvas_listens(cloudflared, host, origin):
    await (await open_tunnel(host, 8321)).close()
    assert cloudflared.runs[0].origin == f"http://{origin}:8321"


async def test_where_udp_is_blocked_only_an_address_over_tcp_is_offered_and_tcp_is_kept(cloudflared, keep):
    cloudflared.set("quic")
    offers = await keep(CONNECT_SECONDS=1)
    await until(lambda: offers)
    os.kill(cloudflared.runs[-1].pid, signal.SIGKILL)
    await until(lambda: len(offers) == 3)
    _, second, third = cloudflared.runs
    assert [run.protocol for run in cloudflared.runs] == ["quic", "http2", "http2"]
    assert offers == [second.url, None, third.url]


async def test_behind_a_firewall_nothing_is_offered_and_the_owner_is_told(cloudflared, keep, caplog):
    cloudflared.set("quic", "http2")
    offers = await keep(CONNECT_SECONDS=0.5)
    await until(lambda: "port 7844" in caplog.text)
    assert offers == []
    assert "cloudflared said: Failed to dial a http2 connection" in caplog.text
    cloudflared.set("http2")
    await until(lambda: offers)
    assert [(run.url, run.protocol) for run in cloudflared.running] == [(offers[0], "quic")]


@pytest.fixture
def dns_wait(monkeypatch):
    """Holds the keeper in its wait for the DNS record, until the test ends that."""
    state, wait = SimpleNamespace(begun=False, over=asyncio.Event()), Tunnel.wait

    async def held(tunnel, seconds):
        if seconds == DNS_SECONDS:
            state.begun = await tunnel.ready()
            while not (state.over.is_set() or tunnel.ended):
                await wait(tunnel, 0.02)
        else:
            await wait(tunnel, seconds)

    monkeypatch.setattr(Tunnel, "wait", held)
    return state


async def test_an_address_is_neither_offered_nor_looked_up_before_its_dns_record_can_exist(
    cloudflared, keep, dns_wait, caplog, monkeypatch
):
    looked_up = []
    monkeypatch.setattr("socket.getaddrinfo", lambda host, *_, **__: looked_up.append(host) or [])
    offers = await keep(DNS_SECONDS=DNS_SECONDS)
    await until(lambda: dns_wait.begun)
    assert (offers, caplog.messages) == ([], [])
    dns_wait.over.set()
    await until(lambda: offers)
    assert (offers, looked_up) == ([cloudflared.runs[0].url], [])


async def test_a_tunnel_that_ends_before_its_dns_record_is_never_offered(cloudflared, keep, dns_wait):
    offers = await keep(DNS_SECONDS=DNS_SECONDS)
    await until(lambda: dns_wait.begun)
    os.kill(cloudflared.runs[0].pid, signal.SIGKILL)
    await until(lambda: len(cloudflared.runs) == 2)
    dns_wait.over.set()
    await until(lambda: offers)
    assert [(run.url, run.protocol) for run in cloudflared.running] == [(*offers, "quic")]


async def test_a_blip_costs_nothing(cloudflared, keep, monkeypatch):
    offers = await keep()
    await until(lambda: offers)
    answers, ready = [], Tunnel.ready

    async def noted(tunnel):
        answers.append(await ready(tunnel))
        return answers[-1]

    monkeypatch.setattr(Tunnel, "ready", noted)
    cloudflared.set("offline")
    await until(lambda: answers.count(False) > 3)
    cloudflared.set()
    await until(lambda: answers[-1])
    assert offers == [run.url for run in cloudflared.runs]


async def test_a_longer_break_costs_the_button_but_not_the_address(cloudflared, keep, caplog):
    offers = await keep(BLIP_SECONDS=0.05)
    await until(lambda: offers)
    cloudflared.set("offline")
    await until(lambda: "lost its connection" in caplog.text)
    cloudflared.set()
    await until(lambda: "The tunnel is back" in caplog.text)
    (run,) = cloudflared.runs
    assert offers == [run.url, None, run.url]


async def test_a_program_that_hangs_is_replaced(cloudflared, keep, monkeypatch):
    monkeypatch.setattr("bot.canvas.tunnel.READY_SECONDS", 0.5)
    monkeypatch.setattr("bot.canvas.tunnel.EXIT_SECONDS", 0.05)
    offers = await keep(DEAD_SECONDS=0.1)
    await until(lambda: offers)
    os.kill(cloudflared.runs[0].pid, signal.SIGSTOP)
    await until(lambda: len(offers) == 3)
    assert offers[1:] == [None, *(run.url for run in cloudflared.running)]


async def test_the_wait_for_a_new_tunnel_doubles_until_one_is_steady(cloudflared, keep, caplog, monkeypatch):
    def waits():
        return [record.args[1] for record in caplog.records if "Trying for" in record.msg]

    offers = await keep(LONGEST_WAIT=0.04, STEADY_SECONDS=0, BLIP_SECONDS=0)
    await until(lambda: offers)
    cloudflared.set("offline")
    os.kill(cloudflared.runs[0].pid, signal.SIGKILL)
    await until(lambda: len(waits()) >= 4)
    assert waits()[:4] == [0.01, 0.02, 0.04, 0.04]
    assert "internet connection" in caplog.text

    for faults, count in (([], 3), (["quic"], 4), ([], 5)):
        cloudflared.set(*faults)
        await until(lambda count=count: len(offers) == count)
    caplog.clear()
    os.kill(cloudflared.runs[-1].pid, signal.SIGKILL)
    await until(waits)
    assert waits()[0] == 0.01


async def test_a_flood_of_output_is_read_and_kept_out_of_the_log(cloudflared, keep, caplog):
    cloudflared.set("chatty")
    offers = await keep()
    await until(lambda: offers)
    assert caplog.messages == [f"The canvas is now at {offers[0]}"]


async def test_a_program_that_will_not_stop_is_killed(cloudflared, monkeypatch):
    monkeypatch.setattr("bot.canvas.tunnel.EXIT_SECONDS", 0.05)
    cloudflared.set("deaf")
    tunnel = await opener()
    assert cloudflared.running
    await tunnel.close()
    await tunnel.close()
    assert not cloudflared.running


async def test_the_host_in_an_error_is_not_taken_for_the_address(cloudflared):
    cloudflared.set("offline")
    with pytest.raises(TunnelFailed, match=r"exited with status 1.*internet connection.*failed to request"):
        await opener()


async def test_a_program_that_gives_no_address_in_time_is_ended(cloudflared, monkeypatch):
    monkeypatch.setattr("bot.canvas.tunnel.ADDRESS_SECONDS", 0.5)
    cloudflared.set("mute")
    with pytest.raises(TunnelFailed, match=r"gave no address.*PUBLIC_URL"):
        await opener()
    assert not cloudflared.running


async def test_a_program_that_is_missing_or_cannot_run_names_the_fix(cloudflared):
    cloudflared.program.write_bytes(b"\0 for another machine")
    with pytest.raises(TunnelFailed, match=r"could not be started \(Exec format error\)"):
        await opener()
    cloudflared.program.unlink()
    with pytest.raises(TunnelFailed, match=r"not installed\. Install it"):
        await opener()
