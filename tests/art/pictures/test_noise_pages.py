import pytest
from msgspec.structs import replace

from bot.art.picture import Sketch
from bot.art.pictures.noise_pages import draw_noise_page, noise_pages
from bot.decks.noise import noise_cards
from bot.rules.model.noise_tally import noise_tallies
from bot.rules.model.views import Outcome, Story
from tests.art.lettering_log import read
from tests.art.pictures import table_views as views
from tests.art.pictures.table_views import area_of, flat

MISSED, RECEIVED = Outcome.MISSED, Outcome.RECEIVED
FIRST, SECOND = Sketch(flat("magenta"), flat("cyan")), Sketch(flat("lime"), flat("yellow"))


def turns(*rounds, **options):
    return [
        views.party_story(views.people(4), outcome, turn=turn, noises=(noise,), **options)
        for turn, (noise, outcome) in enumerate(rounds, 1)
    ]


def page(stories, sketches):
    (rows,) = noise_pages(noise_tallies(stories))
    return read(draw_noise_page, rows, sketches, page=1, pages=1)


def test_a_miss_and_a_find_are_each_shown_as_drawn_and_as_received_at_half_the_width():
    stories = turns(("fog", RECEIVED), ("fog", RECEIVED), ("fog", MISSED))
    picture = page(stories, {(1, 1): FIRST, (3, 1): SECOND})
    assert all(area_of(picture.image, colour) > 480**2 for colour in ("magenta", "cyan", "lime", "yellow"))
    assert {"What the noise did", "Fog", "Got through: 2 of 3", "kite"} <= set(picture.texts)
    assert picture.where("whale").y < picture.where("Received! +15").y


def test_a_card_that_leaves_the_picture_alone_shows_one_sketch():
    picture = page(turns(("dots", MISSED)), {(1, 1): FIRST})
    assert area_of(picture.image, "magenta") > 300**2
    assert {"Dots only", "Got through: 0 of 1", "kite", "whale"} <= set(picture.texts)
    assert "As received" not in picture.texts


@pytest.mark.parametrize("noise", ["fog", "dots"])
def test_a_sketch_that_was_taken_down_is_counted_and_not_shown(noise):
    (story,) = turns((noise, MISSED))
    picture = page([Story(1, (replace(story.rounds[0], taken_down=True),))], {(1, 1): FIRST})
    assert area_of(picture.image, "magenta") == area_of(picture.image, "cyan") == 0
    assert "Got through: 0 of 1" in picture.texts


def test_a_game_without_noise_has_no_such_page():
    assert noise_pages(noise_tallies(turns((None, RECEIVED)))) == []


def test_the_largest_game_has_every_card_once_on_a_few_pages():
    pages = noise_pages(noise_tallies(turns(*[(key, MISSED) for key in noise_cards()] * 6)))
    assert sorted(tally.noise.key for rows in pages for row in rows for tally in row) == sorted(noise_cards())
    assert len(pages) == 7


def test_awkward_text_and_two_hundred_sketches_with_one_card_fit():
    awkward = {"messages": views.AWKWARD_WORDS, "guesses": views.AWKWARD_WORDS}
    picture = page(turns(("fog", MISSED), *[("dots", MISSED)] * 200, **awkward), {})
    assert "Got through: 0 of 200" in picture.texts
