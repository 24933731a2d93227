"""Runs functions in another process, one at a time, and kills that process when a job passes its limits.

The pools of multiprocessing, Pebble and anyio all run the caller's main module again in each worker. That
would load the bot's command line there, and repeat any script that has no `__main__` guard.
"""

import os
import pickle
import subprocess
import sys
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from contextlib import suppress
from pathlib import Path
from threading import Event, Lock, Thread
from typing import NamedTuple, TypeVar, cast

import psutil

T = TypeVar("T")

STALL_SECONDS = (2, 20)
"""A worker that does nothing for so long counts as hung: on a job's first try, and on its second."""
_LEAST_IF_IDLE = 0.1
"""An idle worker that gets fewer seconds of the processor meanwhile is being crowded out."""
_WATCH_SECONDS = 0.02
_FAIR_SHARE = 0.85
"""A job is too slow only once it has had the processor for this much of its limit."""
_REUSE_MEMORY = {
    "PILLOW_BLOCK_SIZE": "256k",
    "MALLOC_ARENA_MAX": "1",
    "MALLOC_MMAP_THRESHOLD_": str(5 << 20),
    "MALLOC_TRIM_THRESHOLD_": str(32 << 20),
}
"""Pictures are built of equal blocks, so any fits where another was, and glibc keeps what one job needs.

Asking the system for fresh pages would add a tenth to a job.
"""


class Limits(NamedTuple):
    seconds: float
    """By the clock, from when the worker takes the job. A job that a busy machine starves gets longer."""
    megabytes: int
    """For the whole process, which starts at about 30."""


_STARTING = Limits(seconds=60, megabytes=500)


class _Stall(NamedTuple):
    seconds: float
    work: float = 0
    """A worker has stalled if it gets no more processor time than this in so many `seconds`."""


class JobFailed(Exception):
    """The worker ended before it had an answer."""


class TooSlow(JobFailed):
    pass


class TooMuchMemory(JobFailed):
    pass


class Worker:
    """The process starts when it is first needed, and again after it was killed."""

    def __init__(self, limits: Limits, *, idle: bool = False) -> None:
        """An `idle` worker runs only on a processor that nothing else wants, where there can be one."""
        self._limits = limits
        self._process: subprocess.Popen[bytes] | None = None
        self._loaded = self._closed = False
        self._idle = False
        if sys.platform == "linux":
            self._idle = idle and len(os.sched_getaffinity(0)) > 1
        self._busy, self._starting = Lock(), Lock()

    def run(self, job: Callable[[], T], seconds: float | None = None) -> T:
        """Returns or raises what the job does. It must be picklable, and safe to run twice.

        `seconds` is a time limit for this job alone.
        """
        limits = self._limits._replace(seconds=seconds or self._limits.seconds)
        with self._busy:
            try:
                return self._try(job, limits, _Stall(STALL_SECONDS[0], _LEAST_IF_IDLE if self._idle else 0))
            except (TooSlow, TooMuchMemory):
                raise
            except JobFailed:  # A worker can hang or be killed for reasons that are not this job's.
                self._idle = False  # It may have been crowded out, and no process may raise its own priority.
                return self._try(job, limits, _Stall(STALL_SECONDS[1]))

    def _start(self) -> subprocess.Popen[bytes]:
        with self._starting:
            if self._closed:
                raise CancelledError
            if self._process is None:
                self._process, self._loaded = _spawn(idle=self._idle), False
            return self._process

    def stop(self) -> None:
        """Gives the process's memory back. The next job starts a new one."""
        with self._starting:
            process, self._process = self._process, None
        if process:
            process.kill()
            with suppress(OSError), process:  # This closes the pipes and waits for the process.
                pass

    def close(self) -> None:
        """For good. A job that is running is cancelled."""
        self._closed = True
        self.stop()

    def _try(self, job: Callable[[], T], limits: Limits, stall: _Stall) -> T:
        process = self._start()
        try:
            if not self._loaded:  # So that the time to start is not charged to a job.
                _exchange(process, os.getpid, _STARTING, stall)
                self._loaded = True
            result, error = _exchange(process, job, limits, stall)
        except BaseException:
            self.stop()
            if self._closed:
                raise CancelledError from None
            raise
        if error:
            raise error
        return cast(T, result)


def _spawn(*, idle: bool) -> subprocess.Popen[bytes]:
    # The process has a group of its own, so that Ctrl+C reaches only the bot.
    python, flags = sys.executable, 0
    if sys.platform == "win32":
        # A virtual environment's python.exe only launches the real one, which is the one to watch.
        python, flags = vars(sys)["_base_executable"], subprocess.CREATE_NEW_PROCESS_GROUP
    path = os.pathsep.join([str(Path(__file__).parents[3]), *filter(None, sys.path)])
    code = f"from bot.art.workers.inside import serve; serve(idle={idle})"
    return subprocess.Popen(
        [python, "-S", "-P", "-W", "ignore", "-c", code],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        env={**_REUSE_MEMORY, **os.environ, "PYTHONPATH": path},
        process_group=0,
        creationflags=flags,
    )


def _exchange(
    process: subprocess.Popen[bytes], job: Callable[[], object], limits: Limits, stall: _Stall
) -> tuple[object, Exception | None]:
    assert process.stdin
    assert process.stdout
    try:
        watchdog = _Watchdog(process, limits, stall)
    except psutil.NoSuchProcess as error:
        raise JobFailed("The worker has ended.") from error
    watchdog.start()
    try:
        pickle.dump(job, process.stdin)
        process.stdin.flush()
        result, raised = pickle.load(process.stdout)
    except (OSError, EOFError, pickle.UnpicklingError) as error:
        raise watchdog.verdict from error
    finally:
        watchdog.done.set()
    return result, raised


class _Watchdog(Thread):
    def __init__(self, process: subprocess.Popen[bytes], limits: Limits, stall: _Stall) -> None:
        super().__init__(name="worker watchdog", daemon=True)
        self._process, self._limits, self._stall = process, limits, stall
        self._usage = psutil.Process(process.pid)
        self._worked_before = self._worked()
        self.done = Event()
        self.verdict = JobFailed("The worker has ended.")

    def run(self) -> None:
        with suppress(psutil.Error):
            if verdict := self._watch():
                self.verdict = verdict
                self._process.kill()

    def _watch(self) -> JobFailed | None:
        seconds, megabytes = self._limits
        began = last_active = time.monotonic()
        worked_then = 0.0
        while not self.done.wait(_WATCH_SECONDS):
            now, worked = time.monotonic(), self._worked() - self._worked_before
            if worked > worked_then + self._stall.work:
                last_active, worked_then = now, worked
            if self._usage.memory_info().rss > megabytes * 10**6:
                return TooMuchMemory(f"The job took over {megabytes} MB.")
            if now - began > seconds and worked > _FAIR_SHARE * seconds:
                return TooSlow(f"The job took over {seconds} seconds.")
            if now - last_active > self._stall.seconds:
                return JobFailed("The worker has stalled.")
        return None

    def _worked(self) -> float:
        times = self._usage.cpu_times()
        return times.user + times.system
