"""Compares a guess with an answer: whether it is the same thing, a slip for it, or close."""

from bot.rules.judge.grammar import Grammar
from bot.rules.judge.lexicon import Lexicon
from bot.rules.judge.phrase import Fit, Phrase
from bot.rules.judge.profile import Profile
from bot.rules.judge.spelling import Spelling, is_near
from bot.rules.judge.words import adds_marks, plain


class Matcher:
    def __init__(self, profile: Profile, lexicon: Lexicon, grammar: Grammar) -> None:
        self._profile, self._lexicon, self._grammar = profile, lexicon, grammar
        self._spelling = Spelling(profile, lexicon)

    def fit(self, said: Phrase, answer: Phrase) -> Fit:
        if said.respelt and answer.respelt:
            return Fit.NONE  # Both "segundo" and "dos" are 2.
        if said.words == answer.words and all(map(self._lexicon.is_same, said.typed, answer.typed)):
            return Fit.WORDS if said.typed == answer.typed else Fit.SPELLING
        if said.words != answer.words and not said.spellings.isdisjoint(answer.spellings):
            typed, written = "".join(said.typed), "".join(answer.typed)
            if said.closed != answer.closed or self._lexicon.is_same(typed, written):
                return Fit.SPELLING
        if self._is_inflected(said, answer):
            return Fit.PLURAL
        return Fit.TENSE if self._is_conjugated(said, answer) else Fit.NONE

    def slips(self, said: Phrase, answer: Phrase) -> bool:
        """Whether the guess is the answer misspelt, or in the past. Either could also be another card."""
        if said.respelt:
            return False
        if not self._profile.dictionary or abs(len(said.closed) - len(answer.closed)) > 4:
            return False
        if len(said.words) == len(answer.words):
            several = len(said.words) > 1
            return said.words != answer.words and all(
                (several and self._agree(typed, word))
                or self._lexicon.is_past(typed, word)
                or self._spelling.is_slip(typed, word)
                for typed, word in zip(said.typed, answer.typed, strict=True)
            )
        # The spaces differ too, so the slip is whatever is left between the card's other words.
        for at, word in enumerate(answer.typed):
            before, after = "".join(answer.words[:at]), "".join(answer.words[at + 1 :])
            between = said.closed[len(before) : len(said.closed) - len(after)]
            if said.closed == before + between + after and self._spelling.is_slip(between, word):
                return word not in said.typed and not all(map(self._lexicon.is_known, said.typed))
        return False

    def is_close(self, said: Phrase, answer: Phrase) -> bool:
        shorter, longer = sorted((said.closed, answer.closed), key=len)
        if shorter == longer or is_near(shorter, longer) or self._is_part(shorter, longer):
            return True
        if is_near("".join(said.stems), "".join(answer.stems)):
            return True
        wanted = set(self._grammar.things(answer.stems) or answer.stems)
        found, extra = wanted.intersection(said.stems), said.beyond(set(answer.stems))
        if not found or self._grammar.is_list(extra):
            return False
        return found == wanted or len(found) > 1 or not self._grammar.things(extra)

    def _is_part(self, part: str, whole: str) -> bool:
        """Whether one word is made from the other: snow in snowman, but not cat in caterpillar."""
        if len(part) < 3:
            return False
        if part in self._lexicon.bases(whole) or part in self._lexicon.verbs(whole, surely=True):
            return True
        rests = {whole.removeprefix(part), whole.removesuffix(part)} - {whole}
        return any(
            len(rest) > 2 and self._lexicon.is_known(rest) for rest in rests
        ) and self._lexicon.is_known(part)

    def _is_inflected(self, said: Phrase, answer: Phrase) -> bool:
        if len(said.words) != len(answer.words):
            typed, word = "".join(said.typed), "".join(answer.typed)
            bases = self._lexicon.bases
            related = answer.closed in bases(said.closed) or said.closed in bases(answer.closed)
            return related and not adds_marks(typed, word)
        if len(said.words) > 1:
            return all(map(self._agree, said.typed, answer.typed))
        if not said.words:
            return False
        typed, word = said.typed[0], answer.typed[0]
        if said.governed and said.words != answer.words and self._lexicon.is_case(typed, word):
            return True
        if self._lexicon.is_form(typed, word) or self._lexicon.is_form(word, typed, noun=answer.capital):
            return True
        return any(
            typed.startswith(article) and plain(typed[len(article) :]) == answer.closed
            for article in self._profile.attached_articles.split()
        ) and not self._lexicon.is_known(typed)

    def _is_conjugated(self, said: Phrase, answer: Phrase) -> bool:
        if answer.capital and self._profile.capital_nouns and len(answer.words) == 1:
            return False
        if len(said.words) == len(answer.words):
            pairs = list(zip(said.typed, answer.typed, strict=True))
        elif any(map(self._lexicon.verbs, (*said.typed[-1:], *answer.typed[-1:]))):
            pairs = [("".join(said.typed), "".join(answer.typed))]
        else:
            return False  # Without its space, "rubber ring" would pass for a tense of "rubber".
        surely, several = said.clause or answer.clause, len(pairs) > 1
        pairs = [(typed, word) for typed, word in pairs if typed != word]
        # Only one side may lose its endings: "fly fishing" does not win "flying fish".
        return bool(pairs) and any(
            all(tense(typed, word, surely) or (several and self._agree(typed, word)) for typed, word in pairs)
            for tense in (self._lexicon.is_tense, self._lexicon.is_other_tense)
        )

    def _agree(self, typed: str, word: str) -> bool:
        if typed == word:
            return True
        if plain(typed) == plain(word):
            return self._lexicon.is_same(typed, word) or self._lexicon.is_form(typed, word)
        return self._lexicon.agree(typed, word)
