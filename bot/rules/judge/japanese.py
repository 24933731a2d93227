"""Japanese, which has no spaces: each character is a word, and grammar is told from names by its script."""

import re
import unicodedata
from collections.abc import Iterator

from bot.rules.judge.grammar import Grammar
from bot.rules.judge.matcher import Matcher
from bot.rules.judge.phrase import Phrase
from bot.rules.judge.reader import Reader
from bot.rules.judge.spelling import is_near
from bot.rules.judge.words import PAUSE, Words, plain

_CHARACTERS = re.compile("[ぁ-ヿ々]|[^ぁ-ヿ々]+")
_DASH = re.compile("(?<=[ぁ-ヺｦ-ﾟ])[-－‐―−]")
_KATAKANA = re.compile("[ァ-ー]+")
_SMALL = str.maketrans("ぁぃぅぇぉっゃゅょ", "あいうえおつやゆよ", "\u3099\u309a")
_HIRAGANA = re.compile("[ぁ-ゖ]")
_KANJI = re.compile("[㐀-鿿]")
_PLACE = "(?:上|下|中|横|前|後ろ|隣|そば|近く|うえ|した|なか|よこ|まえ|うしろ|となり)"
_VERB = "[㐀-鿿]{0,2}[ぁ-ゖ]{0,7}[たるだぶくすむぐつう]"
_LINK = re.compile(
    f",?(?:と|や|and|そして|あと|それと|と一緒[のに]|の{_PLACE}(?:の|に|で)(?:{_VERB})?|[をにでと]{_VERB}|[がのにはで])?,?"
)
_LAST_VERB = re.compile(f"(?:の{_PLACE}(?:[にで]{_VERB})?|[がをにでと]{_VERB})$")
_COUNTERS = re.compile(r"(?<=\d)(?:ひき|びき|ぴき)")
_VOWELS = {
    "あ": "あかがさざただなはばぱまやらわゃぁ",
    "い": "いきぎしじちぢにひびぴみりぃ",
    "う": "うくぐすずつづぬふぶぷむゆるゅぅ",
    "え": "えけげせぜてでねへべぺめれぇ",
    "お": "おこごそぞとどのほぼぽもよろょぉ",
}
_VOWEL_OF = {kana: vowel for vowel, row in _VOWELS.items() for kana in row}
_LOANS = (
    ("ゔぁ", "ば"),
    ("ゔぃ", "び"),
    ("ゔぇ", "べ"),
    ("ゔぉ", "ぼ"),
    ("ゔ", "ぶ"),
    ("ぢ", "じ"),
    ("づ", "ず"),
    ("どうぃ", "どい"),
    ("うぃ", "うい"),
    ("うぇ", "うえ"),
    ("うぉ", "うお"),
)
_LONG_LOAN = 5
"""From this length a last ー is a matter of style: コンピュータ. Below it, it makes another word: バター."""
_DIGITS = "〇一二三四五六七八九"
_NUMBER = re.compile("[一二三四五六七八九十百千]+")
_SCALES = {"十": 10, "百": 100, "千": 1000}


class JapaneseGrammar(Grammar):
    longest_link = 12
    most_spare_words = 30

    def has_alternatives(self, words: Words) -> bool:
        return PAUSE in words or bool(re.search("[^ぁ-ゖ]か[^ぁ-ゖ]|または|それとも|or", "".join(words)))

    def is_list(self, extra: Words) -> bool:
        return len(extra) > 8

    def joins(self, said: Phrase, extra: Words) -> bool:
        return bool(re.search("[^ぁ-ゖ]と.", "".join(said.typed)))

    def is_link(self, words: Words) -> bool:
        return bool(_LINK.fullmatch("".join(words)))

    def is_firm_link(self, before: Words, link: Words, following: Words) -> bool:
        if PAUSE in link:
            return True
        # Among hiragana a particle may be part of a word (いとこ), and の makes one thing of two (天の川).
        if not link or _HIRAGANA.match(following[0]) or _HIRAGANA.match(before[-1]):
            return False
        return len(link) > 1 or link == ("と",)


