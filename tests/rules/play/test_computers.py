"""Computer players, as far as the rules go."""

import json
from itertools import permutations

import pytest

from bot.decks.noise import noise_cards
from bot.rules.apply import rematch
from bot.rules.model import actions, events
from bot.rules.model.cards import Message, NoiseKind, Receiver
from bot.rules.model.plans import Plan
from bot.rules.model.refusals import Reason
from bot.rules.model.settings import TABLE_MODES, GameMode, Settings
from bot.rules.model.views import Cause, Halt, Phase, Presence
from bot.rules.play.computer_moves import Drawing, Guessing, pause_after, pending
from bot.rules.play.guesses import KEPT_GUESSES
from bot.rules.play.record import record
from bot.rules.play.results import results
from tests.rules.computers import WRONG, guess_it_out, lobby, make, next_move, seats, started
from tests.rules.table import DECK, DOODLES, TEACHER, person

# Seats


def test_the_dealer_adds_and_removes_computers_in_the_lobby():
    table = lobby(1, 2)
    assert table.refuses(table.power, actions.RemoveComputer) is Reason.NO_COMPUTER
    assert table.refuses(table.power, actions.AddComputers, False, DOODLES, by=2) is Reason.NOT_DEALER
    for _ in range(8):
        table.power(actions.AddComputers, False, DOODLES)
    assert table.refuses(table.power, actions.AddComputers, False, DOODLES) is Reason.TOO_MANY_COMPUTERS
    table.power(actions.RemoveComputer)
    assert seats(table) == [1, 2, -1, -2, -3, -4, -5, -6, -7]
    assert all(who.name.startswith("🤖 ") for who in table.last(events.Lobby).players[2:])
    table.power(actions.Start)
    assert table.refuses(table.power, actions.AddComputers, False, DOODLES) is Reason.ALREADY_STARTED
    assert table.refuses(table.power, actions.RemoveComputer) is Reason.ALREADY_STARTED


@pytest.mark.parametrize(("people", "computers"), [((1,), [-1, -2]), ((1, 2), [-1]), ((1, 2, 3, 4), [])])
def test_filling_the_seats_makes_three(people, computers):
    table = lobby(*people)
    table.power(actions.AddComputers, True, DOODLES)
    assert seats(table) == [*people, *computers]


@pytest.mark.parametrize(
    ("seated", "dealer", "first"),
    [((1, -1, -2), 1, 1), ((-1, -2, 2), TEACHER, 2), ((1, -1, 2), 1, -1), ((-1, -2, -3), TEACHER, -1)],
)
def test_one_person_among_computers_sends_first(seated, dealer, first):
    assert started(*seated, dealer=dealer).sender == first


def test_a_computer_needs_a_free_seat_and_four_doodles():
    full = lobby(*range(1, 21))
    assert full.refuses(full.power, actions.AddComputers, False, DOODLES) is Reason.TABLE_FULL
    table = lobby(1)
    table.power(actions.AddComputers, False, DOODLES[:7])
    assert table.refuses(table.power, actions.AddComputers, False, DOODLES[:7]) is Reason.TOO_FEW_DOODLES


def test_a_computer_can_be_the_third_that_a_paused_game_waits_for():
    table = started(1, 2, 3)
    played = table.round.messages[0]
    table.leave(2)
    assert table.game.halt is Halt.TOO_FEW
    table.power(actions.AddComputers, False, (played, *DOODLES[1:]))
    assert (table.game.halt, table.game.turn) == (None, 2)
    assert played not in table.game.doodles


def test_a_computer_is_never_the_dealer():
    table = started(1, -1, -2, 2)
    table.leave(1)
    assert table.game.dealer.id == 2
    assert Plan(person(1), tuple(map(person, (1, -1, 2))), Settings()).without(1).dealer.id == 2
    assert Plan(person(1), tuple(map(person, (1, -1, -2))), Settings()).without(1) is None


def test_a_lobby_closes_when_its_last_person_leaves():
    table = lobby(1, -1, -2)
    table.leave(1)
    assert table.last(events.LobbyClosed).ending is events.Ending.DESERTED


