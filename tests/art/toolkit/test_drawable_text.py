import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.art.toolkit import drawable_text, fonts
from bot.rules.model.views import Person


def name(text):
    return drawable_text.name(Person(1, text, "username"))


@pytest.mark.parametrize(
    "text", ["Ana", "Tomáš", "Дмитрий", "Ελένη", "Nguyễn", "Ana 山田", "민준", ":-)", "<b>{0}%s"]
)
def test_a_name_that_the_fonts_have_is_kept(text):
    assert name(text) == text


@pytest.mark.parametrize(
    "text", ["สมชาย", "Ana สมชาย", "محمد", "🔥🔥", "(🔥)", "", " \u200b", "\u3164", "\u0301"]
)
def test_a_name_that_cannot_be_drawn_gives_way_to_the_username(text):
    assert name(text) == "username"


@pytest.mark.parametrize(
    "text", ["🔥 Ana 🔥", "Ana👩🏽\u200d🚀", "꧁Ana꧂", "𝓐𝓷𝓪", "Ａｎａ", "\u202eAna\n", "Ana ❤\ufe0f", "A\0na"]
)
def test_ornaments_and_fancy_alphabets_come_off_a_name(text):
    assert name(text) == "Ana"


def test_a_tower_of_accents_is_cut_down():
    assert name("Z" + "\u0351" * 20) == "Z\u0351\u0351"


@pytest.mark.parametrize("text", ["שרה", "प्रिया"])
def test_scripts_that_need_shaping_are_drawn_only_with_raqm(text, monkeypatch):
    for shaping in (True, False):
        monkeypatch.setattr(fonts, "SHAPING", shaping)
        assert fonts.can_draw(text) is shaping


@pytest.mark.parametrize(
    ("text", "printed"),
    [("pizza 🍕", "pizza"), ("x²", "x²"), ("a\n b", "a b"), ("I ❤ cats", None), ("แมว", None), ("🐱", None)],
)
def test_a_phrase_is_printed_faithfully_or_not_at_all(text, printed):
    assert drawable_text.phrase(text) == printed


@given(st.text(st.characters(exclude_categories=()), max_size=32))
def test_any_text_comes_out_drawable(text):
    assert name(text)
    assert fonts.can_draw(name(text) + (drawable_text.phrase(text) or ""))


def test_an_aside_is_left_out_only_if_it_cannot_be_drawn():
    assert [drawable_text.phrase(text) for text in ("dormir (o→ue)", "dormir (ue)", "(→)")] == [
        "dormir",
        "dormir (ue)",
        None,
    ]
