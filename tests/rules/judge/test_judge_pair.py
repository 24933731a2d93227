"""Round 2, where a guess may name two things."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.judge.verdicts import Verdict, judge_pair
from bot.rules.model.cards import Message

RIGHT, CLOSE, WRONG = Verdict.RIGHT, Verdict.CLOSE, Verdict.WRONG


def verdicts(guess, first="cat", second="umbrella"):
    forwards = judge_pair(guess, Message(first), Message(second))
    assert judge_pair(guess, Message(second), Message(first)) == forwards[::-1]
    return forwards


@pytest.mark.parametrize(
    "guess",
    [
        "cat and umbrella",
        "a cat holding an umbrella",
        "cat, umbrella",
        "cat umbrella",
        "umbrella + cat",
        "Is it cats under an umbrela?",
        "the cat is sitting on top of the umbrella",
        "cat hiding behind an umbrella lol",
        "a cat that has an umbrella",
        "cat w/ umbrella",
        "cat\numbrella",
        "a cat, and maybe an umbrella",
    ],
)
def test_one_guess_can_win_both(guess):
    assert verdicts(guess) == (RIGHT, RIGHT)


@pytest.mark.parametrize(
    ("guess", "first", "second"),
    [
        ("fish and chips and salt and pepper", "salt and pepper", "fish and chips"),
        ("a ship in a bottle in a cat in a hat", "cat in the hat", "ship in a bottle"),
        ("trick or treat, rock paper scissors", "rock, paper, scissors", "trick or treat"),
        ("a dog eating a hot dog", "dog", "hot dog"),
        ("cat sleeping bag", "cat", "sleeping bag"),
        ("a cup of tea", "cup", "tea"),
        ("猫和雨伞", "猫", "雨伞"),
        ("кошка и зонт", "зонт", "кошка"),
        ("🐱☂️", "🐱", "☂"),
    ],
)
def test_messages_may_hold_links_of_their_own(guess, first, second):
    assert verdicts(guess, first, second) == (RIGHT, RIGHT)


@pytest.mark.parametrize(
    ("guess", "expected"),
    [
        ("cat", (RIGHT, WRONG)),
        ("cat and dog", (RIGHT, WRONG)),
        ("dog, cat", (RIGHT, WRONG)),
        ("a dog holding an umbrella", (WRONG, RIGHT)),
        ("a fire truck under an umbrella", (WRONG, RIGHT)),
        ("cat with a beach umbrella", (RIGHT, CLOSE)),
        ("car and umbrella", (CLOSE, RIGHT)),
        ("dog and stick", (WRONG, WRONG)),
    ],
)
def test_each_thing_is_judged(guess, expected):
    assert verdicts(guess) == expected


@pytest.mark.parametrize(
    "guess",
    [
        "cat or umbrella",
        "cat, dog, umbrella",
        "cat and dog and umbrella",
        "cat dog fish bird umbrella",
        "cat and dog or fish",
        "cat and dog fish bird horse",
        "cat swimming running jumping umbrella",
    ],
)
def test_a_list_of_tries_wins_nothing(guess):
    assert RIGHT not in verdicts(guess)


@pytest.mark.parametrize(
    ("guess", "message"),
    [
        ("hot dog", "dog"),
        ("hot dog umbrella", "dog"),
        ("umbrella and a hot dog", "dog"),
        ("dog house", "dog"),
        ("old walking stick", "stick"),
        ("house of cards", "house"),
        ("jack-in-the-box", "box"),
    ],
)
def test_a_longer_name_does_not_win_a_word_inside_it(guess, message):
    assert verdicts(guess, message)[0] is not RIGHT


def test_one_thing_wins_one_card():
    assert verdicts("hot dog", "dog", "hot dog") == (CLOSE, RIGHT)
    assert verdicts("bttle", "bottle", "battle") == (CLOSE, CLOSE)
    assert verdicts("tigger", "tiger", "Tigger") == (CLOSE, RIGHT)


def test_rejects_and_other_cards_hold_for_each_half():
    fishing, tiger = Message("fishing", reject=("fish",)), Message("tiger")
    assert judge_pair("fish and tiger", fishing, tiger) == (CLOSE, RIGHT)
    assert judge_pair("tigger, fishing", fishing, tiger, others=iter([Message("Tigger")])) == (RIGHT, CLOSE)
    assert judge_pair("man in the moon", Message("moon", reject=("man in the moon",)), tiger) == (
        CLOSE,
        WRONG,
    )


def test_a_card_that_rejects_its_own_unaccented_form_does_so_here_too():
    year, cat = Message("año", reject=("ano",)), Message("gato")
    assert judge_pair("ano", year, cat) == (CLOSE, WRONG)
    assert judge_pair("Año", year, cat) == (RIGHT, WRONG)


@given(
    st.lists(st.sampled_from(["cat", "dog", "and", "or", ",", "a", "in", "is it", "lol", "🐱", "holding"]))
)
def test_a_message_that_is_not_named_is_never_won(words):
    first, second = verdicts(" ".join(words))
    assert second is WRONG
    assert "cat" in words or first is not RIGHT
