"""Judges a guess as a fair host would: any wording of the message is right, and no other thing ever is."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from itertools import product

from bot.rules.judge.entries import wordings
from bot.rules.judge.language import Language, language_for
from bot.rules.judge.phrase import Fit, Phrase
from bot.rules.judge.words import Words, plain, read_words
from bot.rules.model.cards import Message, Verdict

_BETWEEN_HYPHENS = re.compile(r"(?<=\w-)\w+(?=-\w)")
_MOST_READINGS = 200
"""The most readings tried for the halves of a guess. A row of lead-ins and links can have thousands."""
_MOST_MISSES = 16
"""How many ways of splitting a guess are searched for a close half."""


def judge(
    guess: str,
    answers: Sequence[str],
    *,
    reject: Sequence[str] = (),
    others: Iterable[Message] = (),
    language: str | None = None,
    exact: bool = False,
) -> Verdict:
    """Judge a guess at one message.

    A guess in `reject` is close at best. `others` are the game's cards, none of which passes as a slip.
    `language` is an ISO 639-1 code, and English if there is none. With `exact`, a guess whose letters or
    accents differ is only close.
    """
    card = _Card(answers, reject, _OtherCards(others), language_for(language, exact))
    attempt = _Attempt.of(guess, card.language)
    return Verdict.RIGHT if card.fit(attempt) else card.miss(attempt)


def judge_pair(
    guess: str, first: Message, second: Message, *, others: Iterable[Message] = ()
) -> tuple[Verdict, Verdict]:
    """Judge a round 2 guess, which may name one thing or two, against both messages."""
    rivals = _OtherCards(others)
    one, two = (_Card(card.answers, card.reject, rivals, _language_of(card)) for card in (first, second))
    wholes = {
        language: _Attempt.of(guess, language) for language in dict.fromkeys((one.language, two.language))
    }
    for_one, for_two = wholes[one.language], wholes[two.language]

    fits = one.fit(for_one), two.fit(for_two)
    if fits[0] == fits[1] == Fit.SLIP:
        return Verdict.CLOSE, Verdict.CLOSE  # "bttle" does not say whether it is the bottle or the battle.
    if any(fits):
        return (
            Verdict.RIGHT if fits[0] >= fits[1] else one.miss(for_one),
            Verdict.RIGHT if fits[1] >= fits[0] else two.miss(for_two),
        )

    best = one.miss(for_one), two.miss(for_two)
    if one.rejects(for_one) or two.rejects(for_two):
        return best
    hyphenated = set(_BETWEEN_HYPHENS.findall(guess.lower()))
    for language, whole in wholes.items():
        too_long = len(whole.words) > one.most_words + two.most_words + language.grammar.most_spare_words
        # A card that needs exact spelling is not judged on a reading that changed accents or digits.
        if too_long or any(other.exact and _respells(whole, other) for other in wholes):
            continue
        partly_right = []
        for halves, found in _splits(whole, one, two, hyphenated):
            if all(found):
                return Verdict.RIGHT, Verdict.RIGHT
            if (found[0] or one.is_one_try(halves[0])) and (found[1] or two.is_one_try(halves[1])):
                partly_right.append((halves, found))
        partly_right.sort(key=lambda split: not any(split[1]))
        for halves, found in partly_right[:_MOST_MISSES]:
            verdicts = (
                Verdict.RIGHT if found[0] else one.miss(halves[0]),
                Verdict.RIGHT if found[1] else two.miss(halves[1]),
            )
            best = max(best, verdicts, key=_worth)
    return best


def clash(a: Message, b: Message) -> bool:
    """Whether some guess would be right for both, so that the two cannot share a turn.

    Slips are left out, since `judge_pair` gives one that fits both cards to neither.
    """
    languages = {_language_of(a), _language_of(b)}
    guesses = {guess for language in languages for guess in _shared_guesses(a, b, language)}
    if not guesses:
        return False
    cards = [_Card(card.answers, card.reject, _OtherCards(()), _language_of(card)) for card in (a, b)]
    return any(
        all(card.fit(_Attempt.of(guess, card.language)) > Fit.SLIP for card in cards) for guess in guesses
    )


@lru_cache(maxsize=4096)
def word_count(text: str, language: str | None = None) -> int:
    """How many words a player would say that the message has: "R2-D2" is one, "salt & pepper" three."""
    typed = wordings(text)[-1]
    pieces = [piece for piece in typed.split() if read_words(piece)]
    return max(1, len(pieces) - language_for(language).grammar.uncounted(pieces))


def warm_up(language: str = "en") -> None:
    """Load what a language needs, which otherwise holds up its first guess. It blocks for up to seconds."""
    language_for(language).reader.warm_up()


def _language_of(card: Message) -> Language:
    return language_for(card.language, card.exact)


def _wordings(answers: Sequence[str]) -> list[str]:
    return [wording for answer in answers for wording in wordings(answer)]


def _shared_guesses(a: Message, b: Message, language: Language) -> Iterator[str]:
    reader = language.reader
    for x, y in product(_wordings(a.answers), _wordings(b.answers)):
        if not reader.keys(x).isdisjoint(reader.keys(y)):
            ours, theirs = reader.card_phrases(x)[0], reader.card_phrases(y)[0]
            yield from (x, y)
            if ours.words == theirs.words:
                yield reader.write(ours.words)  # They match without marks: jeżyk, język.
            if ours.stems == theirs.stems:
                yield reader.write(ours.stems)  # The stems match: flying fish, fly fishing.


def _respells(whole: "_Attempt", other: Language) -> bool:
    if other is whole.language:
        return False
    text = whole.written.replace("&", " ").replace("+", " ")
    return "".join(whole.language.reader.read_guess(text)) != "".join(other.reader.read_guess(text))


class _Attempt:
    """A guess, or one half of it."""

    def __init__(self, words: Words, language: Language, written: str = "", link: Words = ()) -> None:
        self.words, self.language = words, language
        self.written = written.strip()
        bare, self.phrases = language.reader.readings(words, link)
        self.has_alternatives = language.grammar.has_alternatives(bare)
        self._bare = bare

    def asides(self) -> tuple[Words, Words]:
        """The words that come before the thing named, and those that come after it."""
        size = len(self._bare)
        at = next((at for at in range(len(self.words)) if self.words[at : at + size] == self._bare), None)
        return ((), ()) if at is None else (self.words[:at], self.words[at + size :])

    @classmethod
    def of(cls, guess: str, language: Language) -> "_Attempt":
        return cls(language.reader.read_guess(guess), language, guess)

    def read_in(self, language: Language) -> "_Attempt":
        if language is self.language:
            return self
        return _Attempt(language.reader.read_guess(self.language.reader.write(self.words)), language)


class _OtherCards:
    """The game's cards, left unread until a slip is in question."""

    def __init__(self, cards: Iterable[Message]) -> None:
        self._source = cards

    @cached_property
    def _cards(self) -> list[Message]:
        return list(self._source)

    def include(self, said: Phrase, language: Language) -> bool:
        # Reading every card would take milliseconds, so only those with some of the same letters are read.
        letters = next((word for word in said.words if len(word) > 3), said.closed)[:3]
        answers = (answer for card in self._cards for answer in card.answers)
        alike = (answer for answer in answers if letters in plain(answer.lower()).replace(" ", ""))
        return any(language.matcher.fit(said, language.reader.card_phrases(answer)[0]) for answer in alike)


