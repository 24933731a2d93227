import os
import sys

import pytest

from tests.computer.loopback_hub import hub  # noqa: F401
from tests.threaded_pools import threaded_pools  # noqa: F401

# These tests signal the bot's process and read its memory and limits as Linux offers them.
collect_ignore = [] if sys.platform == "linux" else ["wire"]


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers():
    """More than there are cores, since the tests of real processes and browsers spend much time waiting."""
    return min(8, (os.cpu_count() or 1) + 2)
