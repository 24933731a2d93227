"""What only the collector can free. A busy bot looks for old garbage rarely, so there must be little."""

import gc
from contextlib import contextmanager


@contextmanager
def garbage():
    """Yields a set. After the block it holds the types of all that the block left in or behind a cycle."""
    kinds = set()
    gc.collect()
    gc.set_debug(gc.DEBUG_SAVEALL)
    try:
        yield kinds
        gc.collect()
        kinds.update(map(type, gc.garbage))
    finally:
        gc.set_debug(0)
        gc.garbage.clear()
