"""What each answer about the canvas saves. Nothing is sent to the addresses here."""

import asyncio
import socket
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from bot.cli import main
from bot.cli.setup import cloudflared, network
from bot.cli.setup.answers import UNFINISHED, Answers
from bot.cli.setup.canvas import ask_about_canvas
from bot.config import SETTINGS, Config, load_config

INTERFACES = {"lo": "127.0.0.1", "docker0": "172.17.0.1", "eth0": "10.0.0.7", "wlan0": "192.168.1.20"}
CLASSROOM = "TUNNEL=no\nPUBLIC_URL=http://10.0.0.7:8080\nCANVAS_HOST=0.0.0.0\n"
OPEN = {"canvas_host": "0.0.0.0"}


@pytest.fixture
def answer(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)
    ipv6 = SimpleNamespace(family=socket.AF_INET6, address="fe80::1")
    found = {n: [ipv6, SimpleNamespace(family=socket.AF_INET, address=a)] for n, a in INTERFACES.items()}
    monkeypatch.setattr(network.psutil, "net_if_addrs", lambda: found)
    monkeypatch.setattr(network, "is_free", lambda port: port != 9000)
    monkeypatch.setattr(cloudflared, "find_cloudflared", lambda: "cloudflared")

    def answer(saved, typed):
        keys = typed.split(",")
        monkeypatch.setattr("builtins.input", lambda _: keys.pop(0))
        Path(".env").write_text(saved)
        ask_about_canvas(Answers())
        assert keys == []
        return load_config()

    return answer


@pytest.mark.parametrize(
    ("saved", "typed", "settings"),
    [
        ("", "", {"tunnel": True}),
        ("TUNNEL=yes", "2,", {"public_url": "http://192.168.1.20:8080", **OPEN}),
        ("", "2,3,2", {"public_url": "http://10.0.0.7:8080", **OPEN}),
        ("TUNNEL=yes", "3,draw.example.org/,", {"public_url": "https://draw.example.org"}),
        ("", "3,pc.example:81,", {"public_url": "http://pc.example:81", "canvas_port": 81, **OPEN}),
        ("", "3,a.example/\x1b[D,a.example,", {"public_url": "https://a.example"}),
        (CLASSROOM, "1", {"tunnel": True}),
        ("PUBLIC_URL=https://a.example", "1", {"tunnel": True, "public_url": "https://a.example"}),
        (CLASSROOM, "4", OPEN),
        ("CANVAS_PORT=9000", "1,", {"tunnel": True, "canvas_port": 9001}),
        ("CANVAS_PORT=9000", "1,lots,9000,9005", {"tunnel": True, "canvas_port": 9005}),
        ("PUBLIC_URL=not one\nTUNNEL=maybe", "", {"tunnel": True}),
    ],
)
def test_each_way_saves_what_it_needs(answer, saved, typed, settings):
    assert answer(saved, typed) == Config(**settings)


@pytest.mark.parametrize(
    ("saved", "questions"),
    [
        ("TUNNEL=no", 1),
        ("TUNNEL=yes\nCANVAS_PORT=9000", 2),
        ("TUNNEL=yes\nCANVAS_HOST=0.0.0.0", 1),
        (CLASSROOM, 2),
        ("PUBLIC_URL=https://draw.example.org", 3),
        ("PUBLIC_URL=http://my-pc:8080", 4),
        ("PUBLIC_URL=http://pc.example:81\nCANVAS_HOST=10.0.0.7", 3),
    ],
)
def test_enter_at_every_question_changes_nothing(answer, saved, questions, tmp_path):
    (tmp_path / "before").write_text(saved)
    assert answer(saved, "," * (questions - 1)) == load_config(tmp_path / "before")


@pytest.mark.parametrize(
    ("saved", "installer", "typed"),
    [
        ("", None, ","),
        ("TUNNEL=yes", None, ","),
        ("", "brew", ",,"),
        ("", None, "2,,"),
        ("", None, "3,,,"),
        (CLASSROOM, None, ","),
    ],
)
def test_enter_leads_past_a_way_that_cannot_work(answer, monkeypatch, capsys, saved, installer, typed):
    monkeypatch.setattr(cloudflared, "find_cloudflared", lambda: None)
    monkeypatch.setattr(cloudflared.shutil, "which", lambda name: name if name == installer else None)
    monkeypatch.setattr(cloudflared.subprocess, "run", Mock())
    monkeypatch.setattr(network.psutil, "net_if_addrs", dict)
    config = answer(saved, typed)
    assert (config.tunnel, config.public_url) == (False, None)
    assert "To add the canvas later" in capsys.readouterr().out


def test_a_first_set_up_offers_no_port_that_is_taken(answer):
    UNFINISHED.touch()
    assert answer("TUNNEL=yes\nCANVAS_PORT=9000", ",").canvas_port == 9001


def test_an_installer_that_fails_leads_back_to_the_choice(answer, monkeypatch, tmp_path, capfd):
    (tmp_path / "winget").write_text('#!/bin/sh\necho "given: $* $DISCORD_TOKEN"; exit 1')
    (tmp_path / "winget").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    monkeypatch.setattr(cloudflared, "find_cloudflared", lambda: None)
    monkeypatch.setenv("DISCORD_TOKEN", "a.secret.token")
    assert answer("", "1,yes,4") == Config(token="a.secret.token")
    said = capfd.readouterr().out
    assert "given: install --exact --id Cloudflare.cloudflared" in said
    assert "did not install it" in said
    assert "a.secret.token" not in said


@pytest.mark.parametrize(
    ("saved", "terminal", "warned"),
    [
        (CLASSROOM, True, False),
        (CLASSROOM.replace("0.7", "0.8"), True, True),
        (CLASSROOM.replace("0.7", "0.8"), False, False),
        (CLASSROOM.replace("0.7", "0.8").replace("=no", "=yes"), True, False),
    ],
)
def test_a_start_warns_of_a_classroom_address_that_has_moved(
    answer, monkeypatch, capsys, saved, terminal, warned
):
    monkeypatch.setattr("bot.cli.setup.terminal.has_terminal", lambda: terminal)
    monkeypatch.setattr("bot.cli.serve.serve", lambda *_, **__: 0)
    Path(".env").write_text(f"DISCORD_TOKEN=t\n{saved}")
    assert main([]) == 0
    assert ("Draw buttons lead to" in capsys.readouterr().out) == warned


def test_the_bots_children_do_not_inherit_the_token(answer, monkeypatch):
    async def run(config, **_):
        child = await asyncio.create_subprocess_shell('test -z "$DISCORD_TOKEN"')
        seen.append((config.token, await child.wait()))

    seen = []
    monkeypatch.setenv("DISCORD_TOKEN", "t")
    monkeypatch.setattr("bot.cli.serve._until_stopped", run)
    monkeypatch.setattr("bot.cli.serve.logging", Mock())
    monkeypatch.setattr("bot.cli.serve.tuning", Mock(new_event_loop=asyncio.new_event_loop))
    assert main([]) == 0
    assert seen == [("t", 0)]