class JapaneseReader(Reader):
    def read(self, text: str) -> Words:
        text = _DASH.sub("ー", text)
        return tuple(piece for word in super().read(text) for piece in _CHARACTERS.findall(word))

    def write(self, words: Words) -> str:
        return "".join(f" {word} " if word.isascii() else word for word in words)

    def second_halves(self, words: Words) -> Iterator[Words]:
        yield words
        for at in range(max(1, len(words) - self._grammar.longest_link), len(words) - 1):
            if words[at] in "のがをにでと" and _LAST_VERB.match("".join(words[at:])):
                yield words[:at]

    def _is_aside(self, words: Words, asides: frozenset[Words]) -> bool:
        # Grammar is never in katakana: パンダ is not パン and だ.
        return (
            words in asides
            or (len(words) == 1 and bool(self._laughter.fullmatch(words[0])))
            or words == (PAUSE,)
        )

    def _stages(self, words: Words) -> list[tuple[int, int]]:
        text = "".join(words)
        own = [word for word in self._own_meaning if word in text]
        return [
            (start, end)
            for start, end in super()._stages(words)
            if not any(word != (bare := "".join(words[start:end])) and bare in word for word in own)
            and (end - start > 1 or end - start == len(words) or not _HIRAGANA.match(words[start]))
        ] or [(0, len(words))]

    def _before_tails(self, words: Words, end: int) -> Iterator[int]:
        yield from super()._before_tails(words, end)
        # One kana is a particle only after another script: いるか is not いる and か.
        if end > 1 and words[end - 1] in "かねよな" and not _HIRAGANA.match(words[end - 2]):
            yield end - 1

    def _variants(self, words: Words, card: bool = False) -> list[Phrase]:
        found = [words]
        if len(words) > 1 and words[0] in "おご":
            rest = "".join(words[1:])
            if _KANJI.match(rest) or rest in self._profile.forms.split():
                found += [] if words[0] + rest in self._own_meaning else [words[1:]]
        return [self._phrase(variant) for variant in found]

    def _phrase_of(self, words: Words) -> Phrase:
        typed = tuple(word for word in words if word != PAUSE)
        bare = tuple(map(plain, typed))
        closed = "".join(bare)
        return Phrase(typed, bare, bare, closed, frozenset((closed, _sound(closed))))

    def _keys(self, wording: str) -> frozenset[str]:
        found = (*self.readings(self.read(wording))[1], *self.card_phrases(wording))
        return frozenset(
            key for said in found for key in (*said.spellings, *self._lexicon.verbs(said.closed))
        )


class JapaneseMatcher(Matcher):
    def slips(self, said: Phrase, answer: Phrase) -> bool:
        """There is no dictionary, so only marks are forgiven, in a loanword too long to have neighbours."""
        if said.closed == answer.closed or abs(len(said.words) - len(answer.words)) > 1:
            return False
        for loan in _KATAKANA.finditer("".join(answer.typed)):
            before, after = answer.closed[: loan.start()], answer.closed[loan.end() :]
            typed = said.closed[len(before) : len(said.closed) - len(after)]
            if len(loan[0]) >= _LONG_LOAN and before + typed + after == said.closed:
                return _differs_by_a_mark(typed, plain(loan[0]))
        return False

    def is_close(self, said: Phrase, answer: Phrase) -> bool:
        shorter, longer = sorted((said.closed, answer.closed), key=len)
        if shorter in longer and (len(shorter) > 1 or _KANJI.match(shorter)):
            return len(longer) - len(shorter) <= 8
        return is_near(shorter, longer)

    def _is_inflected(self, said: Phrase, answer: Phrase) -> bool:
        return False

    def _is_conjugated(self, said: Phrase, answer: Phrase) -> bool:
        ours, theirs = (
            {phrase.closed, *self._lexicon.verbs("".join(phrase.typed))} for phrase in (said, answer)
        )
        return not ours.isdisjoint(theirs)


def _differs_by_a_mark(typed: str, word: str) -> bool:
    """Whether the two differ only by ゛, ゜, the size of one kana, or a loanword's optional ッ or ー."""
    if len(typed) == len(word):
        ours, theirs = (unicodedata.normalize("NFD", text).translate(_SMALL) for text in (typed, word))
        return ours == theirs and is_near(typed, word)
    shorter, longer = sorted((typed, word), key=len)
    marks = (at for at, kana in enumerate(longer) if kana in "っー")
    return len(shorter) >= _LONG_LOAN and any(longer[:at] + longer[at + 1 :] == shorter for at in marks)


def _sound(text: str) -> str:
    """One spelling for numbers, long vowels and the sounds that have two."""
    text = _COUNTERS.sub("匹", _NUMBER.sub(_in_digits, text))
    for spelling, sound in _LOANS:
        text = text.replace(spelling, sound)
    if len(text) >= _LONG_LOAN:
        text = text.removesuffix("ー")
    return re.sub("(.)ー", lambda long: long[1] + _VOWEL_OF.get(long[1], "ー"), text)


def _in_digits(number: re.Match[str]) -> str:
    total = digits = 0
    for char in number[0][:12]:
        if char in _SCALES:
            total, digits = total + (digits or 1) * _SCALES[char], 0
        else:
            digits = digits * 10 + _DIGITS.index(char)
    return str(total + digits)
