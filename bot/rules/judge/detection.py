"""Detects a deck's language from its script, and then from which dictionary has its words."""

import re
from collections import Counter
from collections.abc import Sequence

from bot.rules.judge.dictionary import WordList, borrowed, is_english
from bot.rules.judge.entries import bare_forms
from bot.rules.judge.profile import language_code, profile, profiles
from bot.rules.judge.words import script
from bot.rules.model.cards import UNKNOWN_LANGUAGE, Message

_MOST_CARDS = 200
_WORD = re.compile(r"[^\W\d_]+")
_SCRIPTS: dict[str, str] = dict(
    re.findall(
        r"(\w+):(\w+)",
        """GREEK:el THAI:th HANGUL:ko HEBREW:he DEVANAGARI:hi BENGALI:bn GEORGIAN:ka ARMENIAN:hy TAMIL:ta
        TELUGU:te KANNADA:kn KHMER:km MALAYALAM:ml GUJARATI:gu GURMUKHI:pa SINHALA:si LAO:lo MYANMAR:my
        ETHIOPIC:am HIRAGANA:ja KATAKANA:ja""",
    )
)
_ARABIC_SCRIPT = (("ur", "ٹڈڑںےھ"), ("fa", "پچژگکی"))
_CYRILLIC = ((UNKNOWN_LANGUAGE, "ўәғқңөұүһѓќѕ"), ("uk", "іїєґ"), ("sr", "ђјљњћџ"))
_UNMARKED = {
    "nl": "ij|aa|oe|ui|uu|ie|ee|[^aeiou][aeiou][klmnst]$",
    "id": "ng|[aiu]$",
    "tl": "ng|[aiou]$",
    "sw": "[aiu]$",
}
"""Languages with no profile and no marks, which can look like English, and a pattern typical of each."""

_SURE = 0.85
_LIKELY = 0.65
_TIE = 0.05
_FEW_WORDS = 8


def detect(cards: Sequence[Message], hint: str | None = None) -> str:
    """The ISO 639-1 code of a deck's language, or `UNKNOWN_LANGUAGE`. `hint` settles a tie.

    It blocks while it reads dictionaries, and keeps none but the English one.
    """
    hint = language_code(hint or "")
    texts = [card.text for card in cards[:: len(cards) // _MOST_CARDS + 1]]
    texts = [next(bare_forms(text), text) if not re.search("[ぁ-ヿ]", text) else text for text in texts]
    scripts = Counter(name for text in texts for name in {script(x) for x in text if x.isalpha()})
    main = max(scripts, key=lambda name: (scripts[name], name != "LATIN", name), default="LATIN")
    letters = "".join(texts).lower()
    words = list(
        dict.fromkeys(word for text in texts for word in _WORD.findall(text.lower()) if len(word) > 2)
    )
    if main == "LATIN":
        return _latin([word for word in words if script(word[0]) == "LATIN"], hint)
    if main == "CJK":
        readings = "".join(answer for card in cards[:_MOST_CARDS] for answer in card.answers)
        return "ja" if re.search("[ぁ-ヺ]", readings) or (hint == "ja" and _is_japanese(letters)) else "zh"
    if main == "ARABIC":
        return _by_letters(letters, _ARABIC_SCRIPT) or "ar"
    if main == "CYRILLIC":
        return _by_letters(letters, _CYRILLIC) or _russian(words, letters, hint)
    return _SCRIPTS.get(main, UNKNOWN_LANGUAGE)


def _is_japanese(letters: str) -> bool:
    return "?" not in letters.replace("?", "").encode("cp932", errors="replace").decode("cp932")


def _by_letters(letters: str, languages: Sequence[tuple[str, str]]) -> str | None:
    return next((code for code, own in languages if sum(map(letters.count, own)) > len(letters) / 200), None)


def _russian(words: list[str], letters: str, hint: str) -> str:
    if _by_letters(letters, [("ru", "ыэё")]):
        return "ru"
    if _by_letters(letters, [("bg", "ъ")]) or hint in ("bg", "uk", "sr", "mk"):
        return "ru" if _share_known("ru", words) >= _SURE else UNKNOWN_LANGUAGE
    return "ru"


def _latin(words: list[str], hint: str) -> str:
    """The language of words in Latin script. A doubtful list is unknown, and is not taken for English."""
    if not words:
        return UNKNOWN_LANGUAGE
    english = sum(map(is_english, words)) / len(words)
    hinted = hint in profiles() and profile(hint).dictionary and hint not in ("en", "ru")
    if english >= 1 - _TIE and not hinted:
        return "en"
    shares = {"en": english}
    for code in sorted(
        profiles() - {"en"}, key=lambda code: (code != hint, -_share_marked(code, words), code)
    ):
        if (code == hint and hinted) or (max(shares.values()) < _SURE + _TIE and _could_be(code, words)):
            shares[code] = _share_known(code, words)
    best = max(shares, key=shares.__getitem__)
    if hinted and shares[hint] >= max(shares[best] - _TIE, _LIKELY):
        return hint
    # A few unmarked words can be in another dictionary by chance, so they need a larger lead.
    lead = 0.5 if len(words) < _FEW_WORDS and all(map(str.isascii, words)) else 3 * _TIE
    if shares[best] >= _SURE and shares[best] > english + lead:
        return best
    rivals = (code for code, common in _UNMARKED.items() if _share_with(common, words) >= 0.1)
    if any(_share_known(code, words) > shares[best] for code in rivals):
        return UNKNOWN_LANGUAGE
    if shares[best] >= _LIKELY and shares[best] > english + lead:
        return best
    return "en" if english >= max(_SURE - _TIE, shares[best] - _TIE) else UNKNOWN_LANGUAGE


def _could_be(code: str, words: list[str]) -> bool:
    about = profile(code)
    foreign = _share_with(f"[^a-z{about.marked}]", words)
    return about.dictionary and foreign <= 0.08 and _share_with(about.typical, words) >= about.typical_share


def _share_marked(code: str, words: list[str]) -> float:
    return _share_with(f"[{profile(code).marked}]", words) if profile(code).marked else 0


def _share_with(pattern: str, words: list[str]) -> float:
    return sum(bool(re.search(pattern, word)) for word in words) / len(words)


def _share_known(code: str, words: list[str]) -> float:
    lemma = borrowed(code).get
    unknown = [word for word in words if not (lemma(word) or lemma(word.capitalize()))]
    if 0.1 * len(words) < len(unknown) < 0.6 * len(words):
        listed = WordList(code)
        unknown = [word for word in unknown if word not in listed]
    return 1 - len(unknown) / max(len(words), 1)
