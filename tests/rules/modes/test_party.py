"""The party's rules, one by one. "On your left" is the next number up."""

from collections import Counter

import pytest

from bot.decks.noise import noise_cards
from bot.rules.model import actions, events
from bot.rules.model.cards import Message, NoiseKind, Receiver, Verdict
from bot.rules.model.events import Ending, News
from bot.rules.model.refusals import Reason
from bot.rules.model.settings import GameMode, Pace, Settings
from bot.rules.model.told import sketches_in
from bot.rules.model.views import Outcome, Phase
from bot.rules.play import visibility
from tests.rules.party import EVERYONE, Party
from tests.rules.table import DECK, TEACHER, Table, person

HOUR = 3600


def test_the_tabletop_game_is_the_default():
    assert Settings().mode is GameMode.TABLETOP


def test_a_party_seats_three_to_forty():
    assert (two := Party(2)).refuses(two.power, actions.Start) is Reason.TOO_FEW_PLAYERS
    table = Party(39)
    table.join(40)
    assert table.refuses(table.join, 41) is Reason.PARTY_FULL
    assert table.refuses(table.power, actions.SwitchMode, GameMode.TABLETOP) is Reason.TOO_MANY_FOR_TABLETOP
    table.power(actions.Start)
    assert len(table.game.live) == 40


# Draw


@pytest.mark.parametrize(
    ("card", "receivers"),
    [
        (Receiver.LEFT, [2, 3, 4, 5, 6, 1]),
        (Receiver.RIGHT, [6, 1, 2, 3, 4, 5]),
        (Receiver.SECOND_LEFT, [3, 4, 5, 6, 1, 2]),
        (Receiver.SECOND_RIGHT, [5, 6, 1, 2, 3, 4]),
        (Receiver.ACROSS, [4, 5, 6, 1, 2, 3]),
    ],
)
def test_one_receiver_card_is_turned_for_everyone(card, receivers):
    table = Party.started(6, card)
    assert table.route == dict(enumerate(receivers, 1))
    assert table.last(events.Stage).card is card


def test_everyone_is_dealt_a_message_and_a_noise_card_of_their_own():
    hands = Party.started(6, noise=noise_cards()).all(events.HandDealt)
    assert [(dealt.to, dealt.hand.round.illustrator.id) for dealt in hands] == [(n, n) for n in range(1, 7)]
    assert len({dealt.hand.messages for dealt in hands}) == len({d.hand.round.noise for d in hands}) == 6


def test_whoever_missed_a_round_1_draws_its_round_2_and_the_others_start_new_turns():
    table = Party.started(4)
    first = table.sent_to(3)
    table.play_wave(missing=[3])
    assert [(round_.turn, round_.number) for round_ in table.wave] == [(5, 1), (6, 1), (2, 2), (7, 1)]
    dealt = next(hand for hand in reversed(table.all(events.HandDealt)) if hand.to == 3)
    old, new = dealt.hand.messages
    assert old == first.messages[0].text != new
    assert sketches_in(dealt) == [first.key]
    assert table.last(events.WaveEnded).second == (person(3),)


def test_a_sketch_can_be_replaced_until_the_stage_ends():
    table = Party.started(3)
    table.send(1, 1, 2)
    assert table.game.player(1).sheets == 2
    replacement = table.arrive(1)
    table.send(3)
    assert table.phase is Phase.DRAWING
    table.play(actions.SketchReady, 1, replacement)
    assert table.phase is Phase.GUESSING
    assert table.refuses(table.send, 1) is Reason.ALREADY_SENT


@pytest.mark.parametrize("pace", [Pace.NORMAL, Pace.BY_POST])
@pytest.mark.parametrize("fate", [actions.SketchRefused, actions.SketchLost])
def test_a_replacement_that_comes_to_nothing_leaves_the_first_sketch(fate, pace):
    table = Party.started(3, pace=pace)
    table.send(1, 2)
    replacement = table.arrive(1)
    table.send(3)
    table.do(fate(replacement, table.sent_by(1).key))
    if fate is actions.SketchLost:  # its player is told, and may send it again
        assert table.notices(News.SKETCH_LOST) == [(1, events.CHANNEL)]
        table.time_out()
    assert (table.phase, len(table.game.must_act)) == (Phase.GUESSING, 3)


# Guess


