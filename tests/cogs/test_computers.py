"""One person, or a few, at a table with computers."""

import asyncio
import json
import re
from unittest.mock import Mock

import pytest
from msgspec.structs import replace

from bot.computer import doodles
from bot.computer.eyes import Blind
from bot.decks.packs import built_in_packs, cards_in
from bot.demo.offline import offline_discord
from bot.engine.computers.candidates import Candidates
from bot.engine.delivery.timer_starter import HEAD_START
from bot.engine.runtime.pools import Rank, _rank
from bot.rules.judge import word_count
from bot.rules.model import actions
from bot.rules.model.cards import Message
from bot.rules.model.marks import from_json
from bot.rules.model.settings import GameMode, Mix
from bot.rules.model.views import Halt, Phase
from bot.rules.play.computer_moves import PACE
from bot.rules.play.deadlines import TAKE_BACK
from bot.store import decks, sketches
from bot.store.database import Statement
from cogs.ui.controls import Verb
from tests.cogs.club import Club, click, labels, privately, reply, text_of, verbs
from tests.cogs.computers import play, sharp_eyes
from tests.computer.stand_in import StandInEyes

pytestmark = pytest.mark.offline(eyes=StandInEyes)

GERMAN = "Hund, Katze, Maus, Haus, Baum, Blume, Stuhl, Tisch, Lampe, Fenster, Apfel, Birne, Brot, Milch, "
GERMAN += "Wasser, Feuer, Wolke, Regen, Schnee, Sonne, Mond, Stern, Schiff, Flugzeug"
CHEMISTRY = "acid, alloy, base, bond, carbon, catalyst, compound, copper, element, ether, formula, gas, "
CHEMISTRY += "helium, ion, isotope, metal, mixture, neon, nitrogen, oxide, polymer, solvent, sulfur, zinc"


@pytest.fixture
def alone(discord):
    return Club(discord, 1)


def eyes_of(club):
    return club.discord.bot.eyes


def names(club):
    return [player.person.name for player in club.game.players]


def guesses_posted(club):
    return [post.content for post in club.posts() if re.match("[✅❌🔁] \\*\\*🤖", post.content)]


async def refusal(club, member):
    (answer,) = (await club.press(member, Verb.ADD_COMPUTER)).followups
    assert answer.ephemeral
    return answer.content


async def draw_for_computers(club, secret="zeppelin", *, then=TAKE_BACK - PACE, noise=()):
    await club.start(*noise, computers=2)
    while club.game.rounds[-1].illustrator != club.dealer.id:
        await club.skip()
    *before, round_ = club.game.rounds
    club.table.game = replace(club.game, rounds=(*before, replace(round_, messages=(Message(secret),))))
    await club.draw()
    await club.discord.wait(HEAD_START)
    await club.discord.wait(then)


async def test_the_lobby_adds_and_removes_computers(alone):
    await alone.gather()
    assert Verb.REMOVE_COMPUTER not in verbs(alone.posts()[-1])
    for verb in Verb.ADD_COMPUTER, Verb.ADD_COMPUTER, Verb.ADD_COMPUTER, Verb.REMOVE_COMPUTER:
        await alone.press(alone.dealer, verb)
    (lobby,) = alone.posts()
    assert "**Ada**, **🤖 Pixel** and **🤖 Blip**" in text_of(lobby)
    assert "the leaderboard leaves this game out" in text_of(lobby)
    stranger = alone.discord.add_member("Bo")
    assert "Only the dealer" in await refusal(alone, stranger)


async def test_start_with_too_few_offers_to_fill_the_seats(alone):
    await alone.gather()
    offer = await alone.press(alone.dealer, Verb.START)
    assert "Shall computers take the empty seats?" in privately(offer)
    await alone.dealer.click(reply(offer), label="Start a party")
    assert (names(alone), alone.game.phase) == (["Ada", "🤖 Pixel", "🤖 Blip"], Phase.DRAWING)
    assert alone.game.settings.mode is GameMode.PARTY


