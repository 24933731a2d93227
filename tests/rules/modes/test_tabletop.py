"""The tabletop game, rule by rule."""

import pytest

from bot.rules.model import actions, events
from bot.rules.model.cards import Message, Receiver
from bot.rules.model.moderation_events import TakenDown
from bot.rules.model.refusals import Reason
from bot.rules.model.views import Outcome, Phase
from bot.rules.play import visibility
from tests.rules.table import DECK, TEACHER, Table, person


def test_a_game_needs_three_players():
    table = Table(2)
    assert table.refuses(table.power, actions.Start) is Reason.TOO_FEW_PLAYERS
    table.join(3)
    table.power(actions.Start)
    assert table.game.phase is Phase.DRAWING


def test_a_table_seats_twenty():
    table = Table(19)
    table.join(20)
    assert table.refuses(table.join, 21) is Reason.TABLE_FULL


def test_a_game_needs_twenty_messages():
    short = Table(deck=DECK[:19])
    assert short.refuses(short.power, actions.Start) is Reason.TOO_FEW_CARDS
    assert Table.started(deck=DECK[:20]).game.turn == 1


def test_only_the_dealer_or_a_moderator_starts():
    table = Table()
    assert table.refuses(table.power, actions.Start, by=2) is Reason.NOT_DEALER
    table.power(actions.Start, by=77, moderator=True)
    assert table.refuses(table.power, actions.Start) is Reason.ALREADY_STARTED


def test_players_sit_in_the_order_they_joined():
    table = Table(1)
    for user in (7, 3, 5):
        table.join(user)
    assert [player.person.id for player in table.game.players] == [1, 7, 3, 5]
    assert table.refuses(table.join, 3) is Reason.ALREADY_SEATED


def test_the_player_on_the_dealers_left_sends_first():
    assert Table.started().sender == 2


def test_a_dealer_who_only_deals_has_no_seat_and_sees_every_hand():
    table = Table.started(dealer_plays=False)
    assert table.sender == 1
    assert table.game.player(TEACHER) is None
    assert visibility.hand(table.game, table.round, TEACHER).messages == ("thing 100",)


def test_a_dealer_who_only_deals_cannot_lose_that_role_by_pressing_join():
    table = Table.started(dealer_plays=False)
    assert table.refuses(table.join, TEACHER) is Reason.ONLY_DEALING


def test_each_player_gets_as_many_sheets_as_there_are_players():
    assert [player.sheets for player in Table.started(6).game.players] == [6] * 6


def test_only_a_sketch_that_is_sent_uses_a_sheet():
    table = Table.started(4)
    table.time_out()
    table.succeed()
    assert [player.sheets for player in table.game.players] == [4, 4, 3, 4]


def test_whoever_has_to_draw_and_has_no_paper_gets_a_fresh_stack():
    table = Table.started(3, cards_to_win=10)
    for _ in range(9):
        table.succeed()
    assert table.sender == 2
    assert [player.sheets for player in table.game.players] == [0, 3, 0]


def test_the_sender_draws_one_card_of_each_deck():
    table = Table.started(5, Receiver.RIGHT, noise=["fog"])
    hand = table.last(events.HandDealt)
    assert (hand.to, hand.hand.messages) == (2, ("thing 100",))
    assert (hand.hand.round.noise.name, hand.hand.round.receiver_card) == ("Fog", Receiver.RIGHT)


def test_the_message_is_secret_from_all_but_the_sender():
    table = Table.started()
    for user in (1, 3, 4, 5):
        assert table.refuses(visibility.hand, table.game, table.round, user) is Reason.NO_HAND
    assert [event.to for event in table.events if "thing 100" in repr(event)] == [2]


def test_only_the_sender_sends_and_only_once():
    table = Table.started()
    assert table.refuses(table.draw, 3) is Reason.NOT_ILLUSTRATOR
    first, second = table.arrive(), table.arrive()
    table.play(actions.SketchReady, 2, second)
    assert table.refuses(table.play, actions.SketchReady, 2, first) is Reason.ALREADY_SENT


