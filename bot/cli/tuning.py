"""Settings of the whole process that keep a busy bot quick to answer."""

import gc
import sys
from contextlib import suppress

OPEN_FILES = 10_000
"""A browser holds up to six connections to the canvas, and a process often starts with room for 1,024."""


def allow_many_connections() -> None:
    if sys.platform != "win32":
        import resource

        now, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= now < OPEN_FILES:  # no limit at all is -1
            with suppress(ValueError, OSError):
                resource.setrlimit(
                    resource.RLIMIT_NOFILE, (most if 0 <= most < OPEN_FILES else OPEN_FILES, most)
                )


def once_loaded() -> None:
    """The code and the dictionary stay for good, so the collector need not keep going through them."""
    gc.collect()
    gc.freeze()