async def test_one_person_with_computers_is_offered_the_party_first_and_may_decline(alone):
    offer = reply(await alone.slash(alone.dealer, "game new", computers=3))
    assert labels(offer) == ["Start a party", "Start the tabletop game"]
    assert "a party is best" in text_of(alone.posts()[-1])
    await alone.dealer.click(offer, label="Start the tabletop game")
    assert (len(names(alone)), alone.game.phase) == (4, Phase.DRAWING)
    assert alone.game.settings.mode is GameMode.TABLETOP


@pytest.mark.parametrize("options", [{"mode": "tabletop"}, {"mode": "party"}, {"dealer_plays": False}])
async def test_whoever_chose_a_mode_or_only_deals_is_not_asked(alone, options):
    assert not labels(reply(await alone.slash(alone.dealer, "game new", computers=2, **options)))


async def test_two_people_are_offered_computers_for_the_game_that_they_chose(discord):
    club = Club(discord, 2)
    await club.gather()
    offer = reply(await club.press(club.dealer, Verb.START))
    assert labels(offer) == ["Start with computers"]
    await click(club.dealer, offer, Verb.FILL_SEATS)
    assert (club.game.phase, club.game.settings.mode) == (Phase.DRAWING, GameMode.TABLETOP)


async def test_a_computer_is_told_the_noise_card(alone):
    await draw_for_computers(alone, then=TAKE_BACK + PACE, noise=["fog"])
    assert [sight.noise for sight in eyes_of(alone).sights] == ["fog"]


@pytest.mark.offline
async def test_without_the_model_the_lobby_opens_and_says_how_to_get_it(alone):
    assert "not installed" in privately(await alone.slash(alone.dealer, "game new", computers=2))
    assert names(alone) == ["Ada"]
    assert "not installed" in await refusal(alone, alone.dealer)
    assert "It takes 3 players. Ask someone" in privately(await alone.press(alone.dealer, Verb.START))


@pytest.mark.parametrize(
    ("words", "why"),
    [(GERMAN, "own deck only in English"), (CHEMISTRY, "draw too few of th")],
)
async def test_where_computers_cannot_play_a_deck_the_lobby_says_why(alone, manager, words, why):
    await alone.slash(manager, "deck add", name="ours", words=words)
    assert why in privately(await alone.slash(alone.dealer, "game new", packs="ours", computers=2))
    lobby = alone.posts()[-1]
    assert why in text_of(lobby)
    assert Verb.ADD_COMPUTER not in verbs(lobby)
    assert Verb.FILL_SEATS not in verbs(reply(await alone.press(alone.dealer, Verb.START)))


async def test_a_servers_english_deck_is_learnt_when_it_is_added_and_no_other_is(alone, manager):
    eyes_of(alone).unlearnt = set(f"{CHEMISTRY}, {GERMAN}".split(", "))
    await alone.slash(manager, "deck add", name="german", words=GERMAN)
    await alone.slash(manager, "deck add", name="chemistry", words=CHEMISTRY)
    assert eyes_of(alone).learnt == set(CHEMISTRY.split(", "))


async def test_a_deck_that_is_not_yet_learnt_holds_nobody_up(alone, manager):
    await alone.slash(manager, "deck add", name="chemistry", words=CHEMISTRY)
    eyes_of(alone).unlearnt = set(CHEMISTRY.split(", "))
    opened = await alone.slash(alone.dealer, "game new", packs="chemistry, animals", computers=2)
    assert "still learning 24 cards" in privately(opened)
    assert len(names(alone)) == 3
    assert eyes_of(alone).learnt == set(CHEMISTRY.split(", "))


