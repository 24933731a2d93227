"""Sends pictures and cards to the model, which runs in a child process while there is work for it."""

import asyncio
import logging
import os
import sys
import threading
from asyncio.subprocess import PIPE, Process
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

import msgspec
from msgspec import Struct

from bot.computer import readiness
from bot.computer.protocol import Learn, Look, Reply
from bot.computer.vectors import Vectors

log = logging.getLogger(__name__)

IDLE_SECONDS = 180.0
"""The process stops after this long without work. It outlasts a drawing, so a game starts it once."""
PATIENCE_SECONDS = 30.0
"""How long a request may wait for its turn, and then how long it may wait for its answer."""
MAX_LOOKS = 64
"""How many pictures may wait for the model at once. This bounds their memory."""

_WORKER = "bot.computer.worker"
_LONGEST_REPLY = 1 << 24
_INHERITED = ("PATH", "SYSTEMROOT", "TEMP", "TMP", "TMPDIR", "LD_LIBRARY_PATH", "LANG", "LC_ALL", "LC_CTYPE")
"""The only environment variables that the process gets, because others may hold a token."""


class Sight(Struct, frozen=True):
    """Everything that a computer may guess from. It has no field for the secret message."""

    picture: bytes
    """A PNG or JPEG of the sketch as a receiver sees it, with its noise."""
    candidates: tuple[tuple[str, ...], ...]
    """For each of the one or two messages in it, the keys of the cards that it could be."""
    noise: str | None
    """The key of the NOISE card, which every receiver is shown."""


class Blind(Exception):
    """The model gave no answer, because it is missing or too busy, or its process died or timed out."""


class Eyes:
    def __init__(
        self, folder: Path, *, idle: float = IDLE_SECONDS, patience: float = PATIENCE_SECONDS
    ) -> None:
        self._folder, self._idle, self._patience = folder, idle, patience
        self._vectors, self._reading = Vectors(folder), threading.Lock()
        self._turn, self._lesson = asyncio.Lock(), asyncio.Lock()
        self._process: Process | None = None
        self._owed = 0
        """How many replies are still to be read. A cancelled caller leaves one unread."""
        self._looks = 0
        self._rest: asyncio.TimerHandle | None = None
        self._endings: set[asyncio.Task[object]] = set()
        self._closed = False

    @property
    def ready(self) -> bool:
        return readiness.is_ready(self._folder)

    @property
    def pid(self) -> int | None:
        """The id of the model's process, or None if it is not running."""
        return self._process.pid if self._process and self._process.returncode is None else None

    async def look(self, sight: Sight, best: int = 10) -> tuple[tuple[str, ...], ...]:
        """Rank the keys for each message, leaving out cards that have not been learnt. Raises `Blind`."""
        if len(sight.candidates) not in (1, 2) or best < 1:
            raise ValueError("A look takes one or two messages, and gives at least one guess for each.")
        if self._looks >= MAX_LOOKS:
            raise Blind("Too many pictures are waiting for the model.")
        self._looks += 1
        try:
            return (
                await self._ask(Look(sight.picture, sight.candidates, sight.noise, best), self._patience)
            ).guesses
        finally:
            self._looks -= 1

    async def unknown(self, keys: Iterable[str]) -> frozenset[str]:
        """Return the keys that the model has not learnt yet. This does not start the process."""

        def read(keys: tuple[str, ...]) -> frozenset[str]:
            with self._reading:
                return self._vectors.unknown(keys)

        return await asyncio.to_thread(read, tuple(keys))

    async def learn(self, keys: Iterable[str]) -> None:
        """Compute a vector for each new card, and save each one as soon as it is made. Raises `Blind`."""
        for key in sorted(await self.unknown(keys)):
            # Only one card is queued at a time, so a picture never waits behind a whole deck.
            async with self._lesson:
                await self._ask(Learn(key), None)

    async def close(self) -> None:
        self._closed = True
        self._stop()
        async with self._turn:  # The request that holds the lock may be starting a process.
            self._stop()
        await asyncio.gather(*self._endings)

    async def _ask(self, request: Look | Learn, wait: float | None) -> Reply:
        try:
            async with asyncio.timeout(wait):
                await self._turn.acquire()
        except TimeoutError:
            raise Blind("The model is too busy.") from None
        try:
            if self._rest:
                self._rest.cancel()
            async with asyncio.timeout(self._patience):
                reply = await self._exchange(request)
        except (OSError, EOFError, ValueError, msgspec.DecodeError) as error:
            self._stop()
            what = "lagged" if isinstance(error, TimeoutError) else "died"
            if not self._closed:
                log.warning("The model's process %s, and is started afresh for the next picture.", what)
            raise Blind(f"The model's process {what}.") from error
        finally:
            if self._process:
                self._rest = asyncio.get_running_loop().call_later(self._idle, self._stop)
            self._turn.release()
        if reply.fault:
            raise Blind(reply.fault)
        return reply

    async def _exchange(self, request: Look | Learn) -> Reply:
        if self.pid is None:
            self._stop()
            if not self._closed:
                self._process = await self._start()
        process = self._process
        if self._closed or not (process and process.stdin and process.stdout):
            raise Blind("The eyes are closed.")
        while self._owed:
            await process.stdout.readuntil()
            self._owed -= 1
        if process.stdin.is_closing():  # where uvloop would raise a RuntimeError
            raise BrokenPipeError
        process.stdin.write(msgspec.json.encode(request) + b"\n")
        self._owed = 1
        line = await process.stdout.readuntil()
        self._owed = 0
        return msgspec.json.decode(line, type=Reply)

    async def _start(self) -> Process:
        if readiness.is_built(self._folder) and not await asyncio.to_thread(readiness.verify, self._folder):
            log.warning("The model in %s is damaged. `vislang model` builds it again.", self._folder)
        if not self.ready:
            raise Blind("The model is not installed, or cannot be used.")
        environment = {name: os.environ[name] for name in _INHERITED if name in os.environ}
        environment["PYTHONPATH"] = os.pathsep.join([str(Path(__file__).parents[2]), *filter(None, sys.path)])
        environment["OPENBLAS_NUM_THREADS"] = "1"
        # multiprocessing would import the caller's main module, and with it the whole bot.
        return await asyncio.create_subprocess_exec(
            *(sys.executable, "-S", "-P", "-m", _WORKER, self._folder),
            stdin=PIPE,
            stdout=PIPE,
            env=environment,
            limit=_LONGEST_REPLY,
            start_new_session=True,  # Only the bot should receive Ctrl+C.
        )

    def _stop(self) -> None:
        if self._rest:
            self._rest.cancel()
        process, self._process, self._owed = self._process, None, 0
        if process:
            with suppress(ProcessLookupError):
                process.kill()
            if process.stdin:
                process.stdin.close()
            ending: asyncio.Task[object] = asyncio.create_task(process.wait())
            self._endings.add(ending)
            ending.add_done_callback(self._endings.discard)
