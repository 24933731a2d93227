"""Work for real workers, in a module that they can import quickly."""

import os
import signal
import sys
import time
from pathlib import Path

_kept = []


def spin(*_):
    while True:
        pass


def hoard(*_):
    held = b"x" * 300_000_000
    spin(held)


def die(*_):
    os.kill(os.getpid(), signal.SIGTERM)


def starved(seconds):
    """Gets a tenth of a processor, as on a busy machine."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        worked = time.process_time() + 0.002
        while time.process_time() < worked:
            pass
        time.sleep(0.018)
    return "done"


def busy_while(path):
    """Makes the file, and works until it is removed."""
    Path(path).touch()
    while Path(path).exists():
        pass
    return os.getpid()


def large_once():
    """Takes 40 MB in small blocks, and keeps the last of them, as a cache would."""
    blocks = [b"x" * size for size in [200_000] * 200]
    _kept.append(blocks[-1])
    until = time.process_time() + 0.3
    while time.process_time() < until:
        pass


def modules():
    return set(sys.modules)


def crowded_out_if_idle():
    """Gets a hundredth of a processor while it runs only on a free one. Otherwise it is done at once."""
    while os.sched_getscheduler(0) == os.SCHED_IDLE:
        worked = time.process_time() + 0.001
        while time.process_time() < worked:
            pass
        time.sleep(0.1)
    return os.getpid()