async def test_a_computers_sketch_is_kept_with_its_marks(alone):
    await alone.start(computers=2, mode="party")
    await play(alone, until=lambda: alone.game.phase is Phase.GUESSING)
    stored = dict(await alone.discord.bot.db.read("SELECT round, marks FROM sketches"))
    drawn = {round_.illustrator: stored[round_.key] for round_ in alone.game.live}
    assert drawn.pop(alone.dealer.id) is None
    assert [len(from_json(marks)) > 0 for marks in drawn.values()] == [True, True]


@pytest.mark.parametrize("mode", ["tabletop", "party"])
async def test_one_person_plays_a_whole_game_and_a_rematch(alone, mode):
    await alone.start("Fog", computers=2, mode=mode, cards_to_win=3)
    sharp_eyes(alone)
    await play(alone)
    record = json.loads(alone.document("game.json"))
    assert record["computers"] == ["-1", "-2"]
    assert {round_["outcome"] for turn in record["turns"] for round_ in turn["rounds"]} == {"received"}
    assert bool(guesses_posted(alone)) == (mode == "tabletop")

    assert "in 1 game" in text_of(await alone.slash(alone.dealer, "stats"))
    assert "No game on this server counts" in privately(await alone.slash(alone.dealer, "leaderboard"))
    assert await alone.discord.bot.db.read("SELECT user FROM results") == [(alone.dealer.id,)]
    await alone.press(alone.dealer, Verb.REMATCH)
    assert names(alone) == ["Ada", "🤖 Pixel", "🤖 Blip"]


async def test_a_computer_guesses_at_a_persons_pace_and_gives_up(alone):
    await draw_for_computers(alone)
    assert "is looking at **Ada**'s sketch" in alone.posts()[-1].content
    counts = []
    for _ in range(5):
        await alone.discord.wait(3)
        counts.append(len(guesses_posted(alone)))
    assert counts == [1, 2, 3, 4, 5]
    await alone.discord.wait(3)
    assert "is adding a second message" in alone.posts()[-1].content
    assert len(eyes_of(alone).sights) == 1


async def test_a_computer_sees_the_noisy_picture_and_every_card_with_as_many_words(alone):
    await alone.only_noise("Static")
    await alone.gather(computers=2)
    await alone.press(alone.dealer, Verb.START)
    await play(alone, until=lambda: eyes_of(alone).sights)
    (sight,), round_, db = eyes_of(alone).sights, alone.game.rounds[-1], alone.discord.bot.db
    assert sight.picture == await sketches.received(db, alone.game.id, round_.key)
    assert sight.picture != await sketches.drawn(db, alone.game.id, round_.key)
    mix = cards_in((card for pack in built_in_packs().values() for card in pack), Mix.STANDARD)
    words = word_count(round_.messages[0].text)
    assert sight.candidates == (tuple(card.text for card in mix if word_count(card.text) == words),)


def own_words(count):
    """Cards of one word, with doodles."""
    return sorted(key for key in doodles.drawable() if key.isalpha())[:count]


@pytest.mark.parametrize("change", ["removed", "replaced", "removed in the lobby"])
async def test_computers_go_on_seeing_a_deck_that_the_server_has_changed(alone, manager, change):
    words = own_words(100)
    await alone.slash(manager, "deck add", name="ours", words=", ".join(words))
    await alone.gather(packs="ours", cards_to_win=1, computers=1)
    if change == "removed in the lobby":
        await alone.slash(manager, "deck remove", name="ours")
    await alone.press(alone.dealer, Verb.ADD_COMPUTER)
    await alone.press(alone.dealer, Verb.START)
    if change == "removed":
        await alone.slash(manager, "deck remove", name="ours")
    elif change == "replaced":
        await alone.slash(manager, "deck add", name="ours", words=GERMAN, replace=True)
    assert await decks.sizes(alone.discord.bot.db, alone.game.guild) != {"ours": 100}
    assert len(set(alone.game.cards)) < len(words)
    await alone.discord.restart(down_for=5)
    while alone.game.rounds[-1].illustrator != alone.dealer.id:
        await alone.skip()
    await play(alone, until=lambda: eyes_of(alone).sights)
    assert eyes_of(alone).sights[0].candidates == (tuple(words),)

    await alone.table.act(actions.End(by=alone.game.dealer))
    await alone.discord.wait(10)
    assert await alone.discord.bot.db.read("SELECT * FROM game_decks") == []


