"""The cards that a table's computers guess among."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from bot.rules.model.cards import Message
from bot.rules.play.visibility import words_in


class Candidates:
    """Built once for each game. Counting the words is slow, so build it in a thread."""

    def __init__(self, cards: Iterable[Message]) -> None:
        self._texts: defaultdict[int, dict[str, list[str]]] = defaultdict(dict)
        for card in cards:
            self._texts[words_in(card.text, card.language)].setdefault(card.key, []).append(card.text)
        self.unlearnt = frozenset(key for keys in self._texts.values() for key in keys)
        """The keys of the cards that the model may still have to learn."""

    def keys(self, words: int) -> tuple[str, ...]:
        """The keys of the cards that have this many words."""
        return tuple(self._texts[words])

    def texts(self, words: int, keys: Sequence[str]) -> list[str]:
        """One key can stand for two cards, if decks in two languages have the same thing."""
        return [text for key in keys for text in self._texts[words][key]]