def test_each_sketch_goes_to_its_receiver_alone():
    table = Party.started(4).reach(Phase.GUESSING)
    assert {shown.round.illustrator.id: shown.to for shown in table.all(events.SketchShown)} == table.route
    theirs = table.sent_to(2)
    assert table.refuses(visibility.sketch_dealt, table.game, theirs, 3) is Reason.NOT_RECEIVER
    assert table.refuses(table.do, actions.Guess(0, "cat", by=3, round=theirs.key)) is Reason.NOT_RECEIVER


def test_a_guess_typed_in_the_channel_counts():
    table = Party.started().reach(Phase.GUESSING)
    assert table.guess(table.sent_to(2).messages[0].text, 2, typed=True).verdicts == (Verdict.RIGHT,)
    assert table.refuses(table.guess, "hooray", 2, typed=True) is Reason.DONE_GUESSING


def test_whoever_is_done_can_watch_the_guesses_at_their_sketch_and_count_one():
    table = Party.started().reach(Phase.GUESSING)
    table.guess("settee", 2)
    (guess,) = table.sent_by(1).guesses
    assert table.refuses(visibility.watch, table.game, table.sent_by(1), 1) is Reason.GUESS_FIRST
    assert table.refuses(table.play, actions.Count, 1, 0, guess.id) is Reason.GUESS_FIRST
    table.give_up(1, 2)
    assert [attempt.text for attempt in visibility.watch(table.game, table.sent_by(1), 1).guesses] == [
        "settee"
    ]
    assert table.refuses(visibility.watch, table.game, table.sent_by(3), 1) is Reason.NO_HAND
    table.play(actions.Count, 1, 0, guess.id)
    assert table.last(events.Counted).to == 2
    table.play_wave()
    assert (table.seat(1).sender_points, table.seat(2).cards) == (15, 1)
    assert [(said.by.id, said.text) for said in table.story(1).rounds[0].counted] == [(1, "settee")]


def test_a_dealer_who_only_deals_sees_every_hand_and_may_count():
    table = Party.started(3, dealer_plays=False).reach(Phase.GUESSING)
    assert sorted(table.route) == [1, 2, 3]
    for round_ in table.wave:
        assert visibility.hand(table.game, round_, TEACHER).messages == (round_.messages[0].text,)
        table.do(actions.Count(0, speaker=round_.receivers[0], by=TEACHER, round=round_.key))
    assert [table.seat(user).total for user in (1, 2, 3)] == [25, 25, 25]


def test_cards_rounds_and_points_are_those_of_the_tabletop_game():
    table = Party.started(4)
    table.play_wave(missing=[2, 3])
    assert [(s.cards, s.sender_points) for s in map(table.seat, (1, 2, 3, 4))] == [
        (1, 0),
        (0, 0),
        (0, 15),
        (1, 15),
    ]
    table.send()
    table.find(3)
    table.guess(table.sent_to(4).messages[1].text, 4)  # one of two is worth nothing
    table.give_up()
    assert [(s.cards, s.sender_points) for s in map(table.seat, (1, 2, 3, 4))] == [
        (1, 0),
        (0, 25),
        (2, 15),
        (1, 15),
    ]
    table.time_out()
    assert [round_.number for round_ in table.wave] == [2, 2, 1, 1]


def test_there_are_no_huddles_or_sealed_guesses():
    table = Party.started(4)
    table.play_wave(missing=EVERYONE)
    assert table.phase is Phase.DRAWING
    assert table.refuses(table.play, actions.Talk, 1, "an idea") is Reason.NO_HUDDLE
    table.send()
    sealed = actions.Seal(person(50), "cat", by=50, round=table.sent_by(1).key)
    assert table.refuses(table.do, sealed) is Reason.NOT_PLAYING


# The table of rulings


def test_a_card_that_would_bring_a_round_2_to_its_round_1_sender_is_passed_over():
    table = Party.started(6, Receiver.LEFT, Receiver.RIGHT, Receiver.ACROSS)
    table.play_wave(missing=[2])
    assert (table.sent_by(2).card, table.sent_by(2).number) == (Receiver.ACROSS, 2)


def test_if_no_card_serves_the_one_that_spoils_fewest_is_taken_and_those_turns_are_dead():
    table = Party.started(6, Receiver.ACROSS, Receiver.LEFT)
    table.reach(Phase.SHOW, missing=[1, 4])
    table.leave(3, 5, 6)
    table.time_out()
    # 1 and 4 each hold the other's turn, and at a table of three one of them must send to the other.
    assert table.route == {1: 2, 2: 4, 4: 1}
    assert [table.sent_by(user).number for user in (1, 4)] == [2, 1]
    table.play_wave()
    assert [told.outcome for told in table.story(1).rounds] == [Outcome.MISSED]


