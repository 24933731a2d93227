"""Side guesses, applause and the awards."""

import pytest
from msgspec.structs import replace

from bot.rules.judge import Verdict
from bot.rules.model import actions, events
from bot.rules.model.incoming import Standing
from bot.rules.model.plans import Plan
from bot.rules.model.refusals import Reason
from bot.rules.model.safeguards import UnfitWords
from bot.rules.model.settings import GameMode, Settings
from bot.rules.model.show_views import Awards
from bot.rules.model.told import Told
from bot.rules.model.views import Phase
from bot.rules.modes import party_show_view, party_sides, party_view
from bot.rules.play import second_look
from bot.rules.play.guesses import KEPT_GUESSES
from bot.rules.play.scoring import score_card
from tests.rules.party import EVERYONE, Party
from tests.rules.table import person


def two_are_done(size=6):
    """Each sends to the next. Players 2 and 4 have found theirs, and hold each other's."""
    table = Party.started(size).reach(Phase.GUESSING)
    table.find(2, 4)
    return table


def side(table, user):
    return party_view.view(table.game, user).side


def side_guess(table, user, text):
    (judged,) = table.do(actions.SideGuess(next(table.ids), text, by=user, round=side(table, user).round.key))
    return judged


def applaud(table, user, key, text=None):
    round_ = table.game.round(key)
    guess = next((g.id for g in round_.guesses + round_.side_guesses if g.text == text), None)
    return table.do(actions.Applaud(guess, by=user, round=key))[0].count


def awards(table):
    table.power(actions.End)
    given = table.all(events.AwardsGiven)
    return given[0].awards if given else Awards()


def test_only_who_is_done_gets_a_sketch_and_only_a_won_one_that_they_do_not_know():
    table = Party.started(6).reach(Phase.GUESSING)
    table.give_up(1, 3)
    assert side(table, 3) is None
    table.find(2)
    won = table.sent_to(2).key
    assert [user for user in range(1, 7) if side(table, user)] == [3]
    assert side(table, 3).round.key == won
    assert table.sent_to(2).messages[0].text not in repr(side(table, 3))
    assert [party_view.may_see(table.game, 3, won, noisy=noisy) for noisy in (True, False)] == [True, False]
    assert not party_view.may_see(table.game, 5, won, noisy=True)
    for user, key in ((5, won), (1, won), (3, table.sent_to(1).key), (3, table.sent_to(6).key)):
        table.refuses(table.do, actions.SideGuess(99, "cat", by=user, round=key))


def test_whoever_drew_a_round_1_is_not_handed_its_round_2():
    table = Party.started(5)
    table.play_wave(missing=[2])
    table.reach(Phase.GUESSING).give_up(1, 4)
    table.find(table.route[2])
    assert (side(table, 1), side(table, 4).round.number) == (None, 2)


def test_side_guesses_score_nothing_tell_nobody_and_hold_nobody_up():
    table, plain = two_are_done(), two_are_done()
    table.events.clear()
    assert side_guess(table, 2, table.sent_to(4).messages[0].text).verdicts == (Verdict.RIGHT,)
    assert side(table, 2).standing is Standing.FOUND
    assert not table.all(Told)
    assert table.game.timer == plain.game.timer
    assert score_card(table.reach(Phase.SHOW).game) == score_card(plain.reach(Phase.SHOW).game)


def test_a_side_guesser_has_three_tries_and_the_sketch_stays_until_they_put_it_away():
    table = two_are_done()
    key = side(table, 2).round.key
    table.find(6)
    assert [side_guess(table, 2, text).guesses_left for text in ("hat", "moon", "boat")] == [2, 1, 0]
    assert table.refuses(side_guess, table, 2, "cat") is Reason.DONE_GUESSING
    assert side(table, 2).round.key == key
    for _ in range(2):
        table.do(actions.NextSide(by=2, round=key))
    assert (side(table, 2).round.key, side(table, 2).guesses) == (table.sent_to(6).key, ())


def test_side_guessers_are_spread_over_the_won_sketches():
    table = Party.started(20).reach(Phase.GUESSING)
    table.find(2, 4, 6)
    table.give_up(*range(8, 17))
    assert [len(table.sent_to(user).sides) for user in (2, 4, 6)] == [4, 4, 4]


def test_side_guesses_feed_the_show_unless_they_are_unfit():
    table = two_are_done(5)
    table.game = replace(table.game, unfit=UnfitWords(("rude",)))
    for text in ("potato", "rude", table.sent_to(4).messages[0].text):
        side_guess(table, 2, text)
    table.play_wave()
    told = table.last(events.RoundTold)
    assert [(quip.said.text, quip.side) for quip in told.guesses] == [("potato", True)]
    assert told.also_found == (person(2),)


def test_applause_is_once_each_and_never_for_ones_own_or_for_what_one_has_not_seen():
    table = two_are_done()
    key = table.sent_to(4).key
    side_guess(table, 2, "potato")
    assert [applaud(table, user, key) for user in (4, 2, 2)] == [1, 2, 2]
    assert table.refuses(applaud, table, 3, key) is Reason.OWN_APPLAUSE
    assert table.refuses(applaud, table, 5, key) is Reason.NOTHING_TO_APPLAUD
    assert table.refuses(applaud, table, 5, table.sent_to(5).key) is Reason.NOTHING_TO_APPLAUD
    table.play_wave()
    assert table.refuses(applaud, table, 2, key, "potato") is Reason.OWN_APPLAUSE
    assert table.refuses(applaud, table, 77, key) is Reason.NOT_PLAYING
    right = table.game.round(key).messages[0].text
    assert table.refuses(applaud, table, 5, key, right) is Reason.NOTHING_TO_APPLAUD
    assert (applaud(table, 5, key), applaud(table, 3, key, "potato")) == (3, 1)


