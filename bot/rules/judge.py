"""Judges a guess as a fair host would: any wording of the message is right, and no other thing ever is."""

from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum, StrEnum
from functools import cached_property

from bot.rules.cards import Message
from bot.rules.english import dictionary, is_known
from bot.rules.phrases import (
    CONJUNCTIONS,
    Phrase,
    card_phrase,
    is_firm_link,
    is_link,
    is_list,
    phrase,
    readings,
    things,
)
from bot.rules.spelling import is_near, is_slip
from bot.rules.words import PAUSE, Words, read_words

_LONGEST_LINK = 6
_MOST_SPARE_WORDS = 16
"""How many words a round 2 guess may have beyond its two messages before it is not worth taking apart."""


class Verdict(StrEnum):
    RIGHT = "right"
    CLOSE = "close"
    WRONG = "wrong"


def judge(
    guess: str, answers: Sequence[str], *, reject: Sequence[str] = (), others: Iterable[Message] = ()
) -> Verdict:
    """Judge a guess at one message.

    A guess in `reject` is close at best. `others` are the game's cards, none of which passes as a slip.
    """
    if (verdict := _as_written(guess, answers, reject)) is not None:
        return verdict
    card, attempt = _Card(answers, reject, _OtherCards(others)), _Attempt(read_words(guess))
    return Verdict.RIGHT if card.fit(attempt) else card.miss(attempt)


def judge_pair(
    guess: str, first: Message, second: Message, *, others: Iterable[Message] = ()
) -> tuple[Verdict, Verdict]:
    """Judge a round 2 guess, which may name one thing or two, against both messages."""
    rivals = _OtherCards(others)
    one, two = _Card(first.answers, first.reject, rivals), _Card(second.answers, second.reject, rivals)
    whole = _Attempt(read_words(guess))

    fits = one.fit(whole), two.fit(whole)
    if fits[0] == fits[1] == _Fit.SLIP:
        return Verdict.CLOSE, Verdict.CLOSE  # "hoose" does not say whether it is the horse or the house.
    if any(fits):
        return (
            Verdict.RIGHT if fits[0] >= fits[1] else one.miss(whole),
            Verdict.RIGHT if fits[1] >= fits[0] else two.miss(whole),
        )

    best = one.miss(whole), two.miss(whole)
    if one.rejects(whole) or two.rejects(whole):
        return best
    if len(whole.words) > one.most_words + two.most_words + _MOST_SPARE_WORDS:
        return best
    for left, right, firm in _halves(whole.words):
        for for_one, for_two in ((left, right), (right, left)):
            best = max(best, _judge_halves(one, for_one, two, for_two, firm=firm), key=_worth)
        if best == (Verdict.RIGHT, Verdict.RIGHT):
            break
    return best


def clash(a: Message, b: Message) -> bool:
    """Whether some guess would be right for both, so that the two cannot share a turn."""
    ours, theirs = map(card_phrase, a.answers), [card_phrase(answer) for answer in b.answers]
    return any(
        x.stem == y.stem or x.singular == y.singular or not x.spellings.isdisjoint(y.spellings)
        for x in ours
        for y in theirs
    )


def word_count(text: str) -> int:
    """How many words a player would say that the message has: "R2-D2" is one, "salt & pepper" three."""
    return max(1, sum(1 for piece in text.split() if read_words(piece)))


def warm_up() -> None:
    """Load the dictionary, which otherwise holds up the first guess."""
    dictionary()


class _Fit(IntEnum):
    NONE = 0
    SLIP = 1
    ING = 2
    PLURAL = 3
    SPELLING = 4
    WORDS = 5


class _Attempt:
    """A guess, or one half of it."""

    def __init__(self, words: Words) -> None:
        stages = readings(words)
        self.words = words
        self.bare = stages[-1]
        self.phrases = [phrase(stage) for stage in stages if stage]
        self.has_alternatives = PAUSE in self.bare or "or" in self.bare


class _OtherCards:
    """The game's cards, left unread until a slip is in question."""

    def __init__(self, cards: Iterable[Message]) -> None:
        self._cards = cards

    @cached_property
    def _answers(self) -> list[str]:
        return [answer for card in self._cards for answer in card.answers]

    def include(self, said: Phrase) -> bool:
        return any(card_phrase(answer).singular == said.singular for answer in self._answers)


