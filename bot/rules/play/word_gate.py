"""The one way in which text that a player typed reaches anybody else.

A game keeps such text as it was typed, as `str`. Views and events hold it as `Fit`, which only this module
makes, so mypy rejects whatever goes round the gate.
"""

from functools import cached_property

from bot.rules.model.refusals import Reason, Refusal
from bot.rules.model.state import Game
from bot.rules.model.views import Fit

MASK = Fit("•••")
"""Stands for an unfit guess that has to be mentioned, because it was right."""


class WordGate:
    """Asked whenever a view is built, so that a change to the server's words holds at once."""

    def __init__(self, game: Game) -> None:
        self._game = game

    def passed(self, text: str) -> Fit | None:
        """The text, or None if it may not be repeated."""
        return None if self._is_unfit(text) else Fit(text)

    def masked(self, text: str) -> Fit:
        fit = self.passed(text)
        return MASK if fit is None else fit

    def required(self, text: str) -> Fit:
        """For text whose only purpose is to be read by others. Raises `Refusal`."""
        if (fit := self.passed(text)) is None:
            raise Refusal(Reason.UNFIT_WORDS)
        return fit

    def _is_unfit(self, text: str) -> bool:
        typed = text.casefold()
        return typed not in self._cards and any(word in typed.split() for word in self._game.unfit.own)

    @cached_property
    def _cards(self) -> frozenset[str]:
        return frozenset(answer.casefold() for card in self._game.cards for answer in card.answers)
