"""`model`, `guess`, and what `setup` and `check` say of computer players."""

import asyncio
import json
import logging
import shutil
from io import BytesIO

import pytest
from PIL import Image, ImageDraw

from bot import cli
from bot.cli import guess
from bot.cli import model as fetching
from bot.cli.setup.answers import Answers
from bot.cli.setup.computers import ask_about_computers
from bot.computer import download, model, packages, readiness
from bot.computer.eyes import Blind, Eyes
from bot.config import SETTINGS, Config, load_config
from bot.decks.packs import built_in_packs
from bot.rules.model.cards import Difficulty
from tests.computer import small_fetcher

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


def small_model(folder):
    (source := folder.with_name("source")).mkdir()
    folder.mkdir(exist_ok=True)
    for name, data in small_fetcher.CONTENTS.items():
        (source / name).write_bytes(data)
    small_fetcher.build(source, folder)


def begin_download(folder):
    (folder / download.STAGING).mkdir(parents=True)
    (folder / download.STAGING / small_fetcher.WEIGHTS).write_bytes(bytes(download.MB))


def zero_some_weights(folder, name=model.VISION):
    with (folder / name).open("r+b") as file:
        file.seek(download.MB)
        file.write(bytes(1000))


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
    assert readiness.is_built(folder)


def test_a_picture_that_fails_gets_an_empty_line_and_costs_no_other(looks, capsys, folder):
    small_model(folder)
    pictures = ["missing.png", "house.png", "blank.png", ".", *["house.png"] * 3]
    assert cli.main(["guess", *pictures]) == 1
    printed = capsys.readouterr()
    assert [bool(line) for line in printed.out.splitlines()] == [False, True, False, False, True, False, True]
    for words in ("missing.png: It cannot be read", "blank.png: That sheet looks blank", "house.png: The"):
        assert words in printed.err


def test_guess_puts_a_picture_through_the_noise_and_names_the_card(looks, folder):
    small_model(folder)
    assert cli.main(["guess", "--noise", "upside-down", "house.png", "house.png"]) == 0
    assert looks[0] == looks[1]
    assert looks[0].noise == "upside-down"
    ink = Image.open(BytesIO(looks[0].picture)).convert("L").point(lambda level: 255 * (level < 128))
    floor, roof = (ink.crop((0, top, 768, top + 100)).getbbox() for top in (20, 650))
    assert floor[2] - floor[0] > 2 * (roof[2] - roof[0])


@pytest.mark.parametrize("card", ["upside", "rush"])
def test_guess_lists_the_cards_that_it_can_put_a_picture_through(card, capsys):
    with pytest.raises(SystemExit, match="2"):
        cli.main(["guess", "--noise", card, "house.png"])
    assert "torn, upside-down" in capsys.readouterr().err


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
    hub.faults = [403, "damage"]
    assert [cli.main(["model"]) for _ in range(2)] == [3, 1]
    said = capsys.readouterr().err
    assert "403 Forbidden" in said
    assert "wrong checksum" in said


def test_an_onnxruntime_that_cannot_load_is_reported_with_its_fix(hub, folder, monkeypatch, capsys, caplog):
    (folder.parent / "onnxruntime.py").write_text("raise ImportError('DLL load failed')")
    monkeypatch.setenv("PYTHONPATH", str(folder.parent))
    monkeypatch.setenv("BROKEN_RUNTIME", "1")
    monkeypatch.setattr(readiness, "_TRIAL", small_fetcher.readiness_trial())
    assert cli.main(["model"]) == 1
    assert not hub.agents
    small_model(folder)
    cli.main(["check"])
    asyncio.run(fetching.fetch_in_background(load_config()))
    for said in *capsys.readouterr(), caplog.text:
        assert "DLL load failed" in said
        assert "pip install --force-reinstall onnxruntime" in said
    assert not Eyes(folder).ready


@pytest.mark.parametrize("computers", [None, False])
def test_the_bot_rebuilds_zeroed_weights_unless_the_owner_said_no(hub, folder, caplog, computers):
    small_model(folder)
    zero_some_weights(folder)
    asyncio.run(fetching.fetch_in_background(Config(own_model_dir=folder, computers=computers)))
    assert "is damaged" in caplog.text
    assert Eyes(folder).ready == readiness.verify(folder) == bool(hub.agents) == (computers is None)


async def test_a_model_that_is_damaged_while_the_bot_runs_is_not_used(folder):
    small_model(folder)
    assert readiness.verify(folder)
    zero_some_weights(folder)
    with pytest.raises(Blind, match="cannot be used"):
        await Eyes(folder).learn(["our mascot"])


def test_a_manifest_without_checksums_is_held_to_the_fixed_ones(model_folder, folder):
    shutil.copytree(model_folder, folder)
    manifest = json.loads((folder / model.MANIFEST).read_text())
    manifest.pop("sha256", None)
    (folder / model.MANIFEST).write_text(json.dumps(manifest))
    assert readiness.verify(folder)
    zero_some_weights(folder, "vision.weights")
    assert not readiness.verify(folder)
    shutil.rmtree(folder)


def test_check_follows_the_models_state(hub, folder, capsys, monkeypatch):
    def verdict():
        cli.main(["check"])
        (line,) = [line for line in capsys.readouterr().out.splitlines() if "Computers:" in line]
        return line

    assert verdict().startswith("note  Computers: They are off")
    begin_download(folder)
    assert "has reached 1 of" in verdict()
    small_model(folder)
    assert verdict() == f"ok    Computers: Their model is in {folder}."
    zero_some_weights(folder)
    assert "damaged" in verdict()
    assert cli.main(["model"]) == 0
    monkeypatch.setattr(readiness, "installed", lambda: False)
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
    begin_download(folder)
    assert wanted() == [True, True, False]


@pytest.mark.parametrize(("faults", "ready"), [([403], True), (["damage", "damage"], False)])
def test_in_the_background_only_the_hubs_trouble_is_tried_again(
    hub, folder, monkeypatch, caplog, faults, ready
):
    monkeypatch.setattr(fetching, "FIRST_WAIT", 0)
    caplog.set_level(logging.INFO)
    hub.faults = list(faults)
    asyncio.run(fetching.fetch_in_background(Config(own_model_dir=folder, computers=True)))
    assert readiness.is_ready(folder) is ready
    assert ("are ready" if ready else "Games go on without") in caplog.messages[-1]