class _Card:
    def __init__(
        self, answers: Sequence[str], reject: Sequence[str], others: _OtherCards, language: Language
    ) -> None:
        self.language = language
        self._answers = [said for text in _wordings(answers) for said in language.reader.card_phrases(text)]
        self._rejects = [said for text in reject for said in language.reader.card_phrases(text)]
        self._others = others
        self._written = dict.fromkeys(map(str.lower, reject), Fit.NONE)
        self._written |= dict.fromkeys(map(str.lower, answers), Fit.LETTER)

    @property
    def most_words(self) -> int:
        return max(len(answer.words) for answer in self._answers)

    def fit(self, attempt: _Attempt) -> Fit:
        """How well the attempt names this card. Anything but NONE is right."""
        # An exact match with the card's lists comes first: it may accept "año" and reject "ano".
        if attempt.written and (written := attempt.written.lower()) in self._written:
            return self._written[written]
        attempt = attempt.read_in(self.language)
        if self.language.exact:
            spelt = {"".join(said.typed) for said in attempt.phrases}
            return Fit.WORDS if any("".join(answer.typed) in spelt for answer in self._answers) else Fit.NONE
        fit, rejected = self._best_fit(attempt, self._answers), self._best_fit(attempt, self._rejects)
        if fit or rejected:
            return fit if fit > rejected or fit == Fit.WORDS else Fit.NONE
        for said, answer in product(attempt.phrases, self._answers):
            if self.language.matcher.slips(said, answer) and not self._others.include(said, self.language):
                return Fit.SLIP
        return Fit.NONE

    def rejects(self, attempt: _Attempt) -> bool:
        return bool(self._best_fit(attempt, self._rejects))

    def miss(self, attempt: _Attempt) -> Verdict:
        """The verdict on an attempt that is not right."""
        attempt = attempt.read_in(self.language)
        if self.rejects(attempt) or (self.language.exact and self._fits_loosely(attempt)):
            return Verdict.CLOSE
        if attempt.has_alternatives or not attempt.phrases:
            return Verdict.WRONG
        close = any(self.language.matcher.is_close(attempt.phrases[-1], answer) for answer in self._answers)
        return Verdict.CLOSE if close else Verdict.WRONG

    def is_one_try(self, attempt: _Attempt) -> bool:
        """Whether an attempt that missed this card names a single thing."""
        if attempt.has_alternatives or not attempt.phrases:
            return False
        said, grammar = attempt.phrases[-1], attempt.language.grammar
        extra = said.beyond({stem for answer in self._answers for stem in answer.stems})
        return not grammar.joins(said, extra) and not grammar.is_list(extra[1:])

    def _fits_loosely(self, attempt: _Attempt) -> bool:
        lenient = language_for(self.language.code)
        answers = [self.language.reader.write(answer.typed) for answer in self._answers]
        return bool(_Card(answers, (), self._others, lenient).fit(attempt))

    def _best_fit(self, attempt: _Attempt, answers: list[Phrase]) -> Fit:
        fits = (self.language.matcher.fit(said, answer) for said in attempt.phrases for answer in answers)
        return max(fits, default=Fit.NONE)


