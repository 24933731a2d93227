from importlib.resources import files

import pytest

from bot.canvas.bundle import bundled
from bot.canvas.translation import translated
from bot.language.extraction import from_javascript
from tests.language.pseudo import disguised, pseudo_language

PAGE = b'<script type="module" src="static/main.js"></script>'


@pytest.mark.parametrize(
    "source", [b'import "./a.js";', b"export let a = 1;", b"export default 1;", b'const a = "</script>";']
)
def test_a_module_that_cannot_be_folded_in_is_named(source):
    with pytest.raises(ValueError, match=r"main\.js"):
        bundled(PAGE, {"main.js": source})


def test_a_checkout_with_windows_line_ends_gives_the_same_page_and_digest():
    source = b"const a = 1;\nconst b = 2;\n"
    assert bundled(PAGE, {"main.js": source.replace(b"\n", b"\r\n")}) == bundled(PAGE, {"main.js": source})


def test_comments_are_left_out_and_strings_that_look_like_them_stay():
    source = b'// gone\n  const a = 1; // gone\n\nconst b = "kept; // kept";\n'
    assert b'{\nconst a = 1;\nconst b = "kept; // kept";\n' in bundled(PAGE, {"main.js": source}).page


def test_every_sentence_of_the_scripts_gives_way_to_its_translation():
    def sentences(scripts):
        return {entry.text for source in scripts.values() for entry in from_javascript(source.decode())}

    folder = files("bot.canvas").joinpath("static")
    scripts = {file.name: file.read_bytes() for file in folder.iterdir() if file.name.endswith(".js")}
    english = sentences(scripts)
    assert len(english) > 200
    left = english & sentences(translated(scripts, pseudo_language()))
    assert [text for text in left if disguised(text) != text] == []
