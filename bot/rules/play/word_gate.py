"""The one way in which text that a player typed reaches anybody else.

A game keeps such text as it was typed, as `str`. Views and events hold it as `Fit`, which only this module
makes, so mypy rejects whatever goes round the gate.
"""

from functools import cached_property, lru_cache
from typing import TypeVar

from cachetools import LRUCache

from bot.rules.model.cards import Message
from bot.rules.model.events import Event
from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.state import Game
from bot.rules.model.typed_words import MASK, rewritten
from bot.rules.model.views import Fit
from bot.rules.word_filter import is_unfit

E = TypeVar("E", bound=Event)

_rulings = LRUCache[tuple[object, ...], bool](20_000)
"""Views are rebuilt at every move, and would otherwise have the same guesses filtered again and again."""


def folded(text: str) -> str:
    return " ".join(text.casefold().split())


def gated_again(game: Game, event: E) -> E:
    """An event may wait for hours, or come from a release without the gate, so it is gated on its way out."""
    gated: E = rewritten(event, WordGate(game).masked)
    return gated


class WordGate:
    """Asked whenever a view is built, so that a change to the server's words holds at once."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def passed(self, text: str) -> Fit | None:
        """The text, or None if it may not be repeated."""
        withheld = self._game.withheld
        if withheld and folded(text) in withheld:
            return None
        # Nearly every guess is fit even if it is no card, so the deck is seldom looked at.
        return None if self._is_unfit(text) and self._is_unfit(text, self._cards) else Fit(text)

    def masked(self, text: str) -> Fit:
        fit = self.passed(text)
        return MASK if fit is None else fit

    def required(self, text: str) -> Fit:
        """For text whose only purpose is to be read by others. Raises `Refusal`."""
        if (fit := self.passed(text)) is None:
            raise Refusal(Reason.UNFIT_WORDS)
        return fit

    def _is_unfit(self, text: str, cards: frozenset[str] = frozenset()) -> bool:
        unfit, languages = self._game.unfit, self._game.languages
        key = (text, languages, unfit, hash(cards))
        if (ruling := _rulings.get(key)) is None:
            ruling = _rulings[key] = is_unfit(
                text, languages=languages, server_words=unfit.own, built_in=unfit.built_in, cards=cards
            )
        return ruling

    @cached_property
    def _cards(self) -> frozenset[str]:
        return _answers(self._game.cards)


@lru_cache(maxsize=16)
def _answers(cards: tuple[Message, ...]) -> frozenset[str]:
    return frozenset(answer for card in cards for answer in card.answers)