def test_a_round_2_does_not_go_to_a_dealer_who_saw_its_first_message_and_has_since_sat_down():
    table = Party.started(4, Receiver.LEFT, Receiver.LEFT, Receiver.SECOND_LEFT, dealer_plays=False)
    table.reach(Phase.SHOW, missing=[4]).leave(TEACHER)
    table.join(TEACHER)
    table.time_out()
    assert (table.sent_by(4).number, table.sent_to(TEACHER).number) == (2, 1)


@pytest.mark.parametrize("phase", [Phase.DRAWING, Phase.GUESSING])
def test_a_stage_ends_when_everyone_is_done_or_the_timer_ends(phase):
    table = Party.started(3).reach(phase)
    done = table.send if phase is Phase.DRAWING else table.find
    done(1, 2)
    waiting = table.game
    assert table.phase is phase
    done(3)
    assert table.phase is not phase
    table.game = waiting
    table.wait(table.time_left - 1)
    assert table.phase is phase
    table.time_out()
    assert table.phase is not phase


@pytest.mark.parametrize(("size", "most"), [(4, 3), (5, 4), (8, 6), (40, 30)])
@pytest.mark.parametrize(("phase", "full", "left"), [(Phase.DRAWING, 90, 30), (Phase.GUESSING, 45, 15)])
def test_once_three_quarters_are_done_at_most_30_seconds_of_drawing_or_15_of_guessing_are_left(
    size, most, phase, full, left
):
    table = Party.started(size).reach(phase)
    done = table.send if phase is Phase.DRAWING else table.give_up
    if phase is Phase.DRAWING:
        table.use_canvas(*range(most + 1, size + 1))
    done(*range(1, most))
    assert table.time_left == full
    table.events.clear()
    done(most)
    assert table.time_left == left
    told = {post.to: post.deadline for post in table.all(events.Live)}
    assert told == dict.fromkeys([events.CHANNEL, *range(most + 1, size + 1)], table.now + left)


def last_calls(table):
    calls = (event for event in table.all(events.TimeRunningOut) if event.last_call)
    return [([who.id for who in call.who], call.seconds) for call in calls]


def test_while_an_awaited_player_is_not_on_the_canvas_the_last_call_is_60_seconds_and_they_are_told():
    table = Party.started(8)
    table.use_canvas(7)
    table.send(*range(1, 7))
    assert (table.time_left, last_calls(table)) == (60, [([8], 60)])
    table.send(8)
    assert (table.time_left, last_calls(table)) == (30, [([8], 60)])


def test_taking_up_the_canvas_after_the_last_call_costs_no_time():
    table = Party.started(4)
    table.send(1, 2, 3)
    table.use_canvas(4)
    assert table.time_left == 60


def test_the_canvas_counts_only_in_the_wave_in_which_it_was_used_and_while_it_is_on():
    table = Party.started(4)
    table.use_canvas(4)
    table.play_wave()
    table.send(1, 2, 3)
    assert table.time_left == 60
    table = Party.started(4)
    table.use_canvas(4)
    table.do(actions.SwitchCanvas(on=False))
    table.send(1, 2, 3)
    assert (table.time_left, last_calls(table)) == (60, [([4], 60)])


def test_the_last_call_never_adds_time_and_is_not_made_by_post():
    table = Party.started(4)
    table.wait(80)
    table.send(1, 2, 3)
    assert table.time_left == 10
    table = Party.started(4, pace=Pace.BY_POST)
    table.send(1, 2, 3)
    assert table.time_left == 36 * HOUR


@pytest.mark.parametrize(
    ("options", "seconds"),
    [
        ({"pace": Pace.QUICK}, [60, 30, 80, 40, 60, 30]),
        ({"pace": Pace.NORMAL}, [90, 45, 120, 60, 90, 45]),
        ({"canvas": False}, [120, 45, 150, 60, 120, 45]),
        ({"pace": Pace.BY_POST}, [36 * HOUR] * 6),
    ],
)
def test_each_pace_has_its_party_timers_with_a_third_more_in_a_wave_with_a_round_2(options, seconds):
    table, seen = Party.started(**options), []
    for missing in ([2], [], []):
        seen += [table.time_left, table.reach(Phase.GUESSING).time_left]
        table.play_wave(missing)
    assert seen == seconds


def test_a_stages_timer_waits_for_its_posts():
    table = Party(4)
    table.do(actions.Start(by=person(1)), deliver=False)
    posts = [post for post in table.all(events.Live) if not isinstance(post, events.Lobby)]
    assert [(post.to, post.timer, post.deadline) for post in posts] == [
        (to, table.game.timer.serial, None) for to in range(5)
    ]