@pytest.mark.parametrize("mode", TABLE_MODES)
def test_a_game_with_no_person_present_pauses_until_one_joins(mode):
    table = started(1, -1, -2, -3, mode=mode)
    table.leave(1)
    assert table.game.halt is Halt.NO_PEOPLE
    assert not list(pending(table.game))
    assert table.refuses(table.power, actions.Resume) is Reason.NO_PEOPLE
    table.join(7)
    assert (table.game.halt, table.game.dealer.id) == (None, 7)
    assert list(pending(table.game))


def test_computers_do_not_play_on_once_their_only_person_is_away():
    table = started(1, -1, -2)
    while not table.game.halt:
        table.time_out()
    assert table.game.halt is Halt.NO_PEOPLE
    assert [player.presence for player in table.game.players] == [Presence.AWAY, Presence.HERE, Presence.HERE]


def test_a_dealer_who_only_deals_can_watch_computers_play():
    table = started(-1, -2, -3, dealer=TEACHER)
    assert isinstance(next_move(table), Drawing)
    table.leave(TEACHER)
    assert table.last(events.GameEnded).ending is events.Ending.DESERTED


# Drawing


def test_a_computer_is_dealt_only_doodles_and_noise_on_the_line_or_the_clock():
    table, dealt = started(1, -1, -2, noise=noise_cards(), cards_to_win=10), []
    for _ in range(10):
        dealt.append((table.sender, table.round.messages[0], table.round.noise.kind))
        table.power(actions.Skip)
    assert all((message in DOODLES) == (sender < 0) for sender, message, _ in dealt)
    assert {kind for sender, _, kind in dealt if sender < 0} <= {NoiseKind.LINE, NoiseKind.CLOCK}
    assert {kind for sender, _, kind in dealt if sender > 0} - {NoiseKind.LINE, NoiseKind.CLOCK}


def test_with_only_noise_on_the_hand_a_computer_has_none():
    table = started(1, -1, 2, noise=["one-line"])
    assert table.round.noise is None
    table.power(actions.Skip)
    assert table.round.noise.key == "one-line"


def test_the_tabletop_game_ends_when_the_doodles_run_out():
    table = started(1, -1, -2, doodles=DOODLES[:3])
    while not table.over:
        table.power(actions.Skip)
    assert table.last(events.GameEnded).ending is events.Ending.NO_DOODLES


def test_at_a_party_doodles_come_round_again():
    table = started(1, -1, -2, doodles=DOODLES[:8], mode=GameMode.PARTY, cards_to_win=10)
    while table.game.party.wave < 7:
        for round_ in table.game.live:
            make(table, Drawing(round_.illustrator, round_.key, 0, 0, round_.messages[0]))
        for round_ in table.game.live:
            table.do(
                actions.Guess(
                    next(table.ids), round_.messages[0].text, by=round_.receivers[0], round=round_.key
                )
            )
    drawn = [round_.messages[0] for round_ in table.game.rounds if round_.illustrator < 0]
    assert drawn == [*DOODLES[:8], *DOODLES[:6]]


def test_a_computer_leaves_the_pencil_to_a_person():
    table = started(1, 2, -1, 3, 4, cards=[Receiver.TWO_LEFT], noise=["one-line"])
    table.miss()
    assert (table.game.phase, table.round.senders, table.sender) == (Phase.DRAWING, (-1, 3), 3)
    assert table.round.noise
    assert table.refuses(table.play, actions.Talk, 3, "hello?") is Reason.NO_HUDDLE
    table.leave(3)
    assert table.last(events.RoundEnded).cause is Cause.SENDER_LEFT


def test_people_huddle_without_the_computer_of_their_group():
    table = started(1, 2, -1, 3, 4, 5, cards=[Receiver.ALL_BUT_RIGHT])
    table.miss()
    assert (table.game.phase, table.game.must_act) == (Phase.HUDDLE, (3, 4, 5))
    table.time_out()
    assert table.sender == 3


def test_computers_that_miss_add_a_doodle_without_a_huddle():
    table = started(1, 2, -1, -2, cards=[Receiver.TWO_LEFT])
    table.miss()
    move = next_move(table)
    assert (move.by, move.message) == (-1, DOODLES[0])
    assert table.round.messages[0] not in DOODLES


