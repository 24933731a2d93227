"""A stand-in for cloudflared, after the source of 2026.8.2. The real program is never run.

As a program it reads the state of the network from files in its folder, and notes each run there.
Its addresses are never visited.
"""

import argparse
import json
import os
import signal
import sys
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from types import SimpleNamespace

LIFETIME = 150
"""So that a failing test leaves nothing behind for long."""


class Cloudflared:
    """The test's side. The folder is for the PATH."""

    def __init__(self, folder):
        self.folder = folder
        self.program = folder / "cloudflared"
        self.program.write_text(
            f"#!{sys.executable} -IS\nimport runpy\nrunpy.run_path({__file__!r})['main']({str(folder)!r})\n"
        )
        self.program.chmod(0o755)

    def set(self, *faults):
        """From now on, only these: "quic" and "http2" are blocked, or "offline", "mute", "deaf", "chatty"."""
        (self.folder / "next").write_text(" ".join(faults))
        (self.folder / "next").replace(self.folder / "faults")

    @property
    def runs(self):
        notes = self.folder / "runs"
        lines = notes.read_text().splitlines() if notes.exists() else []
        return [SimpleNamespace(**json.loads(line)) for line in lines]

    @property
    def running(self):
        return [run for run in self.runs if alive(run.pid)]


def alive(pid):
    with suppress(OSError):  # an orphan stays a zombie where nothing reaps it
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    with suppress(ProcessLookupError):
        os.kill(pid, 0)
        return True
    return False


def say(line):
    if not (line.startswith("INF") and os.environ.get("TUNNEL_LOGLEVEL") in ("warn", "error")):
        print("2026-01-01T00:00:00Z", line, file=sys.stderr, flush=True)


def read_flags():
    parser = argparse.ArgumentParser()
    parser.add_argument("command", choices=["tunnel"])
    parser.add_argument("--no-autoupdate", action="store_true")
    parser.add_argument("--url", required=True)
    parser.add_argument("--config", type=Path)
    parser.add_argument("--metrics", default=os.environ.get("TUNNEL_METRICS", "127.0.0.1:0"))
    parser.add_argument("--protocol", default=os.environ.get("TUNNEL_TRANSPORT_PROTOCOL", "quic"))
    return parser.parse_args()


def origin(flags):
    """Where visitors end up."""
    owners = Path.home() / ".cloudflared/config.yml"
    if configuration := flags.config or (owners.exists() and owners):
        for line in configuration.read_text().splitlines():
            if line.strip().startswith("- service:"):
                return line.split()[-1]
    return "hello_world" if os.environ.get("TUNNEL_HELLO_WORLD") else flags.url


def serve_metrics(address, connected):
    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            self.send_response(404 if self.path != "/ready" else 200 if connected.is_set() else 503)
            self.end_headers()

        def log_message(self, *_):
            pass

    host, _, port = address.partition(":")
    server = ThreadingHTTPServer((host, int(port)), Handler)
    threading.Thread(target=server.serve_forever, daemon=True).start()
    return f"{host}:{server.server_port}"


def main(folder):
    def faults():
        with suppress(FileNotFoundError):
            return Path(folder, "faults").read_text().split()
        return []

    flags, url = read_flags(), f"https://quiet-otter-{os.getpid()}.trycloudflare.com"
    if "deaf" in faults():
        signal.signal(signal.SIGTERM, signal.SIG_IGN)
    run = {"pid": os.getpid(), "url": url, "protocol": flags.protocol, "origin": origin(flags)}
    with Path(folder, "runs").open("a") as notes:
        print(json.dumps(run | {"settings": list(os.environ)}), file=notes)
    if os.environ.get("TUNNEL_NAME"):  # which asks for a named tunnel, and so for an account
        sys.exit("Cannot determine default origin certificate path")
    say("INF Thank you for trying Cloudflare Tunnel. (https://www.cloudflare.com/website-terms/)")
    say("INF Requesting new quick Tunnel on trycloudflare.com...")
    if "offline" in faults():
        sys.exit('failed to request quick Tunnel: Post "https://api.trycloudflare.com/tunnel": EOF')
    if "mute" in faults():
        time.sleep(LIFETIME)
    # It listens before it gives its address, so that little of a test's time to connect goes on starting.
    connected = threading.Event()
    metrics = serve_metrics(flags.metrics, connected)
    say("INF |  Your quick Tunnel has been created! Visit it at (it may take some time to be reachable):  |")
    say(f"INF |  {url}          |")
    if "chatty" in faults():
        say("x" * 300_000 + "\nINF and so on" * 20_000)
    say(f"INF Starting metrics server on {metrics}/metrics")
    for attempt in range(LIFETIME * 50):
        if {flags.protocol, "offline"} & set(faults()):
            if connected.is_set() or attempt % 50 == 0:
                say(f'ERR Failed to dial a {flags.protocol} connection error="timeout" connIndex=0')
                say("INF Retrying connection in up to 2s connIndex=0")
            connected.clear()
        elif not connected.is_set():
            say(f"INF Registered tunnel connection connIndex=0 protocol={flags.protocol}")
            connected.set()
        time.sleep(0.02)
