"""Every shipped language fits every picture."""

from collections import defaultdict
from contextlib import contextmanager
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from bot.art.picture import Sketch
from bot.art.pictures import hand, labels
from bot.art.pictures.album import draw_album_page
from bot.art.pictures.board import draw_board
from bot.art.pictures.day_pages import draw_day_page
from bot.art.pictures.day_standings import draw_standings
from bot.art.pictures.gallery import draw_gallery
from bot.art.pictures.noise_pages import draw_noise_page, noise_pages
from bot.art.pictures.party_album import draw_party_page
from bot.art.pictures.reveal import draw_reveal, draw_round
from bot.art.pictures.score_card import draw_score_card
from bot.art.toolkit import drawable_text, lettering
from bot.art.toolkit.fonts import can_draw, family_for
from bot.art.toolkit.lettering import ELLIPSIS, fit_lines
from bot.decks.noise import noise_cards
from bot.decks.packs import built_in_packs
from bot.language import using
from bot.language.cards import receiver_label
from bot.language.shipped import codes, language
from bot.rules.model.cards import Receiver
from bot.rules.model.noise_tally import noise_tallies
from bot.rules.model.views import Hand, Outcome, Said, Story
from tests.art.lettering_log import read
from tests.art.pictures import days
from tests.art.pictures import table_views as views

SHORT_NAMES = ("Ana", "Ben", "Cy")
SHORT_WORDS = ("kite", "cat", "sun", "bee", "owl")
SKETCH = Sketch(views.flat("white"), views.flat("silver"))
MISSED, RECEIVED, UNSENT = Outcome.MISSED, Outcome.RECEIVED, Outcome.UNSENT


@pytest.fixture(params=codes())
def code(request):
    with using(language(request.param)):
        yield request.param


def endings(players, tell, words):
    """A turn for each way that one can end."""
    options = {"messages": words, "guesses": words[2:]}
    stories = [
        tell(players, *outcomes, turn=turn, noises=noises, **options)
        for turn, outcomes, noises in [
            (11, (MISSED, RECEIVED), ("fog", "road-sign")),
            (12, (RECEIVED,), (None,)),
            (13, (MISSED, MISSED), ("one-line", "jigsaw")),
            (14, (MISSED, UNSENT), ("fog", "fog")),
        ]
    ]
    (found,), (missed, _) = stories[1].rounds, stories[0].rounds
    changed = [
        replace(found, counted=(Said(players[0], words[2]),)),
        replace(missed, wrong=(), taken_down=True, outcome=UNSENT),
        replace(missed, cut_short=True, outcome=UNSENT),
    ]
    return [*stories, *(Story(turn, (told,)) for turn, told in enumerate(changed, 15))]


def every_kind(names=SHORT_NAMES, words=SHORT_WORDS):
    """The name of each picture, what draws it, and from what."""
    few, many, crowd = (views.people(count, names) for count in (6, 20, 24))
    yield "board", draw_board, views.board(few, absent=True)
    yield "full board", draw_board, views.board(many, absent=True, number=2, noise=None)
    yield "hand", hand.draw_hand, Hand(views.round_view(many, receivers=12), words[:1])
    yield "huddle", hand.draw_hand, Hand(views.round_view(few, number=2, huddle=True, noise=None), words[:2])
    yield "practice", hand.draw_practice_hand, words[1], noise_cards()["road-sign"]
    for players, winners in [(few, 1), (few, 0), (many, 2), (crowd, 5)]:
        for final in (False, True)[not winners :]:
            card = views.score_card(players, final=final, winners=winners, words=words, absent=True)
            yield f"scores {len(players)} {winners} {final}", draw_score_card, card
    stories, party = endings(few, views.story, words), endings(few, views.party_story, words)
    for story in stories:
        yield f"reveal {story.turn}", draw_reveal, story, {1: SKETCH, 2: SKETCH} if story.turn < 14 else {}
    for told in party[0].rounds:
        yield f"round {told.round.number}", draw_round, party[0], told, SKETCH
    sketches = {(turn, number): SKETCH for turn in (11, 12, 13, 15) for number in (1, 2)}
    page = {"page": 1, "pages": 10, "scores": views.score_card(few, final=True)}
    yield "gallery", draw_gallery, party[:4], sketches
    yield "album", lambda: draw_album_page(stories, sketches, **page)
    yield "party album", lambda: draw_party_page(party, sketches, **page)
    yield "noise", lambda: draw_noise_page(noise_pages(noise_tallies(party))[0], sketches, page=1, pages=7)
    yield "visit", hand.draw_visit_hand, Hand(views.round_view(few), words[:1])
    tales = [days.tale(few, 11, rounds=2, found=2, messages=words, guesses=words[2:])]
    yield "day's best", lambda: draw_day_page(tales, sketches, large=True)
    yield "day", lambda: draw_day_page(tales, sketches, large=False)
    yield "standings", draw_standings, days.day(many, ())


