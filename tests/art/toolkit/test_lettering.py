import subprocess
import sys

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.art.toolkit.fonts import Family, has
from bot.art.toolkit.icons import computer_mark
from bot.art.toolkit.lettering import LEADING, fit_line, fit_lines, stencil
from bot.rules.model.computers import MARK


def test_text_shrinks_before_it_is_shortened():
    shrunk, shortened = fit_line("lighthouse", 200, 60, 24), fit_line("lighthouse", 80, 60, 24)
    assert (shrunk.text, shrunk.size) == ("lighthouse", 38)
    assert shortened.size == 24
    assert shortened.text.endswith("…")


def test_lines_break_at_spaces_and_hyphens_before_they_break_a_word():
    lines = fit_lines("a big merry-go-round", 170, 200, 34, 34)
    assert [line.text for line in lines] == ["a big", "merry-go-", "round"]


@given(st.text("Wil -жč", min_size=1, max_size=200), st.integers(60, 400), st.integers(30, 200))
def test_fitted_text_stays_in_its_space(text, width, height):
    lines = fit_lines(text, width, height, 60, 24)
    assert all(line.width <= width for line in lines)
    assert len(lines) == 1 or len(lines) * lines[0].size * LEADING <= height


def test_a_missing_character_is_told_from_a_space():
    assert has(Family.FREDOKA, " ")
    assert not has(Family.FREDOKA, "ж")
    assert has(Family.NOTO, "ж")


def test_a_line_may_mix_the_scripts_of_both_typefaces():
    one, other = (stencil(fit_line(f"ж {letter}", 500, 38)) for letter in "שם")
    assert one.tobytes() != other.tobytes(), "two empty boxes would look alike"


def test_pictures_are_drawn_without_raqm():
    script = """
from PIL import ImageFont, features
features.check = lambda feature: False
ImageFont.core.HAVE_RAQM = False
from bot.art.pictures.board import draw_board
from tests.art import lettering_log
from tests.art.pictures import table_views as views
texts = lettering_log.read(draw_board, views.board(views.people(3, ["Дима", "שרה", "ANA"]))).texts
assert {"Дима", "user1", "ANA"} <= set(texts), texts
"""
    result = subprocess.run([sys.executable, "-X", "utf8", "-c", script], capture_output=True, check=False)
    assert result.returncode == 0, result.stderr


@pytest.mark.parametrize("before", ["", "For ", "Дмитрий & ", "שרה & "])
def test_the_computers_mark_is_drawn_whole_in_a_line_and_changes_no_typeface(before):
    plain, marked = (fit_line(f"{before}{mark}Pixel", 900, 44) for mark in ("", MARK))
    assert marked.family is plain.family
    assert marked.width > plain.width + 44
    mask, wanted = stencil(marked), computer_mark(44).tobytes()
    spots = ((x, y, x + 44, y + 44) for x in range(mask.width) for y in range(mask.height - 44))
    assert any(mask.crop(spot).tobytes() == wanted for spot in spots)


def texts(*args):
    return [line.text for line in fit_lines(*args)]


def test_a_word_that_is_longer_than_a_line_is_hyphenated():
    first, second = texts("Geschwindigkeitsbegrenzung", 220, 100, 24, 24)
    assert first.endswith("-")
    assert first[:-1] + second == "Geschwindigkeitsbegrenzung"


def test_japanese_breaks_between_phrases_and_shrinks_before_it_breaks_a_word():
    assert texts("砂漠の雪だるま", 260, 200, 60, 24) == ["砂漠の", "雪だるま"]
    assert texts("アイスクリーム", 260, 200, 60, 24) == ["アイスクリーム"]


@pytest.mark.parametrize("width", range(100, 300, 24))
def test_no_japanese_line_starts_with_a_stop_or_a_small_kana_or_ends_with_an_opening_bracket(width):
    text = "「チョコレートクッキー」を、ちょっと食べちゃった。ジュースも！"
    lines = texts(text, width, 600, 24, 24)
    assert "".join(lines) == text
    assert not [line for line in lines if line[0] in "。、ー」！ょョッっゃュ" or line[-1] == "「"]


def test_japanese_has_its_own_glyphs_beside_other_scripts():
    one, other = (stencil(fit_line(f"Ana ж {letter}", 500, 38)) for letter in "猫犬")
    assert one.tobytes() != other.tobytes(), "two empty boxes would look alike"


def test_the_japanese_font_is_opened_only_for_japanese():
    script = """
import sys
from bot.art.pictures.board import draw_board
from tests.art.pictures import table_views as views
for name, opened in [("🔥 Дима محمد", False), ("さくら", True)]:
    draw_board(views.board(views.people(3, [name])))
    assert ("noto_cjk_sans_jp_bold" in sys.modules) == opened, name
"""
    result = subprocess.run([sys.executable, "-X", "utf8", "-c", script], capture_output=True, check=False)
    assert result.returncode == 0, result.stderr
