"""The result of reading a deck file, and the types that the stages of reading pass to each other."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from msgspec import Struct, field

from bot.decks.doubts import Choices, Doubt, Question, Way
from bot.language import Sentence, WordedError, _, listed, ngettext
from bot.rules.model.cards import MAX_CARD_LENGTH, Message

MAX_ANSWERS = 20
"""How many answers a card may accept, and how many it may reject. Each guess is compared with them all."""
LOOSE_SEPARATOR = re.compile(r"[;；؛،、，]|,(?!\d)")
"""Separates the answers in a cell that has no bar."""


class DeckFault(Enum):
    """The `code` of an `UnusableDeck`."""

    TOO_BIG = auto()
    TOO_MANY_CARDS = auto()
    NO_CARDS = auto()
    OTHER_FORMAT = auto()
    DAMAGED = auto()


class UnusableDeck(WordedError):
    """No deck can be made from the file. The message tells the user what to do."""


class Skipped(Struct, frozen=True):
    line: int
    text: str
    reason: str
    """Why the line was skipped, in whole sentences."""


class Deck(Struct, frozen=True):
    cards: tuple[Message, ...]
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences that tell the user how the file was read."""
    doubts: tuple[Doubt, ...] = ()
    """The points on which the file could be read another way."""
    examples: tuple[Message, ...] = ()
    """Cards that show the effect of each doubt."""
    language: str | None = None
    """A language code, if the heading of the cards' column is the name of a language."""

    def sample(self, size: int) -> list[Message]:
        """Returns a few cards for the user to check, starting with the examples."""
        return list(dict.fromkeys((*self.examples, *self.cards[:size])))[: max(size, len(self.examples))]


class Row(Struct, frozen=True, gc=False):
    """A line of a file or a row of a sheet that is not blank. Its last cell is never empty."""

    line: int
    cells: list[str]

    def cell(self, column: int | None) -> str:
        return self.cells[column] if column is not None and column < len(self.cells) else ""

    @property
    def filled(self) -> list[str]:
        return [cell for cell in self.cells if cell]


class Entry(Struct, frozen=True, gc=False):
    """A card as it is written in the file, before it is checked."""

    line: int
    text: str
    also: str = ""
    reject: str = ""
    difficulty: str = ""
    wins: tuple[str, ...] = ()
    """Answers that were written in the card's own cell."""
    loses: tuple[str, ...] = ()
    """Parts of that cell which must not win."""


class Remarks(Struct):
    """Holds the user's choices, and collects what the user will be told about the reading."""

    choices: Choices = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    language: str | None = None
    first_skip: tuple[int, Sentence] | None = None
    """The first skipped line and its untranslated reason, which an error quotes if there are no cards."""

    def skip(self, line: int, text: str, reason: Sentence) -> None:
        self.skipped.append(Skipped(line, excerpt(text, MAX_CARD_LENGTH), str(reason)))
        if self.first_skip is None or line < self.first_skip[0]:
            self.first_skip = line, reason

    def note(self, sentence: str) -> None:
        self.notes.append(sentence)

    def ask(self, question: Question, likely: str, ways: Mapping[str, Way], line: int | None = None) -> str:
        """Returns the user's choice, or else the likely way, and records the other ways to offer them."""
        chosen = self.choices[question] if self.choices.get(question) in ways else likely
        if len(ways) > 1:
            self.doubts.append(Doubt(question, chosen, ways, line))
        return chosen


def make_row(line: int, cells: Sequence[str]) -> Row | None:
    trimmed = [cell.strip() for cell in cells]
    while trimmed and not trimmed[-1]:
        trimmed.pop()
    return Row(line, trimmed) if trimmed else None


def excerpt(text: str, length: int = 40) -> str:
    """Shortens a user's text to one line that can be quoted."""
    shown = " ".join("".join(char if char.isprintable() else " " for char in text[: length * 4]).split())
    return shown if len(shown) <= length else shown[: length - 1] + "…"


class QuotedList(Struct, frozen=True):
    """Lists the first few names in quotes, in the language that is current when `str()` is called."""

    names: Sequence[str]

    def __str__(self) -> str:
        # Translators: the quotation marks round a word from a deck's file.
        parts = [_("“{text}”", text=excerpt(name)) for name in self.names[:5]]
        if rest := len(self.names) - len(parts):
            # Translators: ends a list that was cut short: “a”, “b” and 3 more.
            parts.append(ngettext("{rest} more", "{rest} more", rest, rest=str(rest)))
        return listed(parts)
