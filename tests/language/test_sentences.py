"""Looking sentences up, and writing lists, numbers and durations."""

import asyncio

import pytest
from babel.messages import Catalog

from bot.decks.noise import noise_cards
from bot.language import (
    ENGLISH,
    Language,
    WordedError,
    _,
    current,
    deferred,
    duration,
    listed,
    ngettext,
    number,
    percent,
    pgettext,
    using,
)
from bot.language.cards import noise_card, receiver_label
from bot.rules.model.cards import Receiver
from tests.language.pseudo import disguised, pseudo_language


@pytest.fixture
def russian():
    catalogue = Catalog(locale="ru", fuzzy=False)
    catalogue.add("Hello, {name}.", "Привет, {name}.")
    catalogue.add(("{count} card", "{count} cards"), ("{count} карта", "{count} карты", "{count} карт"))
    catalogue.add("Leave", "Выйти", context="button")
    catalogue.add("Unsure", "Наверное", flags=["fuzzy"])
    catalogue.add("Not done", "")
    return Language.of("ru", catalogue)


def test_a_sentence_is_in_the_current_language(russian):
    with using(russian):
        assert _("Hello, {name}.", name="Ada") == "Привет, Ada."
    assert _("Hello, {name}.", name="Ada") == "Hello, Ada."


@pytest.mark.parametrize("message", ["Unknown", "Unsure", "Not done"])
def test_what_has_no_sure_translation_stays_english(russian, message):
    with using(russian):
        assert _(message) == message


def test_a_context_tells_two_meanings_apart(russian):
    with using(russian):
        assert (pgettext("button", "Leave"), _("Leave")) == ("Выйти", "Leave")


def test_plurals_follow_the_language(russian):
    def cards():
        return [ngettext("{count} card", "{count} cards", count) for count in (0, 1, 2, 21)]

    assert cards() == ["0 cards", "1 card", "2 cards", "21 cards"]
    with using(russian):
        assert cards() == ["0 карт", "1 карта", "2 карты", "21 карта"]


def test_a_players_braces_stay_text():
    assert _("{a} {b}", a="{b}", b="{0.__class__}") == "{b} {0.__class__}"


def test_a_value_may_have_the_name_of_an_argument():
    assert _("{message}", message="kite") == "kite"


def test_only_an_int_gets_separators():
    assert _("{size} on line {line}", size=12000, line="12000") == "12,000 on line 12000"


def test_a_deferred_sentence_waits_for_its_reader(russian):
    sentence = deferred("Hello, {name}.", name="Ada")
    with using(russian):
        assert str(sentence) == "Привет, Ada."
    assert str(sentence) == "Hello, Ada."


def test_an_error_is_english_for_the_log_and_translated_for_the_player(russian):
    with using(russian):
        error = WordedError(deferred("Hello, {name}.", name="Ada"))
        assert (str(error), str(error.sentence)) == ("Hello, Ada.", "Привет, Ada.")


async def test_tasks_keep_their_own_language(russian):
    async def speak(language):
        with using(language):
            await asyncio.sleep(0)
            return current()

    assert await asyncio.gather(speak(russian), speak(ENGLISH)) == [russian, ENGLISH]


def test_a_failure_leaves_no_language_behind(russian):
    with pytest.raises(KeyError), using(russian):
        _("Hello, {name}.")
    assert current() is ENGLISH


def test_lists_and_numbers_follow_the_language(russian):
    def written():
        return listed("abc"), listed("ab", "or"), number(12000), percent(2 / 3), duration(120)

    assert written() == ("a, b and c", "a or b", "12,000", "67%", "2 minutes")
    with using(russian):
        assert written() == ("a, b и c", "a или b", "12\xa0000", "67\xa0%", "2 минуты")


@pytest.mark.parametrize(
    ("seconds", "words"),
    [
        (1, "1 second"),
        (60, "1 minute"),
        (90, "90 seconds"),
        (150, "150 seconds"),
        (179.5, "3 minutes"),
        (129_600, "36 hours"),
        (86_400, "1 day"),
    ],
)
def test_a_duration_takes_the_unit_that_reads_best(seconds, words):
    assert duration(seconds) == words


def test_every_card_can_be_translated_and_keeps_its_key():
    with using(pseudo_language()):
        for card in noise_cards().values():
            shown = noise_card(card)
            assert (shown.key, shown.name, shown.text) == (card.key, *map(disguised, (card.name, card.text)))
        for receiver in Receiver:
            assert receiver_label(receiver) == disguised(receiver.label)
