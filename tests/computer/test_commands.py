"""`model`, `guess`, and what `setup` and `check` say of computer players."""

import asyncio
import logging

import pytest
from PIL import Image, ImageDraw

from bot import cli
from bot.cli import guess
from bot.cli import model as fetching
from bot.cli.setup.answers import Answers
from bot.cli.setup.computers import ask_about_computers
from bot.computer import download, model, packages
from bot.computer.eyes import Blind, Eyes
from bot.config import SETTINGS, Config, load_config
from bot.decks.packs import built_in_packs
from bot.rules.model.cards import Difficulty

USUAL = {c.text for pack in built_in_packs().values() for c in pack if c.difficulty is not Difficulty.HARD}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch, hub):
    monkeypatch.chdir(tmp_path)
    for name in (*SETTINGS, "VISLANG_COMMAND"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("DATA_DIR", str(tmp_path))
    house = Image.new("RGB", (600, 600), "white")
    house.save("blank.png")
    pen = ImageDraw.Draw(house)
    pen.line((150, 280, 150, 520, 450, 520, 450, 280, 150, 280, 300, 110, 450, 280), "black", 6)
    pen.rectangle((270, 400, 330, 520), outline="black", width=6)
    house.save("house.png")
    return tmp_path / "model"


@pytest.fixture
def looks(monkeypatch):
    """Eyes that give the first cards that they are offered, and go blind at the third picture."""
    sights = []

    class Obliging(Eyes):
        async def learn(self, keys):
            pass

        async def look(self, sight, best):
            sights.append(sight)
            if len(sights) == 3:
                raise Blind("The model's process died.")
            return (sight.candidates[0][:best],)

    monkeypatch.setattr(guess, "Eyes", Obliging)
    return sights


def test_guess_fetches_the_model_and_keeps_its_progress_off_standard_output(looks, capsys, folder):
    assert cli.main(["guess", "house.png"]) == 0
    (cards,), printed = looks[0].candidates, capsys.readouterr()
    assert sorted(cards) == sorted(USUAL)
    assert printed.out == "\t".join(cards[:10]) + "\n"
    assert "3 of 3 MB (100%)" in printed.err
    assert model.is_built(folder)


def test_a_picture_that_fails_gets_an_empty_line_and_costs_no_other(looks, capsys):
    pictures = ["missing.png", "house.png", "blank.png", ".", *["house.png"] * 3]
    assert cli.main(["guess", *pictures]) == 1
    printed = capsys.readouterr()
    assert [bool(line) for line in printed.out.splitlines()] == [False, True, False, False, True, False, True]
    for words in ("missing.png: It cannot be read", "blank.png: That sheet looks blank", "house.png: The"):
        assert words in printed.err


def test_a_mistyped_name_starts_no_download(hub):
    assert cli.main(["guess", "missing.png"]) == 1
    assert not hub.agents


def test_the_real_model_knows_a_house(model_folder, monkeypatch, capsys):
    monkeypatch.setenv("MODEL_DIR", str(model_folder))
    assert cli.main(["guess", "house.png"]) == 0
    printed = capsys.readouterr()
    cards = printed.out.removesuffix("\n").split("\t")
    assert len(set(cards) & USUAL) == 10
    assert "house" in cards[:5]
    assert not printed.err


def test_model_has_an_exit_code_for_the_hubs_refusal_and_another_for_a_fault_here(hub, capsys):
    hub.faults = [403, "damage", "damage"]
    assert [cli.main(["model"]) for _ in range(4)] == [3, 1, 0, 0]
    assert capsys.readouterr().out.count("Computer players are ready") == 2


def test_check_follows_the_models_state(hub, folder, capsys, monkeypatch):
    def verdict():
        cli.main(["check"])
        (line,) = [line for line in capsys.readouterr().out.splitlines() if "Computers:" in line]
        return line

    assert verdict().startswith("note  Computers: They are off")
    hub.faults = ["cut", 403]
    cli.main(["model"])
    assert "1 of their model's" in verdict()
    cli.main(["model"])
    assert verdict() == f"ok    Computers: Their model is in {folder}."
    (folder / model.VISION).write_text("cut short")
    assert "damaged" in verdict()
    assert cli.main(["model"]) == 0
    monkeypatch.setattr(model, "installed", lambda: False)
    assert "packages are not installed" in verdict()
    monkeypatch.setenv("COMPUTERS", "yes")
    assert verdict() == f"FAIL  Computers: {packages.HOW_TO_INSTALL}"


@pytest.mark.parametrize(("answer", "wanted"), [("no", False), ("", True)])
def test_set_up_offers_the_download_once_with_its_size(hub, monkeypatch, capsys, answer, wanted):
    answers, installs = iter([answer]), []
    monkeypatch.setattr("builtins.input", lambda _: next(answers))
    monkeypatch.setattr(packages, "install", lambda: installs.append(True))
    ask_about_computers(Answers())
    assert "a download of 813 MB" in " ".join(capsys.readouterr().out.split())
    ask_about_computers(Answers())
    assert "`vislang model`" in " ".join(capsys.readouterr().out.split())
    assert load_config().computers is wanted
    assert bool(installs) is wanted
    assert not hub.agents


def test_a_download_that_was_begun_is_wanted_unless_the_owner_said_no(hub, folder):
    def wanted():
        return [
            fetching.is_wanted(Config(own_model_dir=folder, computers=said)) for said in (True, None, False)
        ]

    assert wanted() == [True, False, False]
    hub.faults = [403]
    cli.main(["model"])
    assert wanted() == [True, True, False]


@pytest.mark.parametrize(("faults", "ready"), [([403, 403], True), (["damage", "damage"], False)])
def test_in_the_background_only_the_hubs_trouble_is_tried_again(
    hub, folder, monkeypatch, caplog, faults, ready
):
    monkeypatch.setattr(fetching, "FIRST_WAIT", 0)
    caplog.set_level(logging.INFO)
    hub.faults = list(faults)
    asyncio.run(fetching.fetch_in_background(folder))
    assert download.is_ready(folder) is ready
    assert ("are ready" if ready else "Games go on without") in caplog.messages[-1]
