import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.judge.verdicts import Verdict, clash, judge, word_count
from bot.rules.model.cards import Message

RIGHT, CLOSE, WRONG = Verdict.RIGHT, Verdict.CLOSE, Verdict.WRONG


def cases(text):
    return pytest.mark.parametrize(
        ("message", "guess"),
        [case.strip().split(" ← ") for case in text.replace("\n", "·").split("·") if case.strip()],
    )


@cases("""
    cat ← cat or dog · cat ← dog cat fish bird horse · cat ← cat, dog · cat ← cat/dog · cat ← cat? dog?
    cat ← dog cat fish · cat ← is it a dog or a cat · fire truck ← fire truck, bus · 🐱 ← 🐱🐶🐭🐰
""")
def test_a_list_of_tries_is_wrong(message, guess):
    assert judge(guess, [message]) is WRONG


@cases("""
    ice cream ← Ice-Cream! · piñata ← pinata · pinata ← PIÑATA · ice cream ← icecream · snowman ← snow man
    cat ← **cat** · cat ← ||cat|| · cat ← `cat` · cat ← > _cat_ · cat ← ｃａｔ · cat ← 𝐜𝐚𝐭 · cat ← c\u200bat
    cat ← 🐱 is it a cat 🐱 · cat ← <@123> cat <:blob:456> · Straße ← strasse · smørrebrød ← smorrebrod
    witch's hat ← witch´s hat · trick or treat ← trick-or-treat · rock, paper, scissors ← rock paper scissors
""")
def test_case_accents_punctuation_markdown_and_spaces_do_not_matter(message, guess):
    assert judge(guess, [message]) is RIGHT


@cases("""
    mouse ← is it mice? · three little pigs ← the 3 little pigs · the moon ← moon · cat ← hmm, maybe a cat lol
    leaf ← leaves · sky ← skies · iris ← irises · swim ← swimming · singing ← sing · tie ← tying
    building a snowman ← build a snowman · salt and pepper ← salt & pepper · 21 ← twenty-one
    1,000 ← a thousand
    4th of July ← fourth of july · 100% ← one hundred percent · it's raining ← i think it's raining, right?
""")
def test_articles_lead_ins_plurals_ing_forms_and_digits_do_not_matter(message, guess):
    assert judge(guess, [message]) is RIGHT


@cases("""
    elephant ← elefant · horse ← hrose · castle ← kastle · fire truck ← firetruk · rainbow ← rain bo
    dinosaur ← dinasours · Rapunzel ← rapunzle · собака ← соабка · penguin ← penguim
""")
def test_a_slip_in_a_word_of_five_letters_is_forgiven(message, guess):
    assert judge(guess, [message]) is RIGHT


@cases("""
    horse ← house · cat ← car · desert ← dessert · hot dog ← hotdof · кошка ← мошка
    fire truck ← truck · snowman ← snow · dog ← hot dog · dog ← hotdog · cat ← a cat sitting on a mat
    glasses ← glass · box ← boxing · sign ← ok sign · 狗 ← 热狗
""")
def test_a_near_word_part_of_the_phrase_or_more_words_is_close(message, guess):
    assert judge(guess, [message]) is CLOSE


@cases("""
    saw ← see · cat ← caterpillar · cat ← ? · cat ← the
    cat in the hat ← in the · 猫 ← 狗 · 🐱 ← 🐶 · 16 ← 60
""")
def test_anything_else_is_wrong(message, guess):
    assert judge(guess, [message]) is WRONG


@cases("""
    ёлка ← ЕЛКА! · ήλιος ← ΗΛΙΟΣ · ネコ ← ねこ · ネコ ← ﾈｺ · 고양이 ← 고양이? · बिल्ली ← बिल्ली। · แมว ← แมว!
    قِطَّة ← قطة · ❤️ ← ❤ · 👍 ← is it 👍🏽 · C++ ← c++? · C# ← is it c# · R2-D2 ← r2d2 · :) ← :)
""")
def test_cards_in_other_scripts_can_be_won(message, guess):
    assert judge(guess, [message]) is RIGHT