def test_the_post_that_says_who_is_awaited_is_rewritten_sparingly():
    table = Party.started(40)
    table.events.clear()
    for user in range(1, 25):
        table.send(user)
        table.wait(1)
    assert [len(stage.awaited) for stage in table.all(events.Stage)] == [32, 24, 16]


def test_of_the_noise_on_the_clock_only_three_guesses_is_dealt():
    dealt = {round_.noise for round_ in Party.started(40, noise=noise_cards()).wave}
    clock = [key for key, card in noise_cards().items() if card.kind is NoiseKind.CLOCK]
    assert {card.key for card in dealt} & set(clock) <= {"three-guesses"}
    table = Party.started(noise=clock).reach(Phase.GUESSING)
    assert {round_.noise.key for round_ in table.wave} == {"three-guesses"}
    assert [table.guess(word, 2).guesses_left for word in ("cat", "dog", "hen")] == [2, 1, 0]
    assert sorted(table.game.must_act) == [1, 3, 4, 5]


def test_each_player_can_swap_a_new_message_once_a_game_before_sending():
    table = Party.started(4)
    old = table.sent_by(1).messages
    (dealt,) = table.play(actions.Swap, 1)
    assert table.sent_by(1).messages != old
    assert (dealt.to, dealt.hand.messages, dealt.can_swap) == (1, (table.sent_by(1).messages[0].text,), False)
    table.send(2)
    assert table.refuses(table.play, actions.Swap, 2) is Reason.NO_SWAP
    table.play_wave(missing=[2])
    assert table.refuses(table.play, actions.Swap, 1) is Reason.NO_SWAP
    first, new = table.sent_by(2).messages
    table.play(actions.Swap, 2)
    assert table.sent_by(2).messages[0] == first
    assert table.sent_by(2).messages[1] not in (first, new)


def test_the_tabletop_game_has_no_swap():
    table = Table.started()
    assert table.refuses(table.play, actions.Swap, table.sender) is Reason.NO_SWAP


@pytest.mark.parametrize("number", [1, 2])
def test_with_no_sketch_the_cards_are_dead_and_the_receiver_starts_a_new_turn(number):
    table = Party.started(4)
    table.play_wave(missing=[1] * (number - 1))
    unsent = table.sent_by(1)
    table.send(2, 3, 4)
    table.time_out()
    assert 2 not in table.game.must_act
    assert table.notices(News.NO_SKETCH) == [(1, 2)]
    table.play_wave()
    assert [told.outcome for told in table.story(unsent.turn).rounds][number - 1 :] == [Outcome.UNSENT]
    assert (table.seat(2).cards, table.sent_by(2).number) == (1, 1)


@pytest.mark.parametrize(("size", "words"), [(28, 30), (40, 20), (3, 20)])
def test_message_is_reshuffled_and_nobody_is_sent_a_message_that_they_are_drawing(size, words):
    table = Party(size, deck=DECK[:words], cards_to_win=10)
    table.power(actions.Start)
    assert max(Counter(round_.messages for round_ in table.wave).values()) == -(-size // words)
    while not table.over:
        wave = table.game.party.wave
        if wave == 2:
            for user in table.route:
                table.play(actions.Swap, user)
        for user in table.route:
            drawn = table.sent_by(user).messages
            assert len(set(drawn)) == len(drawn)
            assert not set(drawn) & set(table.sent_to(user).messages)
        missing = [user for user in table.route if (user + wave) % 3 == 0]
        seconds = {user for user in missing if table.sent_to(user).number == 1}
        table.play_wave(missing)
        assert table.over or {r.senders[0] for r in table.wave if r.number == 2} == seconds
    assert table.last(events.GameEnded).ending is Ending.CARDS


def test_a_slip_in_spelling_is_forgiven_though_the_card_is_back_in_the_deck():
    deck = [Message("elephant"), *DECK[:19]]
    table = Party.started(40, deck=deck).reach(Phase.GUESSING)
    assert deck[0] in table.game.messages
    assert table.guess("elefant", 2).verdicts == (Verdict.RIGHT,)


def test_a_slip_that_is_another_players_card_is_not_right():
    table = Party.started(deck=[Message("tiger"), Message("Tigger"), *DECK]).reach(Phase.GUESSING)
    assert table.guess("tigger", 2).verdicts == (Verdict.CLOSE,)
