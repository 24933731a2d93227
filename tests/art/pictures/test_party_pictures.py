from itertools import cycle
from random import Random

import pytest
from msgspec.structs import replace
from PIL import Image

from bot.art.picture import Sketch
from bot.art.pictures.album import PAGE_LIMIT, draw_album_page
from bot.art.pictures.gallery import draw_gallery
from bot.art.pictures.hand import draw_hand
from bot.art.pictures.party_album import draw_party_page, party_album_pages
from bot.art.pictures.reveal import draw_reveal
from bot.art.pictures.score_card import draw_score_card
from bot.art.toolkit.lettering import fit_line
from bot.decks.packs import built_in_packs, translated_codes
from bot.language import using
from bot.language.shipped import language
from bot.rules.model.names import apart
from bot.rules.model.views import Hand, Outcome, Person, Story
from tests.art.lettering_log import read
from tests.art.pictures import table_views as views
from tests.art.pictures.table_views import area_of, flat, party_story

PLAYERS = views.people(6)
SCORES = views.score_card(PLAYERS, final=True)
FIRST, SECOND = Sketch(flat("magenta"), flat("cyan")), Sketch(flat("lime"), flat("yellow"))
TWO_ROUNDS = party_story(PLAYERS, Outcome.MISSED, Outcome.RECEIVED)


