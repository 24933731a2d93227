"""Holds each language's cards to the standard of the English ones, and against that language's judge."""

from collections import Counter, defaultdict
from itertools import combinations

import pytest
from anyascii import anyascii

from bot.computer import doodles
from bot.decks.packs import built_in_packs, cards_in, translated_codes
from bot.decks.vocabulary import with_bare_words
from bot.rules.judge import Verdict, clash, detect, judge
from bot.rules.model.cards import MAX_CARD_LENGTH
from bot.rules.model.settings import MIN_MESSAGES, Mix
from tests.decks.namesakes import without_namesakes

pytestmark = pytest.mark.parametrize("code", sorted(translated_codes()), ids="{}-cards".format)


def cards(code):
    return with_bare_words([card for pack in built_in_packs(code).values() for card in pack])


def accepts(card, guess):
    return judge(guess, card.answers, reject=card.reject, language=card.language) is Verdict.RIGHT


def test_there_are_600_cards_and_each_pack_can_start_a_game(code):
    packs = built_in_packs(code)
    assert len(cards(code)) >= 600
    assert packs.keys() == built_in_packs().keys()
    assert [name for name, pack in packs.items() if len(cards_in(pack, Mix.STANDARD)) < MIN_MESSAGES] == []
    assert all(len(cards_in(cards(code), mix)) >= 3 * MIN_MESSAGES for mix in Mix)


def test_a_card_shares_its_key_with_the_english_one_of_its_pack_unless_it_is_a_native_saying(code):
    english = {card.text: name for name, pack in built_in_packs().items() for card in pack}
    own = [
        (name, card)
        for name, pack in built_in_packs(code).items()
        for card in pack
        if english.get(card.key) != name
    ]
    assert [card.key for name, card in own if name != "sayings" or card.key in english] == []
    assert len(own) >= 20
    assert all(card.english for card in cards(code))
    assert [key for key, times in Counter(card.key for card in cards(code)).items() if times > 1] == []


def test_every_card_that_has_a_doodle_is_there(code):
    assert doodles.drawable() - {card.key for card in cards(code)} == set()


def test_answers_are_tidy_and_listed_once(code):
    answers = [answer for card in without_namesakes(cards(code), code) for answer in card.answers]
    assert [a for a in answers if a != " ".join(a.split()) or len(a) > MAX_CARD_LENGTH] == []
    assert [answer for answer, times in Counter(map(str.casefold, answers)).items() if times > 1] == []


def test_every_answer_is_right_as_a_player_would_type_it(code):
    # The mark keeps the judge from matching the card letter for letter.
    tries = [(card, f"{answer}?") for card in cards(code) for answer in card.answers]
    assert [(card.text, guess) for card, guess in tries if not accepts(card, guess)] == []


def test_no_rejected_form_is_right(code):
    tries = [(card, f"{form}?") for card in cards(code) for form in card.reject]
    assert [(card.text, guess) for card, guess in tries if accepts(card, guess)] == []


@pytest.mark.long
def test_no_answer_of_one_card_wins_another(code):
    # Forms of one answer begin alike, so only those cards are compared.
    alike = defaultdict(dict)
    for card in without_namesakes(cards(code), code):
        for answer in card.answers:
            alike[anyascii(answer).lower()[:3]][card] = None
    pairs = {pair for group in alike.values() for pair in combinations(group, 2)}
    assert sorted((a.text, b.text) for a, b in pairs if clash(a, b)) == []


@pytest.mark.usefixtures("kept_dictionaries")
def test_a_pack_that_is_uploaded_is_known_for_its_language(code):
    assert {
        name: found for name, pack in built_in_packs(code).items() if (found := detect(pack)) != code
    } == {}
