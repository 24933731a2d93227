"""The typefaces, and which characters they can draw."""

import re
import unicodedata
from enum import StrEnum
from functools import lru_cache
from importlib.resources import as_file, files

from PIL import ImageFont, features

from bot.language import current

SHAPING = bool(features.check("raqm"))
"""Without Raqm, Pillow would set Hebrew backwards and Devanagari in pieces."""

JAPANESE = re.compile("[\u3001-\u30ff\u31f0-\u31ff\u3400-\u9fff\uac00-\ud7a3\uf900-\ufaff\uff01-\uff9f]")
"""The characters that use the Japanese font: kana, kanji, their punctuation, and Hangul."""

_NOT_IN_FREDOKA = ("pl", "ru", "tr")
"""These languages have letters that Fredoka lacks."""
_NOT_A_CHARACTER = "\uffff"
_PROBE_SIZE = 24
_JAPANESE_SIZE = 88


class Family(StrEnum):
    FREDOKA = "Fredoka"
    NOTO = "NotoSans"
    NOTO_JAPANESE = "NotoSansCJKjp-Bold"


def font(family: Family, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    """The Japanese font is loaded at one size and weight only, so callers must scale what it draws."""
    return _japanese() if family is Family.NOTO_JAPANESE else _variable(family, size, bold)


@lru_cache(maxsize=1)
def _japanese() -> ImageFont.FreeTypeFont:
    # Each size would map the large file into memory again. It needs no shaping.
    return _open(Family.NOTO_JAPANESE, _JAPANESE_SIZE, ImageFont.Layout.BASIC)


@lru_cache(maxsize=32)
def _variable(family: Family, size: int, bold: bool) -> ImageFont.FreeTypeFont:
    """Loads a separate font for each weight, because the cached fonts are shared and must not change."""
    loaded = _open(family, size, ImageFont.Layout.RAQM if SHAPING else ImageFont.Layout.BASIC)
    # Noto Sans runs wider and lighter, so it is adjusted to sit beside Fredoka.
    weight, width = (600 if bold else 450, 100) if family is Family.FREDOKA else (700 if bold else 520, 88)
    loaded.set_variation_by_axes([weight, width])
    return loaded


def family_for(text: str) -> Family:
    """Chooses Fredoka only if it has every letter of the text and the language, to avoid mixing fonts."""
    return Family.NOTO if current().code in _NOT_IN_FREDOKA or not _in_fredoka(text) else Family.FREDOKA


@lru_cache(maxsize=512)
def _in_fredoka(text: str) -> bool:
    """Japanese characters are ignored, since they always use their own font."""
    return all(has(Family.FREDOKA, char) for char in JAPANESE.sub("", text))


def can_draw(text: str) -> bool:
    return all(
        (SHAPING or not _needs_shaping(char)) and any(has(family, char) for family in Family) for char in text
    )


@lru_cache(maxsize=4096)
def has(family: Family, char: str) -> bool:
    if (family is Family.NOTO_JAPANESE) != bool(JAPANESE.match(char)):
        return False
    # Pillow does not show a font's character map, but a missing character is drawn as the font's empty box.
    return _probe(family, char) != _empty_box(family)


def _needs_shaping(char: str) -> bool:
    return unicodedata.name(char, "").startswith(("HEBREW", "DEVANAGARI", "VEDIC"))


def _probe(family: Family, char: str) -> bytes:
    return bytes(_probe_font(family).getmask(char))


@lru_cache(maxsize=len(Family))
def _empty_box(family: Family) -> bytes:
    return _probe(family, _NOT_A_CHARACTER)


@lru_cache(maxsize=len(Family))
def _probe_font(family: Family) -> ImageFont.FreeTypeFont:
    # Raqm would hide a missing character by composing it or adding a dotted circle, so it is not used here.
    return (
        _japanese() if family is Family.NOTO_JAPANESE else _open(family, _PROBE_SIZE, ImageFont.Layout.BASIC)
    )


def _open(family: Family, size: int, layout: ImageFont.Layout) -> ImageFont.FreeTypeFont:
    if family is Family.NOTO_JAPANESE:
        file = files("noto_cjk_sans_jp_bold") / f"{family}.otf"
    else:
        file = files("data") / "fonts" / f"{family}.ttf"
    with as_file(file) as path:
        return ImageFont.truetype(path, size, layout_engine=layout)
