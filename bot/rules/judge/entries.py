"""The bare words that a vocabulary entry stands for: "Hund" for "der Hund, -e", "ねこ" for "猫(ねこ)"."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import chain

from anyascii import anyascii
from rapidfuzz.distance import Prefix

from bot.rules.model.cards import MAX_CARD_LENGTH

_LETTER = r"[^\W\d_]"
_LOWER = "[a-zß-öø-ÿœ]"
_KANA = "[ぁ-ゖァ-ヺー]"
_KANJI = "[㐀-鿿々]"
_OPEN, _CLOSE = r"[(\[{（［【〔]", r"[)\]}）］】〕]"
_GERMAN_NOUN = rf"(?:{_LOWER}+e[rs]?[ ])?[A-ZÄÖÜ][\w-]*(?:[ ]{_LETTER}+)?"

# Agreement and case tell an article from English and from a name: "i robot", "die hard", "Los Angeles".
_ARTICLE = re.compile(
    rf"""(?:der|die|das|eine?|[res])(?:/(?:der|die|das|eine|[res]))*\ (?={_GERMAN_NOUN}$)
      | (?: (?:[Ee]l|[Ll][aeo]s|[Ll][ae]|[Uu]n[ae]?|[Uu]n[ao]s|[Dd]es|[Dd]u|de\ la|[Ii]l|[Gg]li
              |[Oo]s?|[Uu]ma?|[Uu]mas|[Uu]ns|a)(?:/(?:las?|les|un[ae]|uma|as?|o))?\ (?!la\ )
          | (?:(?:de\ )?[Ll]|[Uu]n)['’]\ ?
          | (?:[Ll]o|[Uu]no)\ (?=s[^aeiou]|[zxy]|gn|ps) | [Ii]\ (?=\w{{3,}}i$) | [Aa]s\ (?=\w+[aeãn]s$)
          | sich\ (?=\w+n$) | (?:se\ |s['’])(?=\w+(?:er|ir|re)\b)
        )(?={_LOWER})""",
    re.VERBOSE,
)
_LABEL = r"(?:[ns]\.? ?[mf]\.?|(?:[mfnv]|m/f|pl|sg|sing|masc|fem|fém|adj|adv|vt|vi|vb)\.)(?: ?pl\.?)?"
_ENDING = rf"""(?:[-–~][¨"]-?|[¨⸚]-?|["=]-|=){_LETTER}{{0,3}}|[-–~](?:{_LOWER}{{1,5}}|[ÄÖÜ]\w{{0,2}})"""
_SURE_TAIL = re.compile(rf"(?:{_ENDING})(?: ?/ ?-?\w{{1,3}})?|{_LABEL}")
_GERMAN_TAIL = re.compile(r"(?:[-–—]|[äöüÄÖÜ]?(?:e|e?n|er|s|se|nen)|[äöüÄÖÜ])(?: ?/ ?-?\w{1,3})?")
_GERMAN_HEAD = re.compile(rf"(?:(?i:der|die|das)|[res])(?:/\w+)? {_GERMAN_NOUN}(?:,|$)")
_GENDER = re.compile("der|die|das|el|la|le|il|lo|[mfn]")
_PERFECT = re.compile(r"(?:ist|hat) \w+")
_SPACED_TAIL = re.compile(rf"(?<={_LETTER}{{2}}) (?:{_ENDING}|{_LABEL})$")
_OTHER_GENDER = re.compile(
    rf"(?<={_LETTER}{{3}})(?:/-{_LOWER}{{1,5}}|[/·*:](?:as?|e|in|innen|ne|ra|sa|euse|trice))$"
)
_FEMININE = re.compile(rf"({_LETTER}{{2,}})o(?:/-?a|, ?-a| ?\(-?a\))$")
_ASIDE = re.compile(rf"{_OPEN}[^()\[\]{{}}（）［］【】〔〕]+{_CLOSE}")
_OPTIONAL_LETTERS = re.compile(rf"(?<={_LETTER})\(-?({_LOWER}{{1,4}})\)")
_FORMULA = re.compile(r"(?:\b\w{1,2}|\d)\(|[^u ]\(x\)")
_FURIGANA = re.compile(rf" ?{_KANJI}+{_OPEN}({_KANA}+){_CLOSE}")
_READING = re.compile(rf"(?P<word>(?P<kana>{_KANA}*)\w*) ?{_OPEN}(?P<reading>[\w、・/]+){_CLOSE}")
_JAPANESE_ENDINGS = ("する", "な", "の", "に", "と", "だ", "を", "をする")
_NEXT_ENTRY = re.compile(r"(?<!der|die|das) ?/ ?(?=(?:(?:der|die|das) )?[A-ZÄÖÜ]\w\w)")
_GLOSS = re.compile(r"\s+[(\[][^()\[\]]*[)\]]$")
_REGNAL = re.compile(r"(?<=\w )[IV]$")
# Only in lower case and before a single word, so that Los Angeles and "to the moon" keep theirs.
_CITATION_WORD = re.compile(
    r"^(?:(?:to|el|la|los|las|le|les|il|(?:der|die|das)(?= [A-ZÄÖÜ])) |l['’])(?=\w+$)"
)
_PLAIN = re.compile(r"[\w'’ -]+")

# Alone these could be a title or a phrase: "Die Hard", "to do list", "size m", "black/white photo".
_DOUBTFUL = re.compile(
    rf"""^(?:Der|Die|Das|Eine?)\ (?={_GERMAN_NOUN}$) | ^to\ (?!(?:the|an?)\ )(?={_LOWER})
      | (?<={_LETTER}{{2}})\ [mfn]$""",
    re.VERBOSE,
)


def looks_like_an_entry(text: str) -> bool:
    return bool(_DOUBTFUL.search(text) or _ARTICLE.match(text))


def _without_gloss(text: str) -> list[str]:
    """The text without a last aside, as in "to run (v.)", and each spelling of "colour/color"."""
    bare = _GLOSS.sub("", text).strip()
    spellings = [part.strip() for part in bare.split("/")]
    # AC/DC and 1/2 are one thing each.
    return spellings if all(len(part) > 2 and part.isalpha() for part in spellings) else [bare]


def headwords(answer: str) -> list[str]:
    """An entry without its gloss, and without the word that it is cited with: "to run (v.)", "der Hund"."""
    spellings = _without_gloss(answer)
    return [*spellings, *(_CITATION_WORD.sub("", spelling) for spelling in spellings)]


@lru_cache(maxsize=16384)
def wordings(answer: str) -> tuple[str, ...]:
    """An answer, and what it stands for in a vocabulary list. The one that a player types comes last."""
    bare = [answer]
    if not answer.replace(" ", "").isalpha():
        bare = [*_without_gloss(answer), *reversed(list(bare_forms(answer)))]
    numbered = [_REGNAL.sub(lambda numeral: "1" if numeral[0] == "I" else "5", form) for form in bare]
    uncited = [word for form in bare for word in headwords(form)]
    found = [form for form in (answer, *numbered, *bare, *uncited) if form]
    return tuple(reversed(dict.fromkeys(reversed(found)))) or (answer,)


def has_article(text: str) -> bool:
    return bool(_ARTICLE.match(text[:MAX_CARD_LENGTH]))


def is_kana(text: str) -> bool:
    return bool(re.fullmatch(f"{_KANA}+", text))


def is_ending(head: str, tail: str) -> bool:
    """Whether what follows a comma is surely grammar ("-e", "m.") and no word of its own."""
    if max(len(head), len(tail)) > MAX_CARD_LENGTH or head.startswith(("-", "–")) or not head:
        return False
    tail = _ASIDE.sub("", _NEXT_ENTRY.split(tail)[0]).strip()
    return bool(_SURE_TAIL.fullmatch(tail) or (_GERMAN_HEAD.match(head) and _GERMAN_TAIL.fullmatch(tail)))


def is_one_entry(parts: Sequence[str]) -> bool:
    """Whether the parts between commas are a word and its forms: "der Hund, die Hunde", "Hund, der"."""
    if not 1 < len(parts) < 5 or sum(map(len, parts)) > MAX_CARD_LENGTH:
        return False
    head, *tails = parts
    if is_ending(head, tails[0]) or _PERFECT.fullmatch(tails[-1]):
        return True
    return all(is_ending(head, tail) or _GENDER.fullmatch(tail) or _is_form_of(head, tail) for tail in tails)


def _is_form_of(head: str, tail: str) -> bool:
    word, form = (anyascii(_ARTICLE.sub("", text, count=1)).lower() for text in (head, tail))
    if not (word.isalpha() and form.isalpha()) or head.lower() == tail.lower():
        return False
    shared = Prefix.similarity(word, form)
    if _GERMAN_HEAD.match(head):
        return shared >= max(2, len(word) - 2) and len(form) - shared <= 3
    # Outside German only a feminine or a plural counts, since "car, card" are two words.
    changes = word[shared:], form[shared:]
    doubled = changes == ("", word[-1] + "e")
    return shared >= 3 and (doubled or changes in (("o", "a"), ("x", "se"), ("l", "ux"), ("f", "ve")))


def bare_forms(text: str, in_vocabulary: bool = False) -> Iterator[str]:
    """The entry without its grammar and asides, in each way that it can be read. Its article stays."""
    return (form for form in _forms(text[: MAX_CARD_LENGTH * 2], in_vocabulary) if _is_plain(form))


def bare_words(text: str, in_vocabulary: bool) -> Iterator[str]:
    """Like `bare_forms`, but each form comes first without its article, in any language."""
    for form in _forms(text, in_vocabulary):
        article = _ARTICLE.match(form)
        # The judge already ignores "a", so it can stay.
        bare = form[article.end() :] if article and article[0] != "a " else form
        if in_vocabulary and not article:
            bare = _DOUBTFUL.sub("", form)
        yield from filter(_is_plain, (bare, form))


def _is_plain(text: str) -> bool:
    return bool(_PLAIN.fullmatch(text) and text.strip("-_ "))


def _forms(text: str, in_vocabulary: bool) -> Iterator[str]:
    entries = _NEXT_ENTRY.split(text) if "," in text and _GERMAN_HEAD.match(text) else [text]
    for written in chain.from_iterable(map(_without_brackets, entries)):
        yield from _alternatives(_without_grammar(" ".join(written.split())), in_vocabulary)


def _without_brackets(text: str) -> Iterator[str]:
    yield text if text.isascii() and _FORMULA.search(text) else _ASIDE.sub("", text)
    if feminine := _FEMININE.search(text):
        if not has_article(text):  # It would be the wrong one.
            yield text[: feminine.start()] + feminine[1] + "a"
    elif _OPTIONAL_LETTERS.search(text):
        yield _ASIDE.sub("", _OPTIONAL_LETTERS.sub(r"\1", text))
    if not text.isascii():
        yield from _readings(text)


def _readings(text: str) -> Iterator[str]:
    """The other way to write a Japanese word: 猫(ねこ), ねこ(猫), 食[た]べる."""
    whole = _READING.fullmatch(text)
    if whole and whole["reading"] in _JAPANESE_ENDINGS:
        return
    if whole and is_kana(whole["word"]):
        if re.match(_KANJI, whole["reading"].removeprefix("お")):
            yield whole["reading"]
    elif whole and re.search(_KANJI, whole["word"]) and whole["reading"].startswith(whole["kana"]):
        yield from filter(is_kana, re.split("[、・/]", whole["reading"]))
    elif _FURIGANA.search(text):
        yield _FURIGANA.sub(r"\1", text)


def _without_grammar(text: str) -> str:
    parts = [part.strip() for part in re.split("[,;]", text)]
    if is_one_entry(parts) or parts[1:] == [""]:
        text = parts[0]
    return _OTHER_GENDER.sub("", _SPACED_TAIL.sub("", text))


def slash_sides(text: str) -> list[str]:
    """The words on each side of a slash, unless it is part of one thing: AC/DC, km/h, 24/7, niño/a."""
    parts = [part.strip() for part in re.split("[/／]", text[: MAX_CARD_LENGTH * 2])]
    if len(parts) == 1 or ((article := _ARTICLE.match(text)) and "/" in article[0]):
        return [text]
    words = not text.isupper() and all(
        (len(part) > 2 or re.match(f"[A-Z]{{2}}|{_KANJI}|{_KANA}", part)) and _is_plain(part)
        for part in parts
    )
    return parts if words and not re.search(r"\d", text) and not _OTHER_GENDER.search(text) else [text]


def with_shared_words(text: str) -> list[str]:
    """The phrases of "wash/dry the dishes", in which the slash swaps only the first word. Otherwise none."""
    *words, last = slash_sides(text)
    if not words or " " in "".join(words) or " " not in last or " /" in text:
        return []
    return [*(f"{word} {last.partition(' ')[2]}" for word in words), last]


def is_phrase(text: str) -> bool:
    """Whether a slash surely swaps only the first word. Too few words follow it in "gelato/ice cream"."""
    return text.count(" ") > 1 and bool(with_shared_words(text))


def _alternatives(text: str, in_vocabulary: bool) -> list[str]:
    if shared := with_shared_words(text):
        return shared if in_vocabulary and is_phrase(text) else [text]
    return slash_sides(text)