def cut(texts):
    return {text for text in texts if text.endswith(ELLIPSIS) and text != labels.to_be_continued()}


def test_no_label_is_cut_or_runs_into_another_or_lacks_a_glyph(code):
    texts = [text for _, draw, *given in every_kind() for text in read(draw, *given).texts]
    assert not cut(texts)


def test_every_noise_and_receiver_card_fits_wherever_it_is_printed(code):
    """Their places are found by drawing one card, and the others are only measured."""
    fog, left = noise_cards()["fog"], Receiver.LEFT
    alternatives = {
        labels.noise_name(fog): [labels.noise_name(card) for card in noise_cards().values()],
        labels.noise_kind(fog.kind): [labels.noise_kind(card.kind) for card in noise_cards().values()],
        labels.noise_rule(fog): [labels.noise_rule(card) for card in noise_cards().values()],
        receiver_label(left): [receiver_label(card) for card in Receiver],
    }
    few = views.people(6)
    story = views.story(few, MISSED, MISSED, noises=("fog", "fog"))
    with places() as found:
        for count in (6, 20):
            draw_board(views.board(views.people(count)))
        hand.draw_hand(Hand(views.round_view(few), ("kite",)))
        draw_reveal(story, {1: SKETCH, 2: Sketch(SKETCH.drawn, SKETCH.drawn)})
        draw_album_page([story], {}, page=1, pages=1, scores=views.score_card(few))
        tiles = [views.party_story(few, MISSED, noises=("fog",))] * 13
        draw_party_page(tiles, {}, page=2, pages=2, scores=views.score_card(few))
        (tally,) = noise_tallies([story])
        draw_noise_page([[tally], [replace(tally, examples=())]], {}, page=1, pages=1)
    assert not {text for printed, texts in alternatives.items() for text in unfit(texts, found[printed])}
    assert all(can_draw(text) for texts in alternatives.values() for text in texts)


def test_every_built_in_card_fits_the_hand_and_the_titles(code):
    texts = [card.text for pack in built_in_packs(code).values() for card in pack]
    assert [text for text in texts if not drawable_text.phrase(text)] == []
    few = views.people(6)
    story = views.story(few, MISSED, messages=("kite",), sealed=0)
    with places() as found:
        hand.draw_hand(Hand(views.round_view(few), ("kite",)))
        hand.draw_hand(Hand(views.round_view(few, number=2), ("kite", "whale")))
        draw_reveal(story, {1: SKETCH})
        draw_album_page([story], {}, page=1, pages=1, scores=views.score_card(few))
    assert not unfit([drawable_text.phrase(text) for text in texts], found["kite"])


def test_a_language_is_set_in_one_typeface(code):
    cards = [card.text for pack in built_in_packs(code).values() for card in pack]
    words = [
        text for card in noise_cards().values() for text in (labels.noise_name(card), labels.noise_rule(card))
    ]
    assert len({family_for(drawable_text.phrase(text)) for text in cards + words}) == 1


@contextmanager
def places():
    """Notes the room that each text is given: its width and height, and its smallest size and weight."""
    found = defaultdict(set)
    fit = lettering._fit

    def noting(line, width, height, smallest):
        found[line.text].add((width, height, smallest, line.bold))
        return fit(line, width, height, smallest)

    with patch.object(lettering, "_fit", noting):
        yield found


def unfit(texts, rooms):
    assert rooms
    return {
        (text, width, height)
        for width, height, size, bold in rooms
        for text in texts
        if not text.endswith(fit_lines(text, width, height, size, size, bold=bold)[-1].text)
    }
