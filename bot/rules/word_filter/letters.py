"""Reads a text through its disguises: look-alike letters, invisible ones, digits, punctuation and spacing."""

import re
import unicodedata
from functools import lru_cache

from anyascii import anyascii
from glin_profanity.utils.unicode import HOMOGLYPHS

from bot.rules.judge.words import Words, script

UNSPACED = re.compile("[\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff]")
"""A letter of a script that puts no spaces between its words."""

# Russian is folded onto Latin too, in lists and texts alike, so that either can pose as the other.
_CYRILLIC = str.maketrans("аеёкморстухіјѕ", "aeekmopctyxijs")
_BLANK_LETTERS = "\u115f\u1160\u3164\uffa0"
_WHOLE_PHRASES = re.compile("[\ufdfa\ufdfb]")
"""Arabic ligatures that would make a text many times as long when they are written out."""
_KANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_WORD = re.compile(
    r"[ァ-ヶー]+|[ぁ-ゖー]+|[\u3400-\u9fff]+|[^\W\d_\u3040-\u30ff\u3400-\u9fff]+|\d+|[\u2600-\u27bf\U0001f300-\U0001faff]"
)
_SPELT_OUT = re.compile(r"(?<![\w@$])(?:[^\W_]|[@$])(?:[\W_]+?(?:[^\W_]|[@$])(?![^\W_])){2,}")
_PUNCTUATION = re.compile(r"[^\w\s]|_")
_STAND_IN = re.compile(r"[\d@$€]|[!|¡+](?=[\w@$])")
_STAND_INS = [
    str.maketrans("0134578@$€!|¡+96", "oieastbaseiiitgg"),
    str.maketrans("0134578@$€!|¡+96", "oleastbasellltgb"),
    str.maketrans("01346@u", "oизчбaи"),
]
_STARRED = re.compile(r"(?<=\w)[*#](?=\w)")


def fold(text: str, own_letters: str) -> str:
    """The text in plain lower-case letters. `own_letters` keep their marks, since año is not ano."""
    if text.isascii():
        return text.lower()
    text = unicodedata.normalize("NFKC", _WHOLE_PHRASES.sub(" ", text))
    return text.translate({ord(char): _fold_character(char, own_letters) for char in set(text)})


@lru_cache(maxsize=2048)
def _fold_character(char: str, own_letters: str) -> str:
    category, lower = unicodedata.category(char), char.lower()[0]
    if category in ("Cf", "Mn", "Me") or char in _BLANK_LETTERS:
        return ""
    if script(char) == "CYRILLIC":
        return lower.translate(_CYRILLIC)
    if lower in own_letters and lower != "ß":
        return lower
    if char in HOMOGLYPHS:
        return str(HOMOGLYPHS[char]).lower()
    is_latin = script(char) == "LATIN" or "\U0001f130" <= char <= "\U0001f1ff"  # Letters in boxes too.
    return anyascii(lower).lower() if is_latin else lower


def unmarked(folded: str) -> str:
    """A folded text without its remaining marks, and with one kind of kana."""
    return folded if folded.isascii() else fold(folded, "").translate(_KANA)


def words_of(folded: str) -> Words:
    """The runs of letters, the numbers and the emoji. In Japanese, a change of script ends a word."""
    return tuple(_WORD.findall(folded))


def readings(folded: str) -> set[Words]:
    """The words of a text, for each way in which it could be disguised."""
    texts = {folded, _SPELT_OUT.sub(lambda run: re.sub(r"[^\w@$!]|_", "", run[0]), folded)}
    for text in list(texts):
        if _STAND_IN.search(text):
            texts.update(_with_letters(text, table) for table in _STAND_INS)
    texts.update([_PUNCTUATION.sub("", text) for text in texts])
    if starred := " 0 ".join(set(filter(_STARRED.search, folded.split()))):
        texts.update(_STARRED.sub(vowel, starred) for vowel in "aeiouyи")
    return set(map(words_of, texts))


def _with_letters(text: str, table: dict[int, int]) -> str:
    """The text with letters for the digits and signs in its words. A number stays a number."""
    return " ".join(
        chunk.rstrip("!|+").translate(table) if re.search(r"[^\W\d_]|\$\$", chunk) else chunk
        for chunk in text.split()
    )