def test_a_computer_whose_picture_came_to_nothing_tries_again_ever_more_slowly():
    table, waits = started(1, -1, 2), []
    table.wait(6)
    for _ in range(3):
        picture = table.arrive()
        assert not list(pending(table.game))
        table.do(actions.SketchLost(picture, table.round.key))
        waits.append(next_move(table).not_before - table.now)
    assert waits == [2, 8, 32]
    assert not table.all(events.Notice)


# Guessing


def test_what_a_computer_guesses_from_is_the_same_whatever_the_secret():
    moves = []
    for secret in "red herring", "blue whale":
        table = started(1, 2, -1, deck=[Message(secret), *DECK])
        assert table.round.messages[0].text == secret
        table.draw()
        moves.append(next_move(table))
    assert moves[0] == moves[1]
    assert isinstance(moves[0], Guessing)


def test_a_computer_makes_five_guesses_in_the_channel_and_gives_up():
    table = started(1, 2, -1)
    table.draw()
    assert guess_it_out(table) == [(-1, text) for text in WRONG[:5]]
    assert table.last(events.RoundEnded).cause is Cause.GAVE_UP


def test_computers_of_a_group_take_turns_and_repeat_nobody():
    table = started(1, 2, -1, -2, 3, 4, cards=[Receiver.LEFT_HALF])
    table.draw()
    table.guess(WRONG[1].upper(), by=3)
    assert guess_it_out(table) == [
        (-1, WRONG[0]),
        (-2, WRONG[2]),
        (-1, WRONG[3]),
        (-2, WRONG[4]),
        (-1, WRONG[5]),
    ]
    assert [notice.who.id for notice in table.all(events.Notice)] == [-2, -1]
    assert table.game.must_act == (3,)


def test_in_round_2_a_computer_has_five_guesses_for_each_message():
    table = started(1, 2, 3, -1, deck=[Message("kite"), *DECK])
    table.miss()
    table.draw()
    single = ["ant", "kite", "bee", "cow", "dog", "elk"]
    said = [text for _, text in guess_it_out(table, [single, WRONG])]
    assert said == ["ant", WRONG[0], "kite", *WRONG[1:5]]


def test_two_messages_of_one_length_are_guessed_at_in_turn():
    table = started(1, 2, 3, -1)
    table.miss()
    table.draw()
    said = [text for _, text in guess_it_out(table, [WRONG[::2], WRONG[1::2]])]
    assert said == WRONG[:10]


CARDS = {
    "en": (Message("ice cream", language="en"), WRONG),
    "ja": (Message("くじら", language="ja"), [f"ねこ{number}" for number in range(30)]),
    "de": (Message("Wal", language="de"), [f"Tier{number}" for number in range(30)]),
}


@pytest.mark.parametrize("languages", list(permutations(CARDS, 2)))
def test_messages_in_two_languages_get_five_guesses_each(languages):
    (first, for_first), (second, for_second) = map(CARDS.get, languages)
    table = started(1, 2, 3, -1, deck=[first, second, *DECK])
    table.miss()
    table.draw()
    assert table.round.messages == (first, second)
    said = []
    while table.game.phase is Phase.GUESSING:
        move = next_move(table)
        assert 1 <= pause_after(move, table.now) <= 3
        make(table, move, [for_first, for_second])
        said = [event.text for event in table.all(events.GuessEchoed)]
    assert sorted(said) == sorted(for_first[:5] + for_second[:5])


def test_a_flood_of_peoples_guesses_earns_a_computer_no_more():
    table = started(1, 2, -1, 3, cards=[Receiver.TWO_LEFT])
    table.draw()
    for _ in range(5):
        make(table, next_move(table))
    for number in range(KEPT_GUESSES):
        table.guess(f"no {number}", by=3)
    assert len(guess_it_out(table)) == 5


def go_blind(table):
    while moves := list(pending(table.game)):
        if isinstance(moves[0], Drawing):
            return
        make(table, moves[0], [()] * len(moves[0].words))


def news(table):
    return [notice.news for notice in table.all(events.Notice)]