@cases("""
    мой ← мои · कल ← काल · दिन ← दीन · ข้าว ← ขาว · かき ← かぎ · 妈 ← 马 · кот ← kot
    🇫🇷 ← 🇩🇪 · 🐱 ← is it 🐶 🐱
    C++ ← C · C++ ← C# · C ← C++ · R2-D2 ← R2-D3 · 3.14 ← 314 · 1/2 ← 12 · -5 ← 5 · flying fish ← fly fishing
""")
def test_a_mark_or_sign_that_makes_another_thing_is_kept(message, guess):
    assert judge(guess, [message]) is not RIGHT


def test_any_accepted_answer_wins():
    assert judge("couches", ["sofa", "couch"]) is RIGHT
    assert judge("settee", ["sofa", "couch"]) is WRONG


def test_a_rejected_answer_is_close_in_any_wording():
    for guess in ("fish", "is it a fish?", "fishes"):
        assert judge(guess, ["fishing"]) is RIGHT
        assert judge(guess, ["fishing"], reject=["fish"]) is CLOSE
    assert judge("fishing!", ["fishing"], reject=["fish"]) is RIGHT
    assert judge("ano", ["año"], reject=["ano"]) is CLOSE
    assert judge("black bird", ["blackbird"], reject=["a black bird"]) is CLOSE


def test_a_slip_that_is_another_card_is_only_close():
    assert judge("Tigger", ["tiger"], others=[Message("tiger")]) is RIGHT
    assert judge("a tigger", ["tiger"], others=[Message("tiger"), Message("Pooh", also=("Tigger",))]) is CLOSE


def test_in_a_deck_of_another_language_a_near_word_is_not_taken_for_a_slip():
    spanish = (
        "perro gato caballo árbol coche silla mesa luna estrella flor pez pájaro libro reloj queso leche"
    )
    deck = [Message(word) for word in [*spanish.split(), "zapato", "ventana", "puerta", "manzana", "nube"]]
    assert judge("pero", ["perro"], others=deck) is CLOSE
    assert judge("manznaa", ["manzana"], others=deck) is RIGHT


def test_the_other_cards_are_left_unread_unless_a_slip_is_in_question():
    others = iter([Message("dog")])
    assert [judge(guess, ["horse"], others=others) for guess in ("horses", "house", "zzz")] == [
        RIGHT,
        CLOSE,
        WRONG,
    ]
    assert list(others) == [Message("dog")]


@given(st.text(st.characters(exclude_characters="pP"), max_size=200))
def test_no_stray_text_wins(guess):
    assert judge(guess, ["hippopotamus"]) is not RIGHT


@pytest.mark.parametrize(
    ("a", "b", "expected"),
    [
        (Message("sofa", also=("couch",)), Message("Couches"), True),
        (Message("ice cream"), Message("icecream"), True),
        (Message("fish"), Message("fishing"), True),
        (Message("flying fish"), Message("fly fishing"), True),
        (Message("a pair of shoes"), Message("shoe"), True),
        (Message("fish", reject=("fishing",)), Message("fishing", reject=("fish",)), False),
        (Message("horse"), Message("house"), False),
        (Message("dog"), Message("hot dog"), False),
        (Message("🐱"), Message("🐶"), False),
    ],
)
def test_cards_clash_when_one_guess_would_win_both(a, b, expected):
    assert clash(a, b) is clash(b, a) is expected


@pytest.mark.parametrize(
    ("text", "count"),
    [
        ("cat", 1),
        ("the big  dipper", 3),
        ("R2-D2", 1),
        ("salt & pepper", 3),
        ("cat - dog", 2),
        ("101", 1),
        ("消防车", 1),
    ],
)
def test_words_are_counted_as_they_are_written(text, count):
    assert word_count(text) == count


@pytest.mark.parametrize(
    ("card", "guess", "right"),
    [
        ("to run (v.)", "run", True),
        ("to run (v.)", "to run", True),
        ("bank (river)", "bank", True),
        ("colour/color", "color", True),
        ("la manzana", "manzana", True),
        ("der Hund", "hund", True),
        ("l'arbre", "arbre", True),
        ("cat", "omg looks like a cat to me", True),
        ("bank (river)", "river", False),
        ("AC/DC", "ac", False),
        ("1/2", "2", False),
        ("Los Angeles", "angeles", False),
        ("to the moon", "moon", False),
    ],
)
def test_an_entry_of_a_vocabulary_list_accepts_its_bare_word(card, guess, right):
    assert (judge(guess, [card]) is Verdict.RIGHT) == right
