"""`vislang demo`, judged by what it prints and writes."""

import base64
import re
from collections import Counter
from functools import cache

import pytest

from bot.cli import main
from bot.decks.noise import noise_cards
from bot.rules.model.cards import NoiseKind
from tests.browser import PHONE, Visitors, chromium, expect
from tests.demo.runs import play

TABLES = [(), ("--players", "3", "--seed", "-4"), ("--players", "20", "--seed", "9" * 30)]
every_table = pytest.mark.parametrize("table", TABLES, ids=["default", "3 players", "20 players"])


@pytest.fixture(scope="module")
def played(tmp_path_factory):
    return cache(lambda *options: play(tmp_path_factory.mktemp("demo"), *options))


@pytest.fixture(scope="module")
def default(played):
    return played()


@every_table
def test_the_record_follows_the_rules_and_ends_at_five_cards(played, table):
    record = played(*table).record
    seats, cards, points, up = record["seats"], Counter(), Counter(), 1
    assert len(seats) == (int(table[1]) if table else 5)
    for turn in record["turns"]:
        assert max(cards.values(), default=0) < 5
        first, *second = turn["rounds"]
        assert first["senders"] == [seats[up % len(seats)]]
        assert len(second) == (first["outcome"] == "missed")
        for round_ in second:
            assert round_["senders"] == first["receivers"]
            assert round_["messages"][:1] == first["messages"]
            assert not set(round_["receivers"]) & {*first["senders"], *first["receivers"]}
        last = turn["rounds"][-1]
        if last["outcome"] == "received":
            cards.update(dict.fromkeys(last["receivers"], len(last["messages"])))
            points.update(dict.fromkeys(last["senders"], 25 if second else 15))
        up += 1 if last["outcome"] == "received" else 2
    assert max(cards.values()) >= 5
    totals = {seat: points[seat] + 10 * cards[seat] for seat in seats}
    assert record["scores"] == {
        seat: {"cards": cards[seat], "sender_points": points[seat], "total": totals[seat]} for seat in seats
    }
    assert record["winners"] == [seat for seat in seats if totals[seat] == max(totals.values())]


@every_table
def test_every_kind_of_turn_is_shown(played, table):
    record = played(*table).record
    turns = [turn["rounds"] for turn in record["turns"]]
    assert {tuple(round_["outcome"] for round_ in rounds) for rounds in turns} == {
        ("received",),
        ("missed", "received"),
        ("missed", "missed"),
    }
    assert any(len(rounds[-1]["senders"]) > 1 for rounds in turns) == (len(record["seats"]) > 3)


@every_table
def test_no_card_is_dealt_that_a_ready_made_doodle_would_break(played, table):
    dealt = {round_["noise"] for turn in played(*table).record["turns"] for round_ in turn["rounds"]}
    kinds = {card.kind for card in noise_cards().values() if card.name in dealt - {"Fat marker"}}
    assert kinds <= {NoiseKind.LINE, NoiseKind.CLOCK}


def test_the_last_chapter_has_the_album_and_then_the_winner(default):
    assert re.search("── The end.*<game.json>.*🏆.*Rematch", default.printed, re.DOTALL)


def test_the_transcript_is_plain_words_and_names_files_that_exist(default):
    for words in ("guesses are scripted", "DM to Bo", "DM from Bo", "💬", "Sealed:", "@Bo", "#vislang"):
        assert words in default.printed
    assert not re.search(r"<[@#]|<t:|\*\*|-# |\\", default.printed)
    pictures = {name for name in default.files if name.startswith("pictures/")}
    assert set(re.findall(r"<(pictures/.*?)>", default.printed)) == pictures


def test_the_replay_has_the_channel_as_it_was_posted_and_nothing_private(default):
    page = default.files["index.html"].decode()
    rounds = [round_ for turn in default.record["turns"] for round_ in turn["rounds"]]
    assert page.count('alt="The sketch of turn') == len(rounds)
    assert page.count("⏳ Time is up") >= 2 * len(rounds)
    assert "Your turn in" not in page
    assert "Only you can see this" not in page
    assert base64.b64encode(default.files["game.json"]).decode() in page
    assert set(re.findall(r'(?:src|href)="(data:|#|.)', page)) == {"data:", "#"}


@pytest.mark.long
async def test_the_replay_works_from_a_file_on_a_phone(default):
    async with chromium() as browser, Visitors(browser) as visitors:
        page = await visitors.new_page(PHONE)
        await page.goto(default.page.as_uri())
        assert await page.evaluate("[...document.images].every(image => image.naturalWidth)")
        assert await page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        await page.get_by_role("link", name="Turn 2").click()
        await expect(page.locator("#turn-2")).to_be_in_viewport()
        await page.get_by_role("button", name="Play").click()
        await expect(page.locator("#the-end")).to_be_hidden()
        await page.get_by_role("button", name="Stop").click()
        await expect(page.locator("#the-end")).to_be_visible()


def test_a_seed_plays_the_same_game_and_a_second_run_clears_only_its_own_files(default, played):
    out = played(*TABLES[1]).page.parent
    theirs = {"notes.txt": b"mine", "pictures/001-holiday.jpg": b"mine too"}
    for name, data in theirs.items():
        (out / name).write_bytes(data)
    again = play(out)
    assert again.printed.split("That was")[0] == default.printed.split("That was")[0]
    assert again.files.keys() == default.files.keys() | theirs.keys()
    assert [name for name, data in (default.files | theirs).items() if again.files[name] != data] == []


@pytest.mark.parametrize(
    "in_the_way", ["out", "out/index.html", "out/game.json", "out/album.md", "out/pictures"]
)
def test_a_folder_that_cannot_be_used_is_refused_before_the_game(tmp_path, capsys, in_the_way):
    theirs = tmp_path / in_the_way
    theirs.parent.mkdir(exist_ok=True)
    theirs.write_text("mine")
    assert main(["demo", "--out", str(tmp_path / "out")]) == 1
    printed, error = capsys.readouterr()
    assert (printed, theirs.read_text()) == ("", "mine")
    assert "Name another folder with --out." in error
