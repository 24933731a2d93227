"""Flashcard exports, and lists and tables in other languages and code pages."""

import unicodedata

import pytest

from bot.decks.export import export_deck
from bot.decks.load import UnusableDeck, read_deck
from bot.decks.names import find_deck
from bot.rules.model.cards import Message
from tests.decks.formats.test_workbook import archive, workbook
from tests.decks.test_load import read, texts

WORDS = ["owl", "ice cream", "fox"]


@pytest.mark.parametrize(
    "text",
    [
        "#separator:tab\n#html:false\nowl\tEule\nice cream\tEis\nfox\tFuchs\n",
        "#separator:Semicolon\n#tags column:3\nowl;Eule;a b\nice cream;Eis;\nfox;Fuchs;c",
        "#separator:Pipe\n#deck:Unit 1\n#columns:Hint|Word\nbird|owl\ncold|ice cream\nred|fox",
        "#separator:tab\n#guid column:1\n#notetype column:2\n#deck column:3\n"
        '"a#1"\tBasic\tA::B\towl\tx\nb|2\tCloze\tA\t{{c1::ice::cold}} cream\ty\nc;3\tOwn\tC\tfox\tz',
        '#html:true\n"<div class=""a"">owl</div>"\tx\nice<br>cream&nbsp;\ty\n<i>f</i>ox[sound:f.mp3]\tz',
        '#separator:comma\n1,owl,"a\nbird"\n2,ice cream,b\n3,fox,c',
        "<style>b {}</style><b>owl</b>\tEule\nice&nbsp;cream\tEis\nfox<img src=f.png>\tFuchs",
        "owl\tEule;ice cream\tEis; Speiseeis;fox\tFuchs;",
        "owl\tEule##ice cream\tEis\nkalt##fox\tFuchs",
        "owl,Eule;ice cream,Eis, kalt;fox,Fuchs;",
        "owl - Eule;ice cream - Eis;fox - Fuchs;",
        "owl,el búho\nice cream,el helado\nfox,el zorro",
        "owl,сова\n\nice cream,мороженое\n\nfox,лиса",
        "owl\tEule; Kauz\nice cream\tEis; Glace\nfox\tFuchs; Fähe",
    ],
)
def test_a_flashcard_export_gives_its_fronts(text):
    assert texts(read(text)) == WORDS


def test_an_anki_note_with_only_a_picture_is_reported():
    deck = read("#html:true\n<ruby>猫<rt>ねこ</rt></ruby>\tcat\n<img src=a.png>\tdog\n馬\thorse")
    assert [card.answers for card in deck.cards] == [("猫(ねこ)", "猫", "ねこ"), ("馬",)]
    assert [skip.line for skip in deck.skipped] == [3]


def test_a_table_with_some_html_in_it_keeps_its_columns():
    deck = read("message\talso accept\n<b>sofa</b>&nbsp;\tcouch\nowl\t", "deck.tsv")
    assert deck.cards == (Message("sofa", ("couch",)), Message("owl"))


def test_a_sign_in_a_card_is_not_taken_to_part_rows():
    assert texts(read("owl\tEule\nE=mc2\tFormel")) == ["owl", "E=mc2"]


def test_an_anki_package_is_refused_with_the_export_to_choose():
    with pytest.raises(UnusableDeck, match="Notes in Plain Text"):
        read_deck(archive({"collection.anki21": "", "media": ""}), "deck.apkg")


@pytest.mark.parametrize("comma", ["، ", "؛", "；", "、", "，"])
def test_any_scripts_comma_parts_cards_and_answers(comma):
    assert texts(read(comma.join(WORDS))) == WORDS
    assert read(f"message,also accept\nsofa,couch{comma}settee").cards[0].also == ("couch", "settee")
    whole = (Message("sofa", (f"couch{comma}settee",)),)
    assert read_deck(export_deck(whole), "deck.csv").cards == whole


@pytest.mark.parametrize(
    "markers",
    [
        "１． ２． ３．",
        "（１） （２） （３）",
        "1） 2） 3）",
        "① ② ③",
        "・ ・ ・",
        "１、 ２、 ３、",
        "١- ٢- ٣-",
    ],
)
def test_any_scripts_numbering_is_taken_off(markers):
    assert texts(read("\n".join(map("".join, zip(markers.split(), WORDS, strict=True))))) == WORDS


