"""Lists that can be read in several ways: the reading that is taken, and those that are offered."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.decks.doubts import Question
from bot.decks.export import export_deck
from bot.decks.load import UnusableDeck, read_deck
from bot.decks.paste import is_run_together
from bot.decks.vocabulary import with_bare_words
from bot.rules.judge import Verdict, judge
from tests.decks.formats.test_workbook import workbook

SYNONYMS = "Türkçe;Almanca\nokul, mektep;Schule\nelma;Apfel\ndoktor, hekim;Arzt"
WIDE = "italiano;variante;tedesco;variante;tipo;genere;f 1;f 2;f 3\npane;;Brot;;nome;m\nvia;strada;Weg"
LABELLED = "動物|犬,猫,馬\n色|赤,青,白\n体|手,足,目"
TRANSLATED = "ryba | il pesce\nkoń | il cavallo\nser | il formaggio"
SLASHED = "abrir/cerrar la puerta\ncoche/auto\nventana"
SPACED = "犬\u3000いぬ\u3000dog\n猫\u3000ねこ\u3000cat"
SECTIONS = "Word,Meaning\nOn the farm,\ncow,Kuh\npig,Schwein\nhen,Huhn\nAt sea,\nwhale,Wal\ncrab,Krabbe"


def read(text, filename="list.txt", **choices):
    return read_deck(text.encode(), filename, choices={Question(key): way for key, way in choices.items()})


def answers(deck):
    return " ".join("=".join(card.answers) for card in deck.cards)


def wins(card, guess, language):
    (dealt,) = with_bare_words([card])
    return judge(guess, dealt.answers, reject=dealt.reject, language=language) is Verdict.RIGHT


@pytest.mark.parametrize(
    ("text", "choices", "expected"),
    [
        (SYNONYMS, {}, "okul=mektep elma doktor=hekim"),
        (SYNONYMS, {"comma": "cards"}, "okul mektep elma doktor hekim"),
        (SYNONYMS, {"comma": "text"}, "okul, mektep elma doktor, hekim"),
        (SYNONYMS, {"comma": "before"}, "okul elma doktor"),
        (SYNONYMS, {"column": "2"}, "Schule Apfel Arzt"),
        ("okul, mektep\nelma\ndoktor, hekim\nsu", {}, "okul=mektep elma doktor=hekim su"),
        ("cat, dog\npig, hen\ncow, fox", {}, "cat dog pig hen cow fox"),
        ("cat, dog\npig, hen\ncow", {}, "cat dog pig hen cow"),
        ("Paris, France\nRome, Italy\nowl\nfox", {}, "Paris, France Rome, Italy owl fox"),
        ('Word,Note\n"Paris, France",a\n"Rome, Italy",b', {}, "Paris, France Rome, Italy"),
        ("sofa|couch\nlorry | truck\nsweets|candy", {}, "sofa=couch lorry=truck sweets=candy"),
        (SPACED, {}, "犬 いぬ dog 猫 ねこ cat"),
        (SPACED, {"space": "answers"}, "犬=いぬ=dog 猫=ねこ=cat"),
        (SPACED, {"space": "before"}, "犬 猫"),
        ('message\n"ready, go"\n"yes, please"\nowl', {}, "ready, go yes, please owl"),
        ("easy come, easy go\nno pain, no gain\nowl\nox", {}, "easy come, easy go no pain, no gain owl ox"),
        ('Word,Meaning\n"**sofa, couch**",a\n"lorry, truck",b', {}, "sofa=couch lorry=truck"),
        ("owl,Eule\nfox\t,Fuchs\nhen,Huhn\ncow,Kuh", {"comma": "before"}, "owl fox hen cow"),
        ("to run, to jog\nowl\nel mar, la mar\nfox", {}, "to run=to jog owl el mar=la mar fox"),
        ("Jaws\nMonsters, Inc.\nI, Robot\nUp", {}, "Jaws Monsters, Inc. I, Robot Up"),
        (
            "a1, b1, c1, d1\ne1, f1, g1, h1\nowl\nfox\nhen\nelk\nyak",
            {},
            "a1 b1 c1 d1 e1 f1 g1 h1 owl fox hen elk yak",
        ),
        ("FRUIT\npear\nplum\nTOOLS\nsaw\naxe", {}, "pear plum saw axe"),
        ("NASA\nmoon\nUFO\nstar\nsun", {}, "NASA moon UFO star sun"),
        ("Fruit\n1. pear\n2. plum\nTools\n1. saw\n2. axe", {}, "pear plum saw axe"),
        ("**Fruit**\n- pear\n- plum\n**Tools**\n- saw\n- axe", {}, "pear plum saw axe"),
        ("T-shirt\n10:30\nE=mc²\nyo-yo", {}, "T-shirt 10:30 E=mc² yo-yo"),
        (WIDE, {}, "pane via"),
        (WIDE, {"column": "3"}, "Brot Weg"),
        (LABELLED, {}, "犬 猫 馬 赤 青 白 手 足 目"),
        (LABELLED, {"bar": "before"}, "動物 色 体"),
        (TRANSLATED, {}, "ryba koń ser"),
        (TRANSLATED, {"bar": "after"}, "il pesce il cavallo il formaggio"),
        (TRANSLATED, {"bar": "answers"}, "ryba=il pesce koń=il cavallo ser=il formaggio"),
        ("sofa|couch\nowl\nfox", {}, "sofa=couch owl fox"),
        ("owl - Eule\nfox - Fuchs", {"dash": "after"}, "Eule Fuchs"),
        ("owl - Eule, fox - Fuchs, hen - Huhn", {}, "owl fox hen"),
        ("owl\tEule\nfox\tFuchs", {"column": "0"}, "owl Eule fox Fuchs"),
        ("sana\tord\nkala\tfisk\ntalo\thus", {"top": "heading"}, "kala talo"),
        ("word\nowl", {"top": "card"}, "word owl"),
        ("#separator:tab\nowl\tEule\nfox\tFuchs", {"column": "2"}, "Eule Fuchs"),
        ("owl,Eule;fox,Fuchs;", {"column": "2"}, "Eule Fuchs"),
        ("Word;Synonym;Meaning\nsofa;couch;Sofa\nowl;;Eule", {"column": "3"}, "Sofa Eule"),
        ("English;Synonym;German\ncar;auto;Wagen\nowl;;Eule", {"column": "3"}, "Wagen Eule"),
        (SECTIONS, {}, "cow pig hen whale crab"),
        (SECTIONS, {"headings": "keep"}, "On the farm cow pig hen At sea whale crab"),
        ("Farm\ncow\npig\n\nSea\nwhale\ncrab", {}, "cow pig whale crab"),
        ("Paris\ncow\npig\n\nwhale\ncrab", {}, "Paris cow pig whale crab"),
        ("Word,Meaning\ncow,Kuh\npig,\nhen,Huhn\nfox,Fuchs", {}, "cow pig hen fox"),
        ("Word,Meaning\ncow,Kuh\npig,\nhen,Huhn\nfox,Fuchs", {"headings": "lone"}, "cow hen fox"),
    ],
)
def test_each_reading_gives_its_cards(text, choices, expected):
    assert answers(read(text, **choices)) == expected


def test_a_workbooks_section_headings_are_no_cards():
    rows = [["Tiere"], ["Kuh", "cow"], ["Huhn", "hen"], [], ["Essen"], ["Brot", "bread"], ["Ei", "egg"]]
    deck = read_deck(workbook(A=rows), "unit.xlsx")
    assert answers(deck) == "Kuh Huhn Brot Ei"
    assert [skip.text for skip in deck.skipped] == ["Tiere", "Essen"]


@pytest.mark.parametrize(
    ("choices", "winning"),
    [
        ({}, ["abrir la puerta", "cerrar la puerta", "auto"]),
        ({"slash": "answers"}, ["abrir", "cerrar la puerta", "auto"]),
        ({"slash": "text"}, []),
    ],
)
def test_a_slash_wins_what_its_reading_says_also_after_an_export(choices, winning):
    cards = read(SLASHED, **choices).cards
    guesses = ["abrir", "abrir la puerta", "cerrar la puerta", "auto"]
    assert [guess for guess in guesses if any(wins(card, guess, "es") for card in cards)] == winning
    assert all(wins(card, card.text, "es") for card in cards)
    assert read_deck(export_deck(cards), "deck.csv").cards == cards


@pytest.mark.parametrize(
    ("entry", "right", "wrong"),
    [
        ("apple /ˈæpəl/", ["apple"], []),
        ("ice cream /aɪs kriːm/ (n.)", ["ice cream"], ["ice"]),
        ("TV/television", ["TV", "television"], []),
        ("AC/DC", ["AC/DC"], ["AC", "DC"]),
        ("gelato/ice cream", ["gelato", "ice cream"], ["gelato cream"]),
    ],
)
@pytest.mark.parametrize("others", ["owl", "wash/dry the dishes", "la casa\nil gatto\nil cane"])
def test_an_entry_with_a_slash_is_won_by_its_words_in_any_list(entry, right, wrong, others):
    card = read(f"{entry}\n{others}").cards[0]
    assert [guess for guess in right + wrong if wins(card, guess, "en")] == right


def test_swapping_the_first_of_two_words_is_offered():
    (card,) = read("black/white photo", slash="words").cards
    assert card.also == ("black photo", "white photo")


def test_an_article_may_be_cut_to_its_last_letter():
    table, lamp, window = read("r Tisch\ne Lampe, -n\ns Fenster, -").cards
    assert wins(table, "der Tisch", "de")
    assert wins(lamp, "Lampe", "de")
    assert wins(window, "das Fenster", "de")


def test_the_sample_shows_the_doubt_however_far_down_it_is():
    deck = read("\n".join([*(f"card {number}" for number in range(100, 200)), "sofa|couch"]))
    assert [card.text for card in deck.sample(3)] == ["sofa", "card 100", "card 101"]


PIECES = ["word", "cat", "dog", "Hund", "1", " - ", ": ", "/", "\u3000", "easy", *',,;\t|"\n\n\n ']


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_every_reading_that_is_offered_is_taken_and_can_be_changed_back(text):
    with suppress(UnusableDeck):
        first = read(text, "list.csv")
        for doubt in first.doubts:
            for way in doubt.others:
                again = read(text, "list.csv", **{doubt.question: way})
                (same,) = (each for each in again.doubts if each.question is doubt.question)
                assert (same.chosen, doubt.chosen in same.others) == (way, True)
            assert read(text, "list.csv", **{doubt.question: doubt.chosen}).cards == first.cards


@pytest.mark.parametrize(
    ("words", "joined"),
    [
        ("kite whale", True),
        ("kite whale salt, pepper owl fox", True),
        ("kite", False),
        ("ice cream, piece of cake", False),
        ("a shark in a bathtub, a cat on a roof,", False),
        ("a shark in a bathtub, a cat on a roof, a fox in a box, an owl at a desk", False),
    ],
)
def test_joined_lines_are_told_from_a_list_with_commas(words, joined):
    assert is_run_together(words) is joined


@pytest.mark.parametrize("sign", ["=", ":", "–", "—", "- ", " → ", " -> ", "=>", "     "])
def test_any_usual_sign_parts_words_from_their_translations(sign):
    text = "\n".join(map(sign.join, [("perro", "dog"), ("gato", "cat"), ("mesa", "table")]))
    assert answers(read(text)) == "perro gato mesa"
    assert answers(read(text, dash="after")) == "dog cat table"
