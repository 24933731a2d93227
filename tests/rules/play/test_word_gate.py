"""Which typed words reach the other players."""

import re
from pathlib import Path

import msgspec
import pytest
from msgspec.structs import replace

from bot.rules import word_filter
from bot.rules.model import actions, events
from bot.rules.model.cards import Message, Receiver
from bot.rules.model.refusals import Reason
from bot.rules.model.safeguards import UnfitWords
from bot.rules.model.told import Told
from bot.rules.model.typed_words import MASK, typed_in
from bot.rules.modes import party_view
from bot.rules.play import visibility
from bot.rules.play.second_look import as_it_stands
from bot.rules.play.word_gate import WordGate
from tests.rules.party import Party
from tests.rules.table import Table, person

UNFIT = ["shit", "f u c k", "discord.gg/abcd", "https://x.example"]


def leaked(shown, texts=UNFIT):
    written = msgspec.json.encode(shown).decode()
    return [text for text in texts if text in written]


def add_words(table, *words):
    table.game = replace(table.game, unfit=UnfitWords(words))


def test_only_the_gate_declares_text_fit():
    root = Path(__file__).parents[3]
    sources = [*root.glob("bot/**/*.py"), *root.glob("cogs/**/*.py")]
    declaring = re.compile(r"(?<!class )\bFit\(|cast\(Fit")
    found = {path.name for path in sources if declaring.search(path.read_text("utf-8"))}
    assert found == {"word_gate.py", "typed_words.py"}  # which has the mask


def test_unfit_guesses_reach_neither_the_sender_nor_any_post_and_take_no_place_among_the_best():
    table = Table.started()
    table.draw()
    for text in (*UNFIT, *(f"fine {letter}" for letter in "abcdef")):
        table.guess(text)
    table.play(actions.Seal, 5, person(5), UNFIT[0])
    assert len(visibility.watch(table.game, table.round, table.sender).guesses) == 6
    table.name_all()
    table.power(actions.End)
    (told,) = table.all(events.RoundEnded)[0].story.rounds
    assert (len(told.wrong), told.more_wrong, told.sealed) == (6, 0, ())
    assert leaked(table.events) == []


def test_an_unfit_guess_can_win_and_is_masked():
    table = Table.started(deck=[Message(f"thing {n}", also=("kite",)) for n in range(100, 130)])
    add_words(table, "is it")
    table.draw()
    table.guess("is it a kite")
    assert table.seat(2).sender_points == 15
    table.power(actions.End)
    assert typed_in(table.last(events.Album)) == ()
    assert table.last(events.Album).stories[0].rounds[0].guesses[0].text == MASK


def test_the_table_learns_that_an_unfit_guess_was_used_up():
    table = Table.started(noise=["three-guesses"])
    table.draw()
    table.guess("fine")
    table.guess(UNFIT[0])
    (echo,) = table.all(events.GuessEchoed)
    assert (echo.text, echo.judged.guesses_left) == (MASK, 1)


def test_unfit_talk_is_refused_and_earlier_talk_follows_the_servers_words():
    table = Table.started(5, Receiver.TWO_LEFT)
    table.miss()
    assert table.refuses(table.play, actions.Talk, 3, UNFIT[0]) is Reason.UNFIT_WORDS
    table.play(actions.Talk, 3, "a turnip")
    assert len(visibility.talk(table.game, table.round)) == 1
    add_words(table, "turnip")
    assert visibility.talk(table.game, table.round) == ()
    assert as_it_stands(table.game, table.last(events.Talked)).said.text == MASK


def test_at_a_party_only_its_author_sees_an_unfit_guess_and_it_does_not_win_the_finale():
    party = Party.started(3)
    party.send()
    troll, honest = party.route[1], party.route[2]
    for text in UNFIT:
        party.guess(text, troll)
    party.guess("a fine try", honest)
    finale = party.sent_by(2).turn
    party.find(1)
    assert leaked(party_view.view(party.game, troll)) == UNFIT
    assert party_view.view(party.game, 1).outgoing.watch.guesses == ()
    party.find()
    party.time_out()
    assert party.shown()[-1] == finale
    assert leaked(party.events) == []


def test_a_word_that_is_added_later_leaves_the_posts_that_are_still_to_be_sent():
    party = Party.started(3)
    party.send()
    for user in party.game.must_act:
        party.guess("a turnip", user)
        party.guess("a swede", user)
    party.find(1)
    party.play(actions.Count, 1, 0, guess=party.sent_by(1).guesses[0].id)
    party.play_wave()
    party.power(actions.End)
    told = [event for event in party.events if isinstance(event, Told)]
    assert leaked(told, ["turnip"])
    add_words(party, "turnip")
    again = [as_it_stands(party.game, event) for event in told]
    assert leaked(again, ["turnip", "swede"]) == ["swede"]


@pytest.mark.parametrize(
    ("text", "unfit", "language", "passes"),
    [
        ("shit", UnfitWords(), None, False),
        ("shit", UnfitWords(built_in=False), None, True),
        ("discord.gg/abcd", UnfitWords(built_in=False), None, False),
        ("Scheiße", UnfitWords(), "de", False),
        ("thing 250", UnfitWords(("thing",)), None, True),
        ("that thing", UnfitWords(("thing",)), None, False),
    ],
)
def test_the_gate_follows_the_server_the_language_and_the_deck(text, unfit, language, passes):
    game = replace(Table.started(language=language).game, unfit=unfit)
    assert WordGate(game).passed(text) == (text if passes else None)


def test_rude_guesses_do_not_have_the_deck_read_again(monkeypatch):
    game = replace(Table.started().game, messages=(Message("a card of this deck alone"),))
    folded, fold = [], word_filter.fold
    monkeypatch.setattr(word_filter, "fold", lambda text, own: folded.append(text) or fold(text, own))
    for text in ("shit one", "shit two", "shit one"):
        assert WordGate(game).passed(text) is None
    assert sum("this deck alone" in text for text in folded) == 1
