"""The real bot on a host so small that one picture gets it killed."""

import os
import signal
import sys

from bot.art.sketch import make_sketch
from bot.engine.runtime.pools import Pools
from tests.wire import launcher

DEADLY = b"more than the host can hold"


_read = Pools.read


async def _read_or_die(pools, work, data, *args, **details):
    if work is make_sketch and data.endswith(DEADLY):
        os.kill(os.getpid(), signal.SIGKILL)
    return await _read(pools, work, data, *args, **details)


if __name__ == "__main__":
    Pools.read = _read_or_die
    sys.exit(launcher.main())
