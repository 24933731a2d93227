"""Lists and CSV files, as people type and save them."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.decks.load import MAX_ANSWERS, MAX_CARDS, MAX_DECK_BYTES, Deck, UnusableDeck, read_deck
from bot.rules.model.cards import MAX_CARD_LENGTH, Difficulty, Message

WORDS = ["cat", "ice cream", "piñata", "3 little pigs"]
CSV = """message,also accept,reject,difficulty
cat,kitty|kitten,,easy
piñata,,,
glasses,,glass,hard
"""
CARDS = (
    Message("cat", ("kitty", "kitten"), (), Difficulty.EASY),
    Message("piñata"),
    Message("glasses", (), ("glass",), Difficulty.HARD),
)


def read(text, filename="pasted.txt"):
    return read_deck(text.encode(), filename)


def texts(deck):
    return [card.text for card in deck.cards]


def test_a_clean_file_is_read_without_remarks():
    assert read(CSV, "deck.csv") == Deck(CARDS)
    assert read("\n".join(WORDS)) == read(", ".join(WORDS)) == Deck(tuple(map(Message, WORDS)))


@pytest.mark.parametrize(
    "text",
    [
        "cat,ice cream,piñata,3 little pigs,",
        "cat; ice cream; piñata; 3 little pigs",
        "cat | ice cream | piñata | 3 little pigs",
        "cat, ice cream,\npiñata, 3 little pigs",
        "cat,\nice cream,\npiñata,\n3 little pigs",
        "cat\n\nice\u00a0 cream \r\npin\u0303ata\r3 little pigs\n\n",
        "- cat\n* ice cream\n•\tpiñata\n- [ ] 3 little pigs",
        "1. cat\n2) ice cream\n(3) **piñata**\n4. 3 little pigs",
        "1 cat\n2 ice cream\n3 piñata\n4 3 little pigs",
        "1.\tcat\n2.\tice cream\n3.\tpiñata\n4.\t3 little pigs",
        "Club things\n- cat\n- ice cream\n- piñata\n- 3 little pigs",
        "Friday night\n\ncat\nice cream\npiñata\n3 little pigs",
        "My words:\ncat, ice cream, piñata, 3 little pigs",
        "# Pets\ncat\nParty:\nice cream\npiñata\n---\n3 little pigs",
        "Easy: cat, ice cream\nHard: piñata, 3 little pigs",
        "Words\ncat\nice cream\npiñata\n3 little pigs",
        "```\ncat\nice cream\npiñata\n3 little pigs\n```",
        '["cat", "ice cream", "piñata", "3 little pigs"]',
        "“cat”, “ice cream”, 'piñata', \"3 little pigs\"",
        '"cat\nice cream\npiñata\n3 little pigs',
        "cat - a pet\nice cream - cold, sweet food\npiñata – it is hit\n3 little pigs: a tale",
        "cat - a pet, furry\nice cream - cold, sweet\npiñata - hit, broken\n3 little pigs - a tale, old",
        "1. cat, ice cream\n2. piñata, 3 little pigs",
        "cat\tchat\nice cream\tglace\npiñata\tpiñata\n3 little pigs\t3 petits cochons",
        "cat,noun\nice cream,noun\npiñata,noun\n3 little pigs,tale",
        "| Word | Note |\n|---|---|\n| cat | a |\n| ice cream | b |\n| piñata | c |\n| 3 little pigs | d |",
        "Word,Meaning,Word,Meaning\ncat,a,ice cream,b\npiñata,c,3 little pigs,d",
        "#,Thing to draw,Level\n1,cat,\n2,ice cream,\n3,piñata,\n4,3 little pigs,",
    ],
)
def test_a_list_reads_the_same_however_it_is_laid_out(text):
    assert texts(read(text)) == WORDS


@pytest.mark.parametrize(
    "text",
    [
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        CSV.replace(",", " , "),
        CSV.replace("\n", ",,\r\n,,,\r\n"),
        CSV.replace(
            "message,also accept,reject,difficulty", "MESSAGE,Also_Accept,Reject:,Difficulty (optional)"
        ),
        CSV.replace("easy", "Easy.").replace("hard", "3"),
        CSV.partition("\n")[2],
        "sep=;\n" + CSV.replace(",", ";"),
        "Class 4b, spring term,,\n\n" + CSV,
        CSV + CSV.partition("\n")[0],
        "".join(f",{line}\n" for line in CSV.splitlines()),
        "".join(f'"{line}"\n' for line in CSV.splitlines()),
        'difficulty,reject,word,synonyms\neasy,,cat,"kitty, kitten"\n,,piñata\nhard,glass,glasses',
    ],
)
def test_a_table_reads_the_same_from_any_spreadsheet(text):
    assert read(text, "deck.csv").cards == CARDS


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"])
def test_every_usual_encoding_is_read(encoding):
    assert read_deck(CSV.encode(encoding), "deck.xlsx").cards == CARDS


def test_an_accent_at_the_end_of_a_long_file_is_read():
    assert texts(read(("x" * 99 + "\n") * 2500 + "piñata")) == ["piñata"]


@pytest.mark.parametrize(
    "words",
    [
        ["card", "dog", "word", "message", "fish"],
        ["ice cream", "hot dog", "message", "fish"],
        ["word", "level", "cat", "name", "dog"],
        ["7 dwarfs", "3.14", "-5", "C++", "#hashtag", "R2-D2", "T. rex", "*NSYNC*s", "🐱"],
        ["ma", "má", "mà", "кошка", "猫", "می\u200cروم", "👩\u200d🚀"],
    ],
)
def test_cards_that_look_like_headings_markers_or_repeats_are_kept(words):
    assert texts(read(", ".join(words))) == words
    if words[0] != "word":
        assert texts(read("\n".join(words))) == words


def test_heading_words_inside_a_long_comma_list_are_cards():
    words = ["cat", "dog", "fish", "message", "level", "bird", "cow", "pig", "hen"]
    assert texts(read("cat, dog, fish\nmessage, level, bird\ncow, pig, hen")) == words


def test_a_teachers_sheet_gives_its_words_and_says_what_was_left():
    deck = read(
        "Year 5 geography;;\n;;\nNo.;Word;Definition\n1;volcano;A mountain, erupting\n"
        ";Unit 2;\n2;glacier;Slow ice\n"
        "3;;A lost word\n;Total;2\n",
        "vocab.csv",
    )
    assert texts(deck) == ["volcano", "glacier"]
    assert deck.notes == ("I took line 1, “Year 5 geography”, for a title.",)
    assert deck.doubts[0].told == "The cards are from the column “Word”."
    assert [skip.line for skip in deck.skipped] == [5, 7, 8]


def test_columns_headed_by_difficulty_grade_their_cards():
    deck = read("Easy,Hard\ncat,gravity\nsun,", "deck.csv")
    assert [(card.text, card.difficulty) for card in deck.cards] == [
        ("cat", "easy"),
        ("gravity", "hard"),
        ("sun", "easy"),
    ]


@pytest.mark.parametrize(
    ("text", "filename", "expected", "cause"),
    [
        (
            "cat\nrock, paper, scissors\ndog",
            "a.txt",
            ["cat", "rock, paper, scissors", "dog"],
            "kept whole",
        ),
        ("cat,gato\ndog,perro", "a.csv", ["cat", "dog"], "“cat, dog…”"),
        ("cat,cow\ndog,pig", "a.txt", ["cat", "cow", "dog", "pig"], "a card of its own"),
        ("message,difficulty\ncat,1\ndog,5", "a.csv", ["cat", "dog"], "marked “1” and “5”"),
        ("message,difficulty\nready, go,easy", "a.csv", ["ready"], "double quotes"),
        ('message,also accept\nsofa,"couch, settee"', "a.csv", ["sofa"], "as several answers"),
        ("word\ncat", "a.txt", ["cat"], "is a heading"),
    ],
)
def test_an_ambiguous_file_names_the_cause(text, filename, expected, cause):
    deck = read(text, filename)
    assert texts(deck) == expected
    assert any(cause in note for note in (*deck.notes, *(doubt.told for doubt in deck.doubts)))


def test_each_skipped_line_has_its_number_and_reason():
    lines = [
        "ice cream",
        "",
        "Ice-Cream",
        "x" * 81,
        "???",
        "#N/A",
        "https://example.com/a",
        "caf\ufffd",
        "y" * 80,
    ]
    deck = read("\n".join(lines))
    assert texts(deck) == ["ice cream", "y" * 80]
    assert [(skip.line, skip.reason) for skip in deck.skipped] == [
        (3, "It repeats a card on line 1."),
        (4, "It is longer than 80 characters."),
        (5, "It has nothing to guess."),
        (6, "It is a spreadsheet's error."),
        (7, "It is a link."),
        (8, "Some of its letters were lost when the file was saved."),
    ]


def test_lines_keep_their_numbers_after_a_cell_of_several_lines():
    deck = read('message,also accept\nsofa,"couch\nsettee"\nsofa,', "deck.csv")
    assert deck.cards == (Message("sofa", ("couch", "settee")),)
    assert deck.skipped[0].line == 4


def test_control_characters_never_reach_a_card():
    assert texts(read("c\x00at\n\u202edog\u200b\n\x1b[32mfish\x1b[0m\x1a")) == ["cat", "dog", "fish"]


def test_a_bad_answer_is_dropped_and_its_card_kept():
    many = [f"cat {number}" for number in range(MAX_ANSWERS + 1)]
    deck = read(f"message,also accept\ndog,!!|Dog|pup|PUP\ncat,{'|'.join(many)}")
    assert deck.cards == (Message("dog", ("pup",)), Message("cat", tuple(many[:-1])))
    assert [skip.text for skip in deck.skipped] == ["!!", many[-1]]


@pytest.mark.parametrize("separator", ["\n", ","])
def test_a_deck_may_be_full_but_no_fuller(separator):
    words = [f"card{number}" for number in range(MAX_CARDS + 1)]
    assert texts(read(separator.join(words[:-1]))) == words[:-1]
    with pytest.raises(UnusableDeck, match="10,000 cards"):
        read(separator.join(words))


@pytest.mark.parametrize(
    ("data", "advice"),
    [
        (b"", "one word or phrase on each line"),
        (b"message,difficulty\n", "no cards"),
        (b"message\n", "no cards"),
        (b"word " * 50, "longer than 80"),
        (b"x" * (MAX_DECK_BYTES + 1), "1 MB"),
        (b"a\n" * (MAX_DECK_BYTES // 2), "10,000 cards"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1", "old Excel"),
        (b"%PDF-1.7", "PDF"),
        (b"\x89PNG\r\n\x1a\n", "picture"),
        (b"\xff\xd8\xff\xe0", "picture"),
        (b"{\\rtf1 cat}", "rich text"),
        (b"<!DOCTYPE html><p>cat", "web page"),
        (b'{"words": ["cat"]}', "JSON"),
        (bytes(range(256)) * 4, "not a word list"),
    ],
    ids=lambda value: repr(value[:20]),
)
def test_an_unusable_file_gets_a_sentence_on_what_to_do(data, advice):
    with pytest.raises(UnusableDeck, match=advice):
        read_deck(data, "deck.csv")


PIECES = ["message", "word", "level", "easy", "cat", "1", "1. ", "- ", ": ", "é", "\0", *',,;\t|"\n\n #[']


@given(
    st.binary() | st.lists(st.sampled_from(PIECES), max_size=30).map(lambda pieces: "".join(pieces).encode())
)
def test_any_bytes_give_clean_cards_or_a_refusal(data):
    with suppress(UnusableDeck):
        for card in read_deck(data, "deck.csv").cards:
            assert 0 < len(card.text) <= MAX_CARD_LENGTH
            assert card.text == " ".join(card.text.split())


def test_a_row_of_two_languages_is_a_heading_and_the_first_holds_the_cards():
    deck = read_deck(b"Spanish,English\nel perro,dog\nla casa,house\n", "unit.csv")
    assert [card.text for card in deck.cards] == ["el perro", "la casa"]
    assert (deck.language, deck.doubts[0].others) == ("es", {"2": "Use “English”"})


@pytest.mark.parametrize(
    ("language", "table", "cards"),
    [
        ("no", "No.,Word\n1,hund\n2,katt", ["hund", "katt"]),
        ("no", "No.,English,Norwegian\n1,dog,hund\n2,cat,katt", ["hund", "katt"]),
        ("id", "ID,Word\n1,kuda\n2,kucing", ["kuda", "kucing"]),
        ("id", "Word,ID\nhorse,kuda\ncat,kucing", ["kuda", "kucing"]),
    ],
)
def test_a_column_of_numbers_is_not_taken_for_the_language_that_has_its_name(language, table, cards):
    assert [card.text for card in read_deck(table.encode(), "words.csv", language=language).cards] == cards
