"""Installing the extra, with a stand-in for pip."""

import json
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest
from filelock import FileLock, Timeout

from bot.computer import packages, readiness
from bot.computer.download import DownloadFailed

PIP = """
import json, os, pathlib, sys, time
if os.environ.get("NO_WHEELS"):
    sys.exit("No matching distribution")
if os.environ.get("SLOW"):
    pathlib.Path("begun").touch()
    while os.path.exists("begun"):
        time.sleep(0.01)
pathlib.Path("installed").write_text(json.dumps([sys.argv[1:], list(os.environ)]))
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    shutil.copy(Path(__file__).parents[2] / "pyproject.toml", tmp_path)
    (tmp_path / ".venv").mkdir()
    (tmp_path / "pip.py").write_text(PIP)
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setenv("VISLANG_PROJECT", str(tmp_path))
    monkeypatch.setattr(readiness, "installed", (tmp_path / "installed").exists)
    return tmp_path


def test_the_pinned_packages_are_installed_and_pip_is_not_given_the_token(project, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "abc.def")
    packages.install()
    arguments, variables = json.loads((project / "installed").read_text())
    assert "-c constraints.txt" in " ".join(arguments)
    assert set(readiness._PACKAGES) <= {argument.partition(">")[0] for argument in arguments}
    assert "DISCORD_TOKEN" not in variables


def test_an_environment_that_run_did_not_make_is_left_alone(project, monkeypatch):
    monkeypatch.delenv("VISLANG_PROJECT")
    with pytest.raises(DownloadFailed, match=r"pip install .*\[computers\]"):
        packages.install()
    assert not readiness.installed()


def test_pips_failure_is_a_sentence_that_leads_to_its_words(project, monkeypatch):
    monkeypatch.setenv("NO_WHEELS", "1")
    with pytest.raises(DownloadFailed, match="could not be installed") as raised:
        packages.install()
    assert "No matching" in Path(str(raised.value).rpartition(" are in ")[2]).read_text()


def test_a_pip_that_outlives_its_caller_keeps_a_second_one_out(project, monkeypatch):
    monkeypatch.setenv("SLOW", "1")
    script = "from bot.computer import packages, readiness; readiness.installed = bool; packages.install()"
    lock, begun = FileLock(project / ".venv" / "computers.lock"), project / "begun"
    with subprocess.Popen([sys.executable, "-c", script]) as caller:
        while not begun.exists() and caller.poll() is None:
            time.sleep(0.01)
        caller.kill()
    try:
        with pytest.raises(Timeout):
            lock.acquire(blocking=False)
    finally:
        begun.unlink()
    with lock:
        assert readiness.installed()