async def test_a_game_with_no_copy_of_its_removed_deck_is_guessed_among_its_own_cards(alone, manager):
    await alone.slash(manager, "deck add", name="ours", words=", ".join(own_words(30)))
    await alone.start(packs="ours", computers=2)
    await alone.discord.bot.db.write(Statement("DELETE FROM game_decks", ()))
    await alone.slash(manager, "deck remove", name="ours")
    await play(alone, until=lambda: eyes_of(alone).sights)
    assert eyes_of(alone).sights[0].candidates == (tuple(own_words(30)),)


def test_the_same_thing_in_two_languages_is_guessed_in_both():
    cards = Candidates([Message("whale", language="en"), Message("Wal", english="whale", language="de")])
    assert cards.texts(1, cards.keys(1)) == ["whale", "Wal"]


@pytest.mark.parametrize(("mode", "rank"), [("tabletop", Rank.FIRST), ("party", Rank.USUAL)])
async def test_a_computers_doodle_goes_first_if_a_table_waits_for_it(alone, monkeypatch, mode, rank):
    ranks, pool = [], alone.discord.bot.pools.sketches
    run = pool.run

    def noting(work, *args, **how):
        if work is doodles.sketch:
            ranks.append(_rank.get())
        return run(work, *args, **how)

    monkeypatch.setattr(pool, "run", noting)
    await alone.start(computers=2, mode=mode)
    await play(alone, until=lambda: ranks)
    assert set(ranks) == {rank}


async def test_a_computer_that_adds_to_a_sketch_knows_its_noise(alone, monkeypatch):
    monkeypatch.setattr(doodles, "varied_layer", layer := Mock(wraps=doodles.varied_layer))
    await alone.only_noise("Postage stamp")
    await alone.gather(computers=2)
    await alone.press(alone.dealer, Verb.START)
    await play(alone, until=lambda: layer.called)
    assert layer.call_args.kwargs["noise"] == "postage-stamp"


async def said_of_one_picture(folder, eyes, secret, seed):
    folder.mkdir()
    async with offline_discord(folder, seed=seed, eyes=eyes) as discord:
        club = Club(discord, 1)
        await draw_for_computers(club, secret)
        await discord.wait(17)
        return [post.partition(": ")[2] for post in guesses_posted(club)]


async def check_that_the_secret_makes_no_difference(folder, eyes):
    one = await said_of_one_picture(folder / "one", eyes, "zeppelin", seed=1)
    assert len(one) == 5
    assert await said_of_one_picture(folder / "other", eyes, "walrus", seed=2) == one
    return one


async def test_the_same_picture_gets_the_same_guesses_whatever_the_secret_and_the_shuffle(tmp_path):
    await check_that_the_secret_makes_no_difference(tmp_path, StandInEyes)


@pytest.mark.parametrize("trouble", ["dies", "never answers", "knows no card"])
async def test_when_the_model_fails_the_table_is_told_and_nobody_has_missed(alone, trouble):
    async def look(sight, best):
        if trouble == "dies":
            raise Blind("The model's process died.")
        if trouble == "never answers":
            await alone.discord.env.external_wait(asyncio.Event().wait(), reason="the model")
        return ((),)

    eyes_of(alone).look = look
    await draw_for_computers(alone)
    key = alone.game.rounds[-1].key
    while alone.game.round(key).outcome is None:
        await alone.discord.wait(3)
    assert alone.game.round(key).cut_short
    assert not guesses_posted(alone)
    assert alone.said("The computers cannot see") == 1
    assert not alone.said("issed")


