"""The loop that a worker process runs."""

import ctypes
import os
import pickle
import platform
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import BinaryIO, TypeVar

from bot.language import shipped, using

T = TypeVar("T")

_LARGE_JOB_SECONDS = 0.15
"""glibc keeps the memory that a job has freed. After a longer one, which is rare, it is given back."""

is_worker = False


def serve(*, idle: bool) -> None:
    global is_worker
    is_worker = True
    if sys.platform != "win32":
        os.nice(5)  # On a busy machine, the bot's answers to players go first.
    if sys.platform == "linux":
        with suppress(OSError):  # Under either policy, a new job does not push the bot off its processor.
            os.sched_setscheduler(0, os.SCHED_IDLE if idle else os.SCHED_BATCH, os.sched_param(0))
        with suppress(OSError):  # A host that runs out of memory ends this process, not the bot.
            Path("/proc/self/oom_score_adj").write_text("1000")
    # The pipes move off the standard streams. A stray print would spoil an answer, and on Windows a library
    # can hang as it loads while another thread is reading standard input.
    requests, answers = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    nowhere = os.open(os.devnull, os.O_RDWR)
    os.dup2(nowhere, 0)
    os.dup2(nowhere, 1)
    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    jobs: SimpleQueue[Callable[[], object]] = SimpleQueue()
    Thread(target=_receive, args=(requests, jobs), daemon=True).start()
    with suppress(OSError):
        while True:
            began = time.process_time()
            pickle.dump(_outcome(jobs.get()), answers)
            answers.flush()
            if glibc and time.process_time() - began > _LARGE_JOB_SECONDS:
                glibc.malloc_trim(0)
    os._exit(0)


def in_language(code: str, job: Callable[[], T]) -> T:
    with using(shipped.language(code)):
        return job()


def _receive(requests: BinaryIO, jobs: SimpleQueue[Callable[[], object]]) -> None:
    """The pipe closes however the bot ends, and then so does this process, even in the middle of a job."""
    try:
        while True:
            jobs.put(pickle.load(requests))
    except (EOFError, pickle.UnpicklingError):
        os._exit(0)
    except Exception:
        traceback.print_exc()
        os._exit(1)


def _outcome(job: Callable[[], object]) -> tuple[object, Exception | None]:
    try:
        return job(), None
    except Exception as error:
        error.add_note(f"In the worker:\n{traceback.format_exc()}")
        return None, error