def test_only_the_receivers_guesses_count():
    table = Table.started()
    assert table.refuses(table.guess, "thing 100") is Reason.NO_SKETCH_YET
    table.draw()
    for user in (2, 4):
        assert table.refuses(table.guess, "thing 100", user) is Reason.NOT_RECEIVER


def test_a_right_guess_in_round_1_scores_15_and_the_receiver_keeps_the_card():
    table = Table.started()
    table.draw()
    for wrong in ("cat", "dog", "fish", "bird"):
        table.guess(wrong)
    table.guess("thing 100")
    assert (table.seat(2).sender_points, table.seat(2).cards) == (15, 0)
    assert (table.seat(3).sender_points, table.seat(3).cards, table.seat(3).total) == (0, 1, 10)


def test_after_a_right_guess_the_turn_goes_to_the_senders_left():
    table = Table.started(5, Receiver.RIGHT)
    table.succeed()
    assert (table.game.turn, table.sender) == (2, 3)


def test_a_card_won_as_a_group_is_credited_to_all_and_the_guesser_is_noted():
    table = Table.started(5, Receiver.TWO_LEFT)
    table.draw()
    table.guess("thing 100", by=4)
    assert [(table.seat(user).cards, table.seat(user).guessed) for user in (3, 4)] == [
        (1, ()),
        (1, ("thing 100",)),
    ]


def test_a_round_goes_on_until_all_receivers_give_up():
    table = Table.started(5, Receiver.TWO_LEFT)
    table.draw()
    table.play(actions.GiveUp, 3)
    assert table.refuses(table.guess, "thing 100", 3) is Reason.GAVE_UP
    table.play(actions.GiveUp, 4)
    assert table.round.number == 2


def test_an_onlooker_leaves_one_sealed_guess_which_scores_nothing_and_opens_when_the_turn_is_over():
    table = Table.started()
    table.draw()
    assert table.play(actions.Seal, 5, person(5), "thing 100") == []
    assert table.refuses(table.play, actions.Seal, 5, person(5), "other") is Reason.ALREADY_SEALED
    assert table.refuses(table.play, actions.Seal, 2, person(2), "thing 100") is Reason.KNOWS_THE_MESSAGE
    table.time_out()
    assert table.last(events.RoundEnded).story is None
    table.miss()
    (sealed,) = table.last(events.RoundEnded).story.rounds[0].sealed
    assert (sealed.by.id, sealed.right, table.seat(5).total) == (5, True, 0)


def test_receivers_who_miss_become_the_senders_with_the_first_message_and_three_new_cards():
    table = Table.started(5, Receiver.LEFT, Receiver.RIGHT, noise=["fog", "echo"])
    table.miss()
    first, second = table.game.rounds
    assert (second.turn, second.number, second.senders, second.card) == (1, 2, (3,), Receiver.RIGHT)
    assert second.noise != first.noise
    assert table.last(events.HandDealt).hand.messages == ("thing 100", "thing 101")


def test_a_missed_message_stays_secret_from_all_but_its_sender_and_receivers():
    table = Table.started(5, Receiver.TWO_LEFT)
    table.miss()
    table.play(actions.TakePencil, 4)
    table.draw()
    assert {event.to for event in table.events if "thing 100" in repr(event)} == {2, 3, 4}
    assert {event.to for event in table.events if "thing 101" in repr(event)} == {3, 4}


def test_a_lone_sender_has_no_huddle():
    table = Table.started()
    table.miss()
    assert (table.game.phase, table.sender) == (Phase.DRAWING, 3)
    assert table.refuses(table.play, actions.Talk, 3, "hello?") is Reason.NO_HUDDLE


def test_the_huddle_ends_when_a_member_takes_the_pencil_and_only_that_one_draws():
    table = Table.started(5, Receiver.TWO_LEFT)
    table.miss()
    assert table.refuses(table.draw, 3) is Reason.STILL_HUDDLING
    assert table.refuses(table.play, actions.TakePencil, 5) is Reason.NO_HUDDLE
    table.play(actions.TakePencil, 4)
    assert table.refuses(table.play, actions.TakePencil, 3) is Reason.PENCIL_TAKEN
    assert table.refuses(table.draw, 3) is Reason.NOT_ILLUSTRATOR


