"""Pictures and refusals are in their reader's language."""

from gettext import NullTranslations
from string import Formatter

import pytest

from bot.art.decoding.unusable import Fault
from bot.art.intake import UnusableSketch, prepare_sketch
from bot.art.picture import Sketch
from bot.art.pictures.album import draw_album_page
from bot.art.pictures.board import draw_board
from bot.art.pictures.hand import draw_hand, draw_practice_hand
from bot.art.pictures.reveal import draw_reveal
from bot.art.pictures.score_card import draw_score_card
from bot.decks.noise import noise_cards
from bot.language import ENGLISH, Language, using
from bot.rules.model.views import Hand, Outcome
from tests.art.lettering_log import read
from tests.art.pictures import table_views as views


class Masked(NullTranslations):
    """Every letter becomes an "i", which is narrow enough to fit anywhere."""

    def gettext(self, message):
        return "".join(
            "".join("i" if char.isalpha() else char for char in text) + (f"{{{name}}}" if name else "")
            for text, name, *_ in Formatter().parse(message)
        )

    def ngettext(self, one, many, count):
        return self.gettext(many)

    def pgettext(self, context, message):
        return self.gettext(message)


MASKED = Language("xx", ENGLISH.locale, Masked())
WORDS = ["ii"] * 7
PLAYERS = views.people(8, WORDS)
SKETCH = Sketch(views.flat("red"), views.flat("blue"))
STORIES = [
    views.story(PLAYERS, *outcomes, messages=WORDS, guesses=WORDS, sealed=4)
    for outcomes in ([Outcome.MISSED, Outcome.RECEIVED], [Outcome.UNSENT])
]
FINAL = views.score_card(PLAYERS, final=True, winners=3, words=WORDS, absent=True)
PICTURES = {
    "hand": lambda: draw_hand(Hand(views.round_view(PLAYERS, receivers=5), ("ii",))),
    "huddle": lambda: draw_hand(Hand(views.round_view(PLAYERS, number=2, noise=None, huddle=True), ("แมว",))),
    "practice": lambda: draw_practice_hand("ii", noise_cards()["fog"]),
    "board": lambda: draw_board(views.board(PLAYERS, number=2, absent=True)),
    "score card": lambda: draw_score_card(views.score_card(views.people(12, WORDS), words=WORDS)),
    "final scores": lambda: draw_score_card(FINAL),
    "reveal": lambda: draw_reveal(STORIES[0], {1: SKETCH}),
    "album": lambda: draw_album_page(STORIES, {(4, 1): SKETCH}, page=1, pages=2, scores=FINAL),
}


@pytest.mark.parametrize("kind", PICTURES)
def test_a_picture_keeps_no_words_from_another_language(kind):
    english = PICTURES[kind]()
    with using(MASKED):
        masked = read(PICTURES[kind])
    assert {char for char in masked.prose.replace("VisLang", "") if char.isalpha()} == {"i"}
    assert masked.data != english
    assert PICTURES[kind]() == english


def test_a_refusal_has_a_code_and_english_text_and_is_worded_for_its_reader():
    with using(MASKED), pytest.raises(UnusableSketch, match="not a picture") as refusal:
        prepare_sketch(b"words")
    assert refusal.value.code is Fault.NOT_A_PICTURE
    assert str(refusal.value.sentence) == str(refusal.value)
    with using(MASKED):
        assert str(refusal.value.sentence).startswith("iiii iiii ii iii")


def test_a_refusal_can_be_made_from_plain_text():
    refusal = UnusableSketch("No {braces} are read.")
    assert str(refusal) == str(refusal.sentence) == "No {braces} are read."
    assert refusal.code is None


def test_every_fault_has_a_sentence_of_its_own():
    values = dict.fromkeys(("megabytes", "megapixels", "seconds"), 7)
    assert len({str(UnusableSketch.of(fault, **values)) for fault in Fault}) == len(Fault)