@pytest.mark.parametrize("number", [1, 2])
def test_a_round_that_no_receiver_could_see_is_nobodys_miss(number):
    table = started(1, 2, -1, -2) if number == 1 else started(1, 2, 3, -1)
    if number == 2:
        table.miss()
    table.draw()
    go_blind(table)
    ended = table.last(events.RoundEnded)
    assert (ended.cause, ended.places, ended.round.number) == (Cause.UNSEEN, 1, number)
    assert ended.story.rounds[-1].cut_short
    assert news(table) == [events.News.BLIND]
    assert sum(result.sketches for result in results(table.game)) == number - 1


def test_people_who_receive_beside_blind_computers_play_the_round_out():
    table = started(1, 2, -1, -2, 3, 4, cards=[Receiver.LEFT_HALF])
    table.draw()
    go_blind(table)
    assert (table.game.must_act, news(table)) == ((3,), [events.News.BLIND])
    table.play(actions.GiveUp, 3)
    assert (table.last(events.RoundEnded).cause, table.round.number) == (Cause.GAVE_UP, 2)


def test_a_party_is_told_once_of_blind_computers_and_their_rounds_are_not_missed():
    table = started(1, -1, -2, mode=GameMode.PARTY)
    for round_ in table.game.live:
        make(table, Drawing(round_.illustrator, round_.key, 0, 0, None))
    go_blind(table)
    table.time_out()
    assert news(table) == [events.News.BLIND]
    assert {r.receivers[0]: r.cut_short for r in table.game.rounds[:3]} == {1: False, -1: True, -2: True}
    assert [round_.senders for round_ in table.game.live if round_.number == 2] == [(1,)]


@pytest.mark.parametrize(("noise", "wait"), [((), 30), (("three-guesses",), 45)])
def test_in_a_group_people_guess_first(noise, wait):
    table = started(1, 2, -1, 3, cards=[Receiver.TWO_LEFT], noise=noise)
    table.draw()
    assert next_move(table).not_before == table.now + wait
    table.play(actions.GiveUp, 3)
    assert next_move(table).not_before == table.now + 3


def test_a_computer_hurries_when_time_is_short():
    table = started(1, 2, -1)
    table.draw()
    move = next_move(table)
    assert [pause_after(move, move.deadline - left) for left in (60, 12, 2)] == [3, 2, 1]


def test_a_computer_says_nothing_aloud_but_its_guess_can_be_counted():
    table = started(1, 2, -1)
    table.draw()
    assert table.refuses(table.play, actions.Count, 2, 0, speaker=-1) is Reason.NOTHING_TO_COUNT
    make(table, next_move(table))
    table.play(actions.Count, 2, 0, guess=table.round.guesses[0].id)
    assert table.seat(-1).cards == 1


def test_a_partys_last_call_goes_by_its_people():
    table = started(1, -1, -2, -3, mode=GameMode.PARTY)
    for move in list(pending(table.game)):
        make(table, move)
    assert table.time_left == 90


# Afterwards


@pytest.mark.parametrize(
    ("people", "leaving", "ranked"),
    [((1,), (), False), ((1, 2), (), False), ((1, 2, 3), (2, 3), False), ((1, 2, 3), (), True)],
)
def test_computers_have_no_results_and_a_game_is_ranked_if_three_people_drew(people, leaving, ranked):
    table = started(*people, -1, -2)
    table.leave(*leaving)
    while not table.over:
        table.succeed()
    assert {result.user: result.ranked for result in results(table.game)} == dict.fromkeys(people, ranked)
    assert json.loads(record(table.game))["computers"] == ["-1", "-2"]


@pytest.mark.parametrize("action", [actions.Forget(1), actions.Kick(1, by=person(9), moderator=True)])
def test_computers_do_not_wait_for_a_last_person_who_is_gone_for_good(action):
    table = started(1, -1, -2)
    table.do(action)
    assert table.last(events.GameEnded).ending is events.Ending.DESERTED


def test_a_rematch_seats_the_computers_again_also_for_a_last_person_who_left():
    table = started(1, -1, -2)
    assert [who.id for who in rematch(table.game).players] == [1, -1, -2]
    table.leave(1)
    assert [who.id for who in rematch(table.game).players] == [1, -1, -2]
    table.do(actions.Forget(1))
    assert rematch(table.game) is None