def party(turns, players=PLAYERS, **options):
    kinds = cycle([(Outcome.RECEIVED,), *((Outcome.MISSED, second) for second in Outcome)])
    return [party_story(players, *next(kinds), turn=n, wave=n // 6 + 2, **options) for n in range(turns)]


def sketches_of(stories, sketch=FIRST):
    return {(story.turn, told.round.number): sketch for story in stories for told in story.rounds}


def test_a_hand_says_its_wave():
    hand = Hand(TWO_ROUNDS.rounds[1].round, ("kite", "whale"))
    assert "Wave 2 · Round 2" in read(draw_hand, hand).texts


def test_a_tile_has_the_last_sketch_large_and_round_1_and_the_noise_small():
    picture = read(draw_gallery, [TWO_ROUNDS], {(4, 1): FIRST, (4, 2): SECOND})
    assert area_of(picture.image, "lime") > 220_000
    assert area_of(picture.image, "yellow") > 18_000 > area_of(picture.image, "magenta") > 3_000
    assert {"kite + lighthouse", "whale", "Jigsaw"} <= set(picture.texts)
    assert picture.where("Ana").x < picture.where("Ben").x < picture.where("Chidi").x


@pytest.mark.parametrize(("turns", "on_a_phone"), [(4, 80), (12, 52), (20, 39)])
def test_a_tile_names_its_noise_and_shows_what_was_received_at_half_the_size(turns, on_a_phone):
    stories = [TWO_ROUNDS, *party(turns + 4, noises=(None, None))[5:]]
    picture = read(draw_party_page, stories, {(4, 1): FIRST, (4, 2): SECOND}, page=2, pages=2, scores=SCORES)
    assert "Jigsaw" in picture.texts
    assert area_of(picture.image, "yellow") ** 0.5 * 390 / picture.image.width > on_a_phone - 2


@pytest.mark.parametrize(("down", "gone", "kept"), [(1, "magenta", "lime"), (2, "lime", "magenta")])
def test_a_tile_never_shows_a_sketch_that_was_taken_down(down, gone, kept):
    rounds = tuple(replace(told, taken_down=told.round.number == down) for told in TWO_ROUNDS.rounds)
    image = read(draw_gallery, [Story(4, rounds)], {(4, 1): FIRST, (4, 2): SECOND}).image
    assert area_of(image, gone) == 0
    assert area_of(image, kept) > 220_000


@pytest.mark.parametrize(("turns", "pages"), [(0, 0), (1, 1), (7, 2), (16, 4), (17, 2), (49, 3), (200, 10)])
def test_every_turn_is_on_one_of_a_few_pages(turns, pages):
    stories = party(turns)
    split = party_album_pages(stories)
    assert [story for page in split for story in page] == stories
    assert len(split) == pages


def test_no_page_is_empty_or_has_more_than_a_page_holds():
    stories = party(260)
    assert all(0 < len(page) <= 20 for turns in range(260) for page in party_album_pages(stories[:turns]))


def test_the_album_goes_by_the_wave_in_which_a_turn_ended_and_skips_turns_without_a_sketch():
    late = party_story(PLAYERS, Outcome.MISSED, Outcome.MISSED, turn=1, wave=2)
    early = party_story(PLAYERS, Outcome.RECEIVED, turn=2, wave=1)
    (page,) = party_album_pages([late, early, party_story(PLAYERS, Outcome.UNSENT, turn=3, wave=1)])
    assert page == [early, late]
    picture = read(draw_party_page, page, sketches_of(page), page=1, pages=1, scores=SCORES)
    assert picture.where("Wave 1").x < picture.where("Wave 2").x
    assert "Dmitri wins!" in picture.texts


@pytest.mark.parametrize("turns", [4, 12, 20])
def test_awkward_text_fits(turns):
    awkward = {"messages": views.AWKWARD_WORDS, "guesses": views.AWKWARD_WORDS}
    stories = party(turns, views.people(6, views.AWKWARD_NAMES), **awkward)
    found = sketches_of(stories[1:])
    assert "WWWW" in read(draw_party_page, stories, found, page=2, pages=2, scores=SCORES).prose
    assert "WWWW" in read(draw_gallery, stories[:4], found).prose


def test_the_fullest_page_of_the_noisiest_sketches_fits_ten_to_an_upload():
    speckle = Image.frombytes("RGB", (372, 372), Random(1).randbytes(372 * 372 * 3))
    data, stories = views.encoded(speckle.point(lambda level: 255 * (level > 127))), party(20)
    found = sketches_of(stories, Sketch(data, data))
    assert len(draw_party_page(stories, found, page=1, pages=8, scores=SCORES)) < PAGE_LIMIT


@pytest.mark.parametrize("code", ["en", *sorted(translated_codes())])
def test_the_two_longest_sayings_are_whole_on_the_smallest_tile_and_elsewhere(code):
    cards = {card.text for card in built_in_packs(code)["sayings"]}
    longest = sorted(cards, key=lambda card: (fit_line(card, 9999, 27).width, card))[-2:]
    story = party_story(PLAYERS, Outcome.MISSED, Outcome.RECEIVED, messages=longest)
    options = {"page": 2, "pages": 2, "scores": SCORES}
    with using(language(code)):
        pictures = (
            read(draw_party_page, [story, *party(12)], {}, **options),
            read(draw_album_page, [story], {}, **options),
            read(draw_reveal, story, {}),
        )
    for picture in pictures:
        assert "+".join(longest).replace(" ", "") in picture.prose.replace(" ", "")


def test_a_tie_on_no_points_crowns_nobody():
    seats = tuple(replace(seat, cards=0, sender_points=0, guessed=()) for seat in SCORES.seats)
    card = replace(SCORES, seats=seats, winners=PLAYERS)
    for draw in (draw_party_page, draw_album_page):
        assert "win" not in read(draw, [TWO_ROUNDS], {}, page=1, pages=1, scores=card).prose
    assert "No winner this time" in read(draw_score_card, card).texts


@pytest.mark.parametrize("name", ["Maximiliana von Hohenzollern III", "🔥"])
def test_namesakes_keep_their_numbers_where_names_are_shortened(name):
    players = []
    for user in range(1, 5):
        players.append(apart(Person(user, name, f"user{user}"), players))
    story = party_story(tuple(players), Outcome.MISSED, Outcome.RECEIVED)
    texts = read(draw_gallery, [story], {}).texts
    assert [text[-3:] for text in texts if text[0] in "Mu" and text.endswith(")")] == ["(2)", "(3)"]