def test_the_most_applauded_turn_is_staged_last_and_longest():
    table = Party.started(30).reach(Phase.GUESSING)
    table.guess("potato", 9)
    table.find(20)
    favourite = table.sent_to(20).key
    applaud(table, 20, favourite)
    beats = [beat for beat in table.reach(Phase.SHOW).game.party.beats if beat.round]
    assert beats[-1].round == favourite
    assert beats[-1].seconds == max(beat.seconds for beat in beats if beat.kind is beats[-1].kind) > 3


@pytest.mark.parametrize(("text", "flood"), [("a dog riding a bicycle", 0), ("potato", KEPT_GUESSES)])
def test_an_applauded_guess_reaches_the_awards_however_long_or_early_it_is(text, flood):
    table = Party.started().reach(Phase.GUESSING)
    table.find(1)
    for said in (*"abcdefg", text):
        table.guess(said, 2)
    applaud(table, 1, table.sent_by(1).key, text)
    for number in range(flood):
        table.guess(f"wrong {number}", 2)
    assert len(table.sent_by(1).guesses) <= KEPT_GUESSES
    table.play_wave()
    assert table.last(events.RoundTold).guesses[-1].said.text == awards(table).guess.said.text == text


def applauded_party():
    """Player 3's sketch and player 2's "potato" lead, and player 1's sketch is second."""
    table = two_are_done()
    side_guess(table, 2, "potato")
    side_guess(table, 4, table.sent_to(2).messages[0].text)
    best, second = table.sent_by(3).key, table.sent_by(1).key
    table.play_wave()
    for user, key, text in ((5, best, None), (6, best, None), (4, second, None), (5, best, "potato")):
        applaud(table, user, key, text)
    return table, best


def test_applause_decides_the_awards_and_no_points():
    table, best = applauded_party()
    won = awards(table)
    assert (won.sketch.told.round.key, won.sketch.applause) == (best, 2)
    assert (won.guess.said.text, won.guess.said.by.id, won.guess.applause) == ("potato", 2, 1)
    assert (won.eye.who, won.eye.found) == ((person(4),), 2)
    assert table.winners() == [1, 2, 3, 4, 5, 6]


@pytest.mark.parametrize("how", ["report", "void", "take down", "kick"])
@pytest.mark.parametrize("after_the_end", [False, True])
def test_a_sketch_that_is_withdrawn_wins_nothing(how, after_the_end):
    table, best = applauded_party()
    if after_the_end:
        awards(table)
    if how == "void" and after_the_end:
        table.game = replace(table.game, rounds=table.game.rounds[:6])  # only the last wave can be
    table.do(
        {
            "report": actions.Report(person(5), by=5, round=best),
            "void": actions.Void(best, by=person(1)),
            "take down": actions.TakeDown(best, by=person(1)),
            "kick": actions.Kick(3, by=person(1)),
        }[how]
    )
    if not after_the_end:
        awards(table)
    won = second_look.as_it_stands(table.game, table.last(events.AwardsGiven)).awards
    assert (won.sketch.told.round.senders, won.guess) == ((person(1),), None)


def test_a_kick_takes_side_guesses_and_applause_along():
    table, _ = applauded_party()
    posted = next(event for event in table.all(events.RoundTold) if event.guesses)
    table.power(actions.Kick, 2)
    table.power(actions.Kick, 5)
    turns = party_show_view.browse(table.game, 1, latest=False)
    assert "potato" not in repr((turns, second_look.as_it_stands(table.game, posted), table.game))
    assert awards(table).sketch.applause == 1


def test_without_applause_the_best_sketch_is_the_one_that_most_people_got():
    table = two_are_done()
    side_guess(table, 2, table.sent_to(4).messages[0].text)
    side_guess(table, 4, "potato")
    table.play_wave()
    won = awards(table)
    assert (won.sketch.told.round.senders, won.sketch.applause, won.guess) == ((person(3),), 0, None)


def test_the_sharpest_eye_is_shared_by_those_with_as_many_finds_and_as_few_misses():
    table = Party.started(4).reach(Phase.GUESSING)
    table.guess("hat", 1)
    table.play_wave(missing=[2])
    assert awards(table).eye.who == (person(3), person(4))


def test_a_party_in_which_nothing_got_through_has_no_awards():
    table = Party.started(4).reach(Phase.SHOW, missing=EVERYONE)
    assert awards(table) == Awards()


def test_computers_get_no_side_guesses_and_no_award_for_a_doodle_or_their_eyes():
    plan = Plan(person(1), tuple(map(person, (1, -1, -2))), Settings(mode=GameMode.PARTY))
    table = Party.started(plan=plan).reach(Phase.GUESSING)
    table.find(-1, -2)
    assert not any(party_sides.held(table.game, user) for user in (-1, -2))
    doodle = table.sent_to(1).key
    table.play_wave()
    applaud(table, 1, doodle)
    won = awards(table)
    assert (won.sketch.told.round.senders, won.eye.who) == ((person(1),), (person(1),))
