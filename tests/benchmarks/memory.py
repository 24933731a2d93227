"""The peak memory of a process, alone and with its children. Linux only."""

import re
import threading
from contextlib import suppress
from pathlib import Path


def status(pid, field):
    """In bytes, and 0 once the process has ended."""
    with suppress(OSError):
        if found := re.search(rf"{field}:\s+(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024
    return 0


def workers(pid):
    """A child that has not yet become a worker shares its parent's memory, and is left out."""
    found = []
    with suppress(OSError):
        for thread in Path(f"/proc/{pid}/task").iterdir():
            for child in (thread / "children").read_text().split():
                if b"bot.art.workers" in Path(f"/proc/{child}/cmdline").read_bytes():
                    found.append(int(child))
    return found


class PeakMemory:
    """`alone` is the kernel's figure. `together` is sampled, and counts the workers' own pages."""

    def __init__(self, pid):
        self._pid, self._over = pid, threading.Event()
        self._sampler = threading.Thread(target=self._sample)
        self.alone = self.together = 0

    def __enter__(self):
        Path(f"/proc/{self._pid}/clear_refs").write_text("5")  # Forgets the peak so far.
        self._sampler.start()
        return self

    def __exit__(self, *_):
        self._over.set()
        self._sampler.join()
        self.alone = status(self._pid, "VmHWM")
        self.together = max(self.together, self.alone)

    def _sample(self):
        while not self._over.wait(0.003):
            children = sum(status(child, "RssAnon") for child in workers(self._pid))
            self.together = max(self.together, status(self._pid, "VmRSS") + children)
