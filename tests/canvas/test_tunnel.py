"""Against a stand-in that prints what cloudflared prints. The real program is never run."""

import asyncio
import os
import sys

import pytest

from bot.canvas.tunnel import TunnelFailed, open_tunnel

pytestmark = pytest.mark.skipif(os.name != "posix", reason="the stand-in is started by its #! line")

URL = "https://quiet-otter-sings-loud.trycloudflare.com"
ASKING = """
say("INF Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
say("INF Requesting new quick Tunnel on trycloudflare.com...")
"""
GIVING = f"""
say("INF |  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")
say("INF |  {URL}          |")
"""
STAYING = "time.sleep(60)\n"


class StandIn:
    def __init__(self, folder):
        self._program = folder / "cloudflared"
        self._notes = folder / "notes"

    def that(self, script):
        self._program.write_text(
            f"#!{sys.executable}\n"
            "import os, pathlib, signal, sys, time\n"
            f"pathlib.Path({str(self._notes)!r}).write_text(' '.join([str(os.getpid()), *sys.argv[1:]]))\n"
            "def say(line): print('2026-01-01T00:00:00Z', line, file=sys.stderr, flush=True)\n" + script
        )
        self._program.chmod(0o755)
        return str(self._program)

    @property
    def arguments(self):
        return self._notes.read_text().split()[1:]

    @property
    def running(self):
        try:
            os.kill(int(self._notes.read_text().split()[0]), 0)
        except (ProcessLookupError, FileNotFoundError):  # or ended before it could note its id
            return False
        return True


@pytest.fixture
def stand_in(tmp_path):
    return StandIn(tmp_path)


async def test_the_tunnel_has_the_reported_address_and_closing_ends_the_program(stand_in):
    tunnel = await open_tunnel(8321, stand_in.that(ASKING + GIVING + STAYING))
    assert tunnel.url == URL
    assert stand_in.arguments == ["tunnel", "--no-autoupdate", "--url", "http://127.0.0.1:8321"]
    assert stand_in.running

    waiting = asyncio.create_task(tunnel.wait())
    await asyncio.sleep(0)
    waiting.cancel()
    await tunnel.close()
    await tunnel.close()
    assert not stand_in.running


async def test_output_is_drained_errors_are_logged_and_wait_returns_when_the_program_dies(stand_in, caplog):
    chatter = "say('x' * 300_000)\nfor _ in range(2000): say('INF ' + 'y' * 200)\nsay('ERR no route')\n"
    tunnel = await open_tunnel(8321, stand_in.that(GIVING + chatter))
    await asyncio.wait_for(tunnel.wait(), 20)
    assert [record.getMessage()[-12:] for record in caplog.records] == ["ERR no route"]
    await tunnel.close()


async def test_a_program_that_will_not_stop_is_killed(stand_in, monkeypatch):
    monkeypatch.setattr("bot.canvas.tunnel.EXIT_SECONDS", 0.05)
    deaf = "signal.signal(signal.SIGTERM, signal.SIG_IGN)\n"
    tunnel = await open_tunnel(8321, stand_in.that(deaf + GIVING + STAYING))
    await tunnel.close()
    assert not stand_in.running


async def test_the_host_in_an_error_is_not_taken_for_the_address(stand_in):
    failing = (
        """sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')"""
    )
    with pytest.raises(TunnelFailed, match=r"exited with status 1.*internet connection.*failed to request"):
        await open_tunnel(8321, stand_in.that(ASKING + failing))


async def test_a_program_that_gives_no_address_in_time_is_ended(stand_in, monkeypatch):
    monkeypatch.setattr("bot.canvas.tunnel.ADDRESS_SECONDS", 1)
    with pytest.raises(TunnelFailed, match=r"gave no address.*PUBLIC_URL"):
        await open_tunnel(8321, stand_in.that(ASKING + STAYING))
    assert not stand_in.running


async def test_a_program_that_is_missing_or_cannot_run_names_the_fix(tmp_path):
    program = tmp_path / "cloudflared"
    with pytest.raises(TunnelFailed, match=r"not installed\. Install it"):
        await open_tunnel(8321, str(program))
    program.touch()
    with pytest.raises(TunnelFailed, match=r"could not be started \(Permission denied\)"):
        await open_tunnel(8321, str(program))