def _splits(
    whole: _Attempt, one: _Card, two: _Card, hyphenated: set[str]
) -> Iterator[tuple[tuple[_Attempt, _Attempt], tuple[bool, bool]]]:
    """Each way to read the words as two things: a half for each card, and whether it names that card.

    One half can win alone only if the link clearly separates two things. The "in" of jack-in-the-box
    does not.
    """
    words, language, grammar = whole.words, whole.language, whole.language.grammar
    readings = 0
    for end in range(1, len(words)):
        left = _Attempt(words[:end], language, link=grammar.governing(words[end]))
        if (readings := readings + len(left.phrases)) > _MOST_READINGS:
            return
        left_is_one, left_is_two = bool(one.fit(left)), bool(two.fit(left))
        for start in range(end, min(end + grammar.longest_link + 1, len(words))):
            link, rest = words[end:start], words[start:]
            if not grammar.is_link(link):
                continue
            firm = grammar.is_firm_link(left.words, link, rest) and hyphenated.isdisjoint(link)
            if not (firm or left_is_one or left_is_two):
                continue
            for half in language.reader.second_halves(rest):
                right = _Attempt(half, language, link=rest[len(half) :] or link)
                if (readings := readings + len(right.phrases)) > _MOST_READINGS:
                    return
                if _offers_a_choice(left, link, right):
                    continue
                for halves, found in (
                    ((left, right), (left_is_one, bool(two.fit(right)))),
                    ((right, left), (bool(one.fit(right)), left_is_two)),
                ):
                    if firm or all(found):
                        yield halves, found


def _offers_a_choice(left: _Attempt, link: Words, right: _Attempt) -> bool:
    """Whether an "or" between the halves would pass for an aside: "Sonne, oder?" but "Sonne oder Mond"."""
    grammar = left.language.grammar
    if not grammar.conjunctions.isdisjoint(link):
        return False
    return not grammar.alternatives.isdisjoint(map(plain, (*left.asides()[1], *right.asides()[0])))


def _worth(verdicts: tuple[Verdict, Verdict]) -> tuple[int, int]:
    return verdicts.count(Verdict.RIGHT), verdicts.count(Verdict.CLOSE)