class _Card:
    def __init__(self, answers: Sequence[str], reject: Sequence[str], others: _OtherCards) -> None:
        self._answers = [card_phrase(answer) for answer in answers]
        self._rejects = [card_phrase(answer) for answer in reject]
        self._others = others

    @property
    def most_words(self) -> int:
        return max(len(answer.words) for answer in self._answers)

    def fit(self, attempt: _Attempt) -> _Fit:
        """How well the attempt names this card. Anything but NONE is right."""
        fit, rejected = _best_fit(attempt, self._answers), _best_fit(attempt, self._rejects)
        if fit or rejected:
            return fit if fit > rejected or fit == _Fit.WORDS else _Fit.NONE
        for said in attempt.phrases:
            if any(_slips_from(said, answer) for answer in self._answers):
                return _Fit.NONE if self._others.include(said) else _Fit.SLIP
        return _Fit.NONE

    def rejects(self, attempt: _Attempt) -> bool:
        return bool(_best_fit(attempt, self._rejects))

    def miss(self, attempt: _Attempt) -> Verdict:
        """The verdict on an attempt that is not right."""
        if self.rejects(attempt):
            return Verdict.CLOSE
        if attempt.has_alternatives or not attempt.phrases:
            return Verdict.WRONG
        close = any(_is_close(attempt.phrases[-1], answer) for answer in self._answers)
        return Verdict.CLOSE if close else Verdict.WRONG

    def is_one_try(self, attempt: _Attempt) -> bool:
        """Whether an attempt that missed this card names a single thing."""
        if attempt.has_alternatives or not attempt.phrases:
            return False
        expected = {stem for answer in self._answers for stem in answer.stems}
        extra = _beyond(attempt.phrases[-1], expected)
        return CONJUNCTIONS.isdisjoint(extra) and not is_list(extra[1:])


def _as_written(guess: str, answers: Sequence[str], reject: Sequence[str]) -> Verdict | None:
    """The letter of the card comes first: it may accept `año` and reject `ano`."""
    written = guess.strip().casefold()
    if written and any(written == answer.casefold() for answer in answers):
        return Verdict.RIGHT
    return Verdict.CLOSE if any(written == answer.casefold() for answer in reject) else None


def _best_fit(attempt: _Attempt, answers: list[Phrase]) -> _Fit:
    return max((_fit(said, answer) for said in attempt.phrases for answer in answers), default=_Fit.NONE)


def _fit(said: Phrase, answer: Phrase) -> _Fit:
    if said.words == answer.words:
        return _Fit.WORDS
    if not said.spellings.isdisjoint(answer.spellings):
        return _Fit.SPELLING
    if said.singular == answer.singular:
        return _Fit.PLURAL
    # Only one side may lose its -ing: fly fishing is no flying fish.
    if said.stem == answer.singular or said.singular == answer.stem:
        return _Fit.ING
    return _Fit.NONE


def _slips_from(said: Phrase, answer: Phrase) -> bool:
    if abs(len(said.singular) - len(answer.singular)) > 6 or all(map(is_known, said.words)):
        return False
    if len(said.words) == len(answer.words):
        return all(
            typed_stem == stem or is_slip(typed, word)
            for typed, typed_stem, word, stem in zip(
                said.words, said.stems, answer.words, answer.stems, strict=True
            )
        )
    # The spaces differ too, so the slip is whatever is left between the card's other words.
    typed = "".join(said.words)
    for index, word in enumerate(answer.words):
        before, after = "".join(answer.words[:index]), "".join(answer.words[index + 1 :])
        if typed.startswith(before) and typed.endswith(after):
            if is_slip(typed[len(before) : len(typed) - len(after)], word):
                return True
    return False


def _is_close(said: Phrase, answer: Phrase) -> bool:
    if is_near(said.singular, answer.singular) or is_near("".join(said.words), "".join(answer.words)):
        return True
    if _is_part_of_compound(said.singular, answer.singular) or _is_part_of_compound(
        answer.singular, said.singular
    ):
        return True
    wanted = set(things(answer.stems) or answer.stems)
    found, extra = wanted.intersection(said.stems), _beyond(said, set(answer.stems))
    if not found or is_list(extra):
        return False
    return found == wanted or len(found) > 1 or not things(extra)


def _is_part_of_compound(part: str, whole: str) -> bool:
    """snow in snowman, but not cat in caterpillar."""
    if len(part) < 3 or len(whole) - len(part) < 3:
        return False
    rests = {whole.removeprefix(part), whole.removesuffix(part)} - {whole}
    return any(map(is_known, rests)) and is_known(part)


def _beyond(said: Phrase, stems: set[str]) -> Words:
    return tuple(word for word, stem in zip(said.words, said.stems, strict=True) if stem not in stems)


def _halves(words: Words) -> Iterator[tuple[_Attempt, _Attempt, bool]]:
    """Each way to read the words as two things, and whether a link surely parts them."""
    for end in range(1, len(words)):
        left = _Attempt(words[:end])
        for start in range(end, min(end + _LONGEST_LINK + 1, len(words))):
            link, rest = words[end:start], words[start:]
            if is_link(link):
                yield left, _Attempt(rest), is_firm_link(link, rest)


def _judge_halves(
    one: _Card, for_one: _Attempt, two: _Card, for_two: _Attempt, *, firm: bool
) -> tuple[Verdict, Verdict]:
    first = one.fit(for_one)
    second = two.fit(for_two) if first or firm else _Fit.NONE
    if first and second:
        return Verdict.RIGHT, Verdict.RIGHT
    if not firm or not (first or one.is_one_try(for_one)) or not (second or two.is_one_try(for_two)):
        return Verdict.WRONG, Verdict.WRONG
    return Verdict.RIGHT if first else one.miss(for_one), Verdict.RIGHT if second else two.miss(for_two)


def _worth(verdicts: tuple[Verdict, Verdict]) -> tuple[int, int]:
    return verdicts.count(Verdict.RIGHT), verdicts.count(Verdict.CLOSE)
