"""The commands that need no Discord."""

import getpass
import io

import pytest

from bot import cli
from bot.cli import serve
from bot.config import SETTINGS, load_config
from bot.demo import scripted


@pytest.fixture(autouse=True)
def empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for name in SETTINGS:
        monkeypatch.delenv(name, raising=False)


@pytest.fixture
def terminal(monkeypatch):
    """Types an answer at the prompt, and records what is started instead of starting it."""
    started, keyboard = [], io.StringIO()
    monkeypatch.setattr(keyboard, "isatty", lambda: True)
    monkeypatch.setattr("sys.stdin", keyboard)
    monkeypatch.setattr(serve, "serve", lambda config, tunnel: started.append(config.token) or 0)
    monkeypatch.setattr(scripted, "play_demo", lambda **_: started.append("the demo") or 0)

    def answer(text):
        monkeypatch.setattr(getpass, "getpass", lambda _: text)
        assert cli.main([]) == 0
        return started

    return answer


def test_with_no_token_and_no_terminal_it_exits_2_and_names_the_fix_and_the_demo(capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert cli.main([]) == 2
    said = capsys.readouterr().err
    assert "DISCORD_TOKEN" in said
    assert "./run demo" in said


def test_a_token_pasted_at_the_prompt_is_saved_and_used(terminal):
    assert terminal(" Bot abc.def \n") == ["abc.def"]
    assert load_config().token == "abc.def"


def test_a_bare_enter_plays_the_demo(terminal, tmp_path):
    assert terminal("") == ["the demo"]
    assert not (tmp_path / ".env").exists()


@pytest.mark.parametrize("players", ["2", "21", "five"])
def test_the_demo_refuses_an_impossible_table(capsys, players):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["demo", "--players", players])
    assert "3 to 20" in capsys.readouterr().err


def test_deck_prints_the_cards_one_a_line_and_the_rest_apart(tmp_path, capsys):
    (tmp_path / "words.csv").write_bytes(
        "Word;Synonyms\r\npiñata;\r\nsofa;couch\r\nsofa;\r\n".encode("cp1252")
    )
    assert cli.main(["deck", "words.csv"]) == 0
    printed = capsys.readouterr()
    assert printed.out == "piñata\nsofa\n"
    assert "Line 4 is skipped" in printed.err


@pytest.mark.parametrize(("name", "words"), [("missing.txt", "cannot be read"), ("words.pdf", "PDF")])
def test_deck_gives_a_sentence_for_a_file_that_is_no_deck(tmp_path, capsys, name, words):
    (tmp_path / "words.pdf").write_bytes(b"%PDF-1.7\n")
    assert cli.main(["deck", name]) == 1
    assert words in capsys.readouterr().err