@pytest.mark.parametrize(
    "heading",
    [
        "Nivel;Palabra;Traducción",
        "Nível;Palavra;Tradução",
        "Leçon;Mots;Sens",
        "Lektion;Deutsch;Englisch",
        "Livello;Parola;Significato",
        "Poziom;Słówko;Tłumaczenie",
        "SEVİYE;KELİME;ANLAMI",
        "Уровень;Слово;Перевод",
        "レベル;単語;意味",
        "Tags;Front;Back",
        "Unit;EN;DE",
        "Taso;Sana;Käännös",
    ],
)
def test_a_heading_in_any_language_is_no_card_and_neither_is_a_level(heading):
    assert texts(read(f"{heading}\nA1;owl;x\nA2;ice cream;y\nB1;fox;z", "deck.csv")) == WORDS


@pytest.mark.parametrize("labels", ["A1 A2 B1", "N5 N4 N3", "easy hard medium", "wild food wild"])
def test_without_a_heading_a_column_of_labels_is_passed_over(labels):
    deck = read("\n".join(map(",".join, zip(labels.split(), WORDS, strict=True))), "deck.csv")
    assert texts(deck) == WORDS


def test_cards_that_are_also_names_of_columns_are_kept():
    assert texts(read("English, French, German\nPolish, Turkish, Dutch"))[:2] == ["English", "French"]
    assert texts(read("Nacht;night\nUhr;clock\nParole;sentence\nTag;day")) == [
        "Nacht",
        "Uhr",
        "Parole",
        "Tag",
    ]


def test_a_column_of_readings_is_accepted_and_stands_in_for_missing_kanji():
    deck = read("漢字,読み,意味,難易度\n鳥,とり,bird,簡単\n,パン,bread,", "deck.csv")
    assert [(card.answers, card.difficulty) for card in deck.cards] == [
        (("鳥", "とり"), "easy"),
        (("パン",), None),
    ]


@pytest.mark.parametrize(
    ("words", "encoding", "quoted"),
    [
        ("gęś mąka stół żaba książka", "cp1250", "żaba"),
        ("göz kuş ağaç balık çiçek köpek kapı kaşık yıldız güneş", "cp1254", "kuş"),
        ("кошка собака дом яблоко", "cp1251", "яблоко"),
        ("ねこ 犬 馬 パン", "cp932", "馬"),
        ("γάτα σπίτι σκύλος", "cp1253", "σκύλος"),
        ("cat don’t piñata fish", "cp1252", "piñata"),
    ],
)
def test_a_list_is_read_as_excel_saves_it_and_a_word_is_quoted_to_check(words, encoding, quoted):
    deck = read_deck("\r\n".join(words.split()).encode(encoding), "words.csv")
    assert texts(deck) == words.split()
    assert f"If “{quoted}” looks wrong" in "".join([*deck.notes, *(each.told for each in deck.doubts)])


@pytest.mark.parametrize(("word", "page"), [("piñata", "cp1252"), ("kuş", "cp1254"), ("koń", "cp1250")])
def test_a_list_too_short_to_tell_its_code_page_is_one_press_from_right(word, page):
    data = f"{word}\r\nsofa".encode(page)
    (doubt,) = read_deck(data, "words.csv").doubts
    (answer,) = (answer for answer, way in doubt.ways.items() if word in way.label)
    assert texts(read_deck(data, "words.csv", choices={doubt.question: answer})) == [word, "sofa"]


@pytest.mark.parametrize(
    "words",
    [
        "Bär|Größe|Übung",
        "cœur|l’été|Noël|où|« ça »",
        "niño|¿qué?|¡olé!|1º",
        "coração|maçã|avô",
        "città|perché|così",
        "piñata|café|über|crème brûlée|20°C|m³|£5|Lego®",
        "þjóð|blár",
    ],
)
def test_western_words_are_read_as_windows_1252(words):
    assert texts(read_deck(words.replace("|", "\n").encode("cp1252"), "words.txt")) == words.split("|")