def test_the_group_talks_in_private_also_while_the_illustrator_draws():
    table = Table.started(6, Receiver.LEFT_HALF)
    table.miss()
    assert [event.to for event in table.play(actions.Talk, 3, "a boat?")] == [4, 5]
    table.play(actions.TakePencil, 3)
    assert [event.to for event in table.play(actions.Talk, 5, "bigger!")] == [3, 4]
    assert table.refuses(table.play, actions.Talk, 2, "psst") is Reason.NO_HUDDLE


def test_a_pencil_that_nobody_takes_goes_to_whoever_has_drawn_least():
    table = Table.started(5, *[Receiver.LEFT] * 4, Receiver.TWO_LEFT)
    table.succeed()
    table.skip_until(1)
    table.miss()
    assert table.round.senders == (2, 3)
    table.time_out()
    assert table.sender == 3


def test_on_a_tie_the_pencil_goes_clockwise_from_the_round_1_sender():
    table = Table.started(5, Receiver.NEIGHBOURS)
    table.miss()
    assert set(table.round.senders) == {1, 3}
    table.time_out()
    assert table.sender == 3


def test_both_right_in_round_2_scores_25_for_each_sender_and_gives_each_receiver_both_cards():
    table = Table.started(6, Receiver.TWO_LEFT, Receiver.TWO_LEFT)
    table.miss()
    table.play(actions.TakePencil, 3)
    table.draw()
    table.guess("thing 101", by=6)
    assert table.game.phase is Phase.GUESSING
    table.guess("thing 100", by=5)
    assert {user: table.seat(user).sender_points for user in (2, 3, 4)} == {2: 0, 3: 25, 4: 25}
    assert [table.seat(user).cards for user in range(1, 7)] == [0, 0, 0, 0, 2, 2]


def test_both_messages_may_be_named_in_one_guess():
    table = Table.started(deck=[Message("cat"), Message("umbrella"), *DECK])
    table.miss()
    table.draw()
    table.guess("a cat holding an umbrella")
    assert table.seat(4).cards == 2


def test_after_both_right_the_turn_goes_to_the_round_1_senders_left():
    table = Table.started(5, Receiver.RIGHT)
    table.miss()
    table.succeed()
    assert table.sender == 3


@pytest.mark.parametrize("found", [[], ["thing 100"], ["thing 101", "thing 101"]])
def test_a_miss_in_round_2_leaves_both_cards_dead(found):
    table = Table.started()
    table.miss()
    table.draw()
    for text in found:
        table.guess(text)
    table.time_out()
    assert [table.seat(user).total for user in range(1, 6)] == [0] * 5
    assert table.last(events.RoundEnded).story.rounds[1].messages == ("thing 100", "thing 101")


def test_after_a_miss_in_round_2_the_player_two_places_left_of_the_round_1_sender_is_up():
    table = Table.started(6, Receiver.RIGHT)
    table.miss()
    table.miss()
    assert table.sender == 4
    table.succeed()
    assert table.sender == 5


def test_noise_is_dealt_without_repeats_and_reshuffled_when_it_runs_out():
    keys = ["echo", "fog", "torn"]
    table = Table.started(noise=keys)
    for _ in range(5):
        table.succeed()
    dealt = [round_.noise.key for round_ in table.game.rounds]
    assert sorted(dealt[:3]) == sorted(dealt[3:]) == keys


def test_with_every_card_turned_off_the_game_is_played_without_noise():
    table = Table.started(noise=["fog", "echo"], noise_off=("fog", "echo"))
    assert table.round.noise is None


def test_a_card_that_means_nothing_on_paper_is_dealt_only_with_the_canvas():
    assert Table.started(noise=["mirror-pen"], canvas=False).round.noise is None
    assert Table.started(noise=["mirror-pen"], canvas=True).round.noise.key == "mirror-pen"


