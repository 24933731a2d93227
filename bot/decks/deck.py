"""What reading a deck file gives, and the values that its stages pass along."""

import re
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from msgspec import Struct, field

from bot.decks.doubts import Choices, Doubt, Question, Way
from bot.language import Sentence, WordedError, _, listed, ngettext
from bot.rules.model.cards import MAX_CARD_LENGTH, Message

MAX_ANSWERS = 20
"""For each card, to accept and to reject. Every guess is held against them all."""
LOOSE_SEPARATOR = re.compile(r"[;；؛،、，]|,(?!\d)")
"""What parts the answers in a cell that has no bar."""


class DeckFault(Enum):
    """The `code` of an `UnusableDeck`."""

    TOO_BIG = auto()
    TOO_MANY_CARDS = auto()
    NO_CARDS = auto()
    OTHER_FORMAT = auto()
    DAMAGED = auto()


class UnusableDeck(WordedError):
    """The file gives no deck. The text is for the user, and says what to do."""


class Skipped(Struct, frozen=True):
    line: int
    text: str
    reason: str
    """Why, in whole sentences."""


class Deck(Struct, frozen=True):
    cards: tuple[Message, ...]
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[str, ...] = ()
    """Whole sentences on how the file was read."""
    doubts: tuple[Doubt, ...] = ()
    """Where it could be read another way."""
    examples: tuple[Message, ...] = ()
    """Cards from the lines that the doubts name."""
    language: str | None = None
    """The code of the language that heads the cards' column, if one does."""

    def sample(self, size: int) -> list[Message]:
        """A few cards to check the reading by, those that show a doubt first."""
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
    """A card as the file has it, not yet checked."""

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
    """What the user will be told about the reading, and what they have settled."""

    choices: Choices = field(default_factory=dict)
    doubts: list[Doubt] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    language: str | None = None
    first_skip: tuple[int, Sentence] | None = None
    """The topmost skipped line and its reason, not yet worded, for an error to quote."""

    def skip(self, line: int, text: str, reason: Sentence) -> None:
        self.skipped.append(Skipped(line, excerpt(text, MAX_CARD_LENGTH), str(reason)))
        if self.first_skip is None or line < self.first_skip[0]:
            self.first_skip = line, reason

    def note(self, sentence: str) -> None:
        self.notes.append(sentence)

    def ask(self, question: Question, likely: str, ways: Mapping[str, Way], line: int | None = None) -> str:
        """The user's answer, or else the likely one. The other ways will be offered."""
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
    """Some of a user's text, short enough to quote and on one line."""
    shown = " ".join("".join(char if char.isprintable() else " " for char in text[: length * 4]).split())
    return shown if len(shown) <= length else shown[: length - 1] + "…"


class QuotedList(Struct, frozen=True):
    """The first few names in quotes, as a sentence would list them in the language of its `str()`."""

    names: Sequence[str]

    def __str__(self) -> str:
        # Translators: the quotation marks round a word from a deck's file.
        parts = [_("“{text}”", text=excerpt(name)) for name in self.names[:5]]
        if rest := len(self.names) - len(parts):
            # Translators: ends a list that was cut short: “a”, “b” and 3 more.
            parts.append(ngettext("{rest} more", "{rest} more", rest, rest=str(rest)))
        return listed(parts)
