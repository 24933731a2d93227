"""Text as the judge reads it: a row of words, each as it was typed and with its marks left off."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii

Words = tuple[str, ...]

PAUSE = ","
"""The token for any punctuation that can separate two tries."""

_DISCORD_TAG = re.compile(r"<(?:a?:\w+:|@[!&]?|#)\d+>")
_TOKEN = re.compile(
    r"""
      (?P<number>(?:(?<!\S)-)?[0-9]+(?:[./:][0-9]+)*)
    | (?P<word>[a-z](?:\+\+|\#)(?![a-z0-9]) | [^\x00-\x60\x7b-\x7f]+ | \$)
    | (?P<sign>[&+%])
    | (?P<pause>[,;/|?!\n] | \.(?=\s))
    """,
    re.VERBOSE,
)
_FOREIGN_PAUSES = "、。،؛؟।"
_APOSTROPHE = re.compile("['’‘ʼʻ´]")
_THOUSANDS = re.compile(r"(?<=[1-9])[,.](?=000\b)|(?<=[0-9]),(?=[0-9]{3}\b)")
_ROMAN = {
    "x" * tens + units: str(10 * tens + value)
    for tens in range(3)
    for value, units in enumerate(("", "i", "ii", "iii", "iv", "v", "vi", "vii", "viii", "ix"))
    if 10 * tens + value not in (0, 1, 5, 10, 11, 20)  # These are letters or words as well.
}
_KATAKANA_TO_HIRAGANA = 0x60
_STAND_INS = (
    # Arabic and Persian keyboards, and the endings that are written without their dots.
    *(("ك", "ک"), ("ي", "ی"), ("ى", "ی"), ("ة", "ه"), ("ۀ", "ه"), ("أ", "ا"), ("إ", "ا"), ("آ", "ا")),
    ("œ", "oe"),
    ("ँ", "ं"),  # Hindi's two nasal signs
    ("़", ""),  # and its dot for borrowed sounds.
    ("เเ", "แ"),  # Two Thai vowels that look like a third.
    # Thai ำ is read as a ring and า. A tone mark looks the same before, between or after the two.
    *((typed, f"{tone}ํา") for tone in "่้๊๋" for typed in (f"ํ{tone}า", f"ํา{tone}")),
    *(("ş", "ș"), ("ţ", "ț")),  # Romanian's comma is often a cedilla.
)


def read_words(text: str, conjunction: str = "and", *, elides: bool = False) -> Words:
    """The words in lower case, with `PAUSE` where punctuation parts them. `conjunction` is what & stands for.

    An emoji is a word, and so is a Chinese character, since that script has no spaces to go by.
    """
    text = _APOSTROPHE.sub(" " if elides else "", _DISCORD_TAG.sub(" ", text))
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.replace("İ", "i").replace("〜", "~")).lower()
        text = "".join(map(_fold_character, text))
    words: list[str] = []
    for token in _TOKEN.finditer(_THOUSANDS.sub("", text.lower())):
        if token.lastgroup == "sign":
            words.append("percent" if token[0] == "%" else conjunction)
        elif token.lastgroup != "pause":
            words.append(_ROMAN.get(token[0], token[0]) if words else token[0])
        elif words and words[-1] != PAUSE:
            words.append(PAUSE)
    return tuple(words[:-1] if words[-1:] == [PAUSE] else words)


def is_symbol(word: str) -> bool:
    """Whether the word is an emoji or a sign such as €."""
    return len(word) == 1 and word != PAUSE and not word.isalnum()


def plain(word: str) -> str:
    """The word without the marks that may be left off."""
    return word if word.isascii() else _unmarked(word)


@lru_cache(maxsize=16384)
def _unmarked(word: str) -> str:
    return "".join(map(_plain_letter, _settled(word)))


def plain_set(listed: str) -> frozenset[str]:
    """The words of one of a profile's lists."""
    return frozenset(map(plain, listed.split()))


def adds_marks(typed: str, word: str) -> bool:
    """Whether `typed` has a mark that `word` lacks at that place. They are compared from their start."""
    if typed.isascii() or typed == word:
        return False
    return any(not ours <= theirs for ours, theirs in zip(_marks(typed), _marks(word), strict=False))


def script(letter: str) -> str:
    """LATIN, CYRILLIC, HIRAGANA, CJK and so on."""
    return unicodedata.name(letter, "").partition(" ")[0]


@lru_cache(maxsize=8192)
def _fold_character(char: str) -> str:
    if char.isascii():
        return char
    category, name = unicodedata.category(char), unicodedata.name(char, "")
    if name.startswith("TAG "):
        return f" {char} "  # These tell the flags of England, Scotland and Wales apart.
    if category in ("Cf", "Sk") or name == "ARABIC TATWEEL":
        return ""
    if category.startswith("M"):
        # In Hindi or Thai a mark is a vowel or a tone, and so makes another word.
        optional = name.startswith(("COMBINING", "VARIATION", "HEBREW", "ARABIC"))
        return "" if optional else char
    if category == "Nd":
        return str(unicodedata.digit(char))
    if char == "⁄":
        return "/"
    if category.startswith("S") or name.startswith("CJK"):
        return f" {char} "
    if category.startswith("L"):
        return char
    return PAUSE if char in _FOREIGN_PAUSES else " "


def _settled(word: str) -> str:
    """One spelling for those that a script's keyboards use for the same word."""
    for stand_in, letter in _STAND_INS:
        word = word.replace(stand_in, letter)
    return "".join(chr(ord(char) - _KATAKANA_TO_HIRAGANA) if "ァ" <= char <= "ヶ" else char for char in word)


@lru_cache(maxsize=4096)
def _plain_letter(letter: str) -> str:
    if script(letter) == "LATIN":
        return anyascii(letter).lower() or letter
    # Cyrillic й and ї are letters of their own, whereas ё is usually typed without its dots.
    if script(letter) == "GREEK" or letter == "ё":
        return unicodedata.normalize("NFD", letter)[0].replace("ς", "σ")
    return letter


def _marks(word: str) -> list[set[str]]:
    """The marks on each letter of the plain word. A letter such as ł or ß is its own mark."""
    marks = []
    for letter in _settled(word).replace("ς", "σ"):
        bare = _plain_letter(letter)
        own = set() if bare == letter else set(unicodedata.normalize("NFD", letter)) - {bare}
        marks += [own] * len(bare)
    return marks
