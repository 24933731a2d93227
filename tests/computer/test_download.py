"""Fetching a small model from a loopback hub, through the real child process."""

import asyncio
import os
import subprocess
import sys

import pytest

from bot.computer import download, model, readiness
from bot.computer.download import DownloadFailed, Stage
from tests.computer.loopback_hub import PART
from tests.computer.small_fetcher import CONTENTS, WEIGHTS

TOTAL = sum(map(len, CONTENTS.values()))


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "a model"


def fetch(*arguments):
    asyncio.run(download.fetch(*arguments))


def is_whole(folder):
    return (
        readiness.is_built(folder)
        and (folder / model.VISION).read_bytes() == CONTENTS[WEIGHTS]
        and not (folder / download.STAGING).exists()
    )


async def stalled(hub, folder):
    """A fetch that has a part of the weights, and waits for `hub.go_on`."""
    hub.faults, part = ["stall"], asyncio.Event()
    task = asyncio.create_task(download.fetch(folder, lambda done, _: done > 1_000_000 and part.set()))
    await asyncio.wait_for(part.wait(), 60)
    return task


def test_it_downloads_through_a_broken_connection_builds_and_tidies_up_once(hub, folder):
    hub.faults, progress, stages = ["cut"], [], []
    for _ in range(2):
        fetch(folder / "model", lambda *counts: progress.append(counts), stages.append)
    assert is_whole(folder / "model")
    assert progress[-1] == (TOTAL, TOTAL)
    assert stages == [Stage.DOWNLOADING, Stage.BUILDING]
    assert hub.starts == [0, PART]
    assert sys.platform == "win32" or folder.stat().st_mode & 0o777 == 0o700
    (agent,) = hub.agents
    assert [part.partition("/")[0] for part in agent.split("; ")] == ["unknown", "hf_hub", "python"]


def test_a_file_with_a_wrong_checksum_is_fetched_again(hub, folder):
    (folder / download.STAGING).mkdir(parents=True)
    (folder / download.STAGING / WEIGHTS).write_bytes(CONTENTS[WEIGHTS][:PART])
    hub.faults = ["damage"]
    with pytest.raises(DownloadFailed, match="wrong checksum"):
        fetch(folder)
    assert not (folder / download.STAGING / WEIGHTS).exists()
    fetch(folder)
    assert is_whole(folder)


@pytest.mark.parametrize(
    ("name", "value", "words"),
    [("DISK_MB", "1000000000", "needs 1,000,000,003 MB"), ("BUILD", "dies", r"cut short \(exit code 9\)")],
)
def test_trouble_on_this_machine_costs_no_second_download(hub, folder, monkeypatch, name, value, words):
    monkeypatch.setenv(name, value)
    with pytest.raises(DownloadFailed, match=words) as raised:
        fetch(folder)
    assert raised.type is DownloadFailed
    monkeypatch.delenv(name)
    fetch(folder)
    assert is_whole(folder)
    assert hub.starts == [0]


def test_a_folder_that_cannot_be_made_names_the_setting(hub, folder):
    folder.write_text("a file")
    with pytest.raises(DownloadFailed, match="set MODEL_DIR"):
        fetch(folder)


def test_the_hubs_own_cache_is_used_offline_and_left_alone(hub, folder, tmp_path, monkeypatch):
    repository = f"models--{download.REPOSITORY.replace('/', '--')}"
    snapshot = tmp_path / "hf" / "hub" / repository / "snapshots" / model.REVISION
    snapshot.mkdir(parents=True)
    for name, data in CONTENTS.items():
        (snapshot / name).write_bytes(data)
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    fetch(folder)
    assert is_whole(folder)
    assert {path.name for path in snapshot.iterdir()} == set(CONTENTS)
    (snapshot / WEIGHTS).write_bytes(CONTENTS[WEIGHTS][::-1])
    with pytest.raises(DownloadFailed, match="HF_HUB_OFFLINE"):
        fetch(tmp_path / "another")


async def test_a_second_fetch_waits_for_the_first(hub, folder):
    first = await stalled(hub, folder)
    await download.fetch(folder, stage=lambda stage: stage is Stage.WAITING and hub.go_on.set())
    await first
    assert is_whole(folder)
    assert hub.starts == [0]


def test_a_killed_caller_takes_the_download_with_it_and_loads_nothing_heavy(hub, folder):
    hub.faults = ["stall"]
    caller = f"""
import asyncio, os, pathlib, sys
from bot.computer import download
def progress(done, total):
    if done > 1_000_000:
        print(os.environ["ORT_DISABLE_TELEMETRY"], *sys.modules, flush=True)
        os._exit(1)
download.FETCHER = {download.FETCHER!r}
asyncio.run(download.fetch(pathlib.Path(sys.argv[1]), progress))
"""
    environment = os.environ | {"ORT_DISABLE_TELEMETRY": "0"}
    said = subprocess.run([sys.executable, "-c", caller, folder], capture_output=True, env=environment).stdout
    telemetry_off, *modules = said.decode().split()
    assert telemetry_off == "1"
    assert not {"numpy", "onnx", "onnxruntime", "huggingface_hub", "httpx2"} & set(modules)
    fetch(folder)  # An orphan would hold the lock for ever.
    assert is_whole(folder)