async def test_computers_go_on_where_a_restart_broke_them_off(alone):
    await draw_for_computers(alone)
    await alone.discord.wait(6)
    await alone.discord.restart(down_for=60)
    await alone.discord.wait(12)
    assert len(set(guesses_posted(alone))) == 5
    assert (alone.game.phase, alone.game.rounds[-1].number) == (Phase.DRAWING, 2)
    await alone.discord.restart(down_for=60)
    await alone.discord.wait(6)
    assert alone.game.phase is Phase.GUESSING


async def test_computers_leave_time_to_take_an_upload_back(alone):
    await draw_for_computers(alone, then=14)
    await alone.press(alone.dealer, Verb.TAKE_BACK)
    assert (alone.game.phase, guesses_posted(alone)) == (Phase.DRAWING, [])
    await alone.draw()
    await alone.discord.wait(HEAD_START + PACE)
    assert len(guesses_posted(alone)) == 1


async def test_computers_wait_out_a_pause(alone):
    await draw_for_computers(alone)
    await alone.slash(alone.dealer, "game pause")
    await alone.discord.wait(100)
    assert not guesses_posted(alone)
    await alone.slash(alone.dealer, "game resume")
    await alone.discord.wait(HEAD_START + 3)
    assert len(guesses_posted(alone)) == 1


async def test_the_game_waits_for_its_only_person(alone):
    await alone.start(computers=2)
    await alone.slash(alone.dealer, "game leave")
    assert alone.game.halt is Halt.NO_PEOPLE
    assert "Only computers are left" in alone.posts()[-1].content
    await alone.press(alone.dealer, Verb.JOIN)
    assert not alone.game.halt


async def test_a_computer_takes_the_place_of_a_third_who_has_left(discord):
    club = Club(discord, 3)
    await club.start()
    await club.slash(club.illustrator, "game leave")
    await club.breathe()
    await club.press(club.dealer, Verb.ADD_COMPUTER)
    assert (club.game.halt, club.said("**🤖 Pixel** joins")) == (None, 1)


@pytest.mark.parametrize(
    ("packs", "said"), [("sayings", "Computers cannot play here"), ("ideas", "may end early")]
)
async def test_the_lobby_owns_up_to_a_pack_with_few_doodles(alone, packs, said):
    await alone.gather(packs=packs, computers=2)
    assert said in text_of(alone.posts()[-1])


async def test_a_lone_player_is_offered_and_told_only_what_holds_for_them(alone):
    await alone.start(computers=2)
    await alone.discord.wait(HEAD_START + 6)
    assert Verb.COUNT not in verbs(alone.posts()[-1])
    assert "/game join" not in alone.posts()[-1].content
    await alone.slash(alone.dealer, "game pause")
    assert "becomes the dealer" not in privately(await alone.press(alone.dealer, Verb.LEAVE))


async def test_a_person_cannot_pass_for_a_computer(discord):
    club = Club(discord, members=[discord.add_member("🤖 Pixel")])
    await club.gather()
    assert names(club) == ["Pixel"]


async def test_whoever_left_a_game_with_computers_can_call_its_rematch(alone):
    await alone.start(computers=2)
    await alone.slash(alone.dealer, "game leave")
    await alone.end()
    await alone.press(alone.dealer, Verb.REMATCH)
    assert (alone.game.phase, names(alone)) == (Phase.LOBBY, ["Ada", "🤖 Pixel", "🤖 Blip"])


async def test_removing_a_computer_edits_the_lobby_through_its_press(alone):
    await alone.gather(computers=1)
    before = len(alone.env.http_requests)
    await alone.press(alone.dealer, Verb.REMOVE_COMPUTER)
    answered, edited = (request.path for request in alone.env.http_requests[before:])
    assert (answered.split("/")[1], edited.split("/")[1]) == ("interactions", "webhooks")
    assert "Pixel" not in text_of(alone.posts()[-1])
