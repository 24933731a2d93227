"""Remarks and refusals in a language other than English."""

from gettext import NullTranslations

import pytest
from babel import Locale

from bot.decks.load import DeckFault, UnusableDeck, read_deck
from bot.language import Language, using


class Bracketed(NullTranslations):
    def gettext(self, message):
        return f"[{message}]"


OTHER = Language("de", Locale("de"), Bracketed())


def test_remarks_are_worded_in_the_language_of_the_reading():
    with using(OTHER):
        deck = read_deck(b"No.,Word,Definition\n1,{cat},a\n2,{cat},b", "deck.csv")
    assert deck.doubts[0].told == "[The cards are from the column “Word”.]"
    assert deck.doubts[0].others == {"3": "[Use “Definition”]"}
    assert deck.skipped[0].reason == "[It repeats a card on line 2.]"


@pytest.mark.parametrize(
    ("data", "code", "english", "translated"),
    [
        (b"???", DeckFault.NO_CARDS, "line 1. It has nothing to guess. Put", "[It has nothing to guess.]"),
        (b"%PDF-1.7", DeckFault.OTHER_FORMAT, "PDF. Copy", "PDF. [Copy"),
        (b"a\n" * 70_000, DeckFault.TOO_MANY_CARDS, "10,000", "10.000"),
    ],
    ids=["reason", "advice", "number"],
)
def test_a_refusal_is_wholly_english_and_its_sentence_wholly_translated(data, code, english, translated):
    with using(OTHER):
        with pytest.raises(UnusableDeck) as refusal:
            read_deck(data, "deck.csv")
        assert translated in str(refusal.value.sentence)
        assert english in str(refusal.value)
    assert refusal.value.code is code


def test_a_refusal_can_be_made_from_a_plain_string():
    assert str(UnusableDeck("No {cards}.")) == "No {cards}."
