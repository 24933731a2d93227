"""The bot as a process of its own, to be started, stopped and killed."""

import asyncio
import contextlib
import json
import os
import resource
import signal
import sys
import tempfile
from collections import deque
from pathlib import Path

import psutil

from tests.benchmarks.memory import status, workers
from tests.wire.standin.watch import PATIENCE, Watched

PROJECT = Path(__file__).parents[2]
OUTPUT_CHUNKS = 2_000


class BotProcess(Watched):
    """Use with `async with`, which kills what still runs. Each `start` finds the same data folder.

    Its `wait_for` wakes when the process writes or exits. With `hurried`, a dict that may be empty, the
    launcher cuts the bot's waits short, draws its time limits out, and sets the constants that it names.
    """

    def __init__(
        self, wire, *arguments, module="tests.wire.launcher", env=None, data_dir=None, hurried=None, url=None
    ):
        super().__init__()
        self._wire = wire
        self._command = [sys.executable, "-m", module, url or wire.url, *arguments]
        self._temporary = tempfile.TemporaryDirectory(prefix="vislang-wire-")
        self.folder = Path(self._temporary.name)
        self.data_dir = Path(data_dir or self.folder / "data")
        self.data_dir.mkdir(exist_ok=True)
        # Nothing else is inherited, so that a developer's own token and settings stay out.
        self.env = {
            "PATH": os.environ.get("PATH", os.defpath),
            "HOME": str(self.folder),
            "PYTHONPATH": str(PROJECT),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            "DISCORD_TOKEN": wire.settings.token,
            "DATA_DIR": str(self.data_dir),
            **({} if hurried is None else {"WIRE_HURRIED": json.dumps(hurried)}),
            **(env or {}),
        }
        self._process = None
        self._reader = None
        self._output = deque(maxlen=OUTPUT_CHUNKS)

    def __repr__(self):
        return f"<the bot, whose output ends:\n{self.output[-2_000:]}>"

    async def __aenter__(self):
        return self

    async def __aexit__(self, *exc_info):
        if self._process:
            await self.kill()
        self._temporary.cleanup()

    @property
    def pid(self):
        return self._process.pid

    @property
    def database(self):
        return self.data_dir / "vislang.db"

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def output(self):
        """The latest of stdout and stderr, over all its runs."""
        return b"".join(self._output).decode(errors="replace")

    async def start(self, *, wait=True, timeout=PATIENCE):
        """Start it and, unless told otherwise, wait until the gateway has sent it READY."""
        if self.running:
            raise RuntimeError("The bot is already running")
        gateway = self._wire.gateway
        readies = gateway.readies
        self._process = await asyncio.create_subprocess_exec(
            *self._command,
            cwd=self.folder,
            env=self.env,
            stdin=asyncio.subprocess.DEVNULL,
            stdout=asyncio.subprocess.PIPE,
            stderr=asyncio.subprocess.STDOUT,
        )
        self._reader = asyncio.create_task(self._read(self._process))
        if wait:
            with contextlib.suppress(TimeoutError):
                await self._wire.wait_for(lambda: gateway.readies > readies or not self.running, timeout)
            if gateway.readies == readies:
                raise RuntimeError(f"No gateway session for {self!r}")

    async def start_again(self):
        """However often it has died. The bot would take that for a crash loop, and wait."""
        (self.data_dir / "starts").unlink(missing_ok=True)
        await self.start()

    async def run(self):
        """For a command that ends by itself. Returns its exit code."""
        await self.start(wait=False)
        return await self.exited()

    async def said(self, words, times=1, timeout=PATIENCE):
        await self.wait_for(lambda: self.output.count(words) >= times, timeout)

    async def exited(self, timeout=PATIENCE):
        """Wait for its end, and return the exit code: minus the signal's number if one killed it."""
        done, _ = await asyncio.wait([self._reader], timeout=timeout)
        if not done:
            raise TimeoutError(f"No exit within {timeout} s by {self!r}")
        return self._reader.result()

    async def terminate(self, timeout=PATIENCE):
        self._signal(signal.SIGTERM)
        return await self.exited(timeout)

    async def kill(self):
        self._signal(signal.SIGKILL)
        return await self.exited()

    def skip_days(self, days):
        """The next start finds its clock so much further on."""
        self.env["WIRE_AHEAD"] = str(float(self.env.get("WIRE_AHEAD", 0)) + days * 24 * 3600)

    def limit_file_size(self, size):
        """Writes past this offset fail, as on a full disk, even for root. None lifts it. Linux only."""
        unlimited = resource.RLIM_INFINITY
        resource.prlimit(self.pid, resource.RLIMIT_FSIZE, (unlimited if size is None else size, unlimited))

    def cpu_seconds(self, thread=None):
        """Of one thread, or of the bot and its living workers, so far. Linux only."""
        if not thread:
            return sum(sum(psutil.Process(pid).cpu_times()[:2]) for pid in self._family())
        user, system = Path(f"/proc/{self.pid}/task/{thread}/stat").read_text().split()[13:15]
        return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")

    def rss(self):
        """Resident memory of the bot and its workers, in bytes. Linux only."""
        return sum(status(pid, "VmRSS") for pid in self._family())

    def peak_rss(self):
        return sum(status(pid, "VmHWM") for pid in self._family())

    def _family(self):
        return self.pid, *workers(self.pid)

    def _signal(self, number):
        # Not Process.send_signal: it polls first, and can reap the child behind asyncio's back.
        if self.running:
            with contextlib.suppress(ProcessLookupError):
                os.kill(self.pid, number)

    async def _read(self, process):
        while chunk := await process.stdout.read(4_096):
            self._output.append(chunk)
            self.changed()
        code = await process.wait()
        self.changed()
        self._wire.world.changed()
        return code
