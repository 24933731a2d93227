"""`vislang demo --mode party`, judged by what it prints and writes."""

import re
from collections import Counter
from itertools import chain

import pytest

from bot.demo.players import NAMES, Players
from bot.rules.model.settings import MAX_PARTY
from tests.demo.runs import play

ROUTES = [name for name in vars(Players) if name.startswith(("send_by_", "guess_by_", "say", "give_up"))]
SMALLEST = ("--mode", "party", "--players", "3", "--seed", "-4")
both_parties = pytest.mark.parametrize("party", ["default", "smallest"])


@pytest.fixture(scope="module")
def routes_taken():
    return set()


@pytest.fixture(scope="module")
def default(tmp_path_factory, routes_taken):
    def noting(route):
        return lambda *arguments: routes_taken.add(route.__name__) or route(*arguments)

    with pytest.MonkeyPatch.context() as patch:
        for name in ROUTES:
            patch.setattr(Players, name, noting(getattr(Players, name)))
        return play(tmp_path_factory.mktemp("party"), "--mode", "party")


@pytest.fixture(scope="module")
def smallest(tmp_path_factory):
    return play(tmp_path_factory.mktemp("party"), *SMALLEST)


def waves_of(record):
    rounds = list(chain(*(turn["rounds"] for turn in record["turns"])))
    return [[r for r in rounds if r["wave"] == wave] for wave in sorted({r["wave"] for r in rounds})]


@both_parties
def test_everyone_sends_and_receives_in_each_wave_until_someone_has_five_cards(request, party):
    record, cards = request.getfixturevalue(party).record, Counter()
    assert record["mode"] == "party"
    for wave in waves_of(record):
        assert max(cards.values(), default=0) < 5
        for role in ("senders", "receivers"):
            assert sorted(chain(*(round_[role] for round_ in wave))) == sorted(record["seats"])
        cards.update({r["receivers"][0]: len(r["messages"]) for r in wave if r["outcome"] == "received"})
    assert max(cards.values()) >= 5


@both_parties
def test_a_success_and_a_round_2_won_and_lost_are_shown_and_every_sketch_arrives(request, party):
    turns = request.getfixturevalue(party).record["turns"]
    kinds = {tuple(round_["outcome"] for round_ in turn["rounds"]) for turn in turns}
    assert kinds - {("missed",)} == {("received",), ("missed", "received"), ("missed", "missed")}


def test_every_route_is_taken(default, routes_taken):
    assert routes_taken == set(ROUTES)


def test_the_transcript_has_a_chapter_a_wave_and_follows_one_player(default):
    waves = [f"Wave {number}" for number, _ in enumerate(waves_of(default.record), 1)]
    assert re.findall("── (.*?) ─", default.printed)[:-1] == ["Lobby", *waves, "The end"]
    assert set(re.findall(r"(?:DM to|DM from|only) (\w+)(?: sees)? ┊", default.printed)) == {"Bo"}
    assert not re.search(r"<[@#]|<t:|\*\*|-# |\\", default.printed)
    pictures = {name for name in default.files if name.startswith("pictures/")}
    assert set(re.findall(r"<(pictures/.*?)>", default.printed)) == pictures


def test_the_replay_tells_how_each_wave_went_and_marks_what_is_private(default):
    page, waves = default.files["index.html"].decode(), waves_of(default.record)
    found = [str(sum(round_["outcome"] == "received" for round_ in wave)) for wave in waves]
    assert re.findall(r'href="#wave-\d+">.*?(\d+) of 5 got through', page) == found
    sketches = [post for post in page.split("<article") if 'alt="The sketch that you are to guess' in post]
    assert len(sketches) == len(waves)
    assert all("In Bo's DMs" in post for post in sketches)


def test_a_seed_plays_the_same_party_into_the_same_folder(smallest):
    again = play(smallest.page.parent, *SMALLEST)
    assert again.printed == smallest.printed
    assert again.files.keys() == smallest.files.keys()
    assert [name for name, data in smallest.files.items() if again.files[name] != data] == []


def test_every_seat_of_a_party_has_a_name_of_its_own():
    assert len(set(NAMES)) == MAX_PARTY
