"""The commands that need no Discord."""

import getpass
import io
import ssl
import sys
from pathlib import Path
from types import SimpleNamespace

import aiohttp
import pytest

from bot import cli
from bot.cli import advice, serve
from bot.cli.login import explained
from bot.cli.setup import terminal
from bot.config import SETTINGS
from bot.demo import scripted
from bot.demo.browser import launch
from bot.failure import Failure


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)


def test_with_no_token_and_no_terminal_it_exits_2_and_names_the_fix_and_the_demo(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert cli.main([]) == 2
    said = capsys.readouterr().err
    assert "DISCORD_TOKEN" in said
    assert "./run demo" in said


def test_with_no_terminal_setup_asks_nothing_and_writes_nothing(capsys, monkeypatch, tmp_path):
    monkeypatch.setattr("sys.stdin", io.StringIO("abc.def\n"))
    assert cli.main(["setup"]) == 2
    assert "needs a terminal" in capsys.readouterr().err
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("saved", "flags", "tunnel"), [("yes", [], True), ("no", [], False), ("no", ["--tunnel"], True)]
)
def test_the_setting_or_the_flag_starts_the_tunnel(monkeypatch, tmp_path, saved, flags, tunnel):
    started = []
    monkeypatch.setattr(serve, "serve", lambda config, tunnel: started.append(tunnel) or 0)
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN=abc.def\nTUNNEL={saved}")
    (tmp_path / ".env.unfinished").touch()  # which asks nothing where there is no terminal
    assert cli.main(flags) == 0
    assert started == [tunnel]


def test_a_bare_enter_plays_the_demo(monkeypatch, tmp_path):
    started = []
    monkeypatch.setattr(terminal, "has_terminal", lambda: True)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    monkeypatch.setattr(getpass, "getpass", lambda _: "")
    monkeypatch.setattr(scripted, "play_demo", lambda **_: started.append("the demo"))
    assert cli.main([]) == 0
    assert started == ["the demo"]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("system", "words"), [("darwin", "Install Certificates.command"), ("linux", "date and time")]
)
async def test_missing_certificates_are_not_blamed_on_the_network(monkeypatch, system, words):
    monkeypatch.setattr(advice, "sys", SimpleNamespace(platform=system, version_info=sys.version_info))
    monkeypatch.setattr(ssl, "create_default_context", lambda: ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT))
    with pytest.raises(Failure, match=words) as raised:
        async with explained():
            raise aiohttp.ClientConnectorCertificateError(None, ssl.SSLCertVerificationError())
    assert "network" not in str(raised.value)


@pytest.mark.parametrize(
    ("options", "sizes"),
    [
        *((f"--players {players}", "3 to 20") for players in ("0", "2", "21", "21 --browser")),
        *((f"--players {players} --mode party", "3 to 40") for players in ("2", "41")),
        *((f"--players {players} --mode daily", "2 to 40") for players in ("1", "41")),
        ("--players five", "invalid int"),
        ("--mode disco", "party"),
    ],
)
def test_the_demo_refuses_an_impossible_table(capsys, tmp_path, options, sizes):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["demo", *options.split()])
    assert sizes in capsys.readouterr().err.splitlines()[-1]
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize(
    ("options", "asked"),
    [
        ("", ("tabletop", None)),
        ("--players 40 --mode party", ("party", 40)),
        ("--mode daily", ("visit", 12)),
        ("--browser --mode party", ("party", None)),
    ],
)
def test_the_demo_is_the_tabletop_game_unless_a_party_is_asked_for(monkeypatch, options, asked):
    started = []
    where = (launch, "play_in_browser") if "--browser" in options else (scripted, "play_demo")
    monkeypatch.setattr(*where, lambda mode, players, **_: started.append((mode, players)))
    assert cli.main(["demo", *options.split()]) == 0
    assert started == [asked]


@pytest.mark.parametrize("typed", [".\\run.cmd", None])
def test_the_demo_ends_with_the_other_demos_as_this_owner_would_type_them(monkeypatch, capsys, typed):
    monkeypatch.delenv("VISLANG_COMMAND", raising=False)
    if typed:
        monkeypatch.setenv("VISLANG_COMMAND", typed)
    monkeypatch.setattr(scripted, "play_demo", lambda **_: None)
    assert cli.main(["demo", "--mode", "party"]) == 0
    assert [line.partition(":")[2].strip() for line in capsys.readouterr().out.splitlines()] == [
        f"{typed or 'vislang'} demo --mode {mode}" for mode in ("party --browser", "tabletop", "daily")
    ]


def test_the_demo_without_its_extra_says_how_a_pip_install_gets_it(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert cli.main(["demo"]) == 1
    assert "Repeat your pip install with [demo]" in capsys.readouterr().err


def test_deck_prints_the_cards_one_a_line_and_the_rest_apart(tmp_path, capsys):
    (tmp_path / "words.csv").write_bytes(
        "Word;Synonyms\r\npiñata;\r\nsofa;couch\r\nsofa;\r\n".encode("utf-8-sig")
    )
    assert cli.main(["deck", "words.csv"]) == 0
    printed = capsys.readouterr()
    assert printed.out == "piñata\nsofa\n"
    assert "Line 4 is skipped" in printed.err


@pytest.mark.parametrize(
    ("words", "language"),
    [("cat\nhouse", "English (en)"), ("ねこ\nいぬ", "Japanese (ja)"), ("ѓавол\nќерка", "unknown")],
)
def test_deck_says_which_language_it_detects(tmp_path, capsys, words, language):
    (tmp_path / "words.txt").write_text(words, "utf-8")
    assert cli.main(["deck", "words.txt"]) == 0
    assert capsys.readouterr() == (f"{words}\n", f"Language detected: {language}\nCards read: 2\n")


@pytest.mark.parametrize(("name", "words"), [("missing.txt", "cannot be read"), ("words.pdf", "PDF")])
def test_deck_gives_a_sentence_for_a_file_that_is_no_deck(tmp_path, capsys, name, words):
    (tmp_path / "words.pdf").write_bytes(b"%PDF-1.7\n")
    assert cli.main(["deck", name]) == 1
    assert words in capsys.readouterr().err


def test_each_start_script_has_the_line_endings_that_its_shell_needs():
    root = Path(__file__).parents[1]
    assert b"\r" not in (root / "run").read_bytes()
    assert b"\n" not in (root / "run.cmd").read_bytes().replace(b"\r\n", b"")


def test_deck_shows_the_other_readings_and_takes_one(tmp_path, capsys):
    (tmp_path / "words.txt").write_text("sofa | couch\nlorry | truck", "utf-8")
    assert cli.main(["deck", "words.txt"]) == 0
    assert "--read bar=before" in capsys.readouterr().err
    assert cli.main(["deck", "words.txt", "--read", "bar=after"]) == 0
    printed = capsys.readouterr()
    assert (printed.out, printed.err.splitlines()[0]) == ("couch\ntruck\n", "“couch” is won by: couch")
    assert cli.main(["deck", "words.txt", "--read", "column=2"]) == 1
    assert "no reading column=2" in capsys.readouterr().err