def test_a_turns_two_messages_never_accept_the_same_guess():
    couch = Message("couch", also=("sofa",))
    table = Table.started(deck=[Message("sofa"), couch, *DECK])
    table.miss()
    assert table.round.messages[1].text == "thing 100"
    assert table.game.messages[0] == couch


def test_with_no_second_card_to_go_with_it_the_first_is_dead_and_play_goes_one_to_the_left():
    table = Table.started(deck=[Message(card.text, also=("object",)) for card in DECK])
    table.miss()
    assert (table.game.turn, table.sender) == (2, 3)


def test_a_sender_may_count_a_guess_that_the_bot_did_not_take():
    table = Table.started()
    table.draw()
    table.guess("settee")
    guess = table.round.guesses[0].id
    assert table.refuses(table.play, actions.Count, 3, 0, guess=guess) is Reason.NOT_COUNTER
    table.play(actions.Count, 2, 0, guess=guess)
    told = table.last(events.Counted)
    assert (told.by.id, told.guesser.id, told.text) == (2, 3, "settee")
    assert table.seat(3).guessed == ("thing 100",)
    assert table.last(events.RoundEnded).story.rounds[0].wrong == ()


def test_a_dealer_who_only_deals_may_count_what_a_receiver_said_aloud():
    table = Table.started(dealer_plays=False)
    table.draw()
    assert table.refuses(table.play, actions.Count, TEACHER, 0, speaker=4) is Reason.NOTHING_TO_COUNT
    table.play(actions.Count, TEACHER, 0, speaker=2)
    assert (table.seat(1).sender_points, table.seat(2).cards) == (15, 1)


def test_a_server_can_turn_counting_off():
    table = Table.started(counting=False)
    table.draw()
    assert table.refuses(table.play, actions.Count, 2, 0, speaker=3) is Reason.COUNTING_OFF


def test_a_move_that_names_an_old_round_changes_nothing():
    table = Table.started()
    old = table.round.key
    table.succeed()
    table.draw()
    assert table.refuses(table.do, actions.Guess(9, "thing 101", by=4, round=old)) is Reason.ROUND_OVER


def test_a_guess_that_arrives_twice_counts_once():
    table = Table.started(noise=["three-guesses"])
    table.draw()
    table.play(actions.Guess, 3, 500, "cat")
    assert table.refuses(table.play, actions.Guess, 3, 500, "cat") is Reason.REPEATED


@pytest.mark.parametrize("text", ["", "  \n ", "x" * 201])
def test_an_empty_or_endless_guess_is_refused(text):
    table = Table.started()
    table.draw()
    assert table.refuses(table.guess, text) is Reason.BAD_TEXT


def test_the_best_wrong_guesses_are_near_misses_first_and_no_chatter():
    table = Table.started(deck=[Message("horse"), *DECK])
    table.draw()
    for text in ("what on earth is that", "cow", "Cow", "house", "horse"):
        table.guess(text)
    wrong = table.last(events.RoundEnded).story.rounds[0].wrong
    assert [said.text for said in wrong] == ["house", "Cow"]


def test_taking_down_the_sketch_being_guessed_kills_its_card():
    table = Table.started()
    table.draw()
    assert table.refuses(table.power, actions.TakeDown, 11, by=4) is Reason.NOT_DEALER
    table.power(actions.TakeDown, 11)
    told = table.last(events.RoundEnded).story.rounds[0]
    assert (told.taken_down, told.outcome, table.sender) == (True, Outcome.UNSENT, 3)
    assert table.refuses(table.power, actions.TakeDown, 11) is Reason.NO_SUCH_SKETCH


def test_taking_down_an_old_sketch_takes_the_one_drawn_on_it_and_keeps_the_points():
    table = Table.started()
    table.miss()
    table.succeed()
    table.power(actions.TakeDown, 11)
    assert table.last(TakenDown).rounds == (11, 12)
    assert (table.seat(3).sender_points, table.game.turn) == (25, 2)
