import os
import sys
from pathlib import Path

import pytest
from hypothesis import settings

from bot.rules.judge import detection, dictionary
from tests.computer.loopback_hub import hub  # noqa: F401
from tests.threaded_pools import threaded_pools  # noqa: F401

# These tests signal the bot's process and read its memory and limits as Linux offers them.
collect_ignore = [] if sys.platform == "linux" else ["wire"]


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="also run the long tests")


def is_long(item):
    """A test over the wire or in a browser is long unless it is marked `smoke`. Others are marked `long`."""
    if item.get_closest_marker("smoke"):
        return False
    over_the_wire = item.path.is_relative_to(Path(__file__).parent / "wire")
    return over_the_wire or "browser" in item.fixturenames or bool(item.get_closest_marker("long"))


def runs_long_tests(config):
    """Whoever names a folder, a file or a test gets all of it."""
    return config.getoption("--all") or config.args_source is pytest.Config.ArgsSource.ARGS


def pytest_configure(config):
    """A property is tried on the same examples in every run, and on more of them with the long tests."""
    examples = 150 if runs_long_tests(config) else 40
    settings.register_profile(
        "vislang", max_examples=examples, derandomize=True, deadline=None, database=None
    )
    settings.load_profile("vislang")


def pytest_collection_modifyitems(config, items):
    if not runs_long_tests(config):
        config.hook.pytest_deselected(items=[item for item in items if is_long(item)])
        items[:] = [item for item in items if not is_long(item)]


def pytest_terminal_summary(terminalreporter, config):
    if not runs_long_tests(config):
        terminalreporter.write_line("The long tests were left out. Add --all to run them too.")


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """The long tests spend much time waiting for processes and browsers, so they get two more workers."""
    return min(8, (os.cpu_count() or 1) + (2 if config.getoption("--all") else 0))


@pytest.fixture
def kept_dictionaries(monkeypatch):
    """To save memory, the bot reads dictionaries afresh for each deck whose language it detects."""
    monkeypatch.setattr(detection, "borrowed", dictionary.dictionary)
    monkeypatch.setattr(detection, "WordList", dictionary.word_list)
