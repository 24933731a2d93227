"""An event loop whose time jumps to the next timer instead of passing. It is not for sockets or threads."""

import asyncio
import selectors


class _Leaps(selectors.DefaultSelector):
    now = 1000.0

    def select(self, timeout=None):
        assert timeout is not None, "Something waits that nothing will wake"
        self.now += timeout + 1e-9
        return super().select(0)


class _LeapingLoop(asyncio.SelectorEventLoop):
    def __init__(self):
        self.leaps = _Leaps()
        super().__init__(self.leaps)

    def time(self):
        return self.leaps.now


def run_leaping(coroutine):
    with asyncio.Runner(loop_factory=_LeapingLoop) as runner:
        return runner.run(coroutine)
