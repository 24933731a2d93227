"""A stand-in for Hugging Face that serves the small model, with the faults that a test asks for."""

import hashlib
import os
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from bot.computer import download, model, readiness
from tests.computer import small_fetcher
from tests.computer.small_fetcher import CONTENTS, WEIGHTS

PART = 1_200_000
"""What a cut or stalled answer carries."""


class Hub(ThreadingHTTPServer):
    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.faults = []
        """One for each request for the weights: a status, or cut, stall or damage."""
        self.starts = []
        """The byte from which each request for the weights asked."""
        self.agents = set()
        self.go_on = threading.Event()
        self.env = {"HF_ENDPOINT": f"http://127.0.0.1:{self.server_port}", "NO_PROXY": "127.0.0.1"}


class _Handler(BaseHTTPRequestHandler):
    def do_HEAD(self):
        self.server.agents.add(self.headers["User-Agent"])
        place, _, name = self.path.rpartition("/")
        if place != f"/{download.REPOSITORY}/resolve/{model.REVISION}":
            return self._head(404, 0)
        etag = hashlib.sha256(CONTENTS[name]).hexdigest()
        return self._head(200, len(CONTENTS[name]), ETag=etag, **{"X-Repo-Commit": model.REVISION})

    def do_GET(self):
        with suppress(ConnectionError):
            self._file(self.path.rpartition("/")[2])

    def _file(self, name):
        start, fault = int(self.headers.get("Range", "bytes=0-")[6:-1]), None
        if name == WEIGHTS:
            self.server.starts.append(start)
            fault = self.server.faults.pop(0) if self.server.faults else None
        if isinstance(fault, int):
            return self._head(fault, 0)
        data = CONTENTS[name][start:]
        self._head(206 if start else 200, len(data))
        self.wfile.write(data[:PART][::-1] if fault == "damage" else data[:PART])
        if fault == "stall":
            self.server.go_on.wait()
        return None if fault == "cut" else self.wfile.write(data[PART:])

    def _head(self, status, length, **headers):
        self.send_response(status)
        for name, value in (headers | {"Content-Length": length}).items():
            self.send_header(name, str(value))
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def hub(monkeypatch, tmp_path):
    """Every fetch of the test goes here, for the small model."""
    if not readiness.installed():
        pytest.skip("The extra `computers` is not installed.")
    with Hub() as hub:
        threading.Thread(target=hub.serve_forever, args=(0.01,), daemon=True).start()
        hub.env |= {"HF_HOME": str(tmp_path / "hf"), "HF_HUB_DOWNLOAD_TIMEOUT": "300"}
        for name in [name for name in os.environ if name.startswith(("HF_", "HUGGING", "VISLANG_PROJECT"))]:
            monkeypatch.delenv(name)
        for name, value in hub.env.items():
            monkeypatch.setenv(name, value)
        monkeypatch.setattr(download, "FETCHER", small_fetcher.__name__)
        monkeypatch.setattr(download, "FILES", small_fetcher.FILES)
        monkeypatch.setattr(readiness, "_TRIAL", "")
        monkeypatch.setattr(readiness, "_packages_load", True)
        yield hub
        hub.go_on.set()
        hub.shutdown()
