import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.decks.packs import built_in_packs
from bot.rules.word_filter import is_unfit
from bot.rules.word_filter.lists import corrections, entries


def unfit(text, language="en", **options):
    return is_unfit(text, languages=[language], **options)


@pytest.mark.parametrize(
    "text",
    [
        *(
            "shit",
            "a SHITTY cat",
            "s h i t",
            "s.h.i.t",
            "sh it",
            "shiiiit",
            "sh\u200bit",
            "s**h**||it||",
            "sh1t",
        ),
        *("$h!t!", "sh*t", "ѕhіt", "ｓｈｉｔ", "🇸 🇭 🇮 🇹", "s̷h̷i̷t̷", "shït", "a$$", "cat,ass", "ass123", "🖕"),
    ],
)
def test_a_rude_word_is_seen_through_its_disguise(text):
    assert unfit(text)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        *(
            ("de", "Scheisshaus"),
            ("es", "mierdas"),
            ("fr", "de la merde"),
            ("it", "che cazzo"),
            ("pl", "gowno"),
        ),
        *(("ja", "これはセックスです"), ("pt-BR", "merda"), ("ru", "cyka"), ("tr", "SİKTİR")),
    ],
)
def test_each_language_has_its_list_and_english_too(language, text):
    assert unfit(text, language)
    assert unfit("shit", language)
    assert not unfit(text, language, built_in=False)


@pytest.mark.parametrize(
    ("language", "texts"),
    [
        (
            "en",
            "Scunthorpe|assassin|cocktail|c l a s s|rapping|Shiite|the pen is red|gun|beer|poop|hoe|455|as",
        ),
        ("en", "a cat. It is big|3.14|cat/dog|Mr. Bean|polka dot net|nice. gg|cat...me too|"),
        ("de", "Dickicht|dick|Marsch|Barsch|Möpse"),
        ("es", "año|cono|gato negro|por no|martillo|computadora"),
        ("fr", "pique-nique|salopette|fromage râpé|mer de glace"),
        ("it", "pesce|cazzuola|cavallo di Troia"),
        (
            "ja",
            "アナログ|パチンコ|ぱちんこだい|フェラーリ|ピエロ|男性交流会|ピーマンこんにゃく|キッチンコンロ|考えろ",
        ),
        ("pl", "jajko|pieprz"),
        ("pt", "cerveja|gato. com chapéu|kkkk|Oi. Com /game join"),
        ("ru", "хлеб|рубля|страхуй|команда"),
        ("tr", "sık|sıkışsın|sıktır|sikke|top|dede|götürmek"),
        ("nl", "kat"),
    ],
)
def test_innocent_words_pass(language, texts):
    assert [text for text in texts.split("|") if unfit(text, language)] == []


@pytest.mark.parametrize("language", corrections())
def test_no_built_in_answer_is_hidden_even_when_it_is_not_in_the_deck(language):
    cards = (card for pack in built_in_packs(language).values() for card in pack)
    assert [text for card in cards for text in card.answers if unfit(text, language)] == []


@pytest.mark.parametrize("language", corrections())
def test_the_library_supplies_words(language):
    assert len([entry for entry in entries(language) if entry not in corrections()[language].missing]) > 20


@pytest.mark.parametrize(
    "text",
    [
        *("https://example.test", "www.example.test", "example.com", "example.test/x", "example dot com"),
        *("discord . gg / x", "bit(.)ly/x", "d i s c o r d g g x", ".gg/x", "example。com", "192.0.2.1"),
    ],
)
def test_a_link_is_unfit_even_with_the_lists_off(text):
    assert unfit(text, built_in=False)


def test_a_servers_words_are_seen_through_the_same_disguises():
    words = ["Beer", "big cheese", "ばか", "🍆", "b4d", "(", ""]
    for text in ("BEERS", "b 3 3 r", "a big-cheese", "おまえはバカだ", "a 🍆", "b4d"):
        assert unfit(text, server_words=words, built_in=False), text
    for text in ("beeline", "big", "cheese", "(cat)", "s"):
        assert not unfit(text, server_words=words), text


def test_a_card_passes_but_not_what_stands_beside_it():
    cards = ["Dick Tracy", "ass", "amazon.com", "beer", "hole", "bit", "hand", "job"]
    for text in ("dick-tracy", "an ass", "ass and Dick Tracy", "amazon.com", "a beer", "hand job"):
        assert not unfit(text, cards=cards, server_words=["beer"]), text
        assert unfit(text, server_words=["beer"]), text
    for text in ("dick", "Dick Tracy dick", "shit ass", "asshole", "bit.ly", "ass.com", "a butt hole"):
        assert unfit(text, cards=cards), text


@settings(max_examples=50, deadline=None)
@given(st.text(max_size=20), st.lists(st.text(max_size=5), max_size=3))
def test_no_text_or_server_word_covers_for_a_rude_word_after_it(text, words):
    assert is_unfit(f"{text} cat shit", languages=["tr", "ja"], server_words=words, cards=[text])


def test_swapped_letters_are_seen_through_unless_they_spell_another_word():
    assert all(map(unfit, ["fcuk", "oh SIHT", "bicth"]))
    assert unfit("ptua", "es")
    assert not any(unfit(text, "es") for text in ["carbón", "carbon", "Marcia", "si ht"])
