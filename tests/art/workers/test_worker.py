"""A worker is killed at its limits, is replaced when it fails, and never outlives its caller."""

import os
import platform
import signal
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest

from bot.art.workers import worker as workers
from bot.art.workers.worker import JobFailed, Limits, TooMuchMemory, TooSlow, Worker
from tests.art.uploads import house, saved
from tests.art.workers import jobs

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals")
ROOT = {**os.environ, "PYTHONPATH": str(Path(__file__).parents[3])}


@pytest.fixture(scope="module")
def worker():
    with closing(Worker(Limits(seconds=30, megabytes=100))) as worker:
        yield worker


def test_an_error_comes_back_and_the_worker_stays(worker):
    pid = worker.run(os.getpid)
    with pytest.raises(ValueError, match="invalid literal"):
        worker.run(partial(int, "cat"))
    worker.run(partial(print, "This must not spoil the answer.", flush=True))
    assert worker.run(os.getpid) == pid != os.getpid()


def test_a_job_that_gets_little_of_the_processor_may_outlast_its_limit(worker):
    assert worker.run(partial(jobs.starved, 0.8), 0.5) == "done"


@pytest.mark.parametrize(
    ("job", "seconds", "failure"),
    [(jobs.spin, 0.5, TooSlow), (jobs.hoard, 30, TooMuchMemory), (jobs.die, 30, JobFailed)],
)
def test_a_job_that_passes_a_limit_or_crashes_costs_only_itself(worker, job, seconds, failure):
    pid = worker.run(os.getpid)
    with pytest.raises(failure):
        worker.run(job, seconds)
    assert not psutil.pid_exists(pid)
    assert worker.run(partial(len, "cat")) == 3


@posix_only
@pytest.mark.parametrize("name", ["SIGSTOP", "SIGKILL"])
def test_a_job_for_a_hung_or_dead_worker_goes_to_a_new_one(worker, name, monkeypatch):
    pid = worker.run(os.getpid)
    monkeypatch.setattr(workers, "STALL_SECONDS", (0.2, 20))
    os.kill(pid, signal.Signals[name])
    assert worker.run(partial(len, bytes(1 << 20))) == 1 << 20
    assert not psutil.pid_exists(pid)


@pytest.mark.skipif(sys.platform != "linux" or len(os.sched_getaffinity(0)) < 2, reason="is never idle")
def test_an_idle_worker_that_is_crowded_out_is_replaced_by_one_that_takes_its_share(monkeypatch):
    with closing(Worker(Limits(seconds=30, megabytes=100), idle=True)) as worker:
        with monkeypatch.context() as patch:
            patch.setattr(workers, "STALL_SECONDS", (600, 600))
            assert worker.run(partial(os.sched_getscheduler, 0)) == os.SCHED_IDLE
        pid = worker.run(jobs.crowded_out_if_idle)
        assert worker.run(jobs.crowded_out_if_idle) == pid


def test_a_worker_that_takes_its_share_stays_however_small_that_is(monkeypatch):
    monkeypatch.setattr(workers, "_LEAST_IF_IDLE", 60)
    with closing(Worker(Limits(seconds=30, megabytes=100))) as worker:
        pid = worker.run(os.getpid)
        worker.run(partial(jobs.starved, workers.STALL_SECONDS[0] + 0.3))
        assert worker.run(os.getpid) == pid


@pytest.mark.skipif(platform.libc_ver()[0] != "glibc", reason="other allocators need no help")
def test_a_worker_gives_back_the_memory_of_a_large_job(worker):
    process = psutil.Process(worker.run(os.getpid))
    before = process.memory_info().rss
    worker.run(jobs.large_once)
    assert worker.run(os.getpid) == process.pid
    assert process.memory_info().rss - before < 20_000_000


def test_a_script_with_no_main_guard_prepares_a_sketch_and_runs_once(tmp_path):
    script = tmp_path / "script.py"
    script.write_text(
        "import sys\nfrom bot.art.intake import prepare_sketch\nprint('started', file=sys.stderr)\n"
        "print(prepare_sketch(sys.stdin.buffer.read()).size)"
    )
    ran = subprocess.run([sys.executable, script], input=saved(house()), capture_output=True, env=ROOT)
    assert (ran.stdout.strip(), ran.stderr.strip()) == (b"(1024, 1024)", b"started")


CALLER = """
import contextlib, functools, signal, sys
signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job inherits that it is ignored
from bot.art.workers.worker import Limits, Worker
from tests.art.workers import jobs
with contextlib.suppress(KeyboardInterrupt):
    Worker(Limits(60, 100)).run(functools.partial(jobs.busy_while, sys.argv[1]))
"""


def has_ended(process):
    with suppress(psutil.NoSuchProcess):
        return process.status() == psutil.STATUS_ZOMBIE
    return True


@posix_only
@pytest.mark.timeout(60)
@pytest.mark.parametrize("name", ["SIGKILL", "SIGINT"])
def test_a_busy_worker_ends_quietly_with_its_caller(tmp_path, name):
    command = [sys.executable, "-c", CALLER, tmp_path / "busy"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, env=ROOT, start_new_session=True) as caller:
        while not (tmp_path / "busy").exists():
            assert caller.poll() is None
            time.sleep(0.02)
        (worker,) = psutil.Process(caller.pid).children()
        os.killpg(caller.pid, signal.Signals[name])  # A terminal signals the whole group.
        assert caller.stderr.read() == b""
    while not has_ended(worker):
        time.sleep(0.02)