MARKS = "a" + "\u0301\u0323" * 5000


@pytest.fixture
def normalised(monkeypatch):
    """The lengths of the texts that were normalised, which takes quadratic time."""
    lengths, normalize = [], unicodedata.normalize
    monkeypatch.setattr(
        unicodedata, "normalize", lambda form, text: lengths.append(len(text)) or normalize(form, text)
    )
    return lengths


@pytest.mark.parametrize(
    "data",
    [
        f"owl\n{MARKS}".encode(),
        f"message,also accept,reject,difficulty\nowl,{MARKS},{MARKS},{MARKS}".encode(),
        f"word,{MARKS}\nowl,x".encode(),
        f"#html:true\nowl\tx\n{MARKS}\ty".encode(),
        workbook(A=[["owl"], [MARKS]]),
    ],
    ids=["line", "cells", "heading", "anki", "workbook"],
)
def test_a_long_run_of_marks_is_never_normalised(data, normalised):
    assert texts(read_deck(data, "deck.csv")) == ["owl"]
    assert max(normalised) <= 320


def test_a_long_name_is_cut_before_it_is_normalised(normalised):
    assert find_deck(MARKS, ["ours"]) != "ours"
    assert max(normalised) <= 320


def test_a_full_length_card_may_be_decomposed():
    assert texts(read(unicodedata.normalize("NFD", "ệ" * 80))) == ["ệ" * 80]


def test_a_workbook_that_shows_one_long_text_in_many_cells_is_refused():
    with pytest.raises(UnusableDeck, match="far more than a deck"):
        read_deck(workbook(A=[["x" * 30_000]] * 250), "words.xlsx")


def test_a_stray_semicolon_does_not_make_a_list_a_quizlet_export():
    typed = read_deck(b"cat,dog,cow,pig;hen,fox,owl", "words.txt")
    assert {"cat", "dog", "cow", "fox", "owl"} <= {card.text for card in typed.cards}
    exported = read_deck(b"gato,cat, tomcat;mil,1,000", "words.txt")
    assert [card.text for card in exported.cards] == ["gato", "mil"]


def test_a_first_card_graded_in_words_is_not_the_heading_of_grades_in_numbers():
    deck = read_deck(b"cat,easy\ndog,1\ncow,2", "words.csv")
    assert [card.text for card in deck.cards] == ["cat", "dog", "cow"]


@pytest.mark.parametrize(
    "text",
    ["cat\tkitty|puss\teasy", "cat\tkitty;puss\teasy\n", "cat,kitty;puss,easy", "cat\tkitty|puss\tcut|cot"],
)
def test_one_row_of_a_deck_is_not_a_quizlet_export(text):
    assert [card.answers for card in read(text).cards] == [("cat", "kitty", "puss")]


@pytest.mark.parametrize("text", ["cat,dog;pig,hen", "cat;dog,pig;hen", "cat,dog,pig;hen\n"])
def test_a_line_that_mixes_commas_and_semicolons_keeps_every_word(text):
    assert texts(read(text)) == ["cat", "dog", "pig", "hen"]


@pytest.mark.parametrize("text", ["owl,el búho;fox,el zorro", "owl,сова;fox,лиса", "owl\tEule|fox\tFuchs|"])
def test_a_short_quizlet_export_is_known_by_its_languages_or_its_last_separator(text):
    assert texts(read(text)) == ["owl", "fox"]


@pytest.mark.parametrize("top", ["#tags:", "#deck:", "#deck: Farm", "#deck:Farm\n#tags:pets", "#columns:"])
@pytest.mark.parametrize("words", ["cat, dog, pig, hen", "cat,dog\npig,hen", "cat\ndog\npig\nhen"])
def test_a_label_above_a_list_does_not_make_it_an_anki_export(top, words):
    assert texts(read(f"{top}\n{words}")) == ["cat", "dog", "pig", "hen"]


@pytest.mark.parametrize(
    "text", ["#deck:Birds\n#separator:comma\nowl,Eule", "#tags:birds\nowl[sound:owl.mp3]\tEule"]
)
def test_an_anki_export_may_open_with_its_deck_or_tags(text):
    assert texts(read(text)) == ["owl"]
