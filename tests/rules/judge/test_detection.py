import pytest
from simplemma.strategies.dictionaries import StreamDictionaryFactory

from bot.rules.judge import detect, dictionary
from bot.rules.judge.dictionary import WordList
from bot.rules.model.cards import UNKNOWN_LANGUAGE, Message


def deck(words):
    return [Message(word.replace("_", " ")) for word in words.split()]


@pytest.mark.parametrize(
    ("language", "words"),
    [
        ("en", "cat dog house"),
        ("en", "pizza taco"),
        (
            UNKNOWN_LANGUAGE,
            "Pikachu Bulbasaur Charmander Squirtle Snorlax Eevee Mewtwo Gengar Jigglypuff Psyduck",
        ),
        (UNKNOWN_LANGUAGE, "Frodo Gandalf Hermione Beyoncé Mario Luigi Zelda Yoda Shrek Elsa Darth_Vader"),
        ("en", "sushi pasta lasagna burrito taco espresso croissant paella gelato risotto"),
        (UNKNOWN_LANGUAGE, "🐱 🐶 42"),
        (UNKNOWN_LANGUAGE, ""),
        ("en", "cat dog house Pikachu tree spoon car apple Fortnite boat"),
        (UNKNOWN_LANGUAGE, "ballon lamp bank ring tent hand arm boot tafel huis kaas fiets"),
        (UNKNOWN_LANGUAGE, "bal bed lamp pen hand arm bank boot ring tent kat vis"),
        (UNKNOWN_LANGUAGE, "hund katt bil hus bok bord stol sol lampa fisk"),
        ("es", "perro gato caballo coche silla mesa luna estrella libro queso"),
        ("pt", "cachorro gato cavalo carro cadeira mesa lua estrela livro queijo"),
        ("it", "cane gatto cavallo macchina sedia tavolo luna stella libro formaggio"),
        ("fr", "chien chat cheval voiture chaise table lune étoile livre fromage"),
        ("de", "der_Hund,_-e die_Katze das_Pferd Stuhl Tisch Mond Stern Buch Käse"),
        ("tr", "köpek kedi at araba sandalye masa ay yıldız kitap peynir kuş"),
        ("ru", "собака кошка лошадь машина стул сыр"),
        ("uk", "собака кіт кінь машина стілець"),
        ("ja", "犬 猫(ねこ) 馬 車 椅子"),
        ("zh", "狗 猫 马 汽车 椅子"),
        ("el", "σκύλος γάτα άλογο"),
        ("ko", "개 고양이 말"),
        ("th", "หมา แมว ม้า"),
        ("he", "כלב חתול סוס"),
        ("fa", "سگ گربه اسب"),
        ("ar", "كلب قطة حصان"),
        (UNKNOWN_LANGUAGE, "hond kat paard stoel tafel maan ster boek kaas fiets huis boom vliegtuig"),
        (UNKNOWN_LANGUAGE, "chó mèo ngựa ghế bàn trăng sách giấy giày nhà cây"),
    ],
)
@pytest.mark.usefixtures("kept_dictionaries")
def test_a_deck_is_known_by_its_words(language, words):
    assert detect(deck(words)) == language


@pytest.mark.usefixtures("kept_dictionaries")
def test_the_uploaders_language_settles_only_a_tie():
    both = deck("gato mesa casa sapo rato pato cama bota")
    assert [detect(both, hint) for hint in ("es-ES", "pt-BR")] == ["es", "pt"]
    assert detect(deck("horse chair moon cheese window spoon"), "de") == "en"


def test_detection_keeps_no_dictionary_but_the_english_one(monkeypatch):
    monkeypatch.setattr(dictionary, "_loaded", {})
    assert detect(deck("chien cheval voiture chaise lune étoile livre fromage")) == "fr"
    assert dictionary._loaded.keys() <= {"en"}


def test_the_dictionary_is_read_as_its_own_library_reads_it():
    theirs, ours = StreamDictionaryFactory().get_dictionary("fr"), dictionary.dictionary("fr")
    words = list(theirs)
    sample = [*words[:100], *words[::499], *words[-100:], "", "zzzz", "chatt", "\ud7ff"]
    assert [ours.get(word) for word in sample] == [theirs.get(word) for word in sample]


def test_a_word_list_holds_whole_words_only():
    words = WordList("it")
    assert [word in words for word in ("aglio", "perché", "agl", "", "zzzz")] == [
        True,
        True,
        False,
        False,
        False,
    ]
