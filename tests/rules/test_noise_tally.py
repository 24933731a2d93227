from msgspec.structs import replace

from bot.rules.model.noise_tally import noise_tallies
from bot.rules.model.views import Outcome, Story
from tests.art.pictures import table_views as views

MISSED, RECEIVED = Outcome.MISSED, Outcome.RECEIVED


def turns(*rounds):
    """A turn of one round for each card and outcome."""
    return [
        views.story(views.people(4), outcome, turn=turn, noises=(noise,))
        for turn, (noise, outcome) in enumerate(rounds, 1)
    ]


def changed(story, **changes):
    return Story(story.turn, (replace(story.rounds[0], **changes),))


def counts(stories):
    return [(tally.noise.key, tally.through, tally.sent) for tally in noise_tallies(stories)]


def test_cards_that_alter_the_picture_come_first_and_the_hardest_leads():
    stories = turns(
        ("dots", MISSED), ("fog", RECEIVED), ("torn", MISSED), ("torn", RECEIVED), ("rush", RECEIVED)
    )
    assert counts(stories) == [("torn", 1, 2), ("fog", 1, 1), ("dots", 0, 1), ("rush", 1, 1)]


def test_each_round_of_a_turn_counts_for_its_own_card():
    assert counts([views.story(views.people(4), MISSED, RECEIVED)]) == [("fog", 0, 1), ("jigsaw", 1, 1)]


def test_a_round_without_noise_or_a_sketch_or_an_end_says_nothing_of_a_card():
    *stories, last = turns((None, RECEIVED), ("fog", Outcome.UNSENT), ("fog", MISSED))
    assert counts([*stories, changed(last, cut_short=True)]) == []


def test_a_void_round_says_nothing_of_its_card():
    assert counts([changed(*turns(("fog", RECEIVED)), void=True)]) == []


def test_examples_begin_with_a_miss_and_a_find():
    (tally,) = noise_tallies(
        turns(*(("fog", each) for each in (RECEIVED, RECEIVED, RECEIVED, MISSED, MISSED)))
    )
    assert [told.round.turn for told in tally.examples] == [4, 1, 5, 2, 3]


def test_a_sketch_that_was_taken_down_counts_but_is_no_example():
    (tally,) = noise_tallies([changed(*turns(("fog", RECEIVED)), taken_down=True)])
    assert (tally.through, tally.sent, tally.examples) == (1, 1, ())
